"""Hints and verdicts. Like a bot, they use a seat's view and the log, and no secret of others."""

from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from games.bots.coach.reasons import Position
from games.bots.levels import hard
from games.bots.loading import search_module
from games.bots.simple import Log, View, offered_moves
from games.rules.cards import Colour
from games.rules.moves import Move

SMALLEST_MISTAKE = 0.05  # of the chance of winning
LIKELY = 0.5


class Verdict(StrEnum):
    SAME = "same"
    AS_GOOD = "as_good"
    WEAKER = "weaker"
    MISTAKE = "mistake"


class Hint(NamedTuple):
    move: Move
    suspects: list[Colour]  # the turtles that are probably rivals'


def sure_win(view: View) -> Move | None:
    """A move that the seat knows to win the race at once."""
    return next(filter(Position.of(view).wins, offered_moves(view)), None)


def suggestion(view: View, events: Log) -> Move:
    # The lot comes from the turn, not the game's seed, so no secret can sway the suggestion.
    return sure_win(view) or hard(view, events, Random(view["turn"]))


def hint(view: View, events: Log) -> Hint:
    suspicions = search_module("appraisal").suspicions(view, events)
    return Hint(suggestion(view, events), [each for each in Colour if suspicions[each] > LIKELY])


def judgement(view: View, events: Log, *, played: Move | None, suggested: Move) -> dict[str, Any]:
    """What a move or a missed turn cost beside the suggested move."""
    if played == suggested:
        return {"verdict": Verdict.SAME.value, "cost": 0.0, "margin": 0.0}
    cost, margin = _cost(view, events, played, suggested)
    return {"verdict": verdict_on(cost, margin).value, "cost": cost, "margin": margin}


def _cost(view: View, events: Log, played: Move | None, suggested: Move) -> tuple[float, float]:
    """Playouts cannot see what a move gives away, so alone they would fault every good bluff."""
    tried, error = search_module("appraisal").advantage(view, events, suggested, over=played)
    if played is None:  # the network judges only moves
        return tried, error
    chances = search_module("expert").network_chances(view, events)
    return pooled(tried=tried, error=error, judged=chances[suggested] - chances[played])


def pooled(*, tried: float, error: float, judged: float) -> tuple[float, float]:
    """The mean of two opinions of a cost, and a margin down to the least that either allows."""
    cost = (tried + judged) / 2
    return cost, cost - min(tried - error, judged)


def verdict_on(cost: float, margin: float) -> Verdict:
    """Doubt counts for the player."""
    if cost - margin >= SMALLEST_MISTAKE:
        return Verdict.MISTAKE
    return Verdict.WEAKER if cost > margin else Verdict.AS_GOOD
