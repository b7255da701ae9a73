"""What follows by itself from an action: the next turn, automatic passes, and the end."""

from dataclasses import replace

from games.rules import errors
from games.rules.deck import deal_hands
from games.rules.events import AbortReason, EventType, event
from games.rules.moves import can_play
from games.rules.ranking import result
from games.rules.state import Ending, Race, Step


def require_running(race: Race) -> None:
    if race.ending:
        raise errors.RaceOver


def next_turn(race: Race) -> Race:
    return replace(race, turn=race.turn + 1, current_seat=(race.current_seat + 1) % len(race.seats))


def settle(step: Step) -> Step:
    """Pass and redeal until the seat to move has a move, or the race is over."""
    race = step.race
    while not race.ending and not can_play(race.track, race.seats[race.current_seat].hand):
        if any(can_play(race.track, seat.hand) for seat in race.seats):
            passed = event(EventType.PASSED, turn=race.turn, seat=race.current_seat)
            step = step.to(next_turn(race), passed)
        else:
            step = step.to(deal_hands(race), event(EventType.REDEALT))
        race = step.race
    return step


def finish(step: Step, ending: Ending) -> Step:
    race = replace(step.race, ending=ending)
    return step.to(race, event(EventType.FINISHED, result=result(race), seed=race.seed.hex()))


def abort(step: Step, reason: AbortReason) -> Step:
    race = replace(step.race, ending=Ending.ABORTED)
    return step.to(race, event(EventType.ABORTED, reason=reason.value, seed=race.seed.hex()))
