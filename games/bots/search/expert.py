"""The `expert` bot: a network that learnt by self-play judges each move, and playouts check it."""

import math
from random import Random

import numpy as np

from games.bots.kernel.aims import AIMS, FIRST_PLACE, add_results
from games.bots.kernel.encoding import Ints, Singles
from games.bots.kernel.playout import Worlds
from games.bots.kernel.policy import SLOT_BITS
from games.bots.kernel.races import Races
from games.bots.kernel.reading import GREEDY, WARY
from games.bots.learning.model import Model, from_log_odds, shipped_model, to_log_odds
from games.bots.learning.replaying import race_as_known
from games.bots.learning.turns import Turns
from games.bots.search.beliefs import Belief, beliefs_about_rivals
from games.bots.search.knowledge import Knowledge
from games.bots.search.lookahead import races_in, worth_a_round_later
from games.bots.search.standings import aim_weights
from games.bots.search.styles import tastes_at
from games.bots.search.worlds import sample_worlds
from games.bots.simple import Log, View
from games.rules.cards import HAND_SIZE, Card, Colour
from games.rules.moves import Move

# The playouts' share of a verdict. They foresee a random or greedy rival well, and others less so.
SAY_AGAINST_SIMPLE, SAY_AGAINST_OTHERS = 0.95, 0.33
# The budget of each method, if it had the whole say.
PLAYOUTS_PER_SEAT, LOOKAHEADS = 7000, 1100
FIRST_OPINION = 30  # the network's verdict on the move itself counts as this many lookaheads


def expert(view: View, events: Log, rng: Random, model: Model | None = None) -> Move:
    """Successive halving, as in `hard`, by a weighted mean of the lookahead and the playouts."""
    model = model or shipped_model()
    knowledge, generator = Knowledge.of(view, events), np.random.default_rng(rng.getrandbits(64))
    seat, weights = knowledge.position.seat, aim_weights(view)
    race = race_as_known(knowledge, model, generator)
    beliefs = _pool_beliefs(knowledge, race)
    say = _say_of_playouts(knowledge, race)

    outlook = Turns(race, seat).outlook(model)
    moves = outlook.options.moves
    foreseen, lookaheads = FIRST_OPINION * from_log_odds(outlook.log_odds) @ weights, FIRST_OPINION
    won, playouts = np.zeros_like(foreseen), 0
    rounds = math.ceil(math.log2(len(moves)))
    for _ in range(rounds):
        share = 1 / rounds / len(moves)
        count = math.ceil(share * say * PLAYOUTS_PER_SEAT * len(beliefs))
        worlds = sample_worlds(knowledge, beliefs, count, generator)
        won += _played_out(moves, knowledge, worlds) @ weights
        playouts += count

        count = math.ceil(share * (1 - say) * LOOKAHEADS)
        races = races_in(sample_worlds(knowledge, beliefs, count, generator), race, seat, generator)
        foreseen += worth_a_round_later(moves, races, seat, model, weights)
        lookaheads += count

        merits = say * to_log_odds((won / playouts).astype(np.float32), doubt=0.002)
        merits += (1 - say) * to_log_odds((foreseen / lookaheads).astype(np.float32), doubt=1e-6)
        better = np.argsort(-merits, kind="stable")[: math.ceil(len(moves) / 2)]
        moves, foreseen, won = moves[better], foreseen[better], won[better]

    return _decoded(int(moves[0]), view)


def network_chances(view: View, events: Log) -> dict[Move, float]:
    """The chance of first place after each legal move, by the network alone."""
    knowledge, model = Knowledge.of(view, events), shipped_model()
    race = race_as_known(knowledge, model, np.random.default_rng(0))
    _pool_beliefs(knowledge, race)
    outlook = Turns(race, knowledge.position.seat).outlook(model)
    moves = [_decoded(move, view) for move in outlook.options.moves.tolist()]
    return dict(zip(moves, from_log_odds(outlook.log_odds[:, FIRST_PLACE]).tolist(), strict=True))


def _decoded(move: int, view: View) -> Move:
    slot, turtle = divmod(move, SLOT_BITS)
    return Move(Card(view["you"]["hand"][slot]), list(Colour)[turtle])


def _pool_beliefs(knowledge: Knowledge, race: Races) -> list[Belief]:
    """Bring `hard`'s beliefs and the race's to their geometric mean, since they err differently."""
    beliefs = beliefs_about_rivals(knowledge)
    for seat, (chances, leanings) in enumerate(beliefs):
        if seat not in knowledge.turtles:
            by_turtle, looks = chances.sum(axis=0), race.looks[0, seat, WARY]
            looks[:] = np.sqrt(by_turtle * looks)
            looks /= looks.sum()
            beliefs[seat] = Belief(chances * looks / by_turtle, leanings)
    return beliefs


def _played_out(moves: Ints, knowledge: Knowledge, worlds: Worlds) -> Singles:
    """`[move, aim]`: the sum of the results."""
    position, tastes = knowledge.position, tastes_at(len(knowledge.seats))
    totals = np.zeros((len(moves), AIMS))
    for move, total in zip(moves.tolist(), totals, strict=True):
        slot, turtle = divmod(move, SLOT_BITS)
        add_results(
            position, worlds.copy(), tastes, position.seat * HAND_SIZE + slot, turtle, total
        )
    return totals.astype(np.float32)


def _say_of_playouts(knowledge: Knowledge, race: Races) -> float:
    rivals = np.delete(race.readings[0, :, WARY], knowledge.position.seat, axis=0)
    simple = float(rivals[:, :, : GREEDY + 1].sum()) / len(rivals)
    return SAY_AGAINST_OTHERS + (SAY_AGAINST_SIMPLE - SAY_AGAINST_OTHERS) * simple
