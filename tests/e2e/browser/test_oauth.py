import httpx
from playwright.sync_api import expect

from tests.e2e.browser.accessibility import serious_violations
from tests.e2e.browser.window import new_context
from tests.support.clients import PASSWORD, Client, ok
from tests.support.oauth import DEVICE


def test_the_api_browser_logs_in_through_oauth(browser, web, new_player):
    anna = new_player()
    with new_context(browser, base_url=web.url) as context:
        page = context.new_page()
        page.goto("/api/v1/docs#/account/getMe")
        page.get_by_role("button", name="Authorize", exact=True).click()
        with page.expect_popup() as opened:
            page.get_by_role("button", name="Apply given OAuth2 credentials").click()
        popup = opened.value
        popup.get_by_label("Name").fill(anna.name)
        popup.get_by_label("Password").fill(PASSWORD)
        popup.get_by_role("button", name="Log in").click()
        expect(popup.get_by_text("This app is part of this site.")).to_be_visible()
        popup.get_by_role("button", name="Allow").click()

        expect(page.get_by_role("heading", name="Authorized")).to_be_visible()
        page.locator(".close-modal").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text(anna.name)


def test_no_form_shows_before_the_guard_against_double_clicks_has_loaded(new_window):
    window = new_window()
    count_forms = {"content_type": "text/javascript", "body": "var forms = document.forms.length"}
    window.page.route("**/submit-once.js", lambda route: route.fulfill(**count_forms))

    window.page.goto(f"{window.url}/oauth/login")

    assert window.page.evaluate("[forms, document.forms.length]") == [0, 1]


def test_a_device_app_is_registered_renamed_connected_and_shown_as_a_webhooks_owner(
    web, new_player, new_name, new_window, receiver
):
    developer = new_window(new_player()).open("/settings/apps")
    developer.page.get_by_label("It has no browser").check()
    developer.submit("Register", {"The app's name": "Shell"})
    developer.text("Edit").click()
    developer.page.locator("details").get_by_label("The app's name").fill("Shell Chat")
    developer.button("Save").click()
    expect(developer.page.locator("li.row strong")).to_have_text("Shell Chat")
    app = {"client_id": developer.page.locator("code").inner_text()}
    oauth = httpx.Client(base_url=f"{web.url}/oauth", timeout=60, trust_env=False)
    codes = ok(oauth.post("/device-authorization", data=app | {"scope": "notify"}))

    name, window = new_name("Vera"), new_window()
    window.page.goto(codes["verification_uri"])
    assert serious_violations(window.page) == []
    window.submit("Continue", {"The code that the app shows": codes["user_code"].lower()})
    window.page.get_by_role("link", name="New here? Sign up").click()
    window.page.wait_for_url("**/oauth/signup?*")
    assert serious_violations(window.page) == []
    window.submit("Sign up", {"Name": name, "Password": PASSWORD})
    window.button("Allow").evaluate("(allow) => { allow.click(); setTimeout(() => allow.click()) }")
    expect(window.text("You have allowed Shell Chat")).to_be_visible()
    assert sum("allow=" in (each.post_data or "") for each in window.requests) == 1

    poll = app | {"grant_type": DEVICE, "device_code": codes["device_code"]}
    as_app = Client(web.url, ok(oauth.post("/token", data=poll))["access_token"])
    ok(as_app.post("/webhooks", {"url": receiver.url}))
    login = ok(Client(web.url).post("/tokens", {"username": name, "password": PASSWORD}))
    vera = Client(web.url, login["token"])
    vera.name, vera.token_id = name, login["id"]
    settings = new_window(vera).open("/settings/webhooks")
    expect(settings.page.get_by_text("Added by the app “Shell Chat”.")).to_be_visible()
    expect(settings.open("/settings/tokens").page.get_by_label("be sent news")).to_be_visible()
