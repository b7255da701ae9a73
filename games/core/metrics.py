"""What needs an operator's attention. Read from the database, it covers every process."""

import math
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from prometheus_client import Counter, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from games.core.models import DailyUsage, Event, Game
from games.core.services import heartbeats, usage
from players.models.delivery import FAILING, Delivery
from turtlerace.core.jobs.backlogs import job_backlogs

OVERDUE_AFTER = timedelta(seconds=5)

moves_taken = Counter("turtlerace_moves", "Moves that the API has taken and committed.")


def overdue_games() -> QuerySet[Game]:
    return Game.objects.filter(due_at__lt=timezone.now() - OVERDUE_AFTER)


def failing_games() -> QuerySet[Game]:
    return Game.objects.filter(failures__gt=0)


def failing_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(FAILING)


def database_metrics() -> bytes:
    return generate_latest(_DatabaseCollector())


class _DatabaseCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily(
            "turtlerace_events",
            "Events logged, by people, bots and clocks together.",
            Event.objects.aggregate(last=Max("pk", default=0))["last"],
        )
        for name, meaning, rows in (
            ("overdue_turns", "Games that the sweep is late for.", overdue_games()),
            ("failing_games", "Games whose background work raises.", failing_games()),
            ("failed_deliveries", "Mail, pushes and webhooks not sent.", failing_deliveries()),
        ):
            yield GaugeMetricFamily(f"turtlerace_{name}", meaning, rows.count())

        today = usage.days(1)[0]
        for field in DailyUsage.figures():
            meaning = f"{capfirst(field.verbose_name)}, since midnight UTC."
            value = getattr(today, field.name)
            yield GaugeMetricFamily(f"turtlerace_today_{field.name}", meaning, value)

        waiting = GaugeMetricFamily(
            "turtlerace_job_lane_waiting", "Work that is due.", labels=["lane"]
        )
        oldest = GaugeMetricFamily(
            "turtlerace_job_lane_oldest_seconds",
            "The longest that any of it has been due.",
            labels=["lane"],
        )
        for name, backlog in job_backlogs().items():
            waiting.add_metric([name], backlog.waiting)
            oldest.add_metric([name], backlog.oldest_seconds)
        yield from (waiting, oldest)

        lag = GaugeMetricFamily(
            "turtlerace_queue_lag_seconds",
            "Time since the scheduler swept, or since a queue ran its ten-second heartbeat.",
            labels=["queue"],
        )
        for name, silence in heartbeats.silences().items():
            lag.add_metric([name], math.inf if silence is None else silence)
        yield lag
