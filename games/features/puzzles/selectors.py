"""Which puzzles there are, and how a player stands."""

import logging
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from games.bots import children
from games.features.puzzles.models import Streak
from games.features.puzzles.rules.finder import Puzzle, find_puzzle
from players.models import Player
from turtlerace.core.problems import Busy, NotFound

logger = logging.getLogger(__name__)

FIRST_ZONE, LAST_ZONE = timedelta(hours=14), timedelta(hours=-12)
MOST_KEPT = 1000

_found: dict[date, Puzzle] = {}  # only the one thread of the puzzles' lane uses it


def today_of(player: Player | None) -> date:
    return timezone.localdate(timezone=player.zone if player else None)


def is_today_somewhere(day: date) -> bool:
    return (timezone.now() + LAST_ZONE).date() <= day <= (timezone.now() + FIRST_ZONE).date()


def needs_search(day: date) -> bool:
    return day not in _found


def puzzle_of(day: date) -> Puzzle:
    if day > (timezone.now() + FIRST_ZONE).date():
        raise NotFound
    if needs_search(day):
        if len(_found) >= MOST_KEPT:
            _found.clear()
        _found[day] = _search(day)
    return _found[day]


def _search(day: date) -> Puzzle:
    """In a child process, so that it holds up no move."""
    try:
        return children.call(find_puzzle, day.isoformat(), day.weekday())
    except children.SearchFailed as error:
        logger.error("The puzzle of %s was not found.\n%s", day, error)
        raise Busy from None


def streak_of(player: Player) -> dict[str, Any]:
    if (streak := Streak.objects.filter(player=player).first()) is None:
        return {"days": 0, "best": 0, "last_solved": None}
    days = streak.current(today_of(player))
    return {"days": days, "best": streak.best, "last_solved": streak.last_solved}
