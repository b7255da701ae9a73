import re
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.e2e.browser.devices import wait_for_worker
from tests.e2e.browser.scenes import duel
from tests.support.clients import ok


def test_the_browsers_zone_is_taken_once_and_the_digest_stays_when_it_was(new_window, new_player):
    player = new_player()
    ok(player.patch("/me", {"mail_mode": "digest", "digest_hour": 22}))

    def times():
        account = ok(player.get("/me"))
        return account["time_zone"], account["digest_hour"], account["night_starts"]

    at_home = new_window(player, timezone_id="Asia/Tokyo").open("/")
    expect(at_home.page.get_by_text("Your time zone is now Asia/Tokyo")).to_be_visible()
    assert times() == ("Asia/Tokyo", 7, 23)

    abroad = new_window(player, timezone_id="America/New_York").open("/settings/vacation")
    assert times() == ("Asia/Tokyo", 7, 23)
    abroad.button("Use it").click()
    expect(abroad.page.get_by_label("Time zone")).to_have_value("America/New_York")
    abroad.page.get_by_label("My night").select_option("21")
    with abroad.page.expect_response(lambda each: "night_starts" in (each.request.post_data or "")):
        abroad.button("Save").click()
    assert times() == ("America/New_York", 7, 21)


def test_a_vacation_is_booked_and_cancelled(new_window, new_player):
    window = new_window(player := new_player(), timezone_id="Asia/Tokyo").open("/settings/vacation")
    day = datetime.now(UTC).date() + timedelta(days=10)

    window.submit("Go on vacation", {"First day": str(day), "Days": "3"})

    expect(window.text("Your vacation is booked from")).to_be_visible()
    assert ok(player.get("/me/vacation"))["starts_at"].startswith(
        f"{day - timedelta(days=1)}T15:00"
    )
    window.button("Cancel the vacation").click()
    expect(window.button("Go on vacation")).to_be_visible()


def test_a_new_table_pauses_nights_unless_its_turns_are_short(new_window, new_player):
    window = new_window(player := new_player())
    for seconds, pauses in [("86400", True), ("300", False)]:
        window.open("/new").page.locator("[name=turn_seconds]").select_option(seconds)
        expect(window.page.get_by_label("during their night")).to_be_visible(visible=pauses)
        window.page.locator("form .button.primary").click()
        window.page.wait_for_url("**/games/*")
        assert player.view(window.game)["options"]["pause_nights"] == pauses


def test_the_table_says_why_its_clock_stands_still_and_then_runs_it(new_window, new_player, rival):
    player = new_player()
    ok(player.patch("/me", {"time_zone": "UTC", "night_starts": (time.gmtime().tm_hour - 1) % 24}))
    game = duel(player, rival, pause_nights=True, turn_seconds=7200)
    window = new_window(player)
    window.page.clock.install()

    status = window.open(f"/games/{game}").page.locator(".status")

    expect(status).to_contain_text(re.compile(r"Move by \w+day, \d+:\d\d.+ the night, until"))
    wait_for_worker(window)
    window.wait_until_idle()
    window.page.route("**/api/**", lambda route: None)  # an answer would correct the page's time
    morning = datetime.fromisoformat(player.view(game)["pause"]["ends_at"])
    window.page.clock.set_fixed_time(morning + timedelta(minutes=30))
    expect(status.locator(".clock")).to_have_text("1 hr 30 min left")
