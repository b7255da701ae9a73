import base64
import hashlib
from datetime import timedelta
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from oauth2_provider.models import AccessToken, Application, RefreshToken

from games.services import departures
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient

BACK = "https://app.example/back"
VERIFIER = "v" * 50
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().strip("=")


class App:
    """A third-party app, and a player's browser going through it."""

    def __init__(self, developer, browser, **details):
        registration = {"name": "<b>Shell</b> Phone", "redirect_uris": [BACK], **details}
        made = ok(developer.post("/apps", registration), 201)
        self.id, self.secret, self.browser = made["client_id"], made["client_secret"], browser

    def consent_page(self, **changes):
        query = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": BACK,
            "scope": "read play",
            "state": "xyz",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        } | changes
        url = "/oauth/authorize?" + urlencode({k: v for k, v in query.items() if v})
        login = {"username": "ANNA", "password": PASSWORD}
        return self.browser.get(self.browser.post(self.browser.get(url).url, login).url)

    def decide(self, **button):
        form = {k: v for k, v in self.consent_page().context["form"].initial.items() if v}
        return parse_qs(urlsplit(self.browser.post("/oauth/authorize", form | button).url).query)

    def token(self, **form):
        content = urlencode({"client_id": self.id, **form})
        return self.browser.post("/oauth/token", content, "application/x-www-form-urlencoded")

    def exchange(self, code, **changes):
        form = {"code": code, "redirect_uri": BACK, "code_verifier": VERIFIER} | changes
        return self.token(grant_type="authorization_code", **form)

    def connect(self, **credentials):
        return ok(self.exchange(self.decide(allow="true")["code"][0], **credentials))

    def refresh(self, tokens):
        return self.token(grant_type="refresh_token", refresh_token=tokens["refresh_token"])


@pytest.fixture
def app(anna, boris, client):
    return App(boris, client)


def test_the_consent_page_says_who_asks_for_what(app):
    page = app.consent_page()

    assert "&lt;b&gt;Shell&lt;/b&gt; Phone" in page.text
    assert "<b>" not in page.text
    assert all(words in page.text for words in ("boris", "make moves for you", BACK))
    assert "Manage your account" not in page.text
    assert page["X-Frame-Options"] == "DENY"


def test_an_app_plays_within_its_scopes_and_its_tokens_are_hashed(app):
    tokens = app.connect()

    as_anna = LocalClient(tokens["access_token"])
    assert as_anna.view(as_anna.create())["seats"][0]["player"] == "anna"
    assert refusal(as_anna.get("/tokens")) == (403, "insufficient_scope")
    at_rest = str([*AccessToken.objects.values(), *RefreshToken.objects.values()])
    assert tokens["access_token"] not in at_rest
    assert tokens["refresh_token"] not in at_rest
    assert "_auth_user_id" not in app.browser.session


def test_not_even_the_account_scope_lets_an_app_take_the_account_over(app):
    as_anna = LocalClient(app.connect()["access_token"])
    AccessToken.objects.update(scope="read play account")

    assert ok(as_anna.patch("/me", {"language": "ru"}))
    assert refusal(as_anna.patch("/me", {"email": "a@app.example"})) == (403, "insufficient_scope")


def test_a_player_can_say_no(app):
    answer = app.decide()

    assert (answer["error"], answer["state"]) == (["access_denied"], ["xyz"])


@pytest.mark.parametrize(
    "changes",
    [
        {"code_challenge": None, "code_challenge_method": None},
        {"response_type": "token"},
        {"scope": "admin"},
    ],
    ids=str,
)
def test_a_request_without_pkce_or_beyond_the_scopes_is_sent_back(app, changes):
    assert "error=" in app.consent_page(**changes).url


def test_another_redirect_address_is_never_visited(app):
    assert app.consent_page(redirect_uri="https://other.example/").status_code == 400


def test_a_code_needs_its_verifier_and_works_once(app):
    code = app.decide(allow="true")["code"][0]

    assert app.exchange(code, code_verifier="w" * 50).status_code == 400
    assert app.exchange(code).status_code == 200
    assert app.exchange(code).status_code == 400


@pytest.mark.parametrize("grant", ["password", "client_credentials", "refresh_token", "\0", "x"])
def test_no_other_grant_gives_a_token(app, grant):
    response = app.token(grant_type=grant, username="anna", password=PASSWORD, refresh_token="\0")

    assert response.status_code in (400, 401)


def test_a_confidential_app_needs_its_secret(anna, boris, client):
    app = App(boris, client, confidential=True)

    assert app.secret not in str(Application.objects.values())
    assert app.exchange(app.decide(allow="true")["code"][0]).status_code == 401
    assert app.connect(client_secret=app.secret)["access_token"]


def test_an_expired_token_is_refreshed(app, clock):
    tokens = app.connect()
    clock.advance(timedelta(days=31))
    assert LocalClient(tokens["access_token"]).get("/me").status_code == 401

    assert ok(LocalClient(ok(app.refresh(tokens))["access_token"]).get("/me"))["username"] == "anna"


@pytest.mark.parametrize("way", ["grant", "app", "password", "suspension", "account"])
def test_every_way_of_revoking_stops_the_token_and_its_refresh(app, anna, boris, way):
    tokens = app.connect()
    assert ok(anna.get("/grants"))["results"][0]["scopes"] == ["play", "read"]

    {
        "grant": lambda: ok(anna.delete(f"/grants/{app.id}")),
        "app": lambda: ok(boris.delete(f"/apps/{app.id}")),
        "password": lambda: ok(
            anna.post("/me/password", {"password": PASSWORD, "new_password": "a much better one"})
        ),
        "suspension": lambda: departures.suspend(player=anna.player),
        "account": lambda: ok(anna.delete("/me", {"password": PASSWORD})),
    }[way]()

    assert LocalClient(tokens["access_token"]).get("/me").status_code == 401
    assert app.refresh(tokens).status_code in (400, 401)


@pytest.mark.parametrize(
    "uri",
    ["http://app.example/", "javascript:alert(1)", f"{BACK} {BACK}", f"{BACK}#x", "https://["],
)
def test_an_unsafe_redirect_address_cannot_be_registered(boris, uri):
    assert (
        "redirect_uris"
        in boris.post("/apps", {"name": "A", "redirect_uris": [uri]}).json()["errors"]
    )


@pytest.mark.parametrize("uri", ["http://127.0.0.1:8123/back", "http://localhost:3000/back"])
def test_an_app_on_the_players_computer_may_use_plain_http(boris, uri):
    assert ok(boris.post("/apps", {"name": "A", "redirect_uris": [uri]}))["redirect_uris"] == [uri]
