"""Who may call what. A route without a row here fails the first test."""
# ruff: noqa: E501

import re

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from games.core.models import Game
from players.notifications import webhooks
from players.scopes import Scope
from players.services import apps
from tests.games.tournaments.support import SWISS, Cup
from tests.support.classes import add_pupils
from tests.support.clients import PASSWORD, ok
from tests.support.clubs import make_club
from tests.support.local import LocalClient, rig, start_game
from tests.support.push import Device
from tests.support.puzzles import DAY_WITH_RED_FORWARD

DEVICE = Device("https://push.example/1", None).json()
LOGIN = {"username": "anna", "password": PASSWORD}
LINK = {"token": "forged", "password": "another long one"}
APP = {"name": "App", "redirect_uris": ["https://app.example/back"]}
NEW_PASSWORD = {"password": PASSWORD, "new_password": "another long one"}
MOVE = {"turn": 1, "card": "red+1"}

ORGANISE, SEE = "organise account", "read organise account"

# The games are private, and Anna hosts them. Boris has another seat, and Vera has none. The last
# column is Anna with a token that has every scope but those named.
#   route, which game, body, scopes; anonymous, outsider, other seat, own seat, wrong scope
ROWS = [
    ("POST /accounts", "", LOGIN | {"username": "gleb"}, "", 201, 201, 201, 201, 201),
    ("POST /accounts/verify-email", "", {"token": "forged"}, "", 400, 400, 400, 400, 400),
    ("POST /accounts/forgot-password", "", {"email": "a@example.org"}, "", 202, 202, 202, 202, 202),
    ("POST /accounts/reset-password", "", LINK, "", 400, 400, 400, 400, 400),
    ("POST /guests", "", None, "", 201, 201, 201, 201, 201),
    ("POST /me/claim", "", {"password": PASSWORD}, "account", 401, 409, 409, 409, 403),
    ("POST /tokens", "", LOGIN, "", 201, 201, 201, 201, 201),
    ("GET /tokens", "", None, "account", 401, 200, 200, 200, 403),
    ("DELETE /tokens/{token_id}", "", None, "account", 401, 404, 404, 204, 403),
    ("GET /me", "", None, "read account", 401, 200, 200, 200, 403),
    ("PATCH /me", "", {"language": "ru"}, "account", 401, 200, 200, 200, 403),
    ("DELETE /me", "", {"password": PASSWORD}, "account", 401, 204, 204, 204, 403),
    ("GET /me/data", "", None, "account", 401, 200, 200, 200, 403),
    ("POST /me/password", "", NEW_PASSWORD, "account", 401, 204, 204, 204, 403),
    ("POST /me/resend-verification", "", None, "account", 401, 409, 409, 409, 403),
    ("GET /me/ladder", "", None, "read", 401, 200, 200, 200, 403),
    ("GET /me/vacation", "", None, "read account", 401, 200, 200, 200, 403),
    ("POST /me/vacation", "", None, "account", 401, 200, 200, 200, 403),
    ("DELETE /me/vacation", "", None, "account", 401, 409, 409, 409, 403),
    ("GET /me/inbox", "", None, "read", 401, 200, 200, 200, 403),
    ("POST /me/inbox/read", "active", {"up_to": 1}, "read", 401, 400, 204, 204, 403),
    ("GET /me/inbox/stream", "", None, "read", 401, 200, 200, 200, 403),
    ("POST /me/inbox/seen", "", {"id": 1}, "read", 401, 204, 204, 204, 403),
    ("GET /push-key", "", None, "", 200, 200, 200, 200, 200),
    ("GET /me/push-subscriptions", "", None, "notify account", 401, 200, 200, 200, 403),
    ("POST /me/push-subscriptions", "", DEVICE, "notify account", 401, 201, 201, 201, 403),
    ("DELETE /me/push-subscriptions/{subscription_id}", "", None, "notify account", 401, 404, 404, 204, 403),
    ("GET /me/notices", "", None, "account", 401, 200, 200, 200, 403),
    ("PATCH /me/notices", "", {"mail": {"joined": True}}, "account", 401, 200, 200, 200, 403),
    ("GET /me/stream", "", None, "read", 401, 200, 200, 200, 403),
    ("POST /stream-tickets", "", None, "read", 401, 201, 201, 201, 403),
    ("GET /players/{username}", "", None, "", 200, 200, 200, 200, 200),
    ("GET /players", "", None, "read play account", 401, 200, 200, 200, 403),
    ("GET /site", "", None, "", 200, 200, 200, 200, 200),
    ("GET /me/opponents", "", None, "read", 401, 200, 200, 200, 403),
    ("GET /me/follows", "", None, "read account", 401, 200, 200, 200, 403),
    ("PUT /me/follows/{username}", "", None, "account", 401, 204, 204, 400, 403),
    ("DELETE /me/follows/{username}", "", None, "account", 401, 204, 204, 204, 403),
    ("GET /me/blocks", "", None, "account", 401, 200, 200, 200, 403),
    ("PUT /me/blocks/{username}", "", None, "account", 401, 204, 204, 400, 403),
    ("DELETE /me/blocks/{username}", "", None, "account", 401, 204, 204, 204, 403),
    ("GET /phrases", "", None, "", 200, 200, 200, 200, 200),
    ("GET /me/unread-chats", "", None, "read", 401, 200, 200, 200, 403),
    ("GET /games/{game_id}/messages", "active", None, "read", 401, 404, 200, 200, 403),
    ("POST /games/{game_id}/messages", "active", {"text": "Hi"}, "play", 401, 404, 201, 201, 403),
    ("POST /games/{game_id}/messages/read", "active", {"up_to": 1}, "read", 401, 404, 204, 204, 403),
    ("PUT /games/{game_id}/mute", "active", None, "play", 401, 404, 204, 204, 403),
    ("DELETE /games/{game_id}/mute", "active", None, "play", 401, 404, 204, 204, 403),
    ("GET /reports", "", None, "account", 401, 200, 200, 200, 403),
    ("POST /reports", "", {"player": "boris", "reason": "name"}, "play account", 401, 201, 400, 201, 403),
    ("GET /players/{username}/export", "", None, "read", 200, 200, 200, 200, 403),
    ("GET /webhooks", "", None, "notify account", 401, 200, 200, 200, 403),
    ("POST /webhooks", "", {"url": "https://bot.example"}, "notify account", 401, 201, 201, 201, 403),
    ("PATCH /webhooks/{webhook_id}", "", {"enabled": False}, "notify account", 401, 404, 404, 200, 403),
    ("DELETE /webhooks/{webhook_id}", "", None, "notify account", 401, 404, 404, 204, 403),
    ("POST /webhooks/{webhook_id}/ping", "", None, "notify account", 401, 404, 404, 202, 403),
    ("GET /webhooks/{webhook_id}/deliveries", "", None, "notify account", 401, 404, 404, 200, 403),
    ("GET /apps", "", None, "account", 401, 200, 200, 200, 403),
    ("POST /apps", "", APP, "account", 401, 201, 201, 201, 403),
    ("PATCH /apps/{client_id}", "", {"name": "New"}, "account", 401, 404, 404, 200, 403),
    ("DELETE /apps/{client_id}", "", None, "account", 401, 404, 404, 204, 403),
    ("POST /apps/{client_id}/secret", "", None, "account", 401, 404, 404, 200, 403),
    ("GET /grants", "", None, "account", 401, 200, 200, 200, 403),
    ("DELETE /grants/{client_id}", "", None, "account", 401, 404, 404, 204, 403),
    ("GET /games", "", None, "read", 200, 200, 200, 200, 403),
    ("POST /games", "", {}, "play", 401, 201, 201, 201, 403),
    ("GET /series/{series_id}", "active", None, "read", 404, 404, 200, 200, 403),
    ("GET /games/{game_id}", "active", None, "read", 404, 404, 200, 200, 403),
    ("GET /games/{game_id}/events", "active", None, "read", 404, 404, 200, 200, 403),
    ("GET /games/{game_id}/stream", "active", None, "read", 404, 404, 200, 200, 403),
    ("POST /games/{game_id}/moves", "active", MOVE, "play", 401, 404, 409, 201, 403),
    ("PUT /games/{game_id}/plan", "active", {"moves": [{"card": "red+1"}]}, "play", 401, 404, 200, 409, 403),
    ("DELETE /games/{game_id}/plan", "active", None, "play", 401, 404, 204, 204, 403),
    ("GET /games/{game_id}/board.png", "active", None, "read", 404, 404, 200, 200, 403),
    ("GET /games/{game_id}/board.svg", "active", None, "read", 404, 404, 200, 200, 403),
    ("POST /games/{game_id}/resign", "active", None, "play", 401, 404, 200, 200, 403),
    ("POST /games/{game_id}/reclaim", "active", None, "play", 401, 404, 409, 409, 403),
    ("GET /games/{game_id}/hint", "active", None, "play", 401, 404, 409, 409, 403),
    ("POST /games/{game_id}/seen", "active", {"turn": 1}, "play", 401, 404, 204, 204, 403),
    ("GET /games/{game_id}/notes", "active", None, "read", 401, 404, 200, 200, 403),
    ("PUT /games/{game_id}/notes", "active", {"text": "Hm"}, "play", 401, 404, 200, 200, 403),
    ("PATCH /games/{game_id}/notes", "active", {"text": "Hm"}, "play", 401, 404, 200, 200, 403),
    ("GET /games/{game_id}/export", "over", None, "read", 404, 404, 200, 200, 403),
    ("GET /games/{game_id}/review", "over", None, "read", 404, 404, 202, 202, 403),
    ("POST /games/{game_id}/review/attempts", "over", MOVE, "play", 401, 404, 400, 400, 403),
    ("POST /games/{game_id}/rematch", "over", None, "play", 401, 404, 200, 200, 403),
    ("POST /games/{game_id}/join", "waiting", None, "play", 401, 404, 409, 409, 403),
    ("POST /games/{game_id}/decline", "waiting", None, "play", 401, 404, 409, 409, 403),
    ("POST /games/{game_id}/leave", "waiting", None, "play", 401, 404, 204, 204, 403),
    ("POST /games/{game_id}/invitations", "waiting", {"username": "vera"}, "play", 401, 404, 403, 200, 403),
    ("POST /games/{game_id}/bots", "waiting", {"level": "easy"}, "play", 401, 404, 403, 200, 403),
    ("DELETE /games/{game_id}/seats/{number}", "waiting", None, "play", 401, 404, 403, 200, 403),
    ("POST /games/{game_id}/start", "waiting", None, "play", 401, 404, 403, 200, 403),
    ("POST /games/{game_id}/cancel", "waiting", None, "play", 401, 404, 403, 200, 403),
    ("GET /clubs", "", None, SEE, 200, 200, 200, 200, 403),
    ("POST /clubs", "", {"name": "Club"}, ORGANISE, 401, 201, 201, 201, 403),
    ("GET /clubs/{club_id}", "", None, SEE, 404, 404, 200, 200, 403),
    ("PATCH /clubs/{club_id}", "", {"name": "New"}, ORGANISE, 401, 404, 403, 200, 403),
    ("DELETE /clubs/{club_id}", "", None, ORGANISE, 401, 404, 403, 204, 403),
    ("POST /clubs/{club_id}/join", "", None, "play", 401, 404, 409, 409, 403),
    ("POST /clubs/{club_id}/leave", "", None, "play", 401, 404, 204, 204, 403),
    ("POST /clubs/{club_id}/renew-invite", "", None, ORGANISE, 401, 404, 403, 200, 403),
    ("GET /clubs/{club_id}/members", "", None, SEE, 404, 404, 200, 200, 403),
    ("PATCH /clubs/{club_id}/members/{username}", "", {"role": "owner"}, ORGANISE, 401, 404, 403, 200, 403),
    ("DELETE /clubs/{club_id}/members/{username}", "", None, ORGANISE, 401, 404, 403, 409, 403),
    ("GET /clubs/{club_id}/leaderboard", "", None, SEE, 404, 404, 200, 200, 403),
    ("POST /clubs/{club_id}/tables", "", {"players": ["anna", "boris"]}, ORGANISE, 401, 404, 403, 201, 403),
    ("GET /clubs/{club_id}/pupils", "", None, ORGANISE, 401, 404, 403, 200, 403),
    ("POST /clubs/{club_id}/pupils", "", {"names": ["Ivan"]}, ORGANISE, 401, 404, 403, 201, 403),
    ("POST /clubs/{club_id}/pupil-names", "", {"names": ["Ivan"]}, ORGANISE, 401, 404, 403, 200, 403),
    ("PATCH /clubs/{club_id}/pupils/{username}", "", {"new_name": "Ivan"}, ORGANISE, 401, 404, 403, 204, 403),
    ("DELETE /clubs/{club_id}/pupils/{username}", "", None, ORGANISE, 401, 404, 403, 204, 403),
    ("POST /clubs/{club_id}/pupils/{username}/code", "", None, ORGANISE, 401, 404, 403, 201, 403),
    ("POST /clubs/{club_id}/pupils/{username}/release", "", None, ORGANISE, 401, 404, 403, 200, 403),
    ("GET /clubs/{club_id}/talk", "", None, ORGANISE, 401, 404, 403, 200, 403),
    ("GET /clubs/{club_id}/bans", "", None, ORGANISE, 401, 404, 403, 200, 403),
    ("PUT /clubs/{club_id}/bans/{username}", "", None, ORGANISE, 401, 404, 403, 409, 403),
    ("DELETE /clubs/{club_id}/bans/{username}", "", None, ORGANISE, 401, 404, 403, 204, 403),
    ("GET /tournaments/{tournament_id}/bans", "active", None, ORGANISE, 401, 404, 403, 200, 403),
    ("PUT /tournaments/{tournament_id}/bans/{username}", "active", None, ORGANISE, 401, 404, 403, 400, 403),
    ("DELETE /tournaments/{tournament_id}/bans/{username}", "active", None, ORGANISE, 401, 404, 403, 204, 403),
    ("POST /matches", "", {"pace": "daily"}, "play", 401, 200, 200, 200, 403),
    ("GET /leaderboard", "", None, "", 200, 200, 200, 200, 200),
    ("GET /players/{username}/ratings", "", None, "read", 200, 200, 200, 200, 403),
    ("GET /players/{username}/head-to-head", "", None, "read", 401, 200, 200, 200, 403),
    ("GET /clubs/{club_id}/league", "", None, SEE, 404, 404, 200, 200, 403),
    ("GET /tournaments", "", None, SEE, 200, 200, 200, 200, 403),
    ("POST /tournaments", "", SWISS, ORGANISE, 401, 201, 201, 201, 403),
    ("GET /tournaments/{tournament_id}", "active", None, SEE, 404, 404, 200, 200, 403),
    ("GET /tournaments/{tournament_id}/rounds/{number}", "active", None, "read", 404, 404, 200, 200, 403),
    ("GET /tournaments/{tournament_id}/standings.csv", "active", None, SEE, 404, 404, 200, 200, 403),
    ("GET /tournaments/{tournament_id}/stream", "active", None, SEE, 404, 404, 200, 200, 403),
    ("GET /tournaments/{tournament_id}/qr-code", "waiting", None, SEE, 404, 404, 200, 200, 403),
    ("PATCH /tournaments/{tournament_id}", "waiting", {"allows_bots": True}, ORGANISE, 401, 404, 403, 200, 403),
    ("POST /tournaments/{tournament_id}/join", "waiting", None, "play", 401, 404, 409, 409, 403),
    ("POST /tournaments/{tournament_id}/withdraw", "active", None, "play", 401, 404, 200, 200, 403),
    ("POST /tournaments/{tournament_id}/start", "waiting", None, ORGANISE, 401, 404, 403, 200, 403),
    ("POST /tournaments/{tournament_id}/cancel", "active", None, ORGANISE, 401, 404, 403, 200, 403),
    ("DELETE /tournaments/{tournament_id}/players/{username}", "active", None, ORGANISE, 401, 404, 403, 200, 403),
    ("GET /puzzles/{date}", "", None, "", 200, 200, 200, 200, 200),
    ("POST /puzzles/{date}/attempts", "", {"moves": [{"card": "red+1"}]}, "", 200, 200, 200, 200, 200),
    ("GET /schema", "", None, "", 200, 200, 200, 200, 200),
    ("GET /docs", "", None, "", 200, 200, 200, 200, 200),
]  # fmt: skip


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + re.sub(r"<\w+:(\w+)>", r"{\1}", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        elif path.startswith("api/"):
            for method in ("get", "post", "put", "patch", "delete"):
                if hasattr(pattern.callback.view_class, method):
                    yield f"{method.upper()} {path.removeprefix('api/v1')}"


def test_every_route_has_a_row():
    assert sorted(row[0] for row in ROWS) == sorted(routes(get_resolver().url_patterns))


def make_game(stage, anna, boris):
    if stage == "waiting":
        game = anna.create(seats=3, visibility="private")
        ok(boris.act(game, "join", invite=anna.view(game)["invite"]))
        return game
    game = start_game(anna, boris, visibility="private", series_length=2)
    rig(game, hands=["red+1", "red+1"], turn=1, current_seat=0)
    if stage == "over":
        ok(boris.act(game, "resign"))
    return game


def make_tournament(stage, anna, boris):
    cup = Cup(anna, [anna, boris], visibility="private")
    return (cup if stage == "waiting" else cup.start()).id


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_caller_gets_what_the_row_says(row, anonymous, vera, boris, anna):
    route, stage, body, scopes, *expected = row
    method, path = route.split()
    game = Game.objects.get(pk=make_game(stage, anna, boris))
    app, _ = apps.register_app(player=anna.player, confidential=True, **APP)
    app.accesstoken_set.create(user=anna.player, token="t", expires=game.created_at)
    club = make_club(anna, boris) if "{club_id}" in path else None
    path = path.format(
        game_id=game.pk,
        series_id=game.series_id,
        tournament_id=make_tournament(stage, anna, boris) if "{tournament_id}" in path else None,
        club_id=club,
        number=1,
        date=DAY_WITH_RED_FORWARD,
        username=add_pupils(club, anna, "Masha")[0]["username"] if "/pupils/" in path else "anna",
        token_id=LocalClient.of(anna.player).token_id,
        webhook_id=webhooks.add_webhook(
            player=anna.player, url="https://a.example", format="json"
        ).pk,
        subscription_id=ok(anna.post("/me/push-subscriptions", DEVICE))["id"],
        client_id=app.client_id,
    )
    wrong_scope = LocalClient.of(anna.player, scopes=set(Scope.values) - set(scopes.split()))

    statuses = []
    for caller in (anonymous, vera, boris, anna, wrong_scope):
        with transaction.atomic():
            response = caller.request(method, path, body)
            transaction.set_rollback(True)
        statuses.append(response.status_code)
        assert "private" in response["Cache-Control"]

    assert statuses == expected


MISTAKES = [
    ("?invite=a&invite=b&after=1&after=2", {}),
    ("?invite=%00&after=x&limit=0", {}),
    ("?invite=" + "a" * 999, {}),
    ("", {"content": b"{"}),
    ("", {"body": {"invite": ["a"], "nonsense": 1}}),
    ("", {"headers": {"Last-Event-ID": "x", "If-None-Match": "*", "Idempotency-Key": "k" * 300}}),
]


@pytest.mark.parametrize("stage", ["waiting", "active", "over"])
def test_no_mistake_tells_a_private_game_from_none(stage, anonymous, vera, boris, anna):
    game = make_game(stage, anna, boris)

    def answers(game_id):
        return {
            (route, query, str(options), caller.name): (response.status_code, response.content)
            for route, *_ in ROWS
            if "{game_id}" in route
            for method, path in [route.format(game_id=game_id, number=9).split()]
            for query, options in MISTAKES
            for caller in (anonymous, vera)
            for response in [caller.request(method, path + query, **options)]
        }

    assert answers(game) == answers("a" * len(game))
    assert vera.get(f"/games/{game}?invite=a&invite=b").status_code == 404


def test_a_player_of_a_private_game_is_still_told_of_a_mistake(anna):
    game = anna.create(visibility="private")

    assert anna.get(f"/games/{game}?invite=a&invite=b").status_code == 400
