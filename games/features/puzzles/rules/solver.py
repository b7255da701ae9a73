"""An ending between two seats who see each other's cards, and draw none."""

from typing import NamedTuple

from games.rules.cards import Card, Colour
from games.rules.moves import Move, legal_moves
from games.rules.track import FINISH, StartTowers, Track

LONGEST_STEP = 2


class Duel(NamedTuple):
    """The position as the seat to move has it. Nobody in a puzzle ever has to pass."""

    track: Track
    turtle: Colour
    hand: tuple[Card, ...]
    rival_turtle: Colour
    rival_hand: tuple[Card, ...]

    @property
    def moves(self) -> list[Move]:
        return legal_moves(self.track, self.hand)

    @property
    def is_ahead(self) -> bool:
        return self.track.standing(self.turtle) < self.track.standing(self.rival_turtle)

    def after(self, move: Move) -> "Duel":
        """The position as the other seat then has it."""
        track = self.track.move(move.turtle, move.card.steps, StartTowers.KEEP)
        held = self.hand.index(move.card)
        left = self.hand[:held] + self.hand[held + 1 :]
        return Duel(track, self.rival_turtle, self.rival_hand, self.turtle, left)


def wins_within(duel: Duel, moves: int) -> bool:
    """Whether the seat to move can force a win with that many moves of its own, or fewer."""
    if duel.track.finished:
        return duel.is_ahead
    if duel.track.towers[-1].space + LONGEST_STEP * (2 * moves - 1) < FINISH or moves < 1:
        return False
    candidates = duel.moves if moves > 1 else _finishing(duel)
    return any(wins_by(duel, move, moves) for move in candidates)


def wins_by(duel: Duel, move: Move, moves: int) -> bool:
    """The same, if the first of them is this one."""
    theirs = duel.after(move)
    if theirs.track.finished:
        return not theirs.is_ahead
    return moves > 1 and all(wins_within(theirs.after(reply), moves - 1) for reply in theirs.moves)


def best_reply(theirs: Duel, moves_left: int) -> Move:
    """The rival's quickest win, or else the move that holds the solver off for longest."""

    def merit(reply: Move) -> tuple[bool, int, bool]:
        after = theirs.after(reply)
        has_won = after.track.finished and not after.is_ahead
        held = sum(not wins_within(after, moves) for moves in range(moves_left + 1))
        return has_won, held, wins_by(theirs, reply, 2)

    return max(theirs.moves, key=merit)


def _finishing(duel: Duel) -> list[Move]:
    space_of = duel.track.space_of
    return [move for move in duel.moves if space_of(move.turtle) + move.card.steps >= FINISH]
