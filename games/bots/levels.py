"""The bots that can take a seat."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from games.bots.simple import Log, View, easy, medium
from games.rules.moves import Move

Bot = Callable[[View, Log, Random], Move]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"


# Plays for people who are away, have resigned or have run out of time.
STAND_IN = Level.MEDIUM

_BOTS: dict[Level, Bot] = {Level.EASY: easy, Level.MEDIUM: medium}


def choose_move(level: Level, view: View, events: Log, rng: Random) -> Move:
    return _BOTS[level](view, events, rng)
