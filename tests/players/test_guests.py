import re
from datetime import timedelta
from io import StringIO
from urllib.parse import unquote

import pytest
from django.core.management import call_command

from games.core import tasks
from players import limits, links
from players.models import Player
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient, at_once, calm_game
from tests.support.staff import Staff, player_url

CLAIM = {"password": PASSWORD}


@pytest.fixture
def guest(db):
    return LocalClient().enter_as_guest("Grandma")


def log_in(name, password=PASSWORD):
    return LocalClient().post("/tokens", {"username": name, "password": password})


def test_a_guest_is_known_as_one_and_has_no_password(guest, anna):
    for client, is_guest in (guest, True), (anna, False):
        assert ok(client.get("/me"))["guest"] is is_guest
        assert ok(anna.get(f"/players/{client.name}"))["guest"] is is_guest
    assert refusal(log_in("Grandma", guest.player.password)) == (401, "invalid_credentials")


@pytest.mark.parametrize("body", [None, {}, {"username": None}, {"username": "  "}])
@pytest.mark.parametrize(("language", "word"), [("en", "Guest"), ("ru", "Гость")])
def test_a_guest_with_no_name_gets_one_in_their_language(anonymous, body, language, word):
    made = ok(anonymous.post("/guests", body, headers={"Accept-Language": language}), 201)

    assert re.fullmatch(rf"{word} \d+", made["username"])
    assert ok(LocalClient(made["token"]).get("/me"))["language"] == language


def test_names_do_not_run_out_when_the_short_numbers_do(anonymous):
    for number in range(10, 100):
        Player.objects.create_user(f"Guest {number}")

    assert re.fullmatch(r"Guest \d{3}", anonymous.enter_as_guest().name)


@pytest.mark.parametrize("name", ["ANNA", "аnna", "Easy bot", "x", "<b>", "a\0b", "a" * 31, 7])
def test_a_bad_or_taken_name_is_refused_and_changes_nothing(anonymous, anna, guest, name):
    for client, path, body in (anonymous, "/guests", {}), (guest, "/me/claim", CLAIM):
        assert client.post(path, body | {"username": name}).json()["errors"].keys() == {"username"}

    assert Player.objects.count() == 2
    assert guest.player.is_guest


@pytest.mark.parametrize("name", ["Grandma", "a" * 26 + " bcd"])
def test_a_taken_name_gets_a_number_on_request(anonymous, name):
    body = {"username": name, "number_if_taken": True}
    first, second = (ok(anonymous.post("/guests", body))["username"] for _ in range(2))

    assert first == name
    assert re.fullmatch(rf"{name[:26]} \d\d", second)


def test_one_address_makes_only_so_many_guests(anonymous, settings):
    settings.RATE_LIMITS = True
    for _ in range(limits.GUESTS_FROM_ADDRESS.times):
        ok(anonymous.post("/guests"))

    assert refusal(anonymous.post("/guests")) == (429, "rate_limited")
    ok(LocalClient(address="192.0.2.7").post("/guests"))


def reset_password(player):
    token = unquote(links.reset_url(player).partition("token=")[2])
    return LocalClient().post("/accounts/reset-password", {"token": token, **CLAIM})


def test_closed_registration_stops_new_guests_and_signing_up_but_not_play(guest, settings):
    settings.REGISTRATION = "off"

    assert refusal(guest.post("/guests")) == (403, "registration_closed")
    assert refusal(guest.post("/me/claim", CLAIM)) == (403, "registration_closed")
    assert refusal(reset_password(guest.player)) == (403, "registration_closed")
    guest.create(bots=["easy"])


def test_signing_up_in_mid_game_keeps_the_seat_and_the_token(guest, anna):
    game = calm_game(guest, anna)
    before = guest.view(game)["you"]

    details = {"username": "Olga", "email": "olga@example.org", "birth_year": None}
    account = ok(guest.post("/me/claim", CLAIM | details), 200)

    assert (account["username"], account["guest"]) == ("Olga", False)
    assert LocalClient(ok(log_in("olga"))["token"]).view(game)["you"] == before
    assert guest.move(game)["seats"][0]["player"] == "Olga"
    assert Player.objects.get(username="Olga").deliveries.filter(notice="verify_email").exists()
    assert anna.get("/players/Grandma").status_code == 404


def test_signing_up_needs_a_strong_password_and_works_once(guest):
    assert "password" in guest.post("/me/claim", {"password": "grandma1"}).json()["errors"]
    assert ok(guest.post("/me/claim", CLAIM | {"username": "Grandma"}))["username"] == "Grandma"

    assert refusal(guest.post("/me/claim", {"password": "another one"})) == (409, "not_a_guest")
    ok(log_in("Grandma"))


@pytest.mark.django_db(transaction=True)
def test_of_two_claims_at_once_one_sets_the_password():
    guest, passwords = LocalClient().enter_as_guest("Grandma"), [PASSWORD, "another long one"]

    claims = at_once(*(lambda p=p: guest.post("/me/claim", {"password": p}) for p in passwords))

    assert sorted(claim.status_code for claim in claims) == [200, 409]
    logins = [log_in("Grandma", password).status_code for password in passwords]
    assert logins == [201 if claim.status_code == 200 else 401 for claim in claims]


def set_in_the_admin(player):
    root = Staff("root", is_superuser=True)
    root.confirm(player_url(player, "password"), password1=PASSWORD, password2=PASSWORD)


def set_by_command(player):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        call_command("changepassword", player.username, stdout=StringIO())


@pytest.mark.parametrize("set_password", [reset_password, set_in_the_admin, set_by_command])
def test_any_first_password_ends_being_a_guest(guest, set_password):
    set_password(guest.player)

    assert ok(LocalClient(ok(log_in("Grandma"))["token"]).get("/me"))["guest"] is False


def test_a_guest_changes_no_password_and_registers_no_app(guest):
    app = {"name": "App", "redirect_uris": ["https://app.example/back"]}
    for path, body in ("/me/password", CLAIM | {"new_password": PASSWORD}), ("/apps", app):
        assert refusal(guest.post(path, body)) == (403, "guest_not_allowed")


def test_only_a_guest_deletes_their_account_with_no_password(guest, anna):
    game = calm_game(guest, anna)
    for body in None, {"password": ""}:
        assert anna.delete("/me", body).json()["errors"].keys() == {"password"}

    ok(guest.delete("/me"), 204)

    assert anna.view(game)["result"]["reason"] == "resignation"


def test_a_guest_is_deleted_after_90_days_unseen_with_no_open_game(clock, anna):
    idle, returning, playing, signed_up, leaving = (
        LocalClient().enter_as_guest(name)
        for name in ("idle", "returning", "playing", "signed up", "leaving")
    )
    over = calm_game(idle, anna)
    ok(idle.act(over, "resign"))
    calm_game(playing, anna)
    ok(signed_up.post("/me/claim", CLAIM))

    def remaining_after(days):
        clock.advance(timedelta(days=days), sweep=False)
        tasks.prune()
        return set(Player.objects.values_list("username", flat=True)) - {"anna", "signed up"}

    assert remaining_after(89) == {"idle", "returning", "playing", "leaving"}
    ok(returning.get("/me"))
    ok(leaving.delete(f"/tokens/{leaving.token_id}"))
    assert remaining_after(1) == {"returning", "playing", "leaving"}
    assert anna.view(over)["seats"][0]["player"] is None
    assert remaining_after(89) == {"playing"}
    ok(playing.get("/me"))
    ok(signed_up.get("/me"))
