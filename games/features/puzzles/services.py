from datetime import date

from django.db import transaction

from games.features.puzzles import selectors
from games.features.puzzles.models import Streak
from players.locking import locked
from players.models import Player


@transaction.atomic
def note_solved(*, player: Player, day: date) -> None:
    """A puzzle counts for a streak only on its own day, and only once."""
    if not selectors.is_today_somewhere(day):
        return
    streak, _ = Streak.objects.get_or_create(player=locked(player), defaults={"last_solved": day})
    if day > streak.last_solved:
        streak.days, streak.last_solved = streak.current(day) + 1, day
        streak.best = max(streak.best, streak.days)
        streak.save()
