"""Which puzzles there are, and how a player stands."""

import logging
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from django.utils import timezone

from games.bots import children
from games.features.puzzles.models import Streak
from games.features.puzzles.rules.finder import Puzzle, find_puzzle
from players.models import Player
from turtlerace.core.problems import Busy, NotFound

logger = logging.getLogger(__name__)

FIRST_ZONE, LAST_ZONE = timedelta(hours=14), timedelta(hours=-12)


def today_of(player: Player | None) -> date:
    return timezone.localdate(timezone=player.zone if player else None)


def is_today_somewhere(day: date) -> bool:
    return (timezone.now() + LAST_ZONE).date() <= day <= (timezone.now() + FIRST_ZONE).date()


def puzzle_of(day: date) -> Puzzle:
    if day > (timezone.now() + FIRST_ZONE).date():
        raise NotFound
    try:
        return _found(day)
    except children.SearchFailed as error:
        logger.error("The puzzle of %s was not found.\n%s", day, error)
        raise Busy from None


@lru_cache(maxsize=1000)
def _found(day: date) -> Puzzle:
    """In a child process, so that the search holds up no move."""
    return children.call(find_puzzle, day.isoformat(), day.weekday())


def streak_of(player: Player) -> dict[str, Any]:
    if (streak := Streak.objects.filter(player=player).first()) is None:
        return {"days": 0, "best": 0, "last_solved": None}
    days = streak.current(today_of(player))
    return {"days": days, "best": streak.best, "last_solved": streak.last_solved}
