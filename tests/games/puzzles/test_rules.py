"""The solver is held to the rules by a plain search that plays real races."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from random import Random

import pytest

from games.features.puzzles.rules.attempts import AlreadyDecided, State, judge
from games.features.puzzles.rules.finder import find_puzzle
from games.features.puzzles.rules.solver import Duel, wins_by
from games.rules.errors import RuleError
from games.rules.moves import legal_moves
from games.rules.play import play
from games.rules.ranking import result
from tests.games.bots.races import dealt, random_race

MONDAY = date(2027, 3, 1)
WEEK = [MONDAY + timedelta(days) for days in range(7)]


@cache
def puzzle_of(day):
    return find_puzzle(day.isoformat(), day.weekday())


def race_of(duel):
    race = replace(dealt(0).race, track=duel.track, current_seat=0)
    race = race.with_seat(0, turtle=duel.turtle, hand=duel.hand)
    return race.with_seat(1, turtle=duel.rival_turtle, hand=duel.rival_hand)


def options(race):
    return legal_moves(race.track, race.seats[race.current_seat].hand)


def without_drawing(race, move):
    seat, hand = race.current_seat, list(race.seats[race.current_seat].hand)
    hand.remove(move.card)
    return play(race, *move).race.with_seat(seat, hand=tuple(hand))


def is_forced_win(race, moves_left):
    if outcome := result(race):
        return [each["seat"] for each in outcome["places"] if each["place"] == 1] == [0]
    if moves_left == 0:
        return False
    if race.current_seat == 0:
        return any(is_forced_win(without_drawing(race, m), moves_left - 1) for m in options(race))
    return all(is_forced_win(without_drawing(race, move), moves_left) for move in options(race))


def winning_moves(duel, moves):
    race = race_of(duel)
    return [move for move in options(race) if is_forced_win(without_drawing(race, move), moves - 1)]


@pytest.mark.parametrize("day", WEEK, ids=str)
def test_exactly_one_first_move_wins_in_time_and_none_sooner(day):
    duel, moves = puzzle_of(day)
    assert len(winning_moves(duel, moves)) == 1
    assert winning_moves(duel, moves - 1) == []


def test_the_solver_agrees_with_the_rules_in_the_endings_of_random_races():
    wins = 0
    for number in range(40):
        race = random_race(number)[-3].race
        own, rival = race.seats[race.current_seat], race.seats[1 - race.current_seat]
        duel = Duel(race.track, own.turtle, own.hand, rival.turtle, rival.hand)
        if min(sum(card.steps > 0 for card in seat.hand) for seat in race.seats) >= 2:
            found = [move for move in duel.moves if wins_by(duel, move, 2)]
            assert found == winning_moves(duel, 2)
            wins += bool(found)
    assert wins > 5


@pytest.mark.parametrize("day", WEEK, ids=str)
def test_a_try_goes_on_for_as_long_as_it_wins_by_force(day):
    puzzle, rng = puzzle_of(day), Random(0)
    attempt, moves = judge(puzzle, []), []
    while attempt.state is State.CONTINUE:
        right = winning_moves(attempt.duel, attempt.moves_left)
        for wrong in set(attempt.duel.moves) - set(right):
            failed = judge(puzzle, [*moves, wrong])
            assert failed.state is State.FAILED
            left = race_of(failed.duel)
            assert left.track.finished or not is_forced_win(left, failed.moves_left)
        moves.append(rng.choice(right))
        attempt = judge(puzzle, moves)

    assert (attempt.state, len(moves)) == (State.SOLVED, puzzle.moves)
    with pytest.raises(AlreadyDecided):
        judge(puzzle, [*moves, moves[0]])


def tries_that_fail(puzzle, moves=()):
    for move in judge(puzzle, moves).duel.moves:
        attempt = judge(puzzle, [*moves, move])
        if attempt.state is State.FAILED:
            yield attempt
        elif attempt.state is State.CONTINUE:
            yield from tries_that_fail(puzzle, [*moves, move])


@pytest.mark.parametrize("day", [*WEEK, *(date(2026, 12, day) for day in (8, 15, 25))], ids=str)
def test_no_try_fails_in_a_race_that_it_has_won(day):
    """On the three days of December, the first candidate has a rival who must end the race."""
    failed = [attempt.duel for attempt in tries_that_fail(puzzle_of(day))]
    assert failed
    assert not any(duel.track.finished and duel.is_ahead for duel in failed)


def test_a_card_that_is_not_in_the_hand_is_refused():
    puzzle = puzzle_of(MONDAY)
    card = next(each for each in puzzle.duel.rival_hand if each not in puzzle.duel.hand)
    with pytest.raises(RuleError):
        judge(puzzle, [(card, None)])


def test_they_grow_longer_through_the_week():
    assert [puzzle_of(day).moves for day in WEEK] == [2, 2, 2, 3, 3, 3, 3]


def test_a_date_keeps_its_puzzle_from_release_to_release():
    duel = puzzle_of(MONDAY).duel
    assert (duel.turtle, " ".join(duel.hand)) == ("purple", "red+1 red+1 purple+1 last+1 green+1")
