"""What to play for in a race of a series, given the leaves so far."""

from functools import lru_cache

import numpy as np

from games.bots.kernel.aims import AIMS, FIRST_PLACE, LEAVES, MOST_LEAVES
from games.bots.kernel.encoding import Floats
from games.bots.simple import View

SAMPLES = 2000


def aim_weights(view: View) -> Floats:
    """`[aim]`, summing to 1."""
    if not (series := view.get("series")):
        return np.array([float(aim == FIRST_PLACE) for aim in range(AIMS)])
    own, racing = view["you"]["seat"], [s for s in view["seats"] if s["state"] != "resigned"]
    earlier = {seat["seat"]: seat.get("series_leaves", 0) for seat in racing}
    mine = earlier.pop(own, 0)
    leads = tuple(sorted(mine - theirs for theirs in earlier.values()))
    return weights_for(leads, series["length"] - series["number"])


@lru_cache(maxsize=1000)
def weights_for(leads: tuple[int, ...], later_races: int) -> Floats:
    """The mix of aims that follows the chance of winning the series most closely.

    That chance is sampled for each place in this race, with all other places drawn by lot.
    """
    seats, rng = len(leads) + 1, np.random.default_rng(0)
    by_place = np.maximum(MOST_LEAVES - np.arange(seats), 0)
    later = rng.permuted(np.tile(by_place, (SAMPLES, later_races, 1)), axis=2).sum(axis=1)
    chances = []
    for place, leaves in enumerate(by_place):
        theirs = rng.permuted(np.tile(np.delete(by_place, place), (SAMPLES, 1)), axis=1)
        ahead = np.array(leads) + leaves + later[:, :1] - theirs - later[:, 1:]
        chances.append(((ahead >= 0).all(axis=1) / (1 + (ahead == 0).sum(axis=1))).mean())
    terms = np.ones((seats, AIMS + 1))
    terms[:, FIRST_PLACE], terms[:, LEAVES] = np.arange(seats) == 0, by_place / MOST_LEAVES
    weights: Floats = np.linalg.lstsq(terms, chances)[0][:AIMS].clip(min=0)
    # Once first place is decided, leaves still decide the others.
    weights[LEAVES] += 0.01
    weights /= weights.sum()
    return weights
