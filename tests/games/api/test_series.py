from collections import Counter
from datetime import timedelta

from games.core.models import Seat
from games.core.services import interventions
from tests.support.boards import board
from tests.support.clients import ok, refusal
from tests.support.local import play_out, rig, start_game, types


def series_of(client, game):
    return ok(client.get(f"/series/{client.view(game)['series']['id']}"))


def play_series(first, *clients):
    views = []
    while (series := series_of(clients[0], first))["status"] == "active":
        views.append(play_out(series["games"][-1], *clients))
    return series, views


def test_a_series_adds_up_leaves_and_passes_the_first_move_round(anna, boris):
    series, views = play_series(
        start_game(anna, boris, bots=["easy"], series_length=4), anna, boris
    )

    leaves = Counter()
    for view in views:
        assert [seat["series_leaves"] for seat in view["seats"]] == [leaves[n] for n in range(3)]
        leaves.update({place["seat"]: place["leaves"] for place in view["result"]["places"]})
    assert {each["seat"]: each["leaves"] for each in series["standings"]} == leaves
    assert (series["status"], series["games"]) == ("finished", [view["id"] for view in views])
    assert [view["series"]["number"] for view in views] == [1, 2, 3, 4]
    assert [anna.events(game)[0]["first_seat"] for game in series["games"]] == [0, 1, 2, 0]
    assert len({view["seed"] for view in views}) == 4
    assert not any(interventions.replay_disagreement(game_id=game) for game in series["games"])


def test_open_turtles_are_kept_through_a_series(anna):
    _, views = play_series(
        start_game(anna, bots=["easy"], series_length=3, open_turtles=True), anna
    )

    assert len({tuple(seat["turtle"] for seat in view["seats"]) for view in views}) == 1


def test_seats_carry_their_state_and_strikes_but_not_their_timeouts(anna, boris):
    game = start_game(anna, boris, series_length=2)
    Seat.objects.filter(game=game, number=1).update(state="away", strikes=3, timeouts=3)
    play_out(game, anna)

    seat = Seat.objects.get(game=series_of(anna, game)["games"][1], number=1)

    assert (seat.state, seat.strikes, seat.timeouts) == ("away", 3, 0)


def test_a_resignation_ends_the_series_with_the_standings_so_far(anna, boris):
    game = start_game(anna, boris, series_length=3)

    ok(anna.act(game, "resign"))

    series = series_of(boris, game)
    assert (series["status"], series["games"]) == ("finished", [game])
    assert [(each["seat"], each["leaves"]) for each in series["standings"]] == [(1, 3), (0, 0)]


def test_an_aborted_race_ends_the_series(anna):
    game = start_game(anna, bots=["easy"], series_length=3)
    play_out(game, anna)

    ok(anna.act(series_of(anna, game)["games"][1], "resign"))

    series = series_of(anna, game)
    assert (series["status"], len(series["games"])) == ("aborted", 2)
    assert sum(each["leaves"] for each in series["standings"]) >= 5


def test_a_private_series_is_not_found_by_outsiders(anna, boris):
    series = series_of(anna, anna.create(visibility="private", series_length=2))

    assert series["status"] == "waiting"
    assert refusal(boris.get(f"/series/{series['id']}")) == (404, "not_found")


def win_first_race(anna, boris, **options):
    """The id of the second race."""
    game = start_game(anna, boris, **options)
    rig(game, hands=["red+1"] * 2, turtles=["red", "blue"], track=board("8: red"))
    anna.move(game)
    return series_of(anna, game)["games"][1]


def test_a_leader_who_resigns_comes_last(anna, boris):
    second = win_first_race(anna, boris, series_length=3)
    Seat.objects.filter(number=0).exclude(game=second).update(leaves=9)

    ok(anna.act(second, "resign"))

    standings = series_of(anna, second)["standings"]
    assert [(each["player"], each["leaves"], each["state"]) for each in standings] == [
        ("boris", 5, "playing"),
        ("anna", 9, "resigned"),
    ]


def test_no_turn_runs_during_the_first_minute_of_the_next_race(anna, boris, clock):
    second = win_first_race(anna, boris, series_length=2, turn_seconds=30)
    rig(second, hands=["red+1"] * 2, current_seat=1)
    boris.move(second)

    clock.advance(timedelta(seconds=89))
    assert "skipped" not in types(second)
    clock.advance(timedelta(seconds=1))
    assert types(second).count("skipped") == 1
    clock.advance(timedelta(seconds=30))
    assert types(second).count("skipped") == 2
