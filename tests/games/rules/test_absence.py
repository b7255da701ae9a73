import pytest

from games.rules import absence, errors
from games.rules.cards import Card, Colour
from games.rules.moves import Move
from games.rules.play import play
from games.rules.ranking import result
from games.rules.state import SeatState
from tests.support.boards import race

RED_ON = Move(Card("any+1"), Colour.RED)
THREE = ["any+1"] * 3


def types(step):
    return [event.type for event in step.events]


def test_a_skipped_turn_plays_and_draws_nothing():
    before = race()

    after = absence.time_out(before).race

    assert (after.seats[0].hand, after.deck) == (before.seats[0].hand, before.deck)
    assert (after.turn, after.current_seat, after.seats[0].strikes) == (2, 1, 1)


def test_the_third_strike_makes_the_seat_away():
    assert types(absence.time_out(race().with_seat(0, strikes=1))) == ["skipped"]
    assert types(absence.time_out(race().with_seat(0, strikes=2))) == ["skipped", "away"]


def test_only_a_move_of_their_own_clears_strikes():
    away = race().with_seat(0, strikes=3, state=SeatState.AWAY)
    stand_in = play(away, *RED_ON)
    assert stand_in.events[0].data["stand_in"]
    assert stand_in.race.seats[0].strikes == 3

    back = absence.reclaim(away, 0).race
    assert types(absence.time_out(back)) == ["skipped", "away"]
    assert play(back, *RED_ON).race.seats[0].strikes == 0


def test_the_tenth_timeout_resigns():
    step = absence.time_out(race(hands=THREE).with_seat(0, timeouts=9))

    assert types(step) == ["skipped", "resigned"]


def test_a_turn_that_a_bot_plays_on_a_timeout_is_marked_and_is_still_a_strike():
    step = absence.time_out(race(), RED_ON)

    assert step.events[0].data.items() >= {"stand_in": True, "timed_out": True}.items()
    assert (step.race.seats[0].strikes, step.race.track.space_of(Colour.RED)) == (1, 1)


def test_bots_never_play_on_alone():
    step = absence.resign(race(hands=THREE, bots=[1, 2]), 0)

    assert types(step) == ["resigned", "aborted"]
    assert result(step.race) is None


def test_resigning_against_an_away_player_aborts():
    step = absence.resign(race().with_seat(1, state=SeatState.AWAY), 0)

    assert types(step) == ["resigned", "aborted"]


def test_the_last_seat_that_has_not_resigned_wins_at_once():
    step = absence.resign(race("5: red"), 0)

    assert result(step.race) == {
        "reason": "resignation",
        "places": [
            {"seat": 1, "turtle": "yellow", "place": 1, "leaves": 3},
            {"seat": 0, "turtle": "red", "place": 2, "leaves": 0},
        ],
    }


def test_playing_seats_rank_before_away_ones_and_those_before_resigned_ones():
    position = race("8: green | 5: yellow", hands=THREE)
    position = position.with_seat(1, state=SeatState.AWAY).with_seat(2, state=SeatState.RESIGNED)

    places = result(play(position, Card("any+1"), Colour.GREEN).race)["places"]

    assert [(place["seat"], place["leaves"]) for place in places] == [(0, 3), (1, 0), (2, 0)]


def test_a_resignation_is_for_good():
    resigned = absence.resign(race(hands=THREE), 0).race

    for action in (absence.reclaim, absence.resign):
        with pytest.raises(errors.SeatResigned):
            action(resigned, 0)
