"""Judging a move by the network one round later, when the rivals have answered it."""

import numpy as np

from games.bots.kernel.encoding import Floats, Ints
from games.bots.kernel.playout import Worlds
from games.bots.kernel.races import Races
from games.bots.kernel.reading import BLUFFING, CUNNING, GREEDY, HONEST, WARY
from games.bots.learning.model import Model, from_log_odds
from games.bots.learning.population import dealt_races
from games.bots.learning.turns import Turns
from games.bots.search.worlds import draw


def races_in(worlds: Worlds, known: Races, seat: int, rng: np.random.Generator) -> Races:
    """The known race in each world, with each rival's manner drawn from what its moves suggest."""
    readings = known.readings[0, :, WARY]
    chances = readings[:, HONEST] + readings[:, BLUFFING].mean(axis=-1, keepdims=True)
    manners = draw(chances[np.arange(len(chances)), :, worlds.turtles], rng)
    manners[:, known.handicaps[0] > 0] = GREEDY  # `medium` stands in for them
    manners[:, seat] = CUNNING

    races = dealt_races(manners, rng)
    for public in ("tracks", "tops", "split", "open_turtles", "handicaps", "readings", "looks"):
        getattr(races, public)[:] = getattr(known, public)
    races.cards[:], races.turtles[:] = worlds.cards, worlds.turtles
    return races


def worth_a_round_later(
    moves: Ints, races: Races, seat: int, model: Model, weights: Floats
) -> Floats:
    """For each move, the sum over the races of the result, or of the seat's best next move."""
    turns = Turns(Races._make(np.concatenate([field] * len(moves)) for field in races), seat)
    everywhere = np.arange(len(turns.running))
    # They depend only on what is public, which is alike in all the races.
    likelihoods = turns.likelihoods(model, everywhere[:1]).repeat(len(everywhere), axis=0)
    turns.play(everywhere, moves.repeat(len(races.tracks)), likelihoods)
    while turns.seat != seat:
        outlook = turns.outlook(model)
        turns.play(outlook.live, turns.pick(outlook)[0], outlook.likelihoods)

    worth = turns.results[:, seat] @ weights
    live, _, _, options, log_odds = turns.outlook(model)
    # Having no move to make is rare, and counts as a loss.
    np.maximum.at(worth, live.repeat(np.diff(options.starts)), from_log_odds(log_odds) @ weights)
    totals: Floats = worth.reshape(len(moves), -1).sum(axis=1)
    return totals
