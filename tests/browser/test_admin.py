from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.support.clients import PASSWORD, Client, ok
from tests.support.site import Site


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("admin")) as site:
        web = site.web()
        first_admin = ("createsuperuser", "--no-input", "--username", "root")
        site.run(*first_admin, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        yield web.url


@pytest.fixture
def page(browser, url):
    """Logged in."""
    with browser.new_context(base_url=url) as context:
        page = context.new_page()
        page.goto("/admin/")
        page.get_by_label("Username").fill("root")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_text("What needs attention")).to_be_visible()
        yield page


def game_with_a_tower(url, *names):
    """A running game, played until one turtle stands on another, and the view of it."""
    players = [Client(url).sign_up(name) for name in names]
    game = players[0].create(seats=2)
    view = ok(players[1].act(game, "join"))
    while all(len(tower["turtles"]) == 1 for tower in view["towers"]):
        if view["ended_at"]:
            game = players[0].create(seats=2)
            ok(players[1].act(game, "join"))
        else:
            players[view["current_seat"]].move(game)
        view = players[0].view(game)
    return players[0], view


def test_an_admin_inspects_a_game_and_extends_its_deadline(page, url):
    anna, view = game_with_a_tower(url, "anna", "boris")
    page.get_by_role("rowheader", name="Games", exact=True).get_by_role("link").click()
    page.get_by_role("textbox", name="Search").fill("Boris")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?q=Boris")
    page.get_by_role("link", name=view["id"]).click()

    turtles = next(tower["turtles"] for tower in view["towers"] if len(tower["turtles"]) > 1)
    tower = page.get_by_role("img", name=" under ".join(turtles))
    lower, upper = (tower.locator(f".{colour}").bounding_box() for colour in turtles[:2])
    assert upper["y"] < lower["y"]
    assert upper["x"] == lower["x"]
    expect(page.locator("#seats").get_by_text("hidden")).to_have_count(4)

    page.locator("#history").get_by_role("link", name="1", exact=True).click()
    expect(page.get_by_text("The board as turn 1 began")).to_be_visible()
    expect(page.locator(".board li").first.get_by_role("img")).to_have_count(5)

    page.get_by_role("link", name="Extend the deadline").click()
    page.get_by_label("By").fill("2")
    page.get_by_label("Unit").select_option("days")
    page.get_by_role("button", name="Extend the deadline").click()
    expect(page.locator("#history")).to_contain_text("An admin gave")
    before, after = (datetime.fromisoformat(v["deadline"]) for v in (view, anna.view(view["id"])))
    assert after - before == timedelta(days=2)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_the_pages_are_accessible_and_fit_the_screen(page, url, scheme, width):
    _, view = game_with_a_tower(url, f"{scheme} vera", f"{scheme} dmitri")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    game = f"games/game/{view['id']}"
    for path in "", "games/game/", f"{game}/change/", f"{game}/extend/", "players/player/1/change/":
        page.goto(f"/admin/{path}")
        assert serious_violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
