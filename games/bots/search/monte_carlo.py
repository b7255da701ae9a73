"""A plain Monte Carlo bot, for `hard` to be measured against: random playouts, and no beliefs."""

import math
from random import Random

import numpy as np

from games.bots.search.beliefs import blank_belief
from games.bots.search.hard import wins_after
from games.bots.search.knowledge import Knowledge
from games.bots.search.styles import Style
from games.bots.search.worlds import sample_worlds
from games.bots.simple import Log, View, offered_moves
from games.rules.moves import Move

PLAYOUTS = 1000  # a turn, shared among the legal moves


def monte_carlo(view: View, events: Log, rng: Random) -> Move:
    moves = offered_moves(view)
    knowledge = Knowledge.of(view, events=())
    beliefs = [blank_belief() for _ in knowledge.seats]
    generator = np.random.default_rng(rng.getrandbits(64))
    worlds = sample_worlds(knowledge, beliefs, math.ceil(PLAYOUTS / len(moves)), generator)
    worlds.styles[:] = Style.RANDOM
    return max(moves, key=lambda move: wins_after(move, knowledge, worlds))
