"""Each page says what happened, and shows the way on."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.scenes import duel, play_quickly
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.clients import PASSWORD, ok
from tests.support.clubs import make_club
from tests.support.programs import wait_for


@pytest.fixture
def visitor(new_window):
    window = new_window()
    window.requests_may_fail = True
    return window


def test_a_visitor_is_told_why_they_cannot_come_in(visitor, new_player, rival):
    host = new_player()
    visitor.open(f"/games/{duel(host, rival, visibility='private')}")
    expect(visitor.heading).to_have_text("Log in to see this game")
    expect(visitor.text("the browser in which you began")).to_be_visible()

    ok(host.act(full := host.create(), "invitations", username=rival.name))
    expect(visitor.open(f"/games/{full}").text("Every seat is taken or held")).to_be_visible()
    expect(visitor.link("Sign up to join")).to_be_hidden()

    cup = Cup(host, club=make_club(host), visibility="private")
    expect(visitor.open(cup.path).text("ask the organiser for the club's link")).to_be_visible()


def test_an_invitation_is_remembered_while_the_rules_are_read(visitor, new_name, rival):
    game = rival.create(seats=3, visibility="private")
    visitor.open(f"/games/{game}?invite={rival.view(game)['invite']}")
    header = visitor.page.get_by_role("banner")

    header.get_by_role("link", name="Rules").click()
    expect(visitor.heading).not_to_have_text("Waiting for players")
    header.get_by_role("link", name="Sign up").click()
    visitor.sign_up(new_name("Vera"))

    expect(visitor.button("Leave the table")).to_be_visible()


def test_signing_up_does_not_replace_a_login(new_window, new_player):
    window = new_window(player := new_player()).open("/signup")
    window.requests_may_fail = True  # the stream ends with the login
    expect(window.heading).to_have_text(f"You are logged in as {player.name}")

    window.button("Log out").click()

    expect(window.button("Create my account")).to_be_visible()


def test_next_game_reaches_the_others_though_one_rival_answers_fast(new_window, new_player, rival):
    window = new_window(player := new_player())
    games = [duel(player, rival, turn_seconds=3600 * hours) for hours in (1, 2, 3, 4)]
    window.open(f"/games/{games[0]}")

    for game in games[1:]:
        expect(window.link("Next game")).to_have_attribute("href", f"/games/{game}")
        window.link("Next game").click()
        window.page.wait_for_selector("main > :not([inert]) .status")

    expect(window.link("Next game")).to_have_attribute("href", f"/games/{games[0]}")


def test_a_second_tap_on_hint_plays_nothing(new_window, new_player):
    game = (player := new_player(birth_year=2015)).create_and_lead(bots=["easy"])
    window = new_window(player)
    hint = {"turn": 1, "move": player.next_move(game), "reason": "Why not"}
    window.page.route("**/hint", lambda route: route.fulfill(json=hint))
    window.open(f"/games/{game}")
    tap_twice = """(button) => new Promise((resolve) => {
        button.click();
        setTimeout(() => resolve(document.querySelector(".hand-action button").click()), 400);
    })"""

    window.button("Hint").evaluate(tap_twice)

    expect(window.button("Play this card")).to_be_enabled()
    assert [each for each in window.requests if each.url.endswith("/moves")] == []


def test_a_kept_guest_reports_and_blocks_at_their_own_table(visitor, new_player):
    host, account = new_player(), new_player("Vera")
    game = host.create(visibility="private")
    visitor.open(f"/games/{game}?invite={host.view(game)['invite']}")
    visitor.submit("Take a seat", {"Your name": "Masha"})
    expect(visitor.page.locator(".card")).to_have_count(5)
    guest = visitor.logged_in()
    say(host, game, "Where do you live?")
    visitor.link("Log in").click()
    visitor.submit("Log in", {"Name": account.name, "Password": PASSWORD})

    visitor.button(f"Report this message from {host.name}").click()
    visitor.page.get_by_label("Also block").check()
    visitor.confirm("Send the report")

    expect(visitor.page.locator(".said")).to_have_count(0)
    assert len(ok(guest.get("/reports"))["results"]) == 1
    assert len(ok(account.get("/me/blocks"))["results"]) == 1


def test_a_lost_language_file_and_a_hanging_server_are_explained(new_window, new_player):
    window, held = new_window(new_player()), []
    window.requests_may_fail = True
    window.page.route("**/en.json", lambda route: route.abort())
    window.page.route("**/games?open*", lambda route: held.append(route), times=1)

    window.page.goto(window.url)
    expect(window.text("we keep trying")).to_be_visible()
    window.page.unroute("**/en.json")
    expect(window.page.locator("#connection")).to_contain_text("slow to answer")
    held[0].continue_()

    expect(window.heading).to_contain_text("Hello")
    expect(window.page.locator("#connection")).to_be_hidden()


def test_an_away_player_is_warned_and_offered_no_seat_that_is_gone(
    shared_site, new_window, new_player, rival
):
    window = new_window(player := new_player())
    game = duel(player, rival)
    hand_over = f"interventions.hand_to_bot(game_id={game!r}, seat=0)"
    shared_site.run("shell", "-c", f"from games.core.services import interventions; {hand_over}")
    expect(window.open(f"/games/{game}").text("you rank last")).to_be_visible()
    theirs = new_window(rival).open(f"/games/{game}")

    theirs.button("Resign").click()
    expect(theirs.page.get_by_role("dialog")).to_contain_text(f"who are away: {player.name}")
    theirs.confirm("Resign")

    expect(window.heading).to_have_text("The race was called off")
    window.page.reload()
    expect(window.heading).to_have_text("The race was called off")
    expect(window.button("Take my seat back")).to_be_hidden()


def test_a_game_that_i_resigned_waits_for_nobody_on_my_page(new_window, new_player, rival):
    game = (player := new_player()).create(seats=3)
    for each in (rival, new_player()):
        ok(each.act(game, "join"))
    ok(player.act(game, "resign"))

    main = new_window(player).open("/").page.get_by_role("main")

    expect(main.get_by_role("heading", level=2)).to_have_text(["You have resigned"])


def test_a_reload_keeps_the_replays_turn(new_window, new_player, rival):
    play_quickly(game := duel(player := new_player(), rival), player, rival)
    window = new_window(player).open(f"/games/{game}/replay")

    window.page.get_by_role("slider").fill("3")
    expect(window.page).to_have_url(re.compile("turn=3"))
    window.page.reload()

    expect(window.text("Turn 3 of")).to_be_visible()


def test_a_return_visit_shows_my_games_after_three_requests(new_window, new_player, rival):
    window = new_window(player := new_player())
    game = duel(player, rival)
    window.open("/").wait_until_idle()
    tab, asked = window.new_tab(), []
    window.page.close()

    def allow_two(route):
        asked.append(route.request.url)
        if len(asked) <= 2:
            route.continue_()

    tab.page.route("**/api/**", allow_two)
    tab.open("/")

    expect(tab.page.locator(".tile.my-turn a")).to_have_attribute("href", f"/games/{game}")
    wait_for(lambda: tab.page.evaluate("1") and len(asked) > 2, "the rest to be asked for")
