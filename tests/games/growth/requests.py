"""A request that succeeds for every operation, and one for every page of the admin."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import unquote

from django.urls import reverse
from django.utils import timezone
from oauth2_provider.models import AccessToken, Application

from games.core.models import Game
from games.features.clubs.models import Club
from games.features.tournaments.models import Tournament
from players import links
from players.models import Player
from tests.games.admin.world import MODELS, url_of
from tests.games.api.twins import routes
from tests.games.api.twins.scene import CARD
from tests.support.clients import PASSWORD, ok
from tests.support.contract import document
from tests.support.routes import patterns

DOWNLOADS = {"downloadMyData", "exportPlayerGames"}


class Request(NamedTuple):
    name: str
    send: Callable
    prepare: Callable = lambda: None  # in the same transaction, but not measured


def every_operation():
    paths = document()["paths"].values()
    return {operation["operationId"] for methods in paths for operation in methods.values()}


def of_api(scene, site, known):
    """`known` is `routes.parameters` from before the site grew. Some of these are refused."""
    anna = scene.people.anna
    known = known | {
        "game_id": [site.running, *known["game_id"]],
        "tournament_id": [site.running_cup.pk, site.waiting_cup.pk, scene.annas_cup.id],
        "club_id": [scene.annas_club, scene.boris_club, scene.club, scene.annas_class],
    }
    preparations, bodies = _preparations(anna, known), _bodies(anna.player)
    headers = {"Authorization": f"Bearer {anna.token}", "Content-Type": "application/json"}
    for name, method, path, body in routes.operations(scene, known):
        content = json.dumps(bodies.get(name, body) or {}).encode() if method != "GET" else b""
        yield Request(
            name,
            lambda m=method, p=path, c=content: anna.send(m, p, c, dict(headers)),
            preparations.get(name, lambda: None),
        )


def _bodies(player):
    def token_in(url):
        return unquote(url.partition("token=")[2])

    return {
        "claimAccount": {"password": PASSWORD},
        "resetPassword": {"token": token_in(links.reset_url(player)), "password": PASSWORD},
        "verifyEmail": {"token": token_in(links.verification_url(player))},
    }


def _preparations(anna, known):
    player = Player.objects.filter(username=anna.name)

    def grant():
        app = Application.objects.get(client_id=known["client_id"][0])
        expires = timezone.now() + timedelta(days=1)
        AccessToken.objects.create(user=anna.player, application=app, token="a", expires=expires)

    return {
        "claimAccount": lambda: player.update(is_guest=True),
        "endVacation": lambda: ok(anna.post("/me/vacation")),
        "requestVerification": lambda: player.update(email_verified=False),
        "revokeGrant": grant,
        "setPlan": lambda: anna.player.seats.filter(game__status="active").update(hand=[CARD]),
        "verifyEmail": lambda: player.update(email_verified=False),
    }


def of_admin(staff, scene, site):
    """Each page of a row is asked for the row with the most that belongs to it."""
    largest = {
        Player: site.anna.pk,
        Club: scene.annas_club,
        Game: scene.public,
        Tournament: site.running_cup.pk,
    }
    addresses = {f"/admin/{model._meta.app_label}/": None for model in MODELS}
    for pattern, name in patterns():
        if not pattern.startswith("admin/") or name in (None, "app_list", "view_on_site"):
            continue
        if "<" not in pattern:
            addresses[f"/{pattern}"] = None
            continue
        [model] = [each for each in MODELS if f"/{pattern}".startswith(url_of(each))]
        row = largest.get(model) or model.objects.order_by("pk").values_list("pk").first()[0]
        addresses[f"/{pattern}"] = reverse(f"admin:{name}", args=[row])
    for name, address in addresses.items():
        yield Request(name, lambda url=address or name: staff.get(url))
