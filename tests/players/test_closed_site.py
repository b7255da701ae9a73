"""TURTLERACE_REGISTRATION as `invite` and as `off`."""

import pytest

from games.core import pictures
from games.rules.track import Track
from players.notifications import webhooks
from tests.games.api.twins import routes
from tests.games.api.twins.repeating import undone
from tests.games.api.twins.scene import Scene, Secrets, cast
from tests.games.tournaments.support import Cup
from tests.support.channels import receiver  # noqa: F401
from tests.support.classes import pupils_of
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.clubs import invite_of, make_club
from tests.support.local import LocalClient, send_webhooks, start_game
from tests.support.push import Device

CLOSED = 403, "registration_closed"


def ways_in(invite):
    account = {"username": "dasha", "password": PASSWORD, "invite": invite}
    with undone():
        return LocalClient().post("/accounts", account), LocalClient().post(
            "/guests", {"invite": invite}
        )


@pytest.mark.parametrize("mode", ["invite", "off"])
def test_nothing_can_be_read_without_a_token(clock, settings, mode):
    people = cast()
    ok(people.anna.post("/webhooks", {"url": "https://bot.example"}))
    people.phone = Device("https://push.example/anna", None)
    ok(people.anna.post("/me/push-subscriptions", people.phone.json()))
    scene = Scene(people, Secrets())
    known, picture = routes.parameters(scene), pictures.url_of(Track())
    settings.REGISTRATION = mode

    answered = {
        name
        for name, method, path, _body in routes.operations(scene, known)
        if method == "GET" and people.nobody.get(path).status_code != 401
    }
    pages = [people.nobody.send("GET", path, b"", {}) for path in routes.pages(known)]

    assert answered == {"getSite", "getPushKey", "listPhrases", "getPuzzle"}
    assert not [page for page in pages if b"boris, gleb" in page.content]
    assert people.nobody.send("GET", picture, b"", {}).status_code == 404
    assert ok(people.nobody.get("/site"))["registration"] == mode
    assert ok(people.oleg.get(f"/games/{scene.public}"))["id"] == scene.public


def test_any_current_invite_lets_a_newcomer_in(anna, settings):
    club, game = make_club(anna), anna.create(visibility="private")
    cup = Cup(anna, visibility="private")
    invites = invite_of(club, anna), anna.view(game)["invite"], ok(anna.get(cup.path))["invite"]
    settings.REGISTRATION = "invite"
    anna.create(), Cup(anna)  # public ones have a blank invite

    assert {each.status_code for invite in invites for each in ways_in(invite)} == {201}
    assert {refusal(each) for invite in (None, "", "wrong") for each in ways_in(invite)} == {CLOSED}
    ok(anna.post(f"/clubs/{club}/renew-invite"))
    ok(anna.act(game, "cancel"))
    ok(cup.act(anna, "cancel"))
    assert {refusal(each) for invite in invites for each in ways_in(invite)} == {CLOSED}


def test_an_invited_guest_can_sign_up_and_a_closed_site_takes_only_pupils(anna, settings):
    guest, club = LocalClient().enter_as_guest(), make_club(anna)

    settings.REGISTRATION = "off"
    assert set(map(refusal, ways_in(invite_of(club, anna)))) == {CLOSED}
    assert ok(pupils_of(club, anna, "Masha")[0].get("/me"))["pupil_of"] == club
    settings.REGISTRATION = "invite"
    assert not ok(guest.post("/me/claim", {"password": PASSWORD}))["guest"]


def test_a_chat_service_is_given_no_picture(anna, boris, settings, receiver):  # noqa: F811
    settings.REGISTRATION = "off"
    webhooks.add_webhook(player=anna.player, url=receiver.url, format="discord")

    start_game(anna, boris)
    send_webhooks()

    [call] = receiver.calls
    assert b"board.png" not in call.body


@pytest.mark.parametrize(
    ("mode", "indexed"), [("on", ["/", "/rules", "/privacy"]), ("invite", []), ("off", [])]
)
def test_search_engines_are_kept_from_whatever_holds_a_name(anna, client, settings, mode, indexed):
    game = anna.create()
    settings.REGISTRATION = mode
    paths = ["/", "/rules", "/privacy", "/players/anna", f"/games/{game}", "/api/v1/players/anna"]

    assert [path for path in paths if "X-Robots-Tag" not in client.get(path)] == indexed
