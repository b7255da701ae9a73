"""Two sites that differ only in secrets must look the same to whoever may not know them."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core import mail

from games.core.models import Game
from games.rules.cards import Card
from games.rules.start import Entrant, start_race
from players import tasks
from players.api.streams import hub
from players.models import Player
from players.notifications.kinds import KINDS, choosable_kinds
from tests.games.api.twins import routes
from tests.games.api.twins.repeating import repeatable, undone, unordered_rows
from tests.games.api.twins.scene import (
    SEED,
    SEED_ALIKE_FOR_SEAT_0,
    UNLIKE_SEED,
    Scene,
    Secrets,
    cast,
)
from tests.support.channels import push_service, receiver, whole_outbox_in_one_run  # noqa: F401
from tests.support.clients import ok
from tests.support.contract import document
from tests.support.local import play_turn, rig, start_game
from turtlerace.core.realtime import topics

FROM_A_RIVAL = Secrets(seed=SEED_ALIKE_FOR_SEAT_0, personal="another", birth_year=1990)
FROM_A_SPECTATOR = replace(FROM_A_RIVAL, seed=UNLIKE_SEED, talk="another")
FROM_A_STRANGER = replace(FROM_A_SPECTATOR, private="another")
KEPT_FROM = {
    "anna": FROM_A_RIVAL,
    "vera": FROM_A_SPECTATOR,
    "oleg": FROM_A_STRANGER,
    "nobody": FROM_A_STRANGER,
}
# Anna lacks what these need, such as a mailed link, so only their refusals are compared.
NEVER_ALLOWED = {
    "claimAccount",
    "endVacation",
    "requestVerification",
    "resetPassword",
    "revokeGrant",
    "verifyEmail",
}


@pytest.fixture
def people(clock, receiver, push_service):  # noqa: F811
    people = cast()
    kinds = list(choosable_kinds())
    ok(people.anna.patch("/me/notices", {"mail": dict.fromkeys(kinds, True)}))
    ok(people.anna.post("/webhooks", {"url": receiver.url, "types": kinds}))
    people.phone, people.receiver = push_service.subscribe(people.anna), receiver
    return people


@pytest.fixture
def compare(people, clock):
    """Gives what `observe` saw of the scene, and fails if other secrets change any of it."""

    def compare(observe, other_secrets):
        seen = []
        for secrets, backwards in (Secrets(), False), (other_secrets, True):
            with repeatable(clock, secrets.seed), unordered_rows(backwards=backwards):
                seen.append(observe(Scene(people, secrets)))
        assert seen[0].keys() == seen[1].keys()
        differing = [key for key in seen[0] if seen[0][key] != seen[1][key]]
        for key in differing:
            assert seen[0][key] == seen[1][key], differing
        return seen[0]

    return compare


@pytest.fixture
def feeds(monkeypatch):
    """The feed of each stream that is opened, which the test then reads in the hub's place."""
    opened = []
    monkeypatch.setattr(hub, "admit", lambda stream: opened.append(stream.feed))
    return opened


def whole(response):
    headers = {name: value for name, value in response.items() if name != "X-Request-ID"}
    return response.status_code, headers, b"" if response.streaming else response.content


def caught_up(feed):
    text = ""
    while feed.behind and not feed.over:
        feed.behind = False
        text += feed.catch_up()
    return text


def test_the_seeds_differ_as_the_comparison_needs():
    one, alike, unlike = (
        start_race(bytes.fromhex(seed), [Entrant()] * 3, first_seat=0).race
        for seed in (SEED, SEED_ALIKE_FOR_SEAT_0, UNLIKE_SEED)
    )

    assert (one.seats[0], one.deck[0]) == (alike.seats[0], alike.deck[0])
    for a, b in [*zip(one.seats, unlike.seats, strict=True), (one.seats[1], alike.seats[1])]:
        assert a.hand != b.hand
        assert a.turtle != b.turtle


@pytest.mark.parametrize("viewer", KEPT_FROM)
def test_secrets_make_no_difference_to_any_answer(people, compare, feeds, viewer):
    def answers(scene):
        seen = {}
        for name, method, path, body in routes.operations(scene, routes.parameters(scene)):
            if (name, scene.against_bots in path) == ("resign", True):
                continue  # that ends the game, and so reveals it
            with undone():
                seen[name, path] = whole(getattr(people, viewer).request(method, path, body))
                seen[name, path] += (caught_up(feeds.pop()) if feeds else "",)
        return seen

    seen = compare(answers, KEPT_FROM[viewer])

    if viewer == "anna":
        paths = document()["paths"].values()
        every = {operation["operationId"] for methods in paths for operation in methods.values()}
        allowed = {name for (name, _path), (status, *_) in seen.items() if status < 300}
        assert every - allowed == NEVER_ALLOWED


def test_secrets_make_no_difference_to_any_page_or_link_preview(people, compare):
    def pages(scene):
        paths = routes.pages(routes.parameters(scene))
        return {path: whole(people.nobody.send("GET", path, b"", {})) for path in paths}

    seen = compare(pages, FROM_A_STRANGER)

    assert any(b"A turtle race with anna, boris, gleb" in content for *_, content in seen.values())


@pytest.mark.parametrize("viewer", ["anna", "vera", "oleg"])
def test_secrets_make_no_difference_to_any_open_stream(
    people, compare, feeds, clock, monkeypatch, django_capture_on_commit_callbacks, viewer
):
    published = []
    monkeypatch.setattr(topics, "local_subscribers", [published.extend])

    def streams(scene):
        opened, seen = {}, defaultdict(str)
        for name, _method, path, _body in routes.operations(scene, routes.parameters(scene)):
            if name.startswith("stream") and getattr(people, viewer).get(path).streaming:
                opened[path] = feeds.pop()
                seen[path] = opened[path].opening() + caught_up(opened[path])
        for step in scene.story(clock):
            with django_capture_on_commit_callbacks(execute=True):
                step()
            for path, feed in opened.items():
                heard = [each for each in published if each["topic"] == feed.topic]
                seen[path] += "".join(map(feed.receive, heard)) + caught_up(feed)
            published.clear()
        return seen

    # Her own cards are in no stream either.
    seen = compare(streams, replace(KEPT_FROM[viewer], seed=UNLIKE_SEED))

    types = set(re.findall(r'"type":"(\w+)"', "".join(seen.values())))
    assert {"started", "moved", "skipped", "hinted"} <= types
    if viewer == "anna":
        about_games = {name for name, kind in KINDS.items() if kind.__module__.startswith("games.")}
        assert about_games - types == {"deadline_near", "club_pupil"}  # only delivered; to pupils


def test_not_even_her_own_cards_make_a_difference_to_mail_push_or_webhooks(people, compare, clock):
    def deliveries(scene):
        mail.outbox.clear()
        people.receiver.calls.clear()
        for step in scene.story(clock):
            step()
            clock.advance(timedelta(seconds=5))
            tasks.send_webhooks()
            tasks.send_pushes()
            with undone():  # mail goes only where push does not
                people.anna.player.push_subscriptions.all().delete()
                Player.objects.update(has_push=False)
                tasks.send_mail()
        return {
            "mail": sorted((each.subject, each.body) for each in mail.outbox),
            "webhooks": sorted(call.body for call in people.receiver.calls),
            "push": sorted(
                json.dumps([push.entry, *map(push.headers.get, ["Topic", "TTL", "Urgency"])])
                for push in people.phone.take()
            ),
        }

    seen = compare(deliveries, replace(FROM_A_RIVAL, seed=UNLIKE_SEED))

    assert {json.loads(body)["type"] for body in seen["webhooks"]} == choosable_kinds().keys()
    pushed = {json.loads(each)[0]["type"] for each in seen["push"]}
    assert pushed >= {name for name, kind in choosable_kinds().items() if kind.is_pushed}
    assert any("Your turn in the race" in body for _subject, body in seen["mail"])


def test_games_made_in_the_same_instant_have_independent_deals(anna, clock):
    games = [start_game(anna, bots=["easy"]) for _ in range(5)]

    assert len({tuple(game.deck) for game in Game.objects.filter(pk__in=games)}) == 5


def test_no_seed_is_accepted(anna):
    assert "seed" in anna.post("/games", {"seed": "00" * 32}).json()["errors"]


def test_the_seed_is_shown_only_when_the_game_is_over(anna, boris):
    game = start_game(anna, boris, series_length=2)
    seed = Game.objects.get(pk=game).seed.encode()
    play_turn(game, anna, boris)

    assert seed not in anna.get(f"/games/{game}").content
    assert ok(anna.act(game, "resign"))["seed"] == seed.decode()


def test_through_a_reshuffle_hidden_cards_appear_only_as_counts(anna, boris, anonymous):
    game = start_game(anna, boris)
    deck = Game.objects.get(pk=game).deck
    rig(game, deck=[], discard=deck)

    play_turn(game, anna, boris)

    view, log = anonymous.view(game), anonymous.events(game)
    assert (view["discard"], view["deck_count"]) == ([], len(deck))
    assert not [card for card in Card if card in json.dumps(view)]
    reshuffled = next(event for event in log if event["type"] == "reshuffled")
    assert reshuffled.keys() == {"seq", "type", "at"}
