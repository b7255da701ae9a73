"""The bots that can take a seat."""

import logging
import traceback
from collections.abc import Callable
from enum import StrEnum
from random import Random

from games.bots.loading import search_module
from games.bots.simple import Log, View, easy, medium, offered_moves
from games.rules.moves import Move

logger = logging.getLogger(__name__)

Bot = Callable[[View, Log, Random], Move]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# Plays for people who are away, have resigned or have run out of time.
STAND_IN = Level.MEDIUM


def hard(view: View, events: Log, rng: Random) -> Move:
    move: Move = search_module("hard").hard(view, events, rng)
    if move not in offered_moves(view):
        raise ValueError("the search chose an illegal move")
    return move


BOTS: dict[Level, Bot] = {Level.EASY: easy, Level.MEDIUM: medium, Level.HARD: hard}


def choose_move(level: Level, view: View, events: Log, rng: Random) -> Move:
    """A legal move, even if the level's own way of finding one fails."""
    try:
        return BOTS[level](view, events, rng)
    except Exception as error:
        logger.error(
            "The %s bot failed at turn %s of game %s, so medium moved for it.\n%s",
            level,
            view["turn"],
            view.get("id"),
            _without_secrets(error),
        )
        return medium(view, events, rng)


def _without_secrets(error: Exception) -> str:
    """A traceback. An error's message may quote a card or a turtle, so most are left out."""
    about_the_machine = isinstance(error, ImportError | OSError)
    summary = f"{type(error).__name__}: {error}" if about_the_machine else type(error).__name__
    return "".join(traceback.format_tb(error.__traceback__)) + summary
