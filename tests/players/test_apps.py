"""Editing an app, and signing up on the way to its consent page."""

import pytest

from players.models import Player
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient
from tests.support.oauth import BACK, App, answer_in

MOVED = "https://moved.example/back"


@pytest.fixture
def app(anna, boris, client):
    return App(boris, client)


def test_an_edited_app_keeps_its_users_and_gives_up_its_old_address(app, boris):
    tokens, code = app.connect(), app.code()

    edited = ok(boris.patch(f"/apps/{app.id}", {"name": "Shell", "redirect_uris": [MOVED]}))

    assert ok(boris.get("/apps"))["results"] == [edited]
    assert (edited["name"], edited["redirect_uris"]) == ("Shell", [MOVED])
    assert ok(app.refresh(tokens))
    assert app.exchange(code).status_code == app.consent_page().status_code == 400
    app.back = MOVED
    assert app.connect()


def test_only_its_developer_edits_an_app_and_not_through_an_app(app, anna):
    app.username, app.scope = "boris", "account"
    as_app = LocalClient(app.connect()["access_token"])

    assert refusal(anna.patch(f"/apps/{app.id}", {"name": "A"})) == (404, "not_found")
    assert refusal(as_app.patch(f"/apps/{app.id}", {"name": "A"})) == (403, "insufficient_scope")


@pytest.mark.parametrize("uris", [[], ["my", "app's", "address"]])
def test_one_mistake_gives_one_error(app, boris, uris):
    body = {"name": "A", "redirect_uris": uris}

    for refused in boris.post("/apps", body), boris.patch(f"/apps/{app.id}", body):
        assert len(refused.json()["errors"]["redirect_uris"]) == 1


def test_an_app_for_devices_takes_no_address(boris):
    refused = boris.post("/apps", {"name": "A", "device": True, "redirect_uris": [BACK]})

    assert list(refused.json()["errors"]) == ["redirect_uris"]


def test_a_newcomer_signs_up_and_consents(app, client):
    form = {"username": "Жанна", "password": PASSWORD, "next": app.url()}

    page = client.post("/oauth/signup", form, follow=True, headers={"Accept-Language": "ru"})

    tokens = ok(app.exchange(answer_in(app.answer(page, allow="true"))["code"][0]))
    assert ok(LocalClient(tokens["access_token"]).get("/me"))["username"] == "Жанна"
    assert Player.objects.get(username="Жанна").language == "ru"


@pytest.mark.parametrize(
    ("field", "value"), [("username", "ANNA"), ("username", "<b>"), ("password", "12345")]
)
def test_signing_up_keeps_the_rules_of_registration(app, client, field, value):
    form = {"username": "gleb", "password": "a fine cabbage", "next": app.url(), field: value}

    page = client.post("/oauth/signup", form)

    assert list(page.context["form"].errors) == [field]
    assert page.context["next"] == app.url()
    assert Player.objects.count() == 2


def test_signing_up_leads_to_no_other_site(db, client):
    form = {"username": "gleb", "password": PASSWORD, "next": "https://other.example/"}

    assert client.post("/oauth/signup", form).url == "/"


def test_closed_registration_is_closed_here_too(db, client, settings):
    assert "/oauth/signup" in client.get("/oauth/login").text
    settings.REGISTRATION = "off"

    assert "/oauth/signup" not in client.get("/oauth/login").text
    assert (
        client.post("/oauth/signup", {"username": "gleb", "password": PASSWORD}).status_code == 403
    )
