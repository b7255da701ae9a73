"""A game's log in plain sentences."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from games.admin.damage import UNREADABLE
from games.models import Event, Game, Seat
from games.rules.cards import Card
from games.rules.events import AbortReason, Cause, EventType
from games.rules.state import Ending

Names = Mapping[int, str]

_ABORTED = {
    AbortReason.ABANDONED: "The game was aborted, since nobody was left playing.",
    AbortReason.ADMIN: "An admin aborted the game.",
    AbortReason.CANCELLED: "The table was cancelled.",
    AbortReason.EXPIRED: "The table did not fill in time.",
}


class Line(NamedTuple):
    event: Event
    sentence: str
    turn: int | None = None


def occupant(seat: Seat, game: Game) -> str:
    if seat.bot:
        return f"{seat.bot} bot"
    return seat.player_name or ("deleted player" if game.is_dealt else "free seat")


def history(game: Game, events: Iterable[Event]) -> list[Line]:
    names = {
        seat.number: seat.player_name or f"{occupant(seat, game)} (seat {seat.number})"
        for seat in game.seats.all()
    }
    return [_line(event, names) for event in events]


def _line(event: Event, names: Names) -> Line:
    try:
        sentence = _sentence(EventType(event.type), event.data, names)
        return Line(event, sentence, int(event.data.get("turn", 0)) or None)
    except UNREADABLE:
        return Line(event, "This event cannot be read.")


def _sentence(kind: EventType, data: Mapping[str, Any], names: Names) -> str:
    who = names[data["seat"]] if "seat" in data else None
    match kind:
        case EventType.STARTED:
            return f"The cards were dealt, and {names[data['first_seat']]} began."
        case EventType.MOVED:
            return _moved(data, names[data["seat"]])
        case EventType.PASSED:
            return f"{who} had no playable card, and passed."
        case EventType.SKIPPED if data["cause"] == Cause.ADMIN:
            return f"An admin skipped the turn of {who}."
        case EventType.SKIPPED:
            return f"{who} ran out of time, and was skipped."
        case EventType.RESHUFFLED:
            return "The discard pile was shuffled into a new deck."
        case EventType.REDEALT:
            return "Nobody could play, so all hands were dealt anew."
        case EventType.AWAY if data["cause"] == Cause.ADMIN:
            return f"An admin handed the seat of {who} to a bot."
        case EventType.AWAY:
            return f"A bot took over from {who}, who had missed too many turns."
        case EventType.RECLAIMED:
            return f"{who} took the seat back."
        case EventType.RESIGNED if data["cause"] == Cause.TIMEOUT:
            return f"{who} ran out of time too often, and so resigned."
        case EventType.RESIGNED:
            return f"{who} resigned."
        case EventType.EXTENDED:
            deadline = datetime.fromisoformat(data["deadline"])
            return f"An admin gave {who} until {deadline:%Y-%m-%d %H:%M} UTC."
        case EventType.FINISHED:
            return _finished(data["result"], names)
        case EventType.ABORTED:
            return _ABORTED[data["reason"]]


def _moved(data: Mapping[str, Any], who: str) -> str:
    card = Card(data["card"])
    way = "forward" if card.steps > 0 else "back"
    played = f"played {card}, moving {data['turtle']} {abs(card.steps)} {way}."
    if data["timed_out"]:
        return f"{who} ran out of time, and a bot {played}"
    return f"A bot standing in for {who} {played}" if data["stand_in"] else f"{who} {played}"


def _finished(result: Mapping[str, Any], names: Names) -> str:
    winners = " and ".join(names[each["seat"]] for each in result["places"] if each["place"] == 1)
    how = " by resignation" if result["reason"] == Ending.RESIGNATION else ""
    return f"The race is over: {winners} won{how}."
