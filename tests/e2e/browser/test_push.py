from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.accessibility import serious_violations
from tests.e2e.browser.devices import NOTE_BADGE, NOTIFICATIONS, PushWindow, wait_for_worker
from tests.e2e.browser.scenes import duel, invite
from tests.e2e.browser.window import LAN_HOST, PHONE
from tests.support.clients import PASSWORD, ok
from tests.support.programs import wait_for
from tests.support.push import running_push_service
from tests.support.receivers import status

# Only a person can tap a notification, or let a worker open a window.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    const opened = new Promise((resolve) => (clients.openWindow = resolve));
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = () => {};
    dispatchEvent(event);
    return opened;
}"""
# Gives the texts that were not shown. Reading meanwhile makes a race in Chromium likelier.
REPLACE_OFTEN = """async () => {
    const lost = [];
    await show({ text: "first", url: "/", data: { game: "one" } }); // a read could lose this one
    for (let turn = 0; turn < 40; turn++) {
        let done = false;
        show({ text: `${turn}`, url: "/", data: { game: "one" } }).finally(() => (done = true));
        while (!done) await registration.getNotifications();
        await new Promise((resolve) => setTimeout(resolve, 30));
        const shown = await registration.getNotifications();
        if (shown.map(({ body }) => body).join() !== `${turn}`) lost.push(turn);
    }
    return lost;
}"""
SHOW_AT_ONCE = """async (texts) => {
    await Promise.all(texts.map((text) => showInTurn({ text, url: "/", data: { game: text } })));
}"""
REPLACE_SUBSCRIPTION = """(json) => new Promise((resolve) => {
    PushManager.prototype.subscribe = async () => json;
    const event = new ExtendableEvent("pushsubscriptionchange");
    event.waitUntil = resolve;
    dispatchEvent(event);
})"""
SAFARI_TAB = "delete self.PushManager; delete self.Notification; navigator.standalone = false;"


@pytest.fixture
def push_service():
    with running_push_service() as service:
        yield service


@pytest.fixture
def player(new_player):
    player = new_player()
    ok(player.patch("/me", {"night_starts": (datetime.now(UTC).hour + 8) % 24, "time_zone": "UTC"}))
    return player


def subscriptions(player):
    return ok(player.get("/me/push-subscriptions"))["results"]


def switch_in(window):
    return window.open("/settings/mail").page.get_by_role("switch")


def test_from_a_first_move_to_a_tap_on_the_next_turn(new_window, player, rival, push_service):
    window, game = new_window(player, **PHONE), duel(player, rival)
    phone = PushWindow(window, push_service)
    window.open(f"/games/{game}").catch_up(player.view(game))
    expect(window.button("Notify me")).to_be_hidden()

    window.play(player.view(game))
    expect(window.button("Notify me")).to_be_in_viewport(ratio=1)
    assert serious_violations(window.page) == []
    window.button("Notify me").tap()
    expect(window.button("Notify me")).to_be_hidden()

    worker = wait_for_worker(window)
    worker.evaluate(f"() => {{ {NOTE_BADGE} }}")
    window.close_client()
    rival.move(game)
    phone.deliver(turn := phone.next_push())
    url = f"{window.url}/games/{game}"
    assert turn["text"].startswith(f"Your turn in the race with {rival.name}. Move by ")
    assert f"\n{rival.name} plays " in turn["text"]
    phone.expect_notifications([["Turtle Race", turn["text"], url]])
    assert worker.evaluate("self.badge") == 1

    ok(rival.act(game, "resign"))
    phone.deliver(ending := phone.next_push())
    assert ending["type"] == "game_over"
    phone.expect_notifications([["Turtle Race", ending["text"], url]])
    assert worker.evaluate("self.badge") == 0
    assert worker.evaluate(TAP) == url
    phone.expect_notifications([])


def test_a_notification_that_replaces_another_is_never_lost(new_window, player, push_service):
    window = new_window(player)
    PushWindow(window, push_service)

    assert wait_for_worker(window.open("/")).evaluate(REPLACE_OFTEN) == []


def test_pushes_that_come_at_once_are_all_shown(new_window, player, push_service):
    window, texts = new_window(player), [f"game {number}" for number in range(10)]
    PushWindow(window, push_service)
    worker = wait_for_worker(window.open("/rules"))
    window.close_client()

    worker.evaluate(SHOW_AT_ONCE, texts)

    assert sorted(text for _, text, _ in window.page.evaluate(NOTIFICATIONS)) == texts


def test_a_table_on_the_screen_reports_its_news_as_seen(new_window, player, rival):
    window, game, other = new_window(player), duel(player, rival), duel(player, rival)
    window.open(f"/games/{game}").wait_until_idle()

    with window.page.expect_response("**/me/inbox/seen") as seen:
        for each in (other, game):
            ok(rival.act(each, "resign"))

    newest = ok(player.get("/me/inbox"))["results"][0]
    assert (seen.value.status, seen.value.request.post_data_json) == (204, {"id": newest["id"]})


def test_the_switch_shows_what_is_so(new_window, player, rival, push_service):
    window = new_window(player)
    browser = PushWindow(window, push_service)
    switch = switch_in(window)

    def press():
        expect(switch).not_to_have_attribute("aria-disabled", "true")
        switch.click()
        expect(switch).not_to_have_attribute("aria-disabled", "true")

    browser.can_subscribe = False
    press()
    expect(window.page.locator("#toast")).to_contain_text("still off")
    expect(switch).not_to_be_checked()

    browser.can_subscribe = True
    press()
    expect(switch).to_be_checked()
    press()
    assert (subscriptions(player), browser.is_subscribed()) == ([], False)

    press()
    browser.device.respond = status(410)
    ok(rival.act(rival.create(), "invitations", username=player.name))
    wait_for(lambda: not subscriptions(player), "the subscription to be deleted")
    window.page.reload()
    expect(switch).not_to_be_checked()

    press()
    window.page.evaluate("localStorage.removeItem('subscribed')")  # the browser has dropped it
    old = browser.device.endpoint
    window.page.reload()
    wait_for(lambda: browser.is_subscribed() and subscriptions(player), "a new subscription")
    assert (
        [each["endpoint"] for each in subscriptions(player)] == [browser.device.endpoint] != [old]
    )


def test_a_logout_that_misses_the_server_still_ends_push(new_window, player, push_service):
    window = new_window(player)
    browser = PushWindow(window, push_service)
    switch_in(window).click()
    expect(window.page.locator("#toast")).to_contain_text("This device will tell you")
    browser.deliver({"type": "invitation", "text": "Come", "url": "/lobby", "data": {}})
    browser.expect_notifications([["Turtle Race", "Come", f"{window.url}/lobby"]])
    window.requests_may_fail = True
    window.page.route("**/tokens/*", lambda route: route.abort())

    window.open("/settings/account").button("Log out").click()

    wait_for(lambda: not browser.is_subscribed(), "the browser to unsubscribe")
    browser.expect_notifications([])


def test_a_new_password_replaces_this_devices_subscription(new_window, player, push_service):
    window = new_window(player)
    browser = PushWindow(window, push_service)
    switch_in(window).click()
    expect(window.page.locator("#toast")).to_contain_text("This device will tell you")
    [old] = subscriptions(player)
    window.requests_may_fail = True  # the old one is gone when the browser deletes it
    passwords = {"Current password": PASSWORD, "New password": "lettuce and cabbage"}

    window.open("/settings/account").submit("Change password", passwords)

    wait_for(lambda: browser.stored_id() not in (None, old["id"]), "a new subscription")
    [new] = subscriptions(player)
    assert new["endpoint"] == browser.device.endpoint != old["endpoint"]
    expect(switch_in(window)).to_be_checked()


def test_an_iphone_is_told_to_install_but_not_in_a_quick_game(new_window, player, rival):
    window = new_window(player, **PHONE)
    window.context.add_init_script(SAFARI_TAB)
    for turn_seconds, count in [(600, 0), (86400, 1)]:
        game = duel(player, rival, turn_seconds=turn_seconds)
        window.open(f"/games/{game}").play(player.view(game))
        expect(window.heading).to_contain_text(rival.name)
        expect(window.text("Add to Home Screen")).to_have_count(count)

    window.button("Hide this").tap()
    window.page.reload()

    expect(window.heading).to_contain_text(rival.name)
    expect(window.text("Add to Home Screen")).to_have_count(0)
    expect(switch_in(window)).to_be_disabled()
    expect(window.text("Add to Home Screen")).to_be_visible()


def test_plain_http_says_why_there_is_no_push(new_window, player, web):
    window = new_window(player, url=web.url.replace("127.0.0.1", LAN_HOST))

    expect(switch_in(window)).to_be_disabled()
    expect(window.text("need an https address")).to_be_visible()


def test_a_subscription_that_the_browser_replaces_is_renewed(new_window, player, push_service):
    window = new_window(player)
    browser = PushWindow(window, push_service)
    switch_in(window).click()
    wait_for(browser.stored_id, "the subscription")
    new = push_service.device(ok(player.get("/push-key"))["public_key"])

    wait_for_worker(window).evaluate(REPLACE_SUBSCRIPTION, new.json())

    assert [each["endpoint"] for each in subscriptions(player)] == [new.endpoint]


def test_a_refusal_by_the_push_service_shows_at_the_switch(new_window, player, rival, push_service):
    window = new_window(player)
    browser = PushWindow(window, push_service)
    switch_in(window).click()
    wait_for(browser.stored_id, "the subscription")
    window.close_client()
    browser.device.respond = status(403)

    invite(rival, player)

    wait_for(lambda: subscriptions(player)[0]["refusal"], "the refusal")
    expect(switch_in(window)).not_to_be_checked()
    expect(window.text("push service refuses our notifications")).to_contain_text("403")
