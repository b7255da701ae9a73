"""Counting each day's use in the background, so that the admin's charts read only 90 rows."""

from datetime import UTC, date, datetime, time, timedelta
from statistics import median
from typing import Any

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils import timezone

from games.core.models import DailyUsage, Event
from games.rules.events import Cause, EventType

DAYS_SHOWN = 90
SETTLED_AFTER = timedelta(minutes=2)  # an event is committed within this of its time
# Between two counts of one day, so that counting takes a small share of a busy site's time.
REST, REST_FOR_A_MOVE = timedelta(seconds=5), timedelta(milliseconds=1)

_TIMED_OUT = Q(type=EventType.SKIPPED, data__cause=Cause.TIMEOUT.value) | Q(
    type=EventType.MOVED, data__timed_out=True
)


def days(count: int = DAYS_SHOWN) -> list[DailyUsage]:
    """The latest days, today last. One that was not counted is all zeros."""
    today = timezone.now().date()
    dates = [today - timedelta(days=back) for back in reversed(range(count))]
    counted = DailyUsage.objects.filter(day__gte=dates[0]).in_bulk()
    return [counted.get(day) or DailyUsage(day=day) for day in dates]


def count_player(day: date, **kwargs: Any) -> None:
    DailyUsage.objects.bulk_create([DailyUsage(day=day)], ignore_conflicts=True)
    DailyUsage.objects.filter(day=day).update(players_seen=F("players_seen") + 1)


def count_next_day() -> bool:
    """Count the oldest day that has events which may be uncounted. Return whether there was one."""
    now, times = timezone.now(), Event.objects.order_by("at").values_list("at", flat=True)
    first, last = times.first(), times.last()
    if first is None or last is None:
        return False
    for usage in days():
        start = datetime.combine(usage.day, time(), UTC)
        end = start + timedelta(days=1)
        if first < end and _is_due(usage, min(end, last), now):
            counts = {"counted_at": now, **_counts(start, end)}
            DailyUsage.objects.bulk_create(
                [DailyUsage(day=usage.day, **counts)],
                update_conflicts=True,
                unique_fields=["day"],
                update_fields=list(counts),
            )
            return True
    return False


def _is_due(usage: DailyUsage, changed_at: datetime, now: datetime) -> bool:
    if usage.counted_at is None:
        return True
    has_rested = now - usage.counted_at >= REST + usage.moves * REST_FOR_A_MOVE
    return has_rested and usage.counted_at < changed_at + SETTLED_AFTER


def _counts(start: datetime, end: datetime) -> dict[str, int]:
    events = Event.objects.filter(at__gte=start, at__lt=end)
    dealt = Event.objects.filter(game=OuterRef("game"), seq=1).values("at")
    finished = events.filter(type=EventType.FINISHED).values_list(Subquery(dealt), "at")
    # A damaged log, with no first event, must not stop the count.
    lengths = [(ended - began).total_seconds() for began, ended in finished if began]
    return {
        "games_finished": len(lengths),
        "median_game_seconds": max(round(median(lengths or [0])), 0),
        **events.aggregate(
            games_begun=Count("pk", filter=Q(type=EventType.STARTED)),
            moves=Count("pk", filter=Q(type=EventType.MOVED)),
            timeouts=Count("pk", filter=_TIMED_OUT),
        ),
    }
