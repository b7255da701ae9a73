"""A game's events in words, for the API, the notices and the admin, in the active language."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.core.models import Seat
from games.rules.cards import Card
from games.rules.events import EventType
from games.rules.state import Ending
from games.rules.track import FINISH, START, Track
from players import wall_clock
from players.models import Player

Logged = Mapping[str, Any]

UTC = ZoneInfo("UTC")

_COLOURS = {
    "red": pgettext_lazy("turtle", "red"),
    "yellow": pgettext_lazy("turtle", "yellow"),
    "green": pgettext_lazy("turtle", "green"),
    "blue": pgettext_lazy("turtle", "blue"),
    "purple": pgettext_lazy("turtle", "purple"),
    "any": pgettext_lazy("turtle", "any"),
    "last": pgettext_lazy("turtle", "last"),
}
_BOTS = {
    "easy": gettext_lazy("Pip%(number)s (Easy bot)"),
    "novice": gettext_lazy("Sprout%(number)s (Novice bot)"),
    "medium": gettext_lazy("Pebble%(number)s (Medium bot)"),
    "skilled": gettext_lazy("Dash%(number)s (Skilled bot)"),
    "strong": gettext_lazy("Sage%(number)s (Strong bot)"),
    "hard": gettext_lazy("Baron%(number)s (Hard bot)"),
    "expert": gettext_lazy("Queenie%(number)s (Expert bot)"),
}
# By type, or by type and variant.
_SENTENCES = {
    "started": gettext_lazy("The cards are dealt. %(name)s begins."),
    "moved": gettext_lazy("%(name)s plays %(card)s: %(effect)s."),
    "moved.stand_in": gettext_lazy("A bot plays %(card)s for %(name)s: %(effect)s."),
    "moved.timed_out": gettext_lazy(
        "%(name)s runs out of time, and a bot plays %(card)s: %(effect)s."
    ),
    "passed": gettext_lazy("%(name)s has no card to play, and passes."),
    "skipped": gettext_lazy("%(name)s runs out of time, and misses the turn."),
    "skipped.admin": gettext_lazy("%(name)s misses the turn, by an admin's decision."),
    "reshuffled": gettext_lazy("The played cards are shuffled into a new deck."),
    "redealt": gettext_lazy("Nobody could play, so the cards are dealt anew."),
    "away": gettext_lazy("%(name)s has missed too many turns, and is marked as away."),
    "away.admin": gettext_lazy("An admin marks %(name)s as away."),
    "reclaimed": gettext_lazy("%(name)s is back."),
    "resigned": gettext_lazy("%(name)s resigns."),
    "resigned.timeout": gettext_lazy(
        "%(name)s runs out of time for the tenth time, which counts as resigning."
    ),
    "extended": gettext_lazy("An admin gives %(name)s time until %(deadline)s."),
    "hinted": gettext_lazy("%(name)s asked for a hint."),
    "finished": gettext_lazy("%(name)s wins!"),
    "finished.shared": gettext_lazy("%(name)s share the win!"),
    "finished.resignation": gettext_lazy("%(name)s wins, as everyone else has resigned."),
    "aborted.abandoned": gettext_lazy(
        "Nobody was left playing, so there is no result. It is a loss for those who gave it up."
    ),
    "aborted.admin": gettext_lazy("An admin ended the game, so it counts for nobody."),
    "aborted.cancelled": gettext_lazy("The table was cancelled."),
    "aborted.expired": gettext_lazy("The table did not fill in time."),
}


class Wording(NamedTuple):
    names: Sequence[str]  # by seat
    zone: ZoneInfo = UTC

    @classmethod
    def of(cls, seats: Sequence[Seat], reader: Player | None = None) -> Self:
        return cls([_name(seat, seats) for seat in seats], reader.zone if reader else UTC)

    def sentence(self, event: Logged) -> str:
        kind = event["type"]
        template = _SENTENCES.get(f"{kind}.{_variant(event)}") or _SENTENCES[kind]
        names = [self.names[seat] for seat in _subjects(event)]
        values = {"name": get_text_list([*names], _("and"))} if names else {}
        if kind == EventType.MOVED:
            values |= {"card": describe_card(Card(event["card"])), "effect": _effect(event)}
        if kind == EventType.EXTENDED:
            deadline = datetime.fromisoformat(event["deadline"])
            values["deadline"] = wall_clock.written(deadline, self.zone)
        return str(template) % values

    def added_to(self, log: Iterable[Logged]) -> list[dict[str, Any]]:
        return [{**event, "text": self.sentence(event)} for event in log]


def describe_track(track: Track) -> str:
    """For those who cannot see its picture. The leader comes first."""
    spaces = {START: _("Start"), FINISH: _("Cabbage field")}
    towers = [
        f"{spaces.get(space) or _('Space %(space)s') % {'space': space}}: {_colours(turtles)}."
        for space, turtles in reversed(track.towers)
    ]
    return " ".join(towers)


def _name(seat: Seat, seats: Sequence[Seat]) -> str:
    """Bots of one level are numbered, so that the log tells them apart."""
    if not seat.bot:
        return seat.player.label if seat.player else _("A former player")
    alike = [each for each in seats if each.bot == seat.bot]
    return str(_BOTS[seat.bot]) % {"number": f" {alike.index(seat) + 1}" if alike[1:] else ""}


def _subjects(event: Logged) -> list[int]:
    if event["type"] == EventType.FINISHED:
        return [each["seat"] for each in event["result"]["places"] if each["place"] == 1]
    return [event[field] for field in ("seat", "first_seat") if field in event]


def _variant(event: Logged) -> str | None:
    if event["type"] == EventType.MOVED:
        return next((flag for flag in ("timed_out", "stand_in") if event[flag]), None)
    if event["type"] == EventType.FINISHED:
        if event["result"]["reason"] == Ending.RESIGNATION:
            return Ending.RESIGNATION
        return "shared" if _subjects(event)[1:] else None
    return event.get("cause") or event.get("reason")


def describe_card(card: Card) -> str:
    face = f"{_COLOURS[card[:-2]]}\N{NO-BREAK SPACE}{card.steps:+}".replace("-", "\N{MINUS SIGN}")
    return _("“%(text)s”") % {"text": face}


def _effect(move: Logged) -> str:
    if move["to_space"] == FINISH:
        way = _("%(colour)s turtle reaches the cabbage field")
    elif move["to_space"] == START:
        way = _("%(colour)s turtle goes back to the start")
    elif move["to_space"] < move["from_space"]:
        way = _("%(colour)s turtle goes back to space %(space)s")
    else:
        way = _("%(colour)s turtle goes to space %(space)s")
    way %= {"colour": _COLOURS[move["turtle"]], "space": move["to_space"]}
    if not move["carried"]:
        return way
    return _("%(way)s, carrying %(riders)s") % {"way": way, "riders": _colours(move["carried"])}


def _colours(turtles: Iterable[str]) -> str:
    return get_text_list([str(_COLOURS[turtle]) for turtle in turtles], _("and"))
