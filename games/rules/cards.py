"""The five colours and the 52 cards."""

from enum import StrEnum

HAND_SIZE = 5


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class Card(StrEnum):
    """A kind of card. Its copies are alike, so none can be followed through a shuffle."""

    RED_PLUS_2 = "red+2"
    RED_PLUS_1 = "red+1"
    RED_MINUS_1 = "red-1"
    YELLOW_PLUS_2 = "yellow+2"
    YELLOW_PLUS_1 = "yellow+1"
    YELLOW_MINUS_1 = "yellow-1"
    GREEN_PLUS_2 = "green+2"
    GREEN_PLUS_1 = "green+1"
    GREEN_MINUS_1 = "green-1"
    BLUE_PLUS_2 = "blue+2"
    BLUE_PLUS_1 = "blue+1"
    BLUE_MINUS_1 = "blue-1"
    PURPLE_PLUS_2 = "purple+2"
    PURPLE_PLUS_1 = "purple+1"
    PURPLE_MINUS_1 = "purple-1"
    ANY_PLUS_1 = "any+1"
    ANY_MINUS_1 = "any-1"
    LAST_PLUS_1 = "last+1"
    LAST_PLUS_2 = "last+2"

    def __init__(self, name: str) -> None:
        target = name[:-2]
        self.steps = int(name[-2:])
        self.rearmost_only = target == "last"
        self.colour = None if target in ("any", "last") else Colour(target)


def _copies(card: Card) -> int:
    if card.rearmost_only:
        return {1: 3, 2: 2}[card.steps]
    return {2: 1, 1: 5, -1: 2}[card.steps]


# Every deal is a shuffle of this order, so changing it would change every recorded game.
DECK: tuple[Card, ...] = tuple(card for card in Card for _ in range(_copies(card)))
