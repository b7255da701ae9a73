"""Places and cabbage leaves, in a race and in a series."""

from collections.abc import Sequence
from typing import Any

from games.rules.state import Ending, Race, SeatState

LEAVES = {1: 3, 2: 2, 3: 1}
_STATE_ORDER = (SeatState.PLAYING, SeatState.AWAY, SeatState.RESIGNED)


def result(race: Race) -> dict[str, Any] | None:
    """The places, best first. A race in play has no result, and neither has an aborted one."""
    if race.ending in (None, Ending.ABORTED):
        return None
    keys = [(_STATE_ORDER.index(s.state), *race.track.standing(s.turtle)) for s in race.seats]
    places = [
        {
            "seat": number,
            "turtle": race.seats[number].turtle.value,
            "place": place,
            "leaves": LEAVES.get(place, 0) if race.seats[number].state is SeatState.PLAYING else 0,
        }
        for place, number in _ranked(keys)
    ]
    return {"reason": str(race.ending), "places": places}


def standings(leaves: Sequence[int]) -> list[dict[str, int]]:
    """The table of a series, best first, from the total of each seat."""
    return [
        {"seat": number, "leaves": leaves[number], "place": place}
        for place, number in _ranked([(-total,) for total in leaves])
    ]


def _ranked(keys: Sequence[tuple[int, ...]]) -> list[tuple[int, int]]:
    """(place, seat) pairs. Equals share a place, and the next is left out: 1, 2, 2, 4."""
    return sorted((1 + sum(other < key for other in keys), seat) for seat, key in enumerate(keys))
