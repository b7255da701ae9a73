"""The client as an installed app: its manifest, its offline page and its upgrades."""

import shutil

from playwright.sync_api import expect

from tests.e2e.browser.accessibility import serious_violations
from tests.e2e.browser.devices import NOTE_BADGE, wait_for_worker
from tests.e2e.browser.scenes import duel
from tests.e2e.browser.window import PHONE
from tests.support.clients import Client, ok
from tests.support.programs import wait_for
from tests.support.site import ROOT, wait_until_serving

CACHED = """async () => {
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(opened.map((cache) => cache.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
}"""


def test_chromium_finds_no_fault_in_the_manifest(new_window):
    window = new_window().open("/")
    session = window.context.new_cdp_session(window.page)

    manifest = session.send("Page.getAppManifest")
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Turtle Race")
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}  # as every test's window is


def test_the_offline_page_at_its_own_address_leads_to_the_site(new_window):
    window = new_window()

    window.page.goto(f"{window.url}/offline")

    expect(window.button("Play now")).to_be_visible()


def test_offline_it_shows_my_turns_and_nobody_elses_and_then_it_upgrades(site, new_window):
    shutil.copytree(ROOT / "games", site.folder / "games")
    site.environment["PYTHONPATH"] = f"{site.folder}:{ROOT}"
    web = site.web()
    anna, boris = (Client(web.url).sign_up(name) for name in ("anna", "boris"))
    game = duel(anna, boris)
    ok(anna.patch("/me", {"language": "ru"}))
    window = new_window(anna, url=web.url, **PHONE)
    window.requests_may_fail, page = True, window.page
    window.context.add_init_script(NOTE_BADGE)
    wait_for_worker(window.open("/"))
    wait_for(lambda: page.evaluate("self.badge") == 1, "the badge")
    window.open(f"/games/{game}")
    tab = window.new_tab()

    web.kill()
    tab.page.goto(f"{web.url}/games/{game}")

    expect(tab.heading).to_have_text("Нет связи")
    expect(tab.page.get_by_role("listitem")).to_contain_text("boris")
    assert serious_violations(tab.page) == []
    cached = page.evaluate(CACHED)
    assert [path for path in cached if not path.startswith("/static/")] == ["/offline"]

    tab.page.evaluate("localStorage.removeItem('session')")  # as logging out in another tab does
    wait_for(lambda: page.evaluate("self.badge") == 0, "the badge to go")
    assert tab.page.evaluate("turnStore.transact((record) => record)") is None
    tab.page.reload()
    expect(tab.heading).to_have_text("Нет связи")
    expect(tab.page.get_by_role("listitem")).to_have_count(0)

    with (site.folder / "games/web/static/web/dist/main.js").open("a") as script:
        script.write("self.isUpgraded = true;")
    page.evaluate("navigator.serviceWorker.addEventListener('message', () => (self.isTold = true))")
    wait_until_serving(web.start())

    expect(tab.page.get_by_role("banner")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    wait_for(lambda: page.evaluate("self.isTold"), "the new worker")
    assert not page.evaluate("self.isUpgraded")
    with page.expect_event("load"):
        page.get_by_role("contentinfo").get_by_role("link", name="Правила").click()
    wait_for(lambda: page.evaluate("self.isUpgraded"), "the new client")
    assert (page.url, page.evaluate(CACHED)) == (f"{web.url}/rules", cached)
