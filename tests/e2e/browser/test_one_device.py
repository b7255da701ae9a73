"""Several people who pass one phone round."""

import json

from playwright.sync_api import expect

from games.rules.cards import Card
from tests.e2e.browser.test_every_page import faults
from tests.e2e.browser.window import PHONE, fastest_card
from tests.support.clients import Client
from tests.support.programs import wait_for

NAMES = ["Mum", "<b>Petya</b>", "Player 3"]


def stored_race(phone):
    party = json.loads(phone.page.evaluate("localStorage['one-device']"))
    return party["game"], [Client(phone.url, login["token"]) for login in party["logins"]]


def expect_cover(phone, name):
    expect(phone.text(f"Pass the device to {name}")).to_be_visible()
    expect(phone.page.locator(".hand, .card, .secret, .ghosts")).to_have_count(0)


def test_three_people_play_a_race_and_each_sees_only_their_own_cards(new_window):
    phone = new_window(**PHONE).open("/")
    phone.link("Play on one device").tap()
    phone.page.get_by_role("radio", name="3", exact=True).check()
    assert faults(phone) == []
    phone.submit("Deal the cards", {"Player 1": NAMES[0], "Player 2": NAMES[1]})
    expect(phone.text("Pass the device to")).to_be_visible()
    game, players = stored_race(phone)

    for _ in range(4):
        seat = players[0].view(game)["current_seat"]
        view, name = players[seat].view(game), NAMES[seat]
        expect_cover(phone, name)
        phone.button(f"I am {name}: show my cards").tap()
        cards = phone.page.locator(".card .card-steps")
        steps = [f"{Card(card).steps:+}".replace("-", "−") for card in view["you"]["hand"]]
        expect(cards).to_have_text(steps)
        phone.button("Show my turtle").tap()
        expect(phone.button(f"Yours is {view['you']['turtle']}")).to_be_visible()
        phone.page.locator(".card").nth(fastest_card(view)).tap()
        with phone.page.expect_response("**/moves"):
            phone.button("Play this card").tap()

    name = NAMES[players[0].view(game)["current_seat"]]
    phone.button(f"I am {name}: show my cards").tap()
    expect(cards).to_have_count(5)
    phone.page.reload()
    expect_cover(phone, name)
    phone.unfold("Players")
    expect(phone.link(NAMES[1])).to_be_visible()
    assert faults(phone) == []

    while not (view := players[0].view(game))["ended_at"]:
        players[view["current_seat"]].move(game)
    winner = NAMES[view["result"]["places"][0]["seat"]]
    expect(phone.heading).to_have_text(f"{winner} wins!")
    phone.link("Step through").tap()
    phone.link("To the table").tap()
    phone.button("Play again").tap()
    expect(phone.page.get_by_label("Player 1", exact=True)).to_have_value("Mum")


def test_small_children_choose_open_turtles_and_may_stop_early(new_window, new_player):
    window = new_window(parent := new_player()).open("/one-device")
    window.page.get_by_label("Open turtles").check()
    for number, colour in (1, "green"), (2, "red"):
        window.page.get_by_label(f"Turtle {number}").select_option(colour)
    window.button("Deal the cards").click()

    expect(window.page.locator(".seat").get_by_role("img", name="green turtle")).to_be_visible()
    game, players = stored_race(window)
    assert [seat["turtle"] for seat in players[0].view(game)["seats"]] == ["green", "red"]

    window.open("/").link("Back to the race on this device").click()
    window.button("End this race").click()
    window.confirm("End this race")
    window.button("Deal the cards").click()

    expect(window.text("Pass the device to")).to_be_visible()
    assert players[0].view(game)["ended_at"]
    assert [each.token for each in stored_race(window)[1]] == [each.token for each in players]
    assert (window.logged_in().name, parent.listed("mine=true")) == (parent.name, [])


def test_the_hand_is_covered_before_the_server_answers(new_window):
    phone, held = new_window(**PHONE), []
    phone.context.route("**/moves", lambda route: held.append(route))
    phone.open("/one-device").button("Deal the cards").tap()
    phone.page.get_by_role("button", name="show my cards").tap()
    game, players = stored_race(phone)
    view = players[players[0].view(game)["current_seat"]].view(game)
    phone.page.locator(".card").nth(fastest_card(view)).tap()

    phone.button("Play this card").tap()

    expect(phone.page.locator(".hand, .card, .secret, .ghosts")).to_have_count(0)
    assert players[0].view(game)["turn"] == view["turn"]
    wait_for(lambda: phone.page.evaluate("1") and held, "the move")[0].continue_()
    expect(phone.text("Pass the device to")).to_be_visible()
