"""A form or button acts once, keeps what was typed, and says what happened."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.scenes import duel, invite, moves_of
from tests.support.clients import ok


@pytest.fixture(scope="module")
def player(new_player):
    return new_player()


@pytest.fixture
def window(new_window, player):
    window = new_window(player)
    window.requests_may_fail = True
    return window


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_sign_up_survives_a_busy_server_and_a_lost_answer(new_window, new_name):
    window, name = new_window(), new_name("Vera")
    window.requests_may_fail = True
    busy = {"status": 503, "headers": {"Retry-After": "1"}}
    window.page.route("**/accounts", lose_the_answer, times=1)
    window.page.route("**/tokens", lambda route: route.fulfill(**busy), times=1)

    window.open("/signup").sign_up(name)

    expect(window.heading).to_have_text(f"Hello, {name}!")


def test_a_double_click_and_a_lost_answer_add_one_bot(window, player):
    window.page.route("**/bots", lose_the_answer, times=1)
    window.open(f"/games/{player.create(seats=4)}")

    with window.page.expect_response("**/bots"):
        window.button("Easy bot").dblclick(delay=100)
    expect(window.button("Easy bot")).to_be_enabled()
    window.button("Hard bot").dblclick(delay=100)
    expect(window.button("Hard bot")).to_be_enabled()

    assert player.view(window.game)["options"]["bots"] == ["hard", "easy"]


@pytest.mark.parametrize("reloads", [False, True])
def test_a_move_that_could_not_be_sent_outlives_its_page(window, player, rival, reloads):
    game = duel(player, rival)
    window.page.route("**/moves", lambda route: route.abort())
    window.open(f"/games/{game}")
    with window.page.expect_event("requestfailed", lambda request: "/moves" in request.url):
        window.play(player.view(game))

    window.open("/rules")
    if reloads:
        window.page.reload()
    window.page.unroute("**/moves")

    expect(window.page.get_by_text("has now been played")).to_be_visible()
    assert len(moves_of(player, game)) == 1


def test_the_picked_card_stays_after_a_fault_of_the_server(window, player, rival):
    game = duel(player, rival)
    window.page.route("**/moves", lambda route: route.fulfill(status=500), times=1)
    window.open(f"/games/{game}").play(player.view(game))
    expect(window.page.get_by_text("The fault is ours")).to_be_visible()

    with window.page.expect_response("**/moves") as answer:
        window.button("Play this card").click()

    assert answer.value.status == 201


def test_what_is_typed_outlives_another_save_another_page_and_another_language(
    new_window, new_player
):
    window = new_window(new_player()).open("/settings/mail")
    window.page.get_by_label("Send mail to").fill("anna@example.org")
    window.button("Save").click()
    expect(window.page.get_by_text("Another part of this page is not saved")).to_be_visible()

    window.open("/rules").open("/settings/mail")
    window.page.get_by_role("button", name="Русский").click()

    expect(window.heading).to_have_text("Настройки")
    expect(window.page.locator("[name=email]")).to_have_value("anna@example.org")
    expect(window.page.locator(".unsaved:visible")).to_have_count(1)


def test_a_chosen_turtle_is_kept_until_it_is_taken(window, player, rival, new_player):
    game = invite(rival, player, seats=5, open_turtles=True)
    blue = window.open(f"/games/{game}").page.get_by_role("radio", name="blue")
    blue.check()

    ok(new_player().act(game, "join", turtle="red"))
    expect(window.page.get_by_role("radio", name="red")).to_be_hidden()
    expect(blue).to_be_checked()

    ok(new_player().act(game, "join", turtle="blue"))
    expect(window.text("Someone else took the turtle")).to_be_visible()
