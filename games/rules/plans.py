"""Moves that a player chose before their turn came."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.rules import errors
from games.rules.cards import Card, Colour
from games.rules.events import EventType
from games.rules.moves import Move, legal_moves
from games.rules.play import play, require_playing
from games.rules.state import Race, Step
from games.rules.track import FINISH, Track

MAX_MOVES = 3
STOP_AT_SPACE = 7  # the first from which one card can end the race


class Stop(StrEnum):
    """Why a plan was dropped."""

    ILLEGAL = "illegal"
    ENDS_RACE = "ends_race"
    NEAR_FINISH = "near_finish"


class Plan(NamedTuple):
    moves: tuple[Move, ...]  # never empty
    stop_at_space: int = STOP_AT_SPACE

    @classmethod
    def from_json(cls, plan: Mapping[str, Any]) -> Self:
        moves = tuple(map(Move.from_json, plan["moves"]))
        return cls(moves, plan["stop_at_space"])

    def to_json(self) -> dict[str, Any]:
        moves = [move.to_json() for move in self.moves]
        return {"moves": moves, "stop_at_space": self.stop_at_space}


class Followed(NamedTuple):
    """A step with the planned moves that it led to. The rest is by seat."""

    step: Step
    plans: dict[int, Plan]  # what is left
    played: dict[int, list[int]]  # the turns
    stopped: dict[int, Stop]


def checked_plan(
    race: Race, seat: int, wishes: Sequence[tuple[Card, Colour | None]], stop_at_space: int
) -> Plan:
    """A move need not be legal yet, since the board will change before its turn."""
    require_playing(race, seat)
    if seat == race.current_seat:
        raise errors.AlreadyYourTurn
    for card in Counter(card for card, _ in wishes) - Counter(race.seats[seat].hand):
        raise errors.CardNotInHand(card)
    return Plan(tuple(_move(card, turtle) for card, turtle in wishes), stop_at_space)


def why_stopped(plan: Plan, track: Track, hand: Sequence[Card]) -> Stop | None:
    """It is not told whose turtle is whose, so a quick answer says nothing of that."""
    move = plan.moves[0]
    if move not in legal_moves(track, hand):
        return Stop.ILLEGAL
    if track.effect(move.turtle, move.card.steps).to_space == FINISH:
        return Stop.ENDS_RACE
    return Stop.NEAR_FINISH if track.towers[-1].space >= plan.stop_at_space else None


def follow(step: Step, plans: Mapping[int, Plan]) -> Followed:
    """Play planned moves for as long as the seat to move has one."""
    left, read = dict(plans), 0
    played: dict[int, list[int]] = {}
    stopped: dict[int, Stop] = {}
    while not (race := step.race).ending:
        left = {seat: plan for seat, plan in left.items() if race.seats[seat].played_by_human}
        for kind, data in step.events[read:]:
            for seat in list(left):
                if kind is EventType.REDEALT or (kind is EventType.PASSED and data["seat"] == seat):
                    del left[seat]
                    stopped[seat] = Stop.ILLEGAL
        read, seat = len(step.events), race.current_seat
        if (plan := left.pop(seat, None)) is None:
            return Followed(step, left, played, stopped)
        if stop := why_stopped(plan, race.track, race.seats[seat].hand):
            return Followed(step, left, played, stopped | {seat: stop})
        if later := plan.moves[1:]:
            left[seat] = plan._replace(moves=later)
        played.setdefault(seat, []).append(race.turn)
        moved = play(race, *plan.moves[0])
        step = step.to(moved.race, *moved.events)
    return Followed(step, {}, played, stopped)


def _move(card: Card, turtle: Colour | None) -> Move:
    if (turtle := turtle or card.colour) is None:
        raise errors.TurtleRequired(card)
    if card.colour not in (None, turtle):
        raise errors.WrongColour(card, turtle)
    return Move(card, turtle)
