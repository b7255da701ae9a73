"""Hints and verdicts as one reader is shown them.

A reason is worked out from the board each time that it is read, and is never stored.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.bots.coach import advice
from games.bots.coach.advice import Verdict
from games.bots.coach.reasons import Kind, Position, reason_for
from games.bots.review import turns_of
from games.bots.simple import Log, View
from games.core.coach_sentences import Voice
from games.core.sentences import Wording
from games.core.table import Table
from games.rules.cards import Colour
from games.rules.moves import Move
from games.rules.state import Race, SeatState
from games.rules.view import view


def shown_hint(hint: advice.Hint, seen: View, table: Table) -> dict[str, Any]:
    position = Position.of(seen, hint.suspects)
    voice = Voice(_owners(table) if table.game.open_turtles else {}, yours=position.own)
    reason = voice.hint(reason_for(hint.move, position))
    return {"turn": seen["turn"], "move": hint.move.to_json(), "reason": reason}


def shown_turns(
    entries: Sequence[Mapping[str, Any]], table: Table, log: Log, reader: int | None
) -> Iterator[dict[str, Any]]:
    """`reader` is a seat's number, or None for an onlooker."""
    turns = turns_of(bytes.fromhex(table.game.seed), log)
    for entry, turn in zip(entries, turns, strict=False):
        if (race := turn.before) is None:
            yield {**entry, "hand": None}
            continue
        stand_in = turn.logged.get("stand_in", False)
        is_own = race.current_seat == reader and not stand_in
        hand = list(race.seats[race.current_seat].hand) if is_own else None
        yield {**shown_verdict(entry, race, table, reader, stand_in=stand_in), "hand": hand}


def shown_verdict(
    entry: Mapping[str, Any],
    race: Race,
    table: Table,
    reader: int | None,
    *,
    stand_in: bool = False,
) -> dict[str, Any]:
    """`entry` has the `played` and `suggested` moves in that race, and any `judgement`."""
    if not (judgement := entry.get("judgement")):
        return dict(entry)
    seat, owners = race.current_seat, _owners(table)
    seen, own = view(race, seat), race.seats[seat].turtle
    # The race is over, so everyone knows whose turtle was whose.
    rivals = [s.turtle for s in race.seats if s.turtle != own and s.state is SeatState.PLAYING]
    position, hindsight = Position.of(seen, rivals), Position.of(seen, rivals, knows_rivals=True)
    played = entry["played"] and Move.from_json(entry["played"])
    suggested, verdict = Move.from_json(entry["suggested"]), judgement["verdict"]
    # Playouts cannot fault a missed win if the race seems won anyway.
    missed = None if played and hindsight.wins(played) else advice.sure_win(seen)
    if missed:
        suggested, verdict = missed, Verdict.MISTAKE
    reason = None
    if verdict in (Verdict.WEAKER, Verdict.MISTAKE):
        voice = Voice(owners, yours=own if seat == reader and not stand_in else None)
        facts = reason_for(suggested, position, played=played)
        if played and (ending := hindsight.ending(played)) and ending.kind is Kind.LOSES:
            facts = facts._replace(played=[ending])
        mover = None if stand_in else owners[own]
        reason = voice.verdict(facts, mover=mover, missed_win=missed is not None)
    judgement = {**judgement, "verdict": verdict, "reason": reason}
    return {**entry, "suggested": suggested.to_json(), "judgement": judgement}


def _owners(table: Table) -> dict[Colour, str]:
    names = Wording.of(table.seats).names
    return {Colour(seat.turtle): name for seat, name in zip(table.seats, names, strict=True)}
