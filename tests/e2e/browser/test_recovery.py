import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.scenes import duel, invite, moves_of, play_a_round
from tests.e2e.browser.window import fastest_card, is_stream
from tests.support.clients import Client, ok
from tests.support.site import wait_until_serving

LOST = "The connection is lost."


@pytest.fixture
def window(new_window, new_player):
    window = new_window(new_player())
    window.requests_may_fail = True
    return window


def test_a_lost_connection_is_explained_and_recovers_by_itself(window, rival):
    game = duel(window.player, rival)
    with window.page.expect_response(is_stream):
        window.open(f"/games/{game}")

    window.context.set_offline(True)
    expect(window.page.get_by_text(LOST)).to_be_visible()
    missed = play_a_round(game, window.player, rival)
    window.context.set_offline(False)

    window.catch_up(missed)
    expect(window.page.get_by_text(LOST)).to_be_hidden()
    window.catch_up(play_a_round(game, window.player, rival))


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(window, rival):
    game = duel(window.player, rival)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    window.page.route("**/moves", lose_the_answer, times=1)
    window.open(f"/games/{game}")
    with window.page.expect_response("**/moves") as second:
        window.play(window.player.view(game))

    assert second.value.status == 201
    assert second.value.headers["idempotent-replayed"] == "true"
    assert len(moves_of(window.player, game)) == 1
    expect(window.page.get_by_text(LOST)).to_be_hidden()


def test_a_stale_move_is_explained_and_the_table_catches_up(window, rival):
    game = duel(window.player, rival)
    window.page.route("**/stream*", lambda route: None)  # it never answers
    seen = window.player.view(game)
    window.open(f"/games/{game}").catch_up(seen)
    window.page.locator(".card").nth(fastest_card(seen)).click()
    latest = play_a_round(game, window.player, rival)

    window.button("Play this card").click()

    expect(window.page.get_by_text("The game had moved on")).to_be_visible()
    assert window.player.view(game)["turn"] == latest["turn"]
    with window.page.expect_response("**/moves") as answer:
        window.play(latest)
    assert answer.value.status == 201


def set_hidden(page, hidden):
    """A headless browser's tabs are never really hidden."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        hidden,
    )


def test_a_spectator_gives_the_stream_up_when_hidden_and_on_leaving_the_page(
    new_window, new_player, rival
):
    window, player = new_window(), new_player()
    game = duel(player, rival)
    with window.page.expect_response(is_stream):
        window.open(f"/games/{game}")

    with window.page.expect_event("requestfailed", is_stream):
        set_hidden(window.page, True)
    missed = play_a_round(game, player, rival)
    expect(window.page.get_by_text(LOST)).to_be_hidden()
    set_hidden(window.page, False)
    expect(window.page.locator(".log .entry")).to_have_count(missed["last_event"])

    with window.page.expect_event("requestfailed", is_stream):
        window.open("/rules")
    assert sum(map(is_stream, window.requests)) == 2


def test_a_hidden_tab_keeps_the_inbox_stream_and_shows_my_turn_in_its_title(window, rival):
    game = duel(window.player, rival)
    window.player.move(game)
    window.open("/rules").wait_until_idle()
    set_hidden(window.page, True)

    while rival.next_move(game):
        rival.move(game)

    expect(window.page).to_have_title(re.compile("Your turn in 1 game"))
    assert sum(map(is_stream, window.requests)) == 1


def test_all_tabs_catch_up_after_the_server_restarts(site, new_window):
    web = site.web()
    player, rival = Client(web.url).sign_up("anna"), Client(web.url).sign_up("boris")
    game = duel(player, rival)
    table = new_window(player, url=web.url)
    table.requests_may_fail = True
    table.open(f"/games/{game}").wait_for_one_stream()
    inbox = table.new_tab().open("/inbox")
    inbox.wait_until_idle()

    web.kill()
    for tab in (table, inbox):
        expect(tab.page.get_by_text(LOST)).to_be_visible()
    # A second server on the same database makes changes that the browser cannot hear of.
    other = site.web()
    mover, host = Client(other.url, player.token), Client(other.url, rival.token)
    missed = play_a_round(game, mover, host)
    invite(host, player)
    other.kill()
    wait_until_serving(web.start())

    table.catch_up(missed)
    expect(inbox.page.locator(".inbox-entry").first).to_contain_text("invites you")
    for tab in (table, inbox):
        expect(tab.page.get_by_text(LOST)).to_be_hidden()
        expect(tab.bell).to_have_text(str(ok(player.get("/me/inbox"))["unread"]))
    table.catch_up(play_a_round(game, player, rival))


def test_a_token_revoked_elsewhere_logs_an_idle_page_out(window):
    window.open("/inbox").wait_until_idle()

    ok(window.player.delete(f"/tokens/{window.player.token_id}"))

    expect(window.heading).to_have_text("Welcome back")
    expect(window.bell).to_be_hidden()


def test_a_revoked_token_leads_to_the_login_page(window):
    window.open("/rules")
    ok(window.player.delete(f"/tokens/{window.player.token_id}"))

    window.open("/settings")

    expect(window.heading).to_have_text("Welcome back")
    expect(window.page.get_by_text("You have been logged out.")).to_be_visible()
