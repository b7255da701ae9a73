"""Reading an encoded track, and moving turtles along it."""

from games.bots.kernel.compiling import compiled
from games.bots.kernel.encoding import (
    ALL_TURTLES,
    CARD_COLOUR,
    CARD_REARMOST_ONLY,
    CARD_STEPS,
    FIELD_BITS,
    HEIGHTS,
    LANE_SHIFT,
    NO_COLOUR,
    PLACES,
    SPACE_SHIFT,
    TURTLES,
)
from games.rules.track import FINISH, START


@compiled
def _field(track: int, turtle: int) -> int:
    return track >> FIELD_BITS * turtle & (1 << FIELD_BITS) - 1


@compiled
def place_of(track: int, turtle: int) -> int:
    return _field(track, turtle) % PLACES


@compiled
def space_of(track: int, turtle: int) -> int:
    return place_of(track, turtle) >> SPACE_SHIFT


@compiled
def standing(track: int, turtle: int) -> int:
    """Greater for a turtle that is farther along, or lower in its tower."""
    return place_of(track, turtle) ^ (HEIGHTS - 1)


@compiled
def front_space(track: int) -> int:
    front = START
    for turtle in range(TURTLES):
        front = max(front, space_of(track, turtle))
    return front


@compiled
def rear_and_start(track: int) -> tuple[int, int]:
    """The set of the rearmost turtles, and the set of those on the start."""
    rear = FINISH
    for turtle in range(TURTLES):
        rear = min(rear, space_of(track, turtle))
    rearmost = 0
    for turtle in range(TURTLES):
        rearmost |= (space_of(track, turtle) == rear) << turtle
    return rearmost, rearmost if rear == START else 0


@compiled
def movable(card: int, rearmost: int, on_start: int) -> int:
    """The set of turtles that the card may move."""
    turtles = ALL_TURTLES if CARD_COLOUR[card] == NO_COLOUR else 1 << CARD_COLOUR[card]
    if CARD_REARMOST_ONLY[card]:
        turtles = rearmost
    if CARD_STEPS[card] < 0:
        turtles &= ~on_start
    return turtles


@compiled
def move(track: int, card: int, turtle: int, split: bool) -> int:
    """Move a turtle, with all that sit on its back."""
    origin = _field(track, turtle)
    space = min(space_of(track, turtle) + CARD_STEPS[card], FINISH)
    landing = space << SPACE_SHIFT
    if space == START:
        landing = turtle << LANE_SHIFT
    else:
        for other in range(TURTLES):
            landing += space_of(track, other) == space

    moved = 0
    for other in range(TURTLES):
        field = _field(track, other)
        if field >= origin and field >> SPACE_SHIFT == origin >> SPACE_SHIFT:
            field = other << LANE_SHIFT if split and space == START else field - origin + landing
        moved |= field << FIELD_BITS * other
    return moved
