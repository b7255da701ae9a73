from dataclasses import replace
from datetime import date, timedelta

import pytest

from games.features.puzzles import selectors
from games.features.puzzles.api import views
from games.features.puzzles.models import Streak
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.puzzles import attempt, solve

pytestmark = pytest.mark.usefixtures("clock")  # at noon on Monday, 2027-03-01


def test_anyone_solves_it_move_by_move_and_is_never_shown_the_answer(anonymous):
    puzzle = ok(anonymous.get("/puzzles/today"))
    assert puzzle == ok(anonymous.get("/puzzles/2027-03-01"))
    assert set(puzzle) == {"date", "moves_left", "towers", "you", "rival", "streak"}

    tries = [ok(attempt(anonymous, "today", [move])) for move in puzzle["you"]["legal_moves"]]

    [right] = [each for each in tries if each["state"] != "failed"]
    assert (right["state"], right["moves_left"]) == ("continue", 1)
    assert right["reply"]["card"] in puzzle["rival"]["hand"]
    for wrong in (each for each in tries if each is not right):
        assert wrong["legal_moves"] == []
        assert wrong["reply"] or wrong["towers"][-1]["space"] == 9
    assert solve(anonymous, "today")[1]["streak"] is None


def test_a_day_is_there_once_it_has_begun_somewhere(anonymous):
    assert ok(anonymous.get("/puzzles/2027-03-02"))["date"] == "2027-03-02"
    for day in "2027-03-03", "9999-12-31", "2027-02-30", "tomorrow":
        assert refusal(anonymous.get(f"/puzzles/{day}")) == (404, "not_found")
        assert refusal(attempt(anonymous, day, [{"card": "red+1"}])) == (404, "not_found")


def test_today_is_the_players_own(anna):
    ok(anna.patch("/me", {"time_zone": "Pacific/Kiritimati"}))
    assert ok(anna.get("/puzzles/today"))["date"] == "2027-03-02"


def test_moves_that_cannot_be_played_are_refused_with_the_cause(anonymous):
    puzzle = ok(anonymous.get("/puzzles/today"))
    card = next(each for each in puzzle["rival"]["hand"] if each not in puzzle["you"]["hand"])
    moves, _ = solve(anonymous, "today")

    assert refusal(attempt(anonymous, "today", [{"card": card}]))[1] == "card_not_in_hand"
    assert attempt(anonymous, "today", []).status_code == 400
    assert "decided" in attempt(anonymous, "today", [*moves, moves[0]]).content.decode()


def test_only_searches_for_old_ones_are_limited(anonymous, monkeypatch):
    monkeypatch.setattr(views, "OLD_PUZZLES", replace(views.OLD_PUZZLES, times=1))
    monkeypatch.setattr(selectors, "_found", {})
    for _ in range(2):
        ok(anonymous.get("/puzzles/2027-01-04"))
    assert refusal(anonymous.get("/puzzles/2027-01-11")) == (429, "rate_limited")
    ok(anonymous.get("/puzzles/2027-02-22"))


def test_a_streak_counts_each_day_once_and_ends_with_a_missed_one(anna, clock):
    def streak():
        found = ok(anna.get("/puzzles/today"))["streak"]
        return found["days"], found["best"]

    solve(anna, "2027-02-22")
    assert streak() == (0, 0)
    for _ in range(2):
        solve(anna, "today")
        solve(anna, "today")
        clock.advance(timedelta(days=1))
    assert streak() == (2, 2)

    clock.advance(timedelta(days=5))
    assert streak() == (0, 2)
    solve(anna, "today")
    assert streak() == (1, 2)


def test_the_streak_is_in_my_data_and_goes_with_my_account(anna, clock):
    solve(anna, "today")
    kept = {"days": 1, "best": 1, "last_solved": str(date(2027, 3, 1))}
    assert ok(anna.get("/me/data"))["puzzle_streak"] == kept

    ok(anna.delete("/me", {"password": PASSWORD}))
    clock.advance(timedelta(seconds=5))

    assert not Streak.objects.exists()
