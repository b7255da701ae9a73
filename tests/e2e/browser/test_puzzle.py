from playwright.sync_api import expect

from tests.e2e.browser.test_every_page import faults
from tests.e2e.browser.window import PHONE
from tests.support.clients import PASSWORD, ok
from tests.support.puzzles import attempt, solve


def play(window, client, day, moves):
    position = ok(client.get(f"/puzzles/{day}"))
    for count, move in enumerate(moves, 1):
        expect(window.page.locator("button.card")).to_have_count(len(position["you"]["hand"]))
        window.choose_move(position["you"]["hand"], move)
        position = ok(attempt(client, day, moves[:count]))


def test_a_visitor_is_shown_why_a_try_fails_and_then_solves_it(new_window, rival):
    day = "2026-01-12"
    solution, _ = solve(rival, day)
    moves = ok(rival.get(f"/puzzles/{day}"))["you"]["legal_moves"]
    wrong = next(m for m in moves if m != solution[0] and ok(attempt(rival, day, [m]))["reply"])
    window = new_window(**PHONE, reduced_motion="no-preference").open(f"/puzzle?date={day}")
    expect(window.text("Win in 2 moves")).to_be_visible()
    assert faults(window) == []

    play(window, rival, day, [wrong])
    expect(window.text("Not this way")).to_be_visible()
    expect(window.text("The rival plays")).to_be_visible()
    assert faults(window) == []

    window.press(window.button("Start again"))
    play(window, rival, day, solution)
    expect(window.text("Solved!")).to_be_visible()


def test_todays_puzzle_begins_a_streak(new_window, new_player, rival):
    window = new_window(new_player(), timezone_id="UTC").open("/puzzle")
    expect(window.text("Days in a row: 0.")).to_be_visible()
    day = next(each.url for each in window.requests if "/puzzles/" in each.url)[-10:]

    play(window, rival, day, solve(rival, day)[0])

    expect(window.text("Days in a row: 1. Your best: 1.")).to_be_visible()
    assert faults(window) == []


def test_a_visitors_solution_counts_once_they_log_in(new_window, new_player, rival):
    window = new_window(timezone_id="UTC").open("/puzzle")
    day = next(each.url for each in window.requests if "/puzzles/" in each.url)[-10:]
    play(window, rival, day, solve(rival, day)[0])
    expect(window.text("Solved!")).to_be_visible()

    window.page.get_by_role("banner").get_by_role("link", name="Log in").click()
    window.submit("Log in", {"Name": new_player().name, "Password": PASSWORD})

    expect(window.text("Solved!")).to_be_visible()
    expect(window.text("Days in a row: 1.")).to_be_visible()
    window.page.reload()
    expect(window.text("You have already solved this one.")).to_be_visible()
