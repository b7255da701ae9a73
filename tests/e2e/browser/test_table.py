import json
import random
import re

import pytest
from playwright.sync_api import expect

from games.rules.cards import Card
from games.rules.moves import movable_turtles
from games.rules.track import StartTowers, Track
from tests.e2e.browser.scenes import duel, moves_of
from tests.support.boards import board
from tests.support.clients import ok
from tests.support.site import ROOT


@pytest.fixture(scope="module")
def player(new_player):
    return new_player()


def test_the_previews_agree_with_the_rules_in_thousands_of_positions(new_window):
    lots, cases, expected = random.Random(0), [], []
    for start_towers in [*StartTowers] * 40:
        track = Track()
        while not track.finished:
            card = lots.choice([*Card])
            if turtles := movable_turtles(track, card):
                turtle = lots.choice(turtles)
                cases.append([track.to_json(), card.value, turtle.value, start_towers.value])
                track = track.move(turtle, card.steps, start_towers)
                expected.append([turtles, track.to_json()])

    window, source = new_window(), ROOT / "games/web/src/game/track.js"
    window.page.route("**/track.js", lambda route: route.fulfill(path=source))
    page = window.open("/").page
    script = """async (cases) => {
        const { movableTurtles, move } = await import("/track.js");
        const results = JSON.parse(cases).map((c) => [movableTurtles(...c), move(...c).towers]);
        return JSON.stringify(results);
    }"""
    assert len(cases) > 2000
    assert json.loads(page.evaluate(script, json.dumps(cases))) == expected


def show_position(window, game, towers, hand):
    """Give the browser a view with a position that a real deal would seldom reach."""
    view = window.player.view(game)
    view["towers"], view["you"]["hand"] = board(towers).to_json(), hand.split()
    window.page.route(f"**/api/v1/games/{game}", lambda route: route.fulfill(json=view))
    window.open(f"/games/{game}").catch_up(view)


def test_a_card_shows_where_it_would_take_whom_or_why_it_cannot(new_window, player, rival):
    window = new_window(player)
    show_position(window, duel(player, rival), "3: blue red yellow", "red+2 green-1 last+1")
    advice, ghosts = window.page.locator(".advice"), window.page.locator(".ghosts .turtle")

    window.button("Red turtle, 2 spaces forward").click()
    expect(advice).to_have_text("Red turtle goes to space 5, carrying yellow.")
    expect(ghosts).to_have_count(2)

    window.button("Green turtle, 1 space back").click()
    expect(advice).to_have_text("Green turtle is on the start, so it cannot go back.")
    expect(ghosts).to_have_count(0)
    expect(window.button("Play this card")).to_be_hidden()

    window.button("Last turtle, 1 space forward").click()
    expect(window.page.locator(".choice label")).to_have_text(["green", "purple"])
    window.page.keyboard.press("Tab")
    window.page.keyboard.press("ArrowRight")
    expect(advice).to_have_text("Purple turtle goes to space 1.")


def test_my_turtle_stays_hidden_until_i_ask(new_window, player, rival):
    window = new_window(player).open(f"/games/{duel(player, rival)}")
    turtle = player.view(window.game)["you"]["turtle"]
    face_up = window.page.locator(".token [data-colour]")
    expect(face_up).to_have_count(0)

    window.button("Show my turtle").click()
    expect(face_up.first).to_have_attribute("data-colour", turtle)
    window.button(f"Yours is {turtle}").click()
    expect(face_up).to_have_count(0)


def test_the_five_turtles_wear_five_different_emblems(new_window):
    emblems = new_window().open("/").page.locator(".board .emblem")
    outline = "use => document.querySelector(use.getAttribute('href')).getAttribute('d')"
    assert len({emblem.evaluate(outline) for emblem in emblems.all()}) == 5


COUNT_ANIMATIONS = """
    const animate = Element.prototype.animate;
    window.animations = 0;
    Element.prototype.animate = function (...how) {
        window.animations++;
        return animate.apply(this, how);
    };
"""


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_a_guest_watches_moves_live_and_hears_of_them(new_window, player, rival, motion, animated):
    window = new_window(reduced_motion=motion)
    window.page.add_init_script(COUNT_ANIMATIONS)
    window.open(f"/games/{duel(player, rival)}")
    expect(window.heading).to_have_text(f"{player.name} is to move")
    expect(window.text("Your cards")).to_be_hidden()

    turtle = player.next_move(window.game)["turtle"]
    view = player.move(window.game)

    expect(window.page.get_by_role("log")).to_contain_text(
        re.compile(f"{player.name} plays .*: {turtle} turtle goes")
    )
    expect(window.page.locator(".log .entry")).to_have_count(view["last_event"])
    assert (window.page.evaluate("animations") > 0) == animated


def test_a_returning_player_sees_what_happened_since_their_move(new_window, player, rival):
    game = duel(player, rival)
    while not rival.next_move(game):
        player.move(game)
    last_event = rival.move(game)["last_event"]

    window = new_window(player).open(f"/games/{game}")

    expect(window.text("Since your last move")).to_be_visible()
    news = window.page.locator(".entry.news")
    expect(news).to_have_count(last_event - moves_of(player, game)[-1]["seq"])
    expect(news.last).to_contain_text(rival.name)
    expect(window.page.get_by_role("log")).to_contain_text(f"{rival.name} plays ")


def test_my_games_come_most_urgent_first_and_lead_to_one_another(new_window, new_player, rival):
    window = new_window(player := new_player())
    slow, urgent = duel(player, rival), duel(player, rival, turn_seconds=7200)
    window.open("/")
    tiles = window.page.locator(".tile.my-turn")
    expect(tiles).to_have_text([re.compile(r"1 hr \d+ min left"), re.compile(r"23 hr \d+ min")])

    window.link("Next game").click()
    expect(window.heading).to_have_text("Your turn!")
    assert window.game == urgent
    window.link("Next game").click()
    expect(window.page).to_have_url(re.compile(slow))

    window.open("/")
    ok(rival.act(urgent, "resign"))
    expect(window.text("Your turn in 1 game")).to_be_visible()
    expect(window.text(f"{player.name} wins!")).to_be_visible()


def test_an_away_player_takes_the_seat_back_and_may_resign(shared_site, new_window, player, rival):
    window = new_window(player).open(f"/games/{duel(player, rival)}")
    hand_over = f"interventions.hand_to_bot(game_id={window.game!r}, seat=0)"
    shared_site.run("shell", "-c", f"from games.core.services import interventions; {hand_over}")

    window.button("Take my seat back").click()
    expect(window.text(f"{player.name} is back.")).to_be_visible()

    window.button("Resign").click()
    window.confirm("Go back")
    assert player.view(window.game)["seats"][0]["state"] == "playing"
    window.button("Resign").click()
    window.confirm("Resign")
    expect(window.heading).to_have_text(f"{rival.name} wins!")
