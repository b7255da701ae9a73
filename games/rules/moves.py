"""Which turtle a card may move."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from games.rules import errors
from games.rules.cards import Card, Colour
from games.rules.track import START, Track


class Move(NamedTuple):
    card: Card
    turtle: Colour

    @classmethod
    def from_json(cls, move: Mapping[str, Any]) -> Self:
        return cls(Card(move["card"]), Colour(move["turtle"]))

    def to_json(self) -> dict[str, str]:
        return {"card": self.card.value, "turtle": self.turtle.value}


def movable_turtles(track: Track, card: Card) -> list[Colour]:
    named = (card.colour,) if card.colour else Colour
    return [turtle for turtle in named if _objection(track, card, turtle) is None]


def legal_moves(track: Track, hand: Iterable[Card]) -> list[Move]:
    """Every move that the hand allows, once each."""
    return [
        Move(card, turtle)
        for card in dict.fromkeys(hand)
        for turtle in movable_turtles(track, card)
    ]


def can_play(track: Track, hand: Iterable[Card]) -> bool:
    return any(movable_turtles(track, card) for card in hand)


def checked_move(track: Track, hand: Iterable[Card], card: Card, turtle: Colour | None) -> Move:
    """The move that was asked for. The turtle may be left out when only one is possible."""
    if card not in hand:
        raise errors.CardNotInHand(card)
    if turtle is None:
        turtle = _only_turtle(track, card)
    elif objection := _objection(track, card, turtle):
        raise objection(card, turtle)
    return Move(card, turtle)


def _only_turtle(track: Track, card: Card) -> Colour:
    turtles = movable_turtles(track, card)
    if not turtles:
        raise errors.BackFromStart(card)
    if len(turtles) > 1:
        raise errors.TurtleRequired(card)
    return turtles[0]


def _objection(track: Track, card: Card, turtle: Colour) -> type[errors.CardError] | None:
    if card.colour and turtle is not card.colour:
        return errors.WrongColour
    if card.rearmost_only and track.space_of(turtle) != track.rearmost_space:
        return errors.NotRearmost
    if card.steps < 0 and track.space_of(turtle) == START:
        return errors.BackFromStart
    return None
