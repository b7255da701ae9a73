"""Playing with no account, and losing nothing on the way to one."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.scenes import moves_of, next_view
from tests.e2e.browser.test_every_page import faults
from tests.e2e.browser.window import PHONE
from tests.support.clients import PASSWORD, ok
from tests.support.programs import wait_for
from tests.support.site import Site


def play_a_turn(window, player, game):
    before = len(moves_of(player, game))
    view = next_view(game, player, 0)
    with window.page.expect_response("**/moves"):
        window.play(view)
    assert len(moves_of(player, game)) == before + 1


def test_one_tap_starts_a_game_which_outlasts_signing_up(new_window, new_name):
    phone, name = new_window(**PHONE).open("/"), new_name("Olga")

    phone.button("Play now").tap()

    expect(phone.text("your games live in this browser only")).to_be_visible()
    guest, game = phone.logged_in(), phone.game
    play_a_turn(phone, guest, game)
    assert faults(phone) == []

    phone.link("Sign up").tap()
    expect(phone.page.get_by_label("Name")).to_have_value(guest.name)
    phone.sign_up(name)

    phone.unfold("Players")
    expect(phone.link(name)).to_be_visible()
    expect(phone.text("your games live in this browser only")).to_be_hidden()
    play_a_turn(phone, guest, game)
    assert ok(guest.get("/me"))["guest"] is False


@pytest.fixture
def invited(new_window, new_player):
    """A guest who came by a link and typed the host's own name, the host, and their game."""
    host, window = new_player(), new_window()
    game = host.create(visibility="private", open_turtles=True)
    window.open(f"/games/{game}?invite={host.view(game)['invite']}")
    window.page.get_by_role("radio", name="purple").check()
    window.submit("Take a seat", {"Your name": host.name})
    expect(window.page.locator(".card")).to_have_count(5)
    return window, host, game


def test_a_guest_who_logs_in_to_an_account_plays_their_seat_on(invited, new_player):
    (window, host, game), other = invited, new_player("Vera")
    guest = window.logged_in()
    assert guest.name.startswith(f"{host.name} ")
    assert guest.view(game)["you"]["turtle"] == "purple"
    window.requests_may_fail = True  # the private game is not the account's

    window.link("Log in").click()
    window.submit("Log in", {"Name": other.name, "Password": PASSWORD})
    expect(window.page.locator(".card")).to_have_count(5)
    window.open("/")
    expect(window.text(f"Your games as {guest.name}")).to_be_visible()
    window.link(host.name).click()
    window.page.reload()
    while host.next_move(game):
        host.move(game)
    play_a_turn(window, guest, game)
    expect(window.button("Show again").or_(window.text(" is to move")).first).to_be_visible()
    expect(window.button("Notify me")).to_be_hidden()  # it would subscribe the account

    window.open("/settings").button("Log out").click()
    expect(window.heading).to_have_text(f"Hello, {guest.name}!")


def test_a_guest_is_warned_before_logging_out(invited):
    window, host, game = invited
    window.requests_may_fail = True  # the stream ends with the account

    window.open("/settings").button("Log out").click()
    expect(window.page.get_by_role("dialog")).to_contain_text("you lose your games for good")
    window.confirm("Go back")
    assert host.view(game)["status"] == "active"
    window.button("Log out").click()
    window.confirm("Log out")

    expect(window.button("Play now")).to_be_visible()
    assert host.view(game)["result"]["reason"] == "resignation"


def test_an_invitation_asks_for_a_name_without_scrolling(new_window, new_player):
    host = new_player()
    game = host.create(visibility="private", seats=5)
    phone = new_window(**PHONE | {"viewport": {"width": 390, "height": 720}})

    phone.open(f"/games/{game}?invite={host.view(game)['invite']}")

    expect(phone.button("Take a seat")).to_be_in_viewport(ratio=1)


def test_a_closed_server_offers_no_way_to_sign_up(new_window, tmp_path):
    with Site(tmp_path, TURTLERACE_REGISTRATION="off") as site:
        window = new_window(url=site.web().url).open("/")

        offered = ["Log in", "I have a card with a code", "Puzzle of the day", "How to play"]
        expect(window.page.locator(".hero .button")).to_have_text(offered)
        expect(window.page.get_by_role("link", name="Sign up")).to_have_count(0)
        expect(window.open("/signup").text("takes no new players")).to_be_visible()
        expect(window.page.locator("form")).to_have_count(0)


def test_a_guest_outlasts_the_erasing_of_the_pages_storage(invited):
    window, _host, game = invited
    guest = window.logged_in()
    wait_for(lambda: "has_guest" in window.page.evaluate("document.cookie"), "the cookie")

    window.page.evaluate("localStorage.clear()")  # as Safari does after seven days
    window.page.reload()

    expect(window.page.locator(".card")).to_have_count(5)
    assert (window.game, window.logged_in().token) == (game, guest.token)


def test_a_guest_outlasts_a_suspension(invited, shared_site):
    window, _host, _game = invited
    guest, window.requests_may_fail = window.logged_in(), True
    setting = f"Player.objects.filter(username={guest.name!r}).update(is_active=%s)"

    shared_site.run("shell", "--command", setting % False)
    window.page.goto(window.url)
    expect(window.page.get_by_text("suspended").first).to_be_visible()
    shared_site.run("shell", "--command", setting % True)
    window.page.reload()

    expect(window.heading).to_have_text(f"Hello, {guest.name}!")


def test_a_site_with_no_mail_promises_none(new_window, site):
    site.environment |= {"TURTLERACE_EMAIL_URL": "dummymail://", "TURTLERACE_CONTACT": "Room 12"}
    window = new_window(url=site.web().url).open("/forgot")

    expect(window.text("This site sends no mail")).to_be_visible()
    expect(window.page.get_by_text("Room 12")).to_be_visible()
    expect(window.page.locator("form")).to_have_count(0)
