import pytest
from playwright.sync_api import expect

from tests.e2e.browser.accessibility import serious_violations
from tests.e2e.browser.scenes import duel, play_quickly
from tests.e2e.browser.window import DESKTOP, PHONE, fastest_card
from tests.support.clients import ok

LOGGED_OUT = ["/", "/signup", "/login", "/forgot", "/reset?token=x", "/rules", "/nowhere"]
LOGGED_OUT += ["/verify?token=x", "/verify", "/one-device", "/leaderboard", "/tournaments"]
LOGGED_OUT += ["/code", "/privacy", "/puzzle"]
SETTINGS = ["account", "mail", "vacation", "privacy", "tokens", "webhooks", "apps"]


@pytest.fixture(scope="module")
def player(new_player):
    return new_player("A player with a long name", email="anna@example.org")


@pytest.fixture(scope="module")
def games(player, rival):
    over = duel(player, rival, series_length=2)
    series = play_quickly(over, player, rival)["series"]["id"]
    invited = rival.create(open_turtles=True)
    ok(rival.act(invited, "invitations", username=player.name))
    return {
        "over": over,
        "series": series,
        "invited": invited,
        "hosted": player.create(seats=4, bots=["easy"], visibility="private"),
        "running": duel(player, rival, bank_seconds=3600),
    }


def faults(window):
    width = window.page.viewport_size["width"]
    too_wide = window.page.evaluate("document.documentElement.scrollWidth") > width
    found = serious_violations(window.page) + ["it scrolls sideways"] * too_wide
    return [f"{window.page.url}: {fault}" for fault in found]


@pytest.mark.parametrize(
    ("device", "language"), [(DESKTOP, "en"), (PHONE, "ru")], ids=["desktop-en", "phone-ru"]
)
def test_every_page_fits_and_axe_finds_nothing_serious(new_window, player, games, device, language):
    guest = new_window(**device, locale=language)
    found = [fault for path in LOGGED_OUT for fault in faults(guest.open(path))]

    ok(player.patch("/me", {"language": language}))
    window = new_window(player, **device)
    paths = [
        "/",
        "/start",
        "/login",
        "/inbox",
        "/ladder",
        "/lobby",
        "/people?q=a",
        f"/players/{player.name}",
        f"/series/{games['series']}",
    ]
    paths += [f"/games/{games[name]}" for name in ("over", "invited", "hosted")]
    paths += [f"/settings/{section}" for section in SETTINGS]
    found += [fault for path in paths for fault in faults(window.open(path))]

    window.open("/new").page.locator("summary").click()
    found += faults(window)

    view = player.view(games["running"])
    window.open(f"/games/{games['running']}").catch_up(view)
    window.page.locator(".card").nth(fastest_card(view)).click()
    found += faults(window)
    window.page.locator(".about button").click()
    expect(window.page.get_by_role("dialog")).to_be_visible()
    found += faults(window)

    window.open(f"/games/{games['over']}/replay")
    window.page.locator(".chart").click(timeout=300_000)
    found += faults(window)

    assert found == []
    expect(window.page.locator("html")).to_have_attribute("lang", language)


def test_axe_does_find_a_button_without_a_name(new_window):
    page = new_window().open("/login").page
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert any(line.startswith("button-name") for line in serious_violations(page))
