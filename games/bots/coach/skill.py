"""Splitting each seat's result into what its choices did and what the cards gave."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from games.bots.simple import Log
from games.rules.events import EventType
from games.rules.state import SeatState


def luck_and_skill(entries: Sequence[Mapping[str, Any]], log: Log) -> list[dict[str, float]] | None:
    """Split each seat's result into an even share of a win, its luck and its skill.

    None if somebody resigned or was away at the end, because then neither decided the places.
    """
    places = log[-1]["result"]["places"]
    if _ended_with_absence(log) or any("judgement" not in entry for entry in entries):
        return None  # reviews of release 1.0.0 have no judgements
    seats = range(len(places))
    judged = [entry for entry in entries if entry["judgement"]]
    costs = [sum(e["judgement"]["cost"] for e in judged if e["seat"] == seat) for seat in seats]
    winners = [place["seat"] for place in places if place["place"] == 1]
    # What one seat throws away, the others share. A softmax keeps each share between 0 and 1, and
    # with this slope a small cost counts in full.
    slope = len(seats) ** 2 / (len(seats) - 1)
    odds = [math.exp(slope * (min(costs) - cost)) for cost in costs]
    split = []
    for seat in seats:
        skill = odds[seat] / sum(odds) - 1 / len(seats)
        result = (seat in winners) / len(winners) - 1 / len(seats)
        split.append({"seat": seat, "luck": result - skill, "skill": skill})
    return split


def _ended_with_absence(log: Log) -> bool:
    absent = {
        seat: each["state"] != SeatState.PLAYING for seat, each in enumerate(log[0]["entrants"])
    }
    for logged in log:
        if logged["type"] in (EventType.AWAY, EventType.RESIGNED, EventType.RECLAIMED):
            absent[logged["seat"]] = logged["type"] != EventType.RECLAIMED
    return any(absent.values())
