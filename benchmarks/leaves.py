"""What `expert`'s network gains in a series of three at a table of four, by what it plays for.

It plays the same deals each way, without playouts, against three stand-ins for `hard`. That is
hundreds of times quicker than games between the real bots.

Run it from the project's root: python -m benchmarks.leaves
"""

import math

import numpy as np

from benchmarks.support import report
from games.bots.kernel.aims import AIMS, FIRST_PLACE, LEAVES, MOST_LEAVES
from games.bots.kernel.encoding import Floats, Singles
from games.bots.kernel.reading import CANDID, CUNNING
from games.bots.learning.experience import LONGEST_RACE
from games.bots.learning.model import from_log_odds, shipped_model, to_log_odds
from games.bots.learning.population import dealt_races
from games.bots.learning.turns import Turns
from games.bots.search.standings import weights_for

SEATS = [CUNNING, CANDID, CANDID, CANDID]
RACES = 3
AT_ONCE = 250


def leaves_won(weights: Floats, first: int, rng: np.random.Generator) -> Singles:
    """`[race, seat]`, if the first seat plays for `weights[race, aim]`."""
    races = dealt_races(np.tile(SEATS, (AT_ONCE, 1)), rng)
    races.wavering[:, 0] = 0
    turns = Turns(races, first)
    while turns.running.any() and turns.number < LONGEST_RACE:
        outlook = turns.outlook(shipped_model())
        if turns.seat == 0:
            by_option = weights[outlook.live].repeat(np.diff(outlook.options.starts), axis=0)
            mixed = (from_log_odds(outlook.log_odds) * by_option).sum(axis=1)
            outlook.log_odds[:, FIRST_PLACE] = to_log_odds(mixed, doubt=1e-6)
        turns.play(outlook.live, turns.pick(outlook)[0], outlook.likelihoods)
    return (turns.results[:, :, LEAVES] * MOST_LEAVES).round()


def wins(aim: int | None, count: int, seed: int) -> Floats:
    """The first seat's share of each series. With no aim, it goes by the standings."""
    rng, shares = np.random.default_rng(seed), []
    for number in range(math.ceil(count / AT_ONCE)):
        totals = np.zeros((AT_ONCE, len(SEATS)), np.int64)
        for race in range(RACES):
            leads = np.sort(totals[:, :1] - totals[:, 1:]).tolist()
            weights = [
                weights_for(tuple(each), RACES - race - 1) if aim is None else np.eye(AIMS)[aim]
                for each in leads
            ]
            totals += leaves_won(np.array(weights), (number + race) % len(SEATS), rng).astype(int)
        is_best = totals == totals.max(axis=1, keepdims=True)
        shares.append(is_best[:, 0] / is_best.sum(axis=1))
    return np.concatenate(shares)


def mean(values: Floats) -> str:
    return f"{values.mean():.1%} ± {1.96 * values.std() / len(values) ** 0.5:.1%}"


def main() -> None:
    parser = report.parser_for(__doc__)
    report.add_size(parser, "--series", 10_000, "for each way")
    report.add_size(parser, "--seed", 2027, "of the deals")
    options = parser.parse_args()
    ways = {"for first place": FIRST_PLACE, "for leaves": LEAVES, "by the standings": None}
    won = {name: wins(aim, options.series, options.seed) for name, aim in ways.items()}
    report.print_table(
        ["it plays", "series won", "beside playing for leaves"],
        [[name, mean(each), mean(each - won["for leaves"])] for name, each in won.items()],
    )


if __name__ == "__main__":
    main()
