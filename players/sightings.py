"""When each player was last here."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from players import signals
from players.models import Player

PRECISION = timedelta(minutes=10)


def note_seen(player: Player) -> None:
    now, before = timezone.now(), player.seen_at
    is_first_today = before is None or before.date() != now.date()
    if before and not is_first_today and now - before < PRECISION:
        return
    with transaction.atomic():
        # A locked player is left for their next request, so that a move never waits for this.
        row = Player.objects.filter(pk=player.pk, seen_at=before)
        if row.select_for_update(no_key=True, skip_locked=True).values_list("pk"):
            row.update(seen_at=now)
            player.seen_at = now
            if is_first_today:
                signals.first_seen_today.send(Player, day=now.date())
