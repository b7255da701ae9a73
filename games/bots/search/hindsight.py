"""The estimates of a review. Unlike a bot, they may look at a whole race, since it is over."""

import numpy as np

from games.bots.kernel.encoding import TURTLE_CODES, encode_cards
from games.bots.kernel.playout import Worlds, play_out
from games.bots.kernel.policy import NO_MOVE
from games.bots.search.beliefs import belief_about
from games.bots.search.knowledge import Knowledge, position_in
from games.bots.search.styles import Style, tastes_at
from games.bots.search.worlds import ownerships, random_seeds
from games.bots.simple import Log
from games.rules.state import Race
from games.rules.view import view

PLAYOUTS = 4000


def win_chances(race: Race, seed: int) -> list[float]:
    """Given the true turtles and hands, but not the order of the deck."""
    rng = np.random.default_rng(seed)
    position = position_in(view(race, None))
    hands = [card for seat in race.seats for card in seat.hand]
    placed = np.tile(encode_cards([*hands, *race.discard]), (PLAYOUTS, 1))
    deck = rng.permuted(np.tile(encode_cards(sorted(race.deck)), (PLAYOUTS, 1)), axis=1)
    worlds = Worlds(
        cards=np.hstack([placed, deck]),
        turtles=np.tile([TURTLE_CODES[seat.turtle] for seat in race.seats], (PLAYOUTS, 1)),
        styles=np.tile(np.where(position.handicaps, Style.GREEDY, Style.SHREWD), (PLAYOUTS, 1)),
        seeds=random_seeds(PLAYOUTS, rng),
    )
    wins = np.zeros(len(race.seats))
    play_out(position, worlds, tastes_at(len(wins)), NO_MOVE, NO_MOVE, wins)
    return [float(won) / PLAYOUTS for won in wins]


def guessability(race: Race, events: Log) -> list[float]:
    """The chance that an onlooker gives to each seat's true turtle. The race must be running."""
    knowledge = Knowledge.of(view(race, None), events)
    ways, chances = ownerships(knowledge, [belief_about(s, knowledge) for s in knowledge.seats])
    return [
        min(1.0, float(chances[ways[:, number] == TURTLE_CODES[seat.turtle]].sum()))
        for number, seat in enumerate(race.seats)
    ]
