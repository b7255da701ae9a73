"""Players who are slow, away or gone: timeouts, strikes, resigning and reclaiming."""

from games.rules import errors, flow
from games.rules.events import AbortReason, Cause, EventType, event
from games.rules.moves import Move
from games.rules.play import lay_card
from games.rules.state import Ending, Race, SeatState, Step

STRIKES_UNTIL_AWAY = 3
TIMEOUTS_UNTIL_RESIGNED = 10

_ANNOUNCED_AS = {
    SeatState.PLAYING: EventType.RECLAIMED,
    SeatState.AWAY: EventType.AWAY,
    SeatState.RESIGNED: EventType.RESIGNED,
}


def time_out(race: Race, stand_in_move: Move | None = None) -> Step:
    """The player to move is out of time: skip the turn or play it for them, and give a strike."""
    number = race.current_seat
    _require_playing_human(race, number)
    strikes, timeouts = race.seats[number].strikes + 1, race.seats[number].timeouts + 1
    race = race.with_seat(number, strikes=strikes, timeouts=timeouts)

    if stand_in_move:
        step = lay_card(race, *stand_in_move, timed_out=True)
    else:
        step = _skipped(race, Cause.TIMEOUT)

    if step.race.ending:
        return step
    if timeouts >= TIMEOUTS_UNTIL_RESIGNED:
        step = _change_state(step, number, SeatState.RESIGNED, Cause.TIMEOUT)
    elif strikes >= STRIKES_UNTIL_AWAY:
        step = _change_state(step, number, SeatState.AWAY, Cause.TIMEOUT)
    return flow.settle(step)


def resign(race: Race, seat: int) -> Step:
    _require_human(race, seat)
    return _change_state(Step(race), seat, SeatState.RESIGNED, Cause.PLAYER)


def reclaim(race: Race, seat: int) -> Step:
    _require_human(race, seat)
    if race.seats[seat].state is not SeatState.AWAY:
        raise errors.SeatNotAway
    return _change_state(Step(race), seat, SeatState.PLAYING, Cause.PLAYER)


def skip_by_admin(race: Race) -> Step:
    """No strike, since the player has not run out of time."""
    flow.require_running(race)
    return flow.settle(_skipped(race, Cause.ADMIN))


def send_away_by_admin(race: Race, seat: int) -> Step:
    _require_playing_human(race, seat)
    return _change_state(Step(race), seat, SeatState.AWAY, Cause.ADMIN)


def abort_by_admin(race: Race) -> Step:
    flow.require_running(race)
    return flow.abort(Step(race), AbortReason.ADMIN)


def _skipped(race: Race, cause: Cause) -> Step:
    skipped = event(EventType.SKIPPED, turn=race.turn, seat=race.current_seat, cause=cause.value)
    return Step(flow.next_turn(race), (skipped,))


def _change_state(step: Step, seat: int, state: SeatState, cause: Cause) -> Step:
    race = step.race.with_seat(seat, state=state)
    step = step.to(race, event(_ANNOUNCED_AS[state], seat=seat, cause=cause.value))
    if not any(each.played_by_human for each in race.seats):
        return flow.abort(step, AbortReason.ABANDONED)
    if sum(each.state is not SeatState.RESIGNED for each in race.seats) == 1:
        return flow.finish(step, Ending.RESIGNATION)
    return step


def _require_human(race: Race, seat: int) -> None:
    flow.require_running(race)
    if race.seats[seat].is_bot:
        raise errors.SeatIsBot
    if race.seats[seat].state is SeatState.RESIGNED:
        raise errors.SeatResigned


def _require_playing_human(race: Race, seat: int) -> None:
    _require_human(race, seat)
    if race.seats[seat].state is SeatState.AWAY:
        raise errors.SeatAway
