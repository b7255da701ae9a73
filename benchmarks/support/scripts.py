"""Whole games of random legal moves, worked out beforehand from their seeds.

So a load generator need not poll or think while the clock runs, and the end can be checked.
"""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.rules.moves import legal_moves
from games.rules.play import play
from games.rules.start import Entrant, start_race
from games.rules.state import Race

SEATS = 2


class Move(NamedTuple):
    game_id: str
    number: int  # from 0. Unlike the turn, it does not count automatic passes
    turn: int
    seat: int
    card: str
    turtle: str


@dataclass(frozen=True)
class Script:
    game_id: str
    seed: str
    first_seat: int
    moves: list[Move]
    end: Race


def write_script(game_id: str, seed: str, first_seat: int) -> Script:
    """The same seed always gives the same moves."""
    rng = Random(seed)
    race = start_race(bytes.fromhex(seed), [Entrant()] * SEATS, first_seat=first_seat).race
    moves: list[Move] = []
    while not race.ending:
        card, turtle = rng.choice(legal_moves(race.track, race.seats[race.current_seat].hand))
        moves.append(Move(game_id, len(moves), race.turn, race.current_seat, card, turtle))
        race = play(race, card, turtle).race
    return Script(game_id, seed, first_seat, moves, race)


def interleaved(scripts: list[Script]) -> list[Move]:
    """Every move, paced so that all the games last to the end and the load never thins out."""
    length = {script.game_id: len(script.moves) for script in scripts}
    offset = {script.game_id: index / len(scripts) for index, script in enumerate(scripts)}
    moves = [move for script in scripts for move in script.moves]
    return sorted(moves, key=lambda m: (m.number + offset[m.game_id]) / length[m.game_id])
