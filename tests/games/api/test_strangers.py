"""A stranger types a marker into every field, and tries every way of reaching a child."""

import json
from datetime import timedelta

import pytest
from django import test
from django.core import mail

from games.core.models import Game
from games.core.services import interventions
from games.features.ratings.models import RatedGame
from games.features.ratings.services import rebuilding
from games.features.tournaments.models import Tournament
from players import tasks
from players.models import Player, Report
from players.notifications.kinds import KINDS, choosable_kinds
from players.services import reports
from tests.games.api.twins.repeating import undone
from tests.games.tournaments.support import Cup, work
from tests.support.channels import push_service, receiver, whole_outbox_in_one_run  # noqa: F401
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.contract import document
from tests.support.local import LocalClient, first_move_for, play_turn
from tests.support.oauth import App

MARKER = "Xyzzy"

# The text fields of requests that hold no words for another player.
NOT_WORDS = {
    # Secrets, addresses and settings, which only their owner is shown.
    *("password", "new_password", "token", "code", "invite", "email", "time_zone"),
    *("url", "redirect_uris", "endpoint", "p256dh", "auth"),
    # They name something that exists.
    *("club", "game", "tournament", "player", "players", "invited", "invitees", "host_if_left"),
    # The sender's own name is the one exception of the ruling.
    "username",
    # Only a club's members are shown a pupil's name.
    *("names", "new_name"),
}
# The kinds of notice that no other player's act can cause.
NOT_FROM_PLAYERS = {
    *("verify_email", "reset_password", "address_changed", "ping", "webhook_switched_off"),
    *("token_revoked", "password_set", "content_removed", "inbox_read", "account_changed"),
    *("muted", "unmuted", "renamed", "suspended", "reinstated"),
    "club_pupil",  # but for a pupil's own organiser's
}
# Sent only to an open stream. They have no text, and no data but ids.
WORDLESS = {"game_changed", "chat_changed"}


def text_fields(schema):
    """The names of the properties, at any depth, that take any text."""
    schemas = document()["components"]["schemas"]

    def resolved(part):
        return schemas[part["$ref"].rpartition("/")[2]] if "$ref" in part else part

    for name, part in resolved(schema).get("properties", {}).items():
        for each in map(resolved, part.get("oneOf") or part.get("allOf") or [part]):
            each = resolved(each.get("items", each))
            if "string" in each.get("type", "") and not each.keys() & {"enum"}:
                if each.get("format") != "date-time":
                    yield name
            else:
                yield from text_fields(each)


def fields_for_words():
    return {
        (operation["operationId"], name)
        for methods in document()["paths"].values()
        for operation in methods.values()
        for content in operation.get("requestBody", {}).get("content", {}).values()
        for name in text_fields(content["schema"])
        if name not in NOT_WORDS
    }


class Stranger(LocalClient):
    """Notes each field in which the server has accepted the marker."""

    def __init__(self, token=None):
        super().__init__(token)
        self.marked = set()

    def request(self, method, path, body=None, **options):
        response = super().request(method, path, body, **options)
        if response.status_code < 300 and body:
            route = "/" + response.resolver_match.route.replace(">", "}")
            route = route.replace("<slug:", "{").replace("<str:", "{")
            name = document()["paths"][route][method.lower()]["operationId"]
            self.marked |= {(name, field) for field in body if MARKER in str(body[field])}
        return response


class Child:
    """With the default privacy, and with every notice on every channel."""

    def __init__(self, clock, receiver, push_service):  # noqa: F811
        self.client = LocalClient.of_new_player("masha", email="m@example.org", email_verified=True)
        kinds = list(choosable_kinds())
        ok(self.client.patch("/me/notices", {"mail": dict.fromkeys(kinds, True)}))
        ok(self.client.post("/webhooks", {"url": receiver.url, "types": kinds}))
        self.phone, self.receiver, self.clock = push_service.subscribe(self.client), receiver, clock
        self.types = set()

    def look(self):
        """Deliver what is due, and fail if the marker is in anything that she is shown."""
        self.clock.advance(timedelta(seconds=5))
        tasks.send_webhooks()
        tasks.send_pushes()
        with undone():  # mail goes only where push does not
            self.client.player.push_subscriptions.all().delete()
            Player.objects.update(has_push=False)
            tasks.send_mail()
        notices = [
            *ok(self.client.get("/me/inbox?limit=200"))["results"],
            *(push.entry for push in self.phone.take()),
            *(json.loads(call.body) for call in self.receiver.calls),
        ]
        self.types |= {each["type"] for each in notices}
        letters = [(each.subject, each.body) for each in mail.outbox]
        assert MARKER not in str([notices, letters, list(self.tables())])

    def tables(self):
        # Not a tournament's, which bear the name that she read before she chose to enter.
        games = Game.objects.filter(seats__player=self.client.player, tournament_id=None)
        yield self.client.get("/games?invited=true").text
        for game in games.values_list("pk", flat=True):
            for part in "", "/messages", "/events", "/export", "/notes":
                yield self.client.get(f"/games/{game}{part}").text
        with undone():  # or the downloads would reach their limit
            history = ok(self.client.get("/me/data"))["games"]
        yield from (each for each in history if not each["game"]["tournament"])


def by_invitation(pest, child):
    masha = child.client
    for visibility in "private", "public":
        game = pest.create(name=MARKER, visibility=visibility, seats=3, chat="free")
        ok(pest.act(game, "messages", text=MARKER))  # while he is alone
        ok(pest.act(game, "invitations", username="masha"))
        child.look()
        ok(masha.act(game, "join"))
        assert refusal(pest.act(game, "messages", text=MARKER)) == (403, "phrases_only")
        ok(pest.act(game, "messages", phrase="hello"))
        child.look()
        ok(pest.delete(f"/games/{game}/seats/1"))
        ok(pest.act(game, "invitations", username="masha"))
        ok(pest.act(game, "cancel"))
        child.look()


def by_a_challenge(pest, child):
    game = pest.create(name=MARKER, invitees=["masha"])
    child.look()
    ok(child.client.act(game, "join"))
    assert refusal(pest.act(game, "messages", text=MARKER)) == (403, "phrases_only")
    ok(pest.act(child.client.create(invitees=[pest.name]), "decline", reason="later"))


def by_leaving_her_the_table(pest, child):
    masha, accomplice = child.client, LocalClient.of_new_player("accomplice")
    game = pest.create(name=MARKER, visibility="private", seats=4)
    invite = pest.view(game)["invite"]
    ok(pest.act(game, "invitations", username="masha"))
    ok(masha.act(game, "join"))
    ok(accomplice.act(game, "join", invite=invite))
    ok(pest.act(game, "leave"))
    assert masha.view(game)["host_seat"] == masha.view(game)["you"]["seat"]
    ok(pest.act(game, "join", invite=invite))
    for each in pest, accomplice:
        assert refusal(each.act(game, "messages", text=MARKER)) == (403, "phrases_only")
    ok(masha.act(game, "invitations", username=LocalClient.of_new_player("gleb").name))
    ok(LocalClient.of(Player.objects.get(username="gleb")).act(game, "decline"))


def by_a_series_and_a_rematch(pest, child):
    masha = child.client
    game = pest.create(name=MARKER, visibility="private", series_length=2, rated=True)
    ok(pest.act(game, "invitations", username="masha"))
    with first_move_for(masha):
        ok(masha.act(game, "join"))
    for write in pest.put, pest.patch:
        ok(write(f"/games/{game}/notes", {"text": MARKER}))
    child.look()
    child.clock.advance(timedelta(hours=20))
    child.look()
    child.clock.pass_deadline(game)
    child.look()
    while play_turn(game, pest, masha):
        pass
    second = ok(masha.get(f"/series/{masha.view(game)['series']['id']}"))["games"][1]
    assert refusal(pest.act(second, "messages", text=MARKER)) == (403, "phrases_only")
    interventions.hand_to_bot(game_id=second, seat=1)
    child.look()
    ok(pest.act(second, "resign"))
    rebuilding.annul(RatedGame.objects.filter(game=game))
    rebuilding.do_next_batch()
    for offering, accepting in (masha, pest), (pest, masha):
        second = ok(offering.act(second, "rematch"))["id"]
        child.look()
        ok(accepting.act(second, "join"))
        assert refusal(pest.act(second, "messages", text=MARKER)) == (403, "phrases_only")
        ok(pest.act(second, "resign"))


def by_the_match_button(pest, child):
    game = pest.create(name=MARKER, chat="free")
    ok(pest.act(game, "messages", text=MARKER))
    assert ok(child.client.post("/matches", {"pace": "daily"}))["id"] == game
    assert refusal(pest.act(game, "messages", text=MARKER)) == (403, "phrases_only")
    ok(pest.post("/reports", {"player": "masha", "reason": MARKER, "text": MARKER}))
    ok(child.client.post("/reports", {"game": game, "player": pest.name, "reason": "name"}))
    for report in Report.objects.all():
        reports.dismiss(report=report)


def by_an_open_club(pest, child):
    masha = child.client
    club = ok(pest.post("/clubs", {"name": MARKER, "description": MARKER}))["id"]
    path = f"/clubs/{club}"
    ok(masha.post(f"{path}/join"))
    ok(pest.patch(f"{path}/members/masha", {"role": "organiser"}))
    ok(pest.patch(path, {"name": f"{MARKER} 2", "description": f"{MARKER} 2"}))
    ok(masha.patch(path, {"description": "Hers"}))  # which does not make the name hers
    visitor = LocalClient.of_new_player("visitor")
    ok(visitor.post(f"{path}/join"))
    ok(visitor.post(f"{path}/leave"))
    for seats in ["masha", pest.name], [pest.name, "masha"]:
        table = {"players": seats, "name": MARKER, "visibility": "private"}
        game = ok(pest.post(f"{path}/tables", table))["id"]
        assert refusal(pest.act(game, "messages", text=MARKER)) == (403, "phrases_only")
    cup = Cup(pest, [], name=MARKER, club=club, visibility="private")
    ok(cup.act(pest, "cancel"))
    child.look()
    ok(pest.delete(f"{path}/members/masha"))
    ok(masha.post(f"{path}/join", {"invite": ok(pest.get(path))["invite"]}))
    child.look()
    ok(pest.delete(path))


def by_an_open_tournament(pest, child):
    cup = Cup(pest, [pest, child.client], name=MARKER, options={"seats": 2, "chat": "free"})
    ok(pest.patch(cup.path, {"name": f"{MARKER} 2"}))
    child.look()
    cup.start()
    [game] = cup.running()
    assert refusal(pest.act(game, "messages", text=MARKER)) == (403, "phrases_only")
    child.look()
    ok(pest.act(game, "resign"))
    ok(pest.delete(f"{cup.path}/players/masha"))
    work()
    assert Tournament.objects.get(pk=cup.id).is_over


def by_an_app(pest, child):
    ok(pest.post("/tokens", {"username": pest.name, "password": PASSWORD, "name": MARKER}))
    ok(pest.post("/apps", {"name": MARKER, "device": True}))
    app = App(pest, test.Client(), name="Harmless")
    app.username = "masha"
    app.connect()
    ok(pest.patch(f"/apps/{app.id}", {"name": MARKER}))
    ok(pest.delete(f"/apps/{app.id}"))


WAYS = [
    by_invitation,
    by_a_challenge,
    by_leaving_her_the_table,
    by_a_series_and_a_rematch,
    by_the_match_button,
    by_an_open_club,
    by_an_open_tournament,
    by_an_app,
]


@pytest.fixture
def child(clock, receiver, push_service):  # noqa: F811
    return Child(clock, receiver, push_service)


def test_nothing_that_a_stranger_types_reaches_a_child(child):
    pest = Stranger.of_new_player("pest", accepts_strangers=True)
    ok(pest.put("/me/follows/masha"))

    for way in WAYS:
        way(pest, child)
        child.look()

    assert fields_for_words() - pest.marked == set(), "try the new field in one of WAYS"
    assert KINDS.keys() - child.types == NOT_FROM_PLAYERS | WORDLESS, "cause the new kind in WAYS"


def test_the_check_notices_a_marker_that_does_arrive(child):
    friend = LocalClient.of_new_player("friend")
    ok(child.client.put("/me/follows/friend"))
    ok(friend.act(friend.create(name=MARKER), "invitations", username="masha"))

    with pytest.raises(AssertionError, match=MARKER):
        child.look()
