from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from games.bots.levels import expert, skilled, strong
from games.bots.novice import novice
from games.bots.simple import easy, medium, offered_moves
from games.rules import absence
from games.rules.state import SeatState
from games.rules.track import StartTowers
from tests.games.bots.races import (
    Moment,
    dealt,
    played_on,
    random_race,
    staged,
    win_share,
    with_secrets_shuffled,
)

each_bot = pytest.mark.parametrize("bot", [novice, skilled, strong, expert])


def move_at(moment, bot=expert):
    return bot(moment.view, moment.log, Random(0))


def move_in_series(race, number, leaves):
    view = Moment(race).view | {"series": {"number": number, "length": 3}}
    for seat, earned in zip(view["seats"], leaves, strict=True):
        seat["series_leaves"] = earned
    return expert(view, [], Random(0))


@each_bot
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_shuffling_all_that_it_cannot_see_does_not_change_its_move(bot, seats):
    rng = Random(seats)
    for moment in random_race(seats, seats)[:-1:6]:
        twin = Moment(with_secrets_shuffled(moment.race, rng), moment.log)
        assert twin.race.seats != moment.race.seats
        assert move_at(twin, bot) == move_at(moment, bot)


def test_it_gives_the_same_moves_when_it_thinks_on_several_threads_at_once():
    moments = random_race(0, seats=3)[:12]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(move_at, moments)) == list(map(move_at, moments))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("seats", "start_towers", "open_turtles"),
    [(2, "split", True), (3, "keep", True), (4, "split", False), (5, "keep", False)],
)
def test_they_take_over_any_table_in_mid_game_and_play_to_the_end(
    seats, start_towers, open_turtles
):
    options = {"start_towers": StartTowers(start_towers), "open_turtles": open_turtles}
    midway = random_race(seats, seats, **options)[15]
    bots = [expert, strong, skilled, novice, expert]
    assert played_on(midway, bots, Random(0))[-1].log[-1]["type"] == "finished"


def test_they_cope_with_skips_stand_ins_and_resignations():
    moment = dealt(1, seats=5)
    moment = moment.then(absence.time_out(moment.race))
    moment = moment.then(absence.time_out(moment.race, move_at(moment, medium)))
    moment = moment.then(absence.resign(moment.race, 4))
    log = played_on(moment, [expert, strong, skilled, novice, medium], Random(0))[-1].log
    assert {"skipped", "resigned", "finished"} <= {event["type"] for event in log}


@each_bot
def test_it_still_plays_when_the_start_of_the_log_is_missing(bot):
    for moment in random_race(0)[10:-1:6]:
        assert move_at(Moment(moment.race, moment.log[-6:]), bot) in offered_moves(moment.view)


@pytest.mark.parametrize("bot", [strong, expert])
def test_it_wins_by_sending_home_a_turtle_that_nobody_owns(bot):
    race = staged(
        {1: "blue purple yellow", 7: "red", 8: "green"},
        turtles="red blue",
        hand="red+1 green+1 blue-1 yellow+1 purple+1",
        open_turtles=True,
    )
    assert move_at(Moment(race), bot) == ("green+1", "green")


def test_it_ends_the_race_behind_a_rival_only_if_that_rival_has_resigned():
    race = staged(
        {1: "yellow purple", 5: "red", 7: "green", 8: "blue"},
        turtles="red blue yellow",
        hand="red+1 blue+1 blue-1 yellow+1 purple+1",
        open_turtles=True,
    )
    assert move_at(Moment(race)) != ("blue+1", "blue")
    assert move_at(Moment(race.with_seat(1, state=SeatState.RESIGNED))) == ("blue+1", "blue")


def test_it_settles_for_second_place_only_if_the_standings_allow():
    race = staged(
        {3: "purple", 4: "red yellow green", 8: "blue"},
        turtles="red blue yellow green purple",
        hand="blue+1 blue-1 yellow+1 green+1 purple+1",
        open_turtles=True,
    )
    assert move_at(Moment(race)) != ("blue+1", "blue")
    assert move_in_series(race, 3, [6, 2, 2, 2, 0]) == ("blue+1", "blue")
    assert move_in_series(race, 3, [3, 1, 1, 6, 1]) != ("blue+1", "blue")


@pytest.mark.parametrize(
    ("bot", "below", "races"),
    [(novice, easy, 200), (medium, novice, 200), (skilled, medium, 100), (strong, skilled, 60)],
)
def test_each_level_beats_the_one_below_but_not_always(bot, below, races):
    assert 0.6 <= win_share([bot, below], races) <= 0.9
