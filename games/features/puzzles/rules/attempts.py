"""Judging a solver's moves, with the rival's answers between them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.features.puzzles.rules.finder import Puzzle
from games.features.puzzles.rules.solver import Duel, best_reply, wins_by
from games.rules.cards import Card, Colour
from games.rules.moves import Move, checked_move


class State(StrEnum):
    SOLVED = "solved"
    FAILED = "failed"
    CONTINUE = "continue"


class AlreadyDecided(Exception):
    """There are more moves after the one that solved or failed it."""


class Attempt(NamedTuple):
    state: State
    duel: Duel  # from the solver's side, after the reply
    moves_left: int
    reply: Move | None = None


def judge(puzzle: Puzzle, moves: Sequence[tuple[Card, Colour | None]]) -> Attempt:
    """It fails at the first move after which the rival can escape. An illegal one raises."""
    attempt = Attempt(State.CONTINUE, puzzle.duel, puzzle.moves)
    for card, turtle in moves:
        if attempt.state is not State.CONTINUE:
            raise AlreadyDecided
        duel = attempt.duel
        attempt = _answered(attempt, checked_move(duel.track, duel.hand, card, turtle))
    return attempt


def _answered(attempt: Attempt, move: Move) -> Attempt:
    duel, left = attempt.duel, attempt.moves_left - 1
    is_right, theirs = wins_by(duel, move, attempt.moves_left), duel.after(move)
    reply = None if theirs.track.finished else best_reply(theirs, left)
    duel = (
        theirs.after(reply) if reply else duel._replace(track=theirs.track, hand=theirs.rival_hand)
    )
    if not is_right:
        return Attempt(State.FAILED, duel, left, reply)
    return Attempt(State.SOLVED if duel.track.finished else State.CONTINUE, duel, left, reply)
