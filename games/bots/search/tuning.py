"""Tune a table of weights.py by an evolution strategy, and print it.

python -m games.bots.search.tuning sighted
"""

import argparse
from collections.abc import Sequence

import numpy as np

from games.bots.kernel.encoding import Floats, encode_cards, encode_track
from games.bots.kernel.playout import Position, Worlds, play_out
from games.bots.kernel.policy import NO_MOVE
from games.bots.search.beliefs import STYLE_PRIOR
from games.bots.search.styles import TASTE_OF, Style, shrewd, tabulate
from games.bots.search.weights import BLIND, SIGHTED, Weights
from games.bots.search.worlds import random_seeds
from games.rules.cards import DECK, HAND_SIZE
from games.rules.track import Track

TRIALS = 16  # a generation
RACES = 1000  # a trial, at each size of table
SPREAD = 0.08
FIRST_STEP = 1.5


def tune(weights: Weights, *, sighted: bool, tables: Sequence[int], generations: int) -> Weights:
    """Nudge all weights at random, both ways, and drift towards the way that wins more."""
    rng = np.random.default_rng(0)
    values = np.array(list(weights.values()), dtype=float)
    for generation in range(generations):
        slope = np.zeros_like(values)
        for _ in range(TRIALS):
            nudge = rng.normal(size=values.shape)
            races = [_new_races(seats, rng) for seats in tables]
            more, less = (
                _win_share(_named(weights, values + sign * SPREAD * nudge), sighted, races)
                for sign in (1, -1)
            )
            slope += (more - less) * nudge / TRIALS
        values += FIRST_STEP * (1 - generation / generations) * slope
    return _named(weights, values.round(2))


def _named(names: Weights, values: Floats) -> Weights:
    return {name: (early, late) for name, (early, late) in zip(names, values.tolist(), strict=True)}


def _new_races(seats: int, rng: np.random.Generator) -> tuple[Position, Worlds]:
    """Seat 0 is the expert, and its rivals have the styles that `hard` expects."""
    styles = rng.choice(list(STYLE_PRIOR), (RACES, seats), p=list(STYLE_PRIOR.values()))
    styles[:, 0] = Style.EXPERT
    cards = rng.permuted(np.tile(encode_cards(DECK), (RACES, 1)), axis=1)
    turtles = np.tile(np.arange(seats), (RACES, 1))
    first, handicaps = int(rng.integers(seats)), np.zeros(seats, dtype=np.int64)
    start = Position(encode_track(Track()), False, first, seats * HAND_SIZE, handicaps)
    return start, Worlds(cards, turtles, styles, random_seeds(RACES, rng))


def _win_share(weights: Weights, sighted: bool, races: list[tuple[Position, Worlds]]) -> float:
    tastes = tabulate(TASTE_OF | {Style.EXPERT: shrewd(weights, 100, knows_rivals=sighted)})
    won = 0.0
    for start, worlds in races:
        wins = np.zeros(len(start.handicaps))
        play_out(start, worlds._replace(cards=worlds.cards.copy()), tastes, NO_MOVE, NO_MOVE, wins)
        won += wins[0]
    return won / RACES / len(races)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["sighted", "blind"])
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--generations", type=int, default=200)
    options = parser.parse_args()
    sighted = options.table == "sighted"
    start = SIGHTED if sighted else BLIND
    tuned = tune(start, sighted=sighted, tables=options.seats, generations=options.generations)
    for name, pair in tuned.items():
        print(f'    "{name}": {pair},')


if __name__ == "__main__":
    main()
