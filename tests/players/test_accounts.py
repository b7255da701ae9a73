import json
import unicodedata
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games.core.selectors import HISTORY_BATCH
from players.models import Player, Token
from players.services import passwords
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient

pytestmark = pytest.mark.django_db


def register(name, client=None, **details):
    body = {"username": name, "password": PASSWORD, **details}
    return (client or LocalClient()).post("/accounts", body)


def log_in(name, /, password=PASSWORD, address="127.0.0.1", **details):
    body = {"username": name, "password": password, **details}
    return LocalClient(address=address).post("/tokens", body)


@pytest.mark.parametrize(
    "name",
    ["Анна", "李雷", "محمد", "प्रिया", "ไพลิน", "علی\u200cرضا", "Zoë O'Neil", "x_7.b-c", "Straße"],
)
def test_a_name_may_be_in_any_script_and_logs_in_in_any_case(name):
    assert ok(register(f" {name} "), 201)["username"] == name
    assert ok(log_in(unicodedata.normalize("NFD", name.upper())), 201)["token"]


@pytest.mark.parametrize(
    "name",
    [
        *("", "a", "a" * 31, "_anna", "<b>x</b>", "a@b", "🐢🐢", 7),
        *("a\0b", "an\u200dna", "\u202eanna", "\u3164\u3164", "anna\ufe0f"),
        *("turtles.com", "www.anna", "t.me", "черепахи.рф"),
    ],
    ids=ascii,
)
def test_a_name_with_markup_or_invisible_characters_is_refused(name):
    assert register(name).json()["errors"].keys() == {"username"}


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("anna", "ANNA"),
        ("Анна", "аННА"),
        ("anna", "аnnа"),  # partly Cyrillic
        ("BOB", "ВОВ"),  # all Cyrillic
        ("coco", "сосо"),
        ("Ivan", "іvan"),
        ("Zoe", "Ζoe"),  # partly Greek
        ("bill", "biII"),
        ("BOB", "B0B"),
        ("anna", "ａｎｎａ"),
        ("René", "Rene\u0301"),
        ("ann lee", "ann  lee"),
        ("strasse", "Straße"),
    ],
)
def test_a_name_has_no_twin(taken, twin):
    ok(register(taken))

    assert "taken" in register(twin).json()["errors"]["username"][0]


def test_names_that_only_resemble_each_other_can_both_be_had():
    for name in ("anna", "Анна", "anya", "Rene", "René", "player1", "player2", "ivan", "lvan2"):
        ok(register(name))


@pytest.mark.parametrize("password", ["short", "password123", "1234567890123", "annabelle1", None])
def test_a_weak_password_is_refused(password):
    assert register("annabelle", password=password).json()["errors"].keys() == {"password"}


def test_a_password_is_the_same_however_the_keyboard_composes_it():
    ok(register("anna", password="мой тихий йод "))

    assert log_in("anna", unicodedata.normalize("NFD", "мой тихий йод ")).status_code == 201
    assert log_in("anna", "мой тихий йод").status_code == 401


def test_a_wrong_name_and_a_wrong_password_look_alike(anna):
    assert refusal(log_in("anna", "guess")) == (401, "invalid_credentials")
    assert log_in("anna", "guess").content == log_in("nobody").content


def test_tokens_are_hashed_scoped_and_revoked_one_by_one(anna):
    made = ok(log_in("anna", name="phone", scopes=[" Read"]), 201)
    phone = LocalClient(made["token"])

    assert made["token"] not in str(Token.objects.values()) + anna.get("/tokens").text
    assert ok(phone.get("/me")).keys() == {"username", "language", "joined_at"}
    assert refusal(phone.post("/games")) == (403, "insufficient_scope")
    ok(anna.delete(f"/tokens/{made['id']}"), 204)
    assert (phone.get("/me").status_code, anna.get("/me").status_code) == (401, 200)
    assert phone.post("/tokens", {"username": "anna", "password": PASSWORD}).status_code == 201


def test_a_token_says_whether_it_was_ever_used(anna):
    made = ok(log_in("anna"), 201)

    def was_used():
        return {each["id"]: each["used"] for each in ok(anna.get("/tokens"))["results"]}[made["id"]]

    assert not was_used()
    ok(LocalClient(made["token"]).get("/me"))
    assert was_used()


def test_an_empty_choice_is_refused_in_plain_words(anna):
    assert log_in("anna", scopes=[]).json()["errors"] == {"scopes": ["Choose at least one."]}


def test_a_token_does_not_expire(anna, clock):
    clock.advance(timedelta(days=3650))

    assert ok(anna.get("/tokens"))["results"][0]["last_used_at"].startswith("2037")


def test_the_year_of_birth_is_set_only_once(anna):
    assert refusal(anna.patch("/me", {"birth_year": 3000})) == (400, "invalid")
    for _ in range(2):
        assert ok(anna.patch("/me", {"birth_year": 1990}))["birth_year"] == 1990

    for year in (2015, None):
        assert refusal(anna.patch("/me", {"birth_year": year})) == (409, "birth_year_locked")


def test_nobody_makes_themselves_an_admin(anna):
    assert "is_staff" in anna.patch("/me", {"is_staff": True}).json()["errors"]


def test_changing_the_password_revokes_every_other_token(anna):
    other = LocalClient.of(anna.player)
    change = {"password": PASSWORD, "new_password": "a much better one"}
    assert refusal(anna.post("/me/password", change | {"password": "x"})) == (403, "wrong_password")

    ok(anna.post("/me/password", change), 204)

    assert (anna.get("/me").status_code, other.get("/me").status_code) == (200, 401)
    assert (log_in("anna").status_code, log_in("anna", "a much better one").status_code) == (
        401,
        201,
    )


def test_the_operator_can_close_registration(anna, settings):
    settings.REGISTRATION = "off"

    assert refusal(register("boris")) == (403, "registration_closed")
    assert log_in("anna").status_code == 201


def test_guessing_a_password_is_limited_without_locking_its_owner_out(anna, clock):
    for number in range(10):
        assert log_in("Anna" if number % 2 else "anna", "guess").status_code == 401

    response = log_in("anna")

    assert (refusal(response), response["Retry-After"]) == ((429, "rate_limited"), "600")
    assert log_in("anna", address="192.0.2.7").status_code == 201
    clock.advance(timedelta(minutes=10))
    assert log_in("anna").status_code == 201


def test_logging_in_rightly_does_not_count_as_guessing(anna):
    assert {log_in("anna").status_code for _ in range(15)} == {201}


def test_registering_is_limited_for_a_whole_ipv6_household(settings, clock):
    for number in range(60):
        ok(register(f"pupil {number}", LocalClient(address=f"2001:db8::{number}")))

    assert refusal(register("one more", LocalClient(address="2001:db8::ffff")))[0] == 429
    settings.RATE_LIMITS = False
    assert ok(register("one more", LocalClient(address="2001:db8::ffff")))


def test_the_first_admin_is_made_from_the_command_line(anna):
    call_command("createsuperuser", username="Хозяин", interactive=False, verbosity=0)

    assert Player.objects.named("хозяин").get().is_superuser
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username="аnnа", interactive=False, verbosity=0)


def test_upgrading_a_passwords_hash_revokes_nothing(anna, anonymous, settings):
    old = anna.player.password
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]

    ok(anonymous.post("/tokens", {"username": "anna", "password": PASSWORD}))

    assert anna.player.password != old
    assert ok(anna.get("/me"))


def test_a_login_does_not_escape_a_password_change_made_while_it_is_checked(
    anna, anonymous, monkeypatch
):
    check = Player.check_password

    def change_meanwhile(player, password):
        passwords.change_password(player=anna.player, new_password="a better one", keep_token="")
        return check(player, password)

    monkeypatch.setattr(Player, "check_password", change_meanwhile)

    assert anonymous.post("/tokens", {"username": "anna", "password": PASSWORD}).status_code == 401
    assert not anna.player.tokens.exists()


def test_my_data_is_read_only_as_it_is_sent(anna, client):
    games = [anna.create() for _ in range(HISTORY_BATCH + 1)]
    response = client.get("/api/v1/me/data", headers={"Authorization": f"Bearer {anna.token}"})
    chunks = iter(response.streaming_content)

    begun = b""
    while games[0].encode() not in begun:
        begun += next(chunks)
    ok(anna.act(games[-1], "cancel"))

    statuses = [each["game"]["status"] for each in json.loads(begun + b"".join(chunks))["games"]]
    assert statuses == ["waiting"] * HISTORY_BATCH + ["aborted"]
