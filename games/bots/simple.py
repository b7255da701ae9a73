"""The two lower levels. They are the yardstick for stronger bots, so they never change."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.rules.cards import Colour
from games.rules.moves import Move
from games.rules.track import StartTowers, Track

View = Mapping[str, Any]
Log = Sequence[Mapping[str, Any]]

COST_OF_ENDING_BEHIND = 1000


def offered_moves(view: View) -> list[Move]:
    return list(map(Move.from_json, view["you"]["legal_moves"]))


def easy(view: View, events: Log, rng: Random) -> Move:
    """Play any legal move."""
    return rng.choice(offered_moves(view))


def medium(view: View, events: Log, rng: Random) -> Move:
    """The move that leaves its own turtle farthest ahead of the rest."""
    track = Track.from_json(view["towers"])
    start_towers = StartTowers(view["options"]["start_towers"])
    own = Colour(view["you"]["turtle"])
    scores = {
        move: _score(track.move(move.turtle, move.card.steps, start_towers), own)
        for move in offered_moves(view)
    }
    best = max(scores.values())
    return rng.choice([move for move, score in scores.items() if score == best])


def _score(track: Track, own: Colour) -> float:
    lead = sum(track.space_of(own) - track.space_of(other) for other in Colour)
    if not track.finished:
        return lead
    return math.inf if track.towers[-1].turtles[0] is own else lead - COST_OF_ENDING_BEHIND
