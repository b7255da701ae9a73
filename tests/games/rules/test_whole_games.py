"""Properties that hold at every step of random games, with timeouts and resignations thrown in."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import absence
from games.rules.cards import DECK, Card, Colour
from games.rules.errors import RuleError
from games.rules.moves import legal_moves
from games.rules.play import play
from games.rules.replay import ReplayError, replay
from games.rules.start import Entrant, start_race
from games.rules.state import SeatState
from games.rules.track import START, StartTowers
from games.rules.view import view


def moves_of(race):
    return legal_moves(race.track, race.seats[race.current_seat].hand)


def random_action(race, rng):
    number = rng.randrange(len(race.seats))
    seat, move, chance = race.seats[number], rng.choice(moves_of(race)), rng.random()
    if chance < 0.2 and race.seats[race.current_seat].played_by_human:
        return absence.time_out(race, rng.choice([None, move]))
    if chance < 0.4 and seat.state is SeatState.AWAY:
        return absence.reclaim(race, number)
    if chance > 0.995 and seat.played_by_human:
        return rng.choice([absence.resign, absence.send_away_by_admin])(race, number)
    return absence.skip_by_admin(race) if chance > 0.99 else play(race, *move)


def random_game(number):
    rng = Random(number)
    entrants = [Entrant(is_bot=n > 0 and rng.random() < 0.3) for n in range(rng.randint(2, 5))]
    steps = [
        start_race(
            rng.randbytes(32),
            entrants,
            first_seat=rng.randrange(len(entrants)),
            start_towers=rng.choice(list(StartTowers)),
        )
    ]
    while not steps[-1].race.ending:
        steps.append(random_action(steps[-1].race, rng))
    return steps


def log_of(steps):
    events = (event for step in steps for event in step.events)
    return [{"seq": seq, **event.to_json()} for seq, event in enumerate(events, start=1)]


games = st.integers(0, 2**32).map(random_game)


@given(games)
def test_there_are_always_52_cards_and_5_turtles_in_one_tower_a_space(steps):
    for race, _ in steps:
        held = [card for seat in race.seats for card in seat.hand]
        assert Counter([*race.deck, *race.discard, *held]) == Counter(DECK)
        assert sorted(t for tower in race.track.towers for t in tower.turtles) == sorted(Colour)
        spaces = [tower.space for tower in race.track.towers if tower.space != START]
        assert spaces == sorted(set(spaces))
        assert race.ending or (len(held) == 5 * len(race.seats) and moves_of(race))


@settings(max_examples=20)
@given(games)
def test_every_listed_move_is_accepted_and_no_other(steps):
    for race, _ in steps:
        accepted = []
        for card, turtle in product(Card, Colour):
            try:
                play(race, card, turtle)
            except RuleError:
                continue
            accepted.append((card, turtle))
        listed = view(race, race.current_seat)["you"]["legal_moves"]
        assert sorted((move["card"], move["turtle"]) for move in listed) == sorted(accepted)


@given(games)
def test_the_seed_and_the_log_rebuild_the_game(steps):
    assert replay(steps[0].race.seed, log_of(steps)) == steps[-1].race


@given(games)
def test_each_turn_is_logged_once_and_one_event_closes_the_log(steps):
    log = log_of(steps)

    assert [event["turn"] for event in log if "turn" in event] == [*range(1, steps[-1].race.turn)]
    assert [event for event in log if event["type"] in ("finished", "aborted")] == [log[-1]]


@settings(max_examples=30)
@given(games)
def test_a_view_does_not_depend_on_what_is_hidden_from_it(steps):
    for race, _ in steps[:-1]:
        other = replace(race, seed=bytes(32), deck=race.deck[::-1])
        for number in range(1, len(race.seats)):
            other = other.with_seat(number, turtle=Colour.PURPLE, hand=DECK[:5])
        assert [view(other, viewer) for viewer in (0, None)] == [view(race, 0), view(race, None)]


def test_a_log_does_not_replay_from_another_seed():
    with pytest.raises(ReplayError, match="event 1: seed_hash"):
        replay(bytes(32), log_of(random_game(1)))
