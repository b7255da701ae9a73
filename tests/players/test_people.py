"""Search, follows and the list of blocks."""

import base64
import json
from urllib.parse import quote

import pytest
from django.db import connection

from players.models import Block, Follow, Player
from players.services import accounts, moderation, relations
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.local import LocalClient, start_game
from tests.support.staff import Staff


def names(client, path):
    page = ok(client.get(path))
    rest = names(client, page["next"]) if page["next"] else []
    return [each["username"] for each in page["results"]] + rest


def register(*usernames, **fields):
    return [Player.objects.create_user(each, **fields) for each in usernames]


@pytest.fixture
def searcher(db):
    return LocalClient.of_new_player("searcher", is_listed=False)


def test_only_a_registered_player_can_search(anonymous):
    assert refusal(anonymous.get("/players?q=m")) == (401, "not_authenticated")
    assert refusal(LocalClient().enter_as_guest().get("/players")) == (403, "guest_not_allowed")


def test_the_admin_finds_a_word_of_a_name_too(db):
    dan, smith, artyom = register("Dan", "Dan Smith", "Артём")
    root = Staff("root", is_superuser=True)

    assert root.listed("/admin/players/player/?q=dan") == [smith.pk, dan.pk]
    assert root.listed("/admin/players/player/?q=артем") == [artyom.pk]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("an", ["Ann", "Ann Lee", "ann_x", "Anna"]),
        ("  ANN   l", ["Ann Lee"]),
        ("ann_", ["ann_x"]),
        ("%", []),
        ("nn", []),
        ("lee", ["Ann Lee"]),
        ("lee ann", ["Ann Lee"]),
        ("артем", ["Артём"]),
        ("soren", ["Søren"]),
        ("...", []),
        ("жАн", ["Жанна"]),
        ("o'n", ["O’Neil"]),
        ("O`N", ["O’Neil"]),
    ],
)
def test_search_finds_a_word_of_a_name_however_it_is_typed(searcher, typed, found):
    register("Anna", "Ann Lee", "ann_x", "Ann", "Ao", "Жанна", "O’Neil", "Артём", "Søren")

    assert names(searcher, f"/players?limit=2&q={quote(typed)}") == found


def test_the_longest_names_can_be_paged(searcher):
    longest = [letter * 30 for letter in "ж𠀀𠀁"]
    register(*longest)

    assert names(searcher, "/players?limit=1") == longest


@pytest.mark.parametrize("text", ["a\0b", "\ud800"])
def test_a_forged_cursor_is_refused(searcher, text):
    cursor = base64.urlsafe_b64encode(json.dumps([text, "1"]).encode()).decode()

    assert refusal(searcher.get(f"/players?cursor={cursor}")) == (400, "invalid")


def test_guests_the_suspended_and_the_unlisted_are_not_found(anna, boris):
    register("a guest", is_guest=True)
    register("a cheat", is_active=False)
    assert names(boris, "/players?q=a") == ["anna"]

    assert ok(anna.patch("/me", {"listed": False}))["listed"] is False

    assert names(boris, "/players?q=a") == names(boris, "/players?q=anna") == []
    assert ok(boris.get("/players/anna"))


def test_search_follows_a_new_name(anna):
    moderation.rename(player=anna.player, username="Zoya")

    assert (names(anna, "/players?q=an"), names(anna, "/players?q=zo")) == ([], ["Zoya"])


def test_search_reads_its_index_in_order(db):
    if connection.vendor == "postgresql":  # or it would rightly ignore an index of so few rows
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")

    plan = Player.objects.search("an", Player()).order_by("search_name", "pk")[:51].explain()

    assert "player_search" in plan
    assert "Sort" not in plan
    assert "TEMP B-TREE" not in plan


@pytest.mark.parametrize("path", ["/me/follows", "/me/blocks"])
def test_adding_and_removing_can_be_repeated_and_tell_nobody(anna, boris, vera, path):
    for name in "boris", "BORIS", "vera":
        ok(anna.put(f"{path}/{name}"), 204)
    assert names(anna, f"{path}?limit=1") == ["vera", "boris"]
    assert names(anna, f"{path}?player=Boris") == ["boris"]

    for _ in range(2):
        ok(anna.delete(f"{path}/vera"), 204)

    assert names(anna, path) == ["boris"]
    assert names(boris, path) == ok(boris.get("/me/inbox"))["results"] == []
    assert refusal(anna.put(f"{path}/nobody%00")) == (404, "not_found")


def test_there_is_a_limit_which_a_repeat_does_not_meet(anna, boris, vera, monkeypatch):
    monkeypatch.setattr(relations, "MAX_RELATIONS", 1)
    for _ in range(2):
        ok(anna.put("/me/follows/boris"))

    assert refusal(anna.put("/me/follows/vera")) == (409, "limit_reached")


def test_a_block_changes_the_blockers_lists_and_nothing_that_the_other_reads(anna, boris, clock):
    start_game(anna, boris)
    ok(anna.put("/me/follows/boris"))
    ok(boris.put("/me/follows/anna"))
    paths = ["/me/follows", "/me/blocks", "/me/opponents", "/me/inbox", "/me/data", "/players?q=a"]
    before = [ok(boris.get(path)) for path in [*paths, "/players/anna"]]

    ok(anna.put("/me/blocks/boris"))

    assert [ok(boris.get(path)) for path in [*paths, "/players/anna"]] == before
    assert names(anna, "/me/follows") == names(anna, "/me/opponents") == []


def test_opponents_are_those_of_dealt_games_latest_first(anna, boris, vera):
    start_game(anna, boris, bots=["easy"])
    start_game(vera, anna)
    ok(boris.act(anna.create(seats=3), "join"))
    assert names(anna, "/me/opponents") == ["vera", "boris"]

    start_game(anna, boris)
    accounts.suspend(player=vera.player)
    assert names(anna, "/me/opponents") == ["boris"]


def test_they_are_in_my_data_and_go_with_either_account(anna, boris, vera):
    ok(anna.put("/me/follows/boris"))
    ok(anna.put("/me/blocks/vera"))
    ok(boris.put("/me/follows/anna"))
    data = ok(anna.get("/me/data"))
    assert [each["username"] for each in data["follows"] + data["blocks"]] == ["boris", "vera"]

    ok(anna.delete("/me", {"password": PASSWORD}))

    assert (Follow.objects.count(), Block.objects.count()) == (0, 0)
