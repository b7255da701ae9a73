"""Looking back on a finished race, one turn at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from games.bots.coach import advice
from games.bots.loading import search_module
from games.bots.simple import Log
from games.rules.events import Cause, EventType
from games.rules.moves import Move
from games.rules.ranking import result
from games.rules.replay import replay_steps
from games.rules.state import Ending, Race, SeatState
from games.rules.view import view

TURNING_POINTS = 3
SMALLEST_TURNING_SWING = 0.15
# The share of the chances that is spread evenly, because people overlook winning cards.
DOUBT = 0.05

_TURN_EVENTS = (EventType.MOVED, EventType.PASSED, EventType.SKIPPED)


class Turn(NamedTuple):
    logged: Mapping[str, Any]
    before: Race | None  # None for a pass, which leaves nothing to choose
    after: Race

    @property
    def move(self) -> Move | None:
        if self.logged["type"] != EventType.MOVED:
            return None
        return Move.from_json(self.logged)


def review_turn(seed: bytes, log: Log, turn: int) -> dict[str, Any]:
    """Review one turn. The same game and turn always give the same entry."""
    found = next((each for each in turns_of(seed, log) if each.logged["turn"] == turn), None)
    if found is None:
        raise ValueError(f"the game has no turn {turn}")
    logged, _, after = found
    so_far = log[: logged["seq"]]
    # The end reveals the turtles, but what counts here is what the moves gave away.
    unrevealed = replace(after, ending=None)
    return {
        "turn": turn,
        "seat": logged["seat"],
        "played": found.move and found.move.to_json(),
        **advice_on(found, log),
        "win_chances": _win_chances(after, turn),
        "guessability": search_module("hindsight").guessability(unrevealed, so_far),
    }


def with_doubt(entries: Sequence[Mapping[str, Any]], log: Log) -> list[dict[str, Any]]:
    """The entries as they are shown: no chance is 0 or 1 while a seat could still win or lose."""
    resigned_on = _resignations(log)
    ran_to_finish = log[-1]["result"]["reason"] == Ending.FINISH
    shown = []
    for entry in entries:
        chances = entry["win_chances"]
        if not (ran_to_finish and entry is entries[-1]):
            can_win = [entry["turn"] < resigned_on.get(seat, inf) for seat in range(len(chances))]
            chances = [
                chance + DOUBT * (can / sum(can_win) - chance)
                for chance, can in zip(chances, can_win, strict=True)
            ]
        shown.append({**entry, "win_chances": chances})
    return shown


def _resignations(log: Log) -> dict[int, int]:
    """Map each seat that resigned to the first turn whose entry knows of it."""
    entrants = enumerate(log[0]["entrants"])
    turns = {seat: 0 for seat, entrant in entrants if entrant["state"] == SeatState.RESIGNED}
    turn = 0
    for logged in log:
        if logged["type"] in _TURN_EVENTS:
            turn = logged["turn"]
        elif logged["type"] == EventType.RESIGNED:
            turns[logged["seat"]] = turn if logged["cause"] == Cause.TIMEOUT else turn + 1
    return turns


def turning_points(entries: Sequence[Mapping[str, Any]]) -> list[int]:
    """The few turns that moved a seat's chance of winning most, in the order of play."""
    swings = {after["turn"]: _swing(before, after) for before, after in pairwise(entries)}
    large = [turn for turn, swing in swings.items() if swing >= SMALLEST_TURNING_SWING]
    return sorted(sorted(large, key=lambda turn: -swings[turn])[:TURNING_POINTS])


def _swing(before: Mapping[str, Any], after: Mapping[str, Any]) -> float:
    chances = zip(before["win_chances"], after["win_chances"], strict=True)
    return float(max(abs(new - old) for old, new in chances))


def turns_of(seed: bytes, log: Log) -> Iterator[Turn]:
    """A step of the rules may hold several turns: an action, and the passes that follow it."""
    before = None
    position = 0
    for step in replay_steps(seed, log):
        for logged in log[position : position + len(step.events)]:
            if logged["type"] in _TURN_EVENTS:
                passed = logged["type"] == EventType.PASSED
                yield Turn(logged, None if passed else before, step.race)
        before = step.race
        position += len(step.events)


def advice_on(turn: Turn, log: Log) -> dict[str, Any]:
    if turn.before is None:
        return {"suggested": None, "judgement": None}
    seen, earlier = view(turn.before, turn.before.current_seat), log[: turn.logged["seq"] - 1]
    suggested = advice.suggestion(seen, earlier)
    judgement = advice.judgement(seen, earlier, played=turn.move, suggested=suggested)
    return {"suggested": suggested.to_json(), "judgement": judgement}


def retried(turn: Turn, move: Move, log: Log) -> dict[str, Any]:
    """The advice on a turn, had this move been played in it."""
    other = turn._replace(logged={**turn.logged, "type": EventType.MOVED, **move.to_json()})
    return {"turn": turn.logged["turn"], "played": move.to_json(), **advice_on(other, log)}


def _win_chances(race: Race, turn: int) -> list[float]:
    outcome = result(race)
    if outcome is None:
        chances: list[float] = search_module("hindsight").win_chances(race, seed=turn)
        return chances
    winners = [place["seat"] for place in outcome["places"] if place["place"] == 1]
    return [(seat in winners) / len(winners) for seat in range(len(race.seats))]
