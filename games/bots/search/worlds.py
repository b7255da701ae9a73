"""Sampling what is hidden: whose turtle is whose, how each rival plays, and where the cards are."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from games.bots.kernel.deck import deal_unseen
from games.bots.kernel.encoding import (
    CARD_KINDS,
    TURTLES,
    Floats,
    Ints,
    Singles,
    encode_cards,
    encode_track,
)
from games.bots.kernel.playout import Position, Worlds
from games.bots.search.beliefs import Belief
from games.bots.search.knowledge import Knowledge
from games.bots.search.styles import Style
from games.rules.cards import DECK, HAND_SIZE
from games.rules.track import Track


def ownerships(knowledge: Knowledge, beliefs: Sequence[Belief]) -> tuple[Ints, Floats]:
    """Every way to give each seat a turtle of its own, `[way, seat]`, and the chance of each."""
    ways = np.array(list(permutations(range(TURTLES), len(beliefs))))
    chances = np.ones(len(ways))
    for seat, belief in enumerate(beliefs):
        if seat in knowledge.turtles:
            chances *= ways[:, seat] == knowledge.turtles[seat]
        else:
            chances *= belief.chances.sum(axis=0)[ways[:, seat]]
    return ways, chances / chances.sum()


def sample_worlds(
    knowledge: Knowledge, beliefs: Sequence[Belief], count: int, rng: np.random.Generator
) -> Worlds:
    """Worlds that all look the same to the seat to move, each as often as it is believed in."""
    ways, chances = ownerships(knowledge, beliefs)
    turtles = ways[rng.choice(len(ways), count, p=chances)]
    styles = np.column_stack(
        [draw(belief.chances.T[turtles[:, seat]], rng) for seat, belief in enumerate(beliefs)]
    )
    cards = _sample_cards(knowledge, beliefs, turtles, styles, rng)
    styles[:, knowledge.position.handicaps > 0] = Style.GREEDY  # `medium` stands in for them
    styles[:, knowledge.position.seat] = Style.STEADY
    return Worlds(cards, turtles, styles, random_seeds(count, rng))


def new_races(styles: Ints, rng: np.random.Generator) -> tuple[Position, Worlds]:
    """A freshly dealt race for each line-up in `styles[world, seat]`."""
    count, seats = styles.shape
    cards = rng.permuted(np.tile(encode_cards(DECK), (count, 1)), axis=1)
    turtles = np.tile(np.arange(seats), (count, 1))
    first, handicaps = int(rng.integers(seats)), np.zeros(seats, dtype=np.int64)
    start = Position(encode_track(Track()), False, first, seats * HAND_SIZE, handicaps)
    return start, Worlds(cards, turtles, styles, random_seeds(count, rng))


def random_seeds(count: int, rng: np.random.Generator) -> Ints:
    return rng.integers(2**62, size=count)


def draw(weights: Floats | Singles, rng: np.random.Generator) -> Ints:
    """For each row, an index along the last axis, in proportion to its weight."""
    thresholds = weights.cumsum(axis=-1)
    totals = thresholds[..., -1:]
    indexes: Ints = (thresholds < rng.random(totals.shape) * totals).sum(axis=-1)
    return indexes


def _sample_cards(
    knowledge: Knowledge,
    beliefs: Sequence[Belief],
    turtles: Ints,
    styles: Ints,
    rng: np.random.Generator,
) -> Ints:
    count, own_seat = len(turtles), knowledge.position.seat
    leanings = np.array([belief.leanings for belief in beliefs])
    rows = np.ravel_multi_index((np.array(knowledge.seats), styles, turtles), leanings.shape[:-1])
    rival_rows = np.ascontiguousarray(np.delete(rows, own_seat, axis=1))

    unseen = np.tile(knowledge.unseen, (count, 1))
    deal_unseen(unseen, leanings.reshape(-1, CARD_KINDS), rival_rows, random_seeds(count, rng))
    earlier_hands, later_hands, deck = np.hsplit(
        unseen, [own_seat * HAND_SIZE, (len(beliefs) - 1) * HAND_SIZE]
    )
    hand, discard = (np.tile(seen, (count, 1)) for seen in (knowledge.hand, knowledge.discard))
    return np.hstack([earlier_hands, hand, later_hands, discard, deck])
