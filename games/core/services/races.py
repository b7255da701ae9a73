"""Saving what the rules decided: the state, the log, the clock and the notices.

Callers hold the game's lock, so all of it is committed together or not at all.
"""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from games.core import friends, signals, topics
from games.core.models import Event, Game, Seat
from games.core.services import clocks, notices
from games.core.services.locking import rate_at_end_of_transaction
from games.core.table import Table
from games.rules import plans
from games.rules.cards import Colour
from games.rules.events import AbortReason, EventType, RaceEvent, event
from games.rules.plans import Plan
from games.rules.start import Entrant, seat_by_lot, start_race, youngest_seat
from games.rules.state import Ending, SeatState, Step
from games.rules.track import StartTowers
from players.models import Player


def begin(table: Table, first_seat: int | None = None) -> None:
    game = table.game
    game.first_seat = _who_begins(table) if first_seat is None else first_seat
    if len(table.seated) < game.fewest_players and game.rated:
        game.rated, table.lost_rating = False, True
    for seat in table.seats:
        seat.bank_seconds = 0 if seat.bot else game.bank_seconds
    step = start_race(
        bytes.fromhex(game.seed),
        [_entrant(seat) for seat in table.seats],
        first_seat=game.first_seat,
        start_towers=StartTowers(game.start_towers),
        open_turtles=game.open_turtles,
    )
    advance(table, step)
    rate_at_end_of_transaction(table)
    signals.game_started.send(Game, table=table)


def advance(table: Table, step: Step) -> None:
    step = _with_planned_moves(table, step)
    game, now = table.game, timezone.now()
    new_turn = step.race.turn != game.turn
    table.put(step.race)
    if game.is_over:
        _close(table, step.events[-1], now)
    else:
        if new_turn:
            clocks.start_turn(table, now)
        clocks.schedule(table, now)
    _write(table, step.events, now)
    notices.notify_of_step(table, step.events, new_turn=new_turn)
    if game.is_over:
        _after_end(table)


def call_off(
    table: Table, reason: AbortReason, *, by: Player | None = None, host: Player | None = None
) -> None:
    """Abort without consulting the race: there may be none yet, or none that can be read."""
    now = timezone.now()
    aborted = event(EventType.ABORTED, reason=reason.value, seed=table.game.seed)
    table.game.status, table.game.ending = Game.Status.ABORTED, Ending.ABORTED
    table.forget_race()
    _close(table, aborted, now)
    _write(table, [aborted], now)
    notices.notify_of_step(table, [aborted], new_turn=False, by=by, host=host)
    _after_end(table)


def _with_planned_moves(table: Table, step: Step) -> Step:
    """They join the step that brings their turn, so that turn gets no clock and no notice."""
    planners = [seat for seat in table.seats if seat.plan]
    if not planners:
        return step
    followed = plans.follow(step, {seat.number: Plan.from_json(seat.plan) for seat in planners})
    for seat in planners:
        left = followed.plans.get(seat.number)
        seat.plan = left and left.to_json()
        seat.plan_stopped = followed.stopped.get(seat.number, "")
        if turns := followed.played.get(seat.number):
            seat.planned_turns, seat.has_moved = [*(seat.planned_turns or []), *turns], True
    return followed.step


def _after_end(table: Table) -> None:
    game = table.game
    if game.series_id and game.is_dealt and not game.ends_series:
        _begin_next_race(table)
    rate_at_end_of_transaction(table)
    signals.game_ended.send(Game, table=table)


def _begin_next_race(last: Table) -> None:
    table = last.successor(
        series_id=last.game.series_id,
        series_number=last.game.series_number + 1,
        host_seat=last.game.host_seat,
        invite=last.game.invite,
    )
    friends.carry_over(last, table)
    for seat, before in zip(table.seats, last.seats, strict=True):
        seat.state, seat.strikes = before.state, before.strikes
        seat.series_leaves = before.series_leaves + before.leaves
    begin(table, first_seat=(last.game.first_seat + 1) % len(table.seats))


def _write(table: Table, happened: Iterable[RaceEvent], now: datetime) -> None:
    game = table.game
    rows = [
        Event(game_id=game.id, seq=seq, type=each.type, at=now, data=each.data)
        for seq, each in enumerate(happened, start=game.last_event + 1)
    ]
    game.last_event += len(rows)
    game.failures, game.last_error = 0, ""
    table.save(rows)
    topics.publish_events(table, rows)


def _close(table: Table, closing: RaceEvent, now: datetime) -> None:
    game = table.game
    game.ended_at = now
    clocks.stop(game)
    for seat in table.seats:
        seat.plan, seat.plan_stopped = None, ""
    if closing.type is EventType.ABORTED:
        game.abort_reason = closing.data["reason"]
    else:
        for place in closing.data["result"]["places"]:
            seat = table.seats[place["seat"]]
            seat.place, seat.leaves = place["place"], place["leaves"]


def _who_begins(table: Table) -> int:
    seed, seat_count = bytes.fromhex(table.game.seed), len(table.seats)
    years = {seat.number: seat.player.birth_year for seat in table.seats if seat.player}
    by_age = table.game.first_player == Game.FirstPlayer.YOUNGEST and all(years.values())
    if not (by_age and friends.is_among_friends(table)):
        return seat_by_lot(seed, range(seat_count))
    return youngest_seat(seed, seat_count, years)


def _entrant(seat: Seat) -> Entrant:
    return Entrant(
        is_bot=bool(seat.bot),
        chosen_turtle=Colour(seat.turtle) if seat.turtle else None,
        state=SeatState(seat.state),
        strikes=seat.strikes,
    )
