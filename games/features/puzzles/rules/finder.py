"""The puzzle of a date: the first good position in races that are played out from that date."""

import hashlib
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from games.features.puzzles.rules.solver import Duel, best_reply, wins_by, wins_within
from games.rules.chance import shuffled
from games.rules.moves import Move, legal_moves
from games.rules.play import play
from games.rules.start import Entrant, start_race
from games.rules.track import FINISH

MOST_MOVES = 3
LAST_SPACES = 3  # the leader is this near the finish, and the two turtles this near each other


class Difficulty(NamedTuple):
    moves: int
    fewest_choices: int  # of a first move
    lessons: int


WEEK = [  # from Monday
    Difficulty(moves=2, fewest_choices=3, lessons=1),
    Difficulty(moves=2, fewest_choices=5, lessons=1),
    Difficulty(moves=2, fewest_choices=5, lessons=2),
    Difficulty(moves=3, fewest_choices=4, lessons=1),
    Difficulty(moves=3, fewest_choices=5, lessons=1),
    Difficulty(moves=3, fewest_choices=5, lessons=2),
    Difficulty(moves=3, fewest_choices=7, lessons=2),
]


class Puzzle(NamedTuple):
    duel: Duel
    moves: int


def find_puzzle(day: str, weekday: int) -> Puzzle:
    wanted = WEEK[weekday]
    return next(Puzzle(duel, wanted.moves) for duel in _endings(day) if _suits(duel, wanted))


def _endings(day: str) -> Iterator[Duel]:
    """The late positions of races of random moves."""
    for number in count():
        seed = hashlib.sha256(f"puzzle {day} {number}".encode()).digest()
        race = start_race(seed, [Entrant(is_bot=True)] * 2, first_seat=0).race
        while race.ending is None:
            own, rival = race.seats[race.current_seat], race.seats[1 - race.current_seat]
            if race.track.towers[-1].space >= FINISH - LAST_SPACES:
                yield Duel(race.track, own.turtle, own.hand, rival.turtle, rival.hand)
            move, *_ = shuffled(legal_moves(race.track, own.hand), seed, f"move-{race.turn}")
            race = play(race, *move).race


def _suits(duel: Duel, wanted: Difficulty) -> bool:
    if not _is_clear(duel) or len(duel.moves) < wanted.fewest_choices:
        return False
    if wins_within(duel, wanted.moves - 1):
        return False
    winning = list(islice((move for move in duel.moves if wins_by(duel, move, wanted.moves)), 2))
    if len(winning) != 1 or len(_lessons(duel, winning[0], wanted.moves)) < wanted.lessons:
        return False
    # No other move may win a little later either, or its player would be told wrongly.
    others = (duel.after(move) for move in duel.moves if move != winning[0])
    if any(_rival_loses(theirs, MOST_MOVES - 1) for theirs in others):
        return False
    return _fails_only_lost_tries(duel, wanted.moves)


def _is_clear(duel: Duel) -> bool:
    """It is a close race, in which nobody can be left with no move, and no tie can come about."""
    behind, ahead = sorted(map(duel.track.space_of, (duel.turtle, duel.rival_turtle)))
    forward = [sum(card.steps > 0 for card in hand) for hand in (duel.hand, duel.rival_hand)]
    return min(forward) >= MOST_MOVES and ahead > 4 and ahead - behind <= LAST_SPACES


def _fails_only_lost_tries(duel: Duel, moves: int) -> bool:
    """Whether every wrong move, at any point of a try, is answered by one that escapes."""
    for move in duel.moves:
        if (theirs := duel.after(move)).track.finished:
            continue
        own = theirs.after(best_reply(theirs, moves - 1))
        if not wins_by(duel, move, moves):
            if _solver_wins(own, moves - 1):
                return False
        elif not own.track.finished and not _fails_only_lost_tries(own, moves - 1):
            return False
    return True


def _solver_wins(own: Duel, moves: int) -> bool:
    """As `wins_within`, but the rival's answer to the last move may also end the race."""
    if own.track.finished:
        return own.is_ahead
    return moves > 0 and any(_rival_loses(own.after(move), moves - 1) for move in own.moves)


def _rival_loses(theirs: Duel, moves: int) -> bool:
    if theirs.track.finished:
        return not theirs.is_ahead
    return all(_solver_wins(theirs.after(reply), moves) for reply in theirs.moves)


def _lessons(duel: Duel, move: Move, moves: int) -> set[str]:
    """What the solution shows, against the rival's best play."""
    found, theirs = set(), duel.after(move)
    if move.card.steps < 0:
        found.add("back")
    if duel.turtle in duel.track.effect(move.turtle, move.card.steps).carried:
        found.add("ride")
    if theirs.track.finished:
        if duel.rival_turtle in theirs.track.tower_of(duel.turtle).turtles:
            found.add("lower wins")
        if duel.turtle not in theirs.track.towers[-1].turtles:
            found.add("another finishes")
        return found
    own = theirs.after(best_reply(theirs, moves - 1))
    if own.track.finished:
        return found
    following = next(each for each in own.moves if wins_by(own, each, moves - 1))
    return found | _lessons(own, following, moves - 1)
