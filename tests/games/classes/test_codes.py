from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from hypothesis import given, strategies

from players import codes, limits
from players.models import Player
from players.services import accounts, passwords
from tests.support.classes import add_pupils, by_card
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient

WRONG, LIMITED = (401, "invalid_credentials"), (429, "rate_limited")


def try_code(code, address="127.0.0.1"):
    return LocalClient(address=address).post("/tokens", {"code": code})


@pytest.mark.parametrize(
    "typed", ["01AC8-5KMPX", "oi ac b s kmpx", " Ol—АсВ 5кмрх\n", "０１ａｃ８５ｋｍｐｘ"]
)
def test_case_spaces_and_look_alikes_do_not_matter(typed):
    assert codes.read(typed) == "01AC85KMPX"


@given(strategies.text(codes.ALPHABET, min_size=codes.LENGTH, max_size=codes.LENGTH))
def test_no_code_is_read_as_another(code):
    assert codes.read(code) == codes.read(code.lower()) == code


def test_a_card_logs_in_and_its_code_is_stored_nowhere(club, anna):
    response = anna.post(
        f"/clubs/{club}/pupils", {"names": ["Masha"]}, headers={"Idempotency-Key": "k"}
    )
    [card] = ok(response)["results"]

    assert ok(by_card(card).get("/me"))["pupil_of"] == club
    assert card["login_url"].endswith(f"/code?code={card['code']}")
    stored = serializers.serialize("json", [r for m in apps.get_models() for r in m.objects.all()])
    assert card["code"] not in stored
    assert codes.read(card["code"]) not in stored


def test_a_login_takes_a_code_or_a_password_and_a_pupil_has_only_the_code(masha, anonymous):
    code = masha.card["code"]

    assert ok(anonymous.post("/tokens", {"code": code.lower()}))["token"]
    for body in {}, {"username": "anna"}, {"code": code, "username": "anna"}, {"code": ""}:
        assert refusal(anonymous.post("/tokens", body)) == (400, "invalid")
    assert refusal(anonymous.post("/tokens", {"username": "Masha", "password": code})) == WRONG
    assert "ten letters" in try_code("ABC").json()["detail"]


def test_guessing_is_limited_even_for_a_guess_that_is_right(masha, clock):
    for _ in range(limits.WRONG_CODES_FROM_ADDRESS.times):
        assert refusal(try_code(codes.new_code(), "192.0.2.9")) == WRONG

    assert refusal(try_code(codes.new_code(), "192.0.2.9")) == LIMITED
    assert refusal(try_code(masha.card["code"], "192.0.2.9")) == LIMITED
    clock.advance(timedelta(minutes=11))
    assert try_code(masha.card["code"], "192.0.2.9").status_code == 201


def test_no_number_of_one_childs_mistakes_locks_the_class_out(club, anna):
    first, *others = add_pupils(club, anna, *(f"Pupil {n}" for n in range(30)))
    by_card(first, LocalClient(address="192.0.2.7"))

    mistakes = [try_code(codes.new_code(), "192.0.2.7").status_code for _ in range(130)]

    assert mistakes[-1] == 429
    assert {try_code(card["code"], "192.0.2.7").status_code for card in others * 5} == {201}


def test_a_new_code_ends_the_old_one_and_every_token(club, anna, masha):
    card = ok(anna.post(f"/clubs/{club}/pupils/masha/code"), 201)

    assert refusal(try_code(masha.card["code"])) == WRONG
    assert masha.get("/me").status_code == 401
    assert "a new code" in ok(by_card(card).get("/me/inbox"))["results"][0]["text"]


def test_a_suspended_pupil_is_told_so(masha):
    accounts.suspend(player=masha.player)

    assert "suspended" in try_code(masha.card["code"]).json()["detail"]


def test_a_new_password_clears_the_accounts_lock(anna, anonymous):
    def log_in(password):
        return anonymous.post("/tokens", {"username": "anna", "password": password}).status_code

    assert [log_in("a guess") for _ in range(11)][-1] == log_in(PASSWORD) == 429

    player = Player.objects.get(username="anna")
    passwords.change_password(player=player, new_password="quick and shaky", keep_token="")

    assert log_in("quick and shaky") == 201
