"""Rows of every model that the admin lists."""

from datetime import timedelta
from uuid import uuid4

from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils import timezone
from oauth2_provider.models import AccessToken

from games.core.models import Review
from games.core.services import heartbeats, interventions
from games.features.puzzles.models import Streak
from players.models import Block, Deletion, Follow, Player, StoppedApp
from players.notifications import webhooks
from players.services import apps, relations, reports
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.clients import ok
from tests.support.clubs import make_club
from tests.support.local import LocalClient, start_game
from tests.support.push import Device
from turtlerace.core.admin import audit

MODELS = sorted(admin.site._registry, key=lambda model: model._meta.label)


def url_of(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def populate(name):
    """Gives the id of a private, running game."""
    host, guest = LocalClient.of_new_player(name), LocalClient.of_new_player(f"{name} junior")
    player = host.player
    webhooks.add_webhook(player=player, url=f"https://chat.example/{name}-hook", format="slack")
    ok(host.get("/push-key"))
    ok(host.post("/me/push-subscriptions", Device(f"https://push.example/{name}", None).json()))
    player.deliveries.create(channel="mail", notice="your_turn")
    app, _secret = apps.register_app(
        player=player, name=name, redirect_uris=["https://app.example/"], confidential=True
    )
    AccessToken.objects.create(
        user=player, application=app, token=f"{name}-access", expires=timezone.now() + timedelta(1)
    )
    player.authorizations.create(pk=uuid4(), app=app)
    game = start_game(host, guest, series_length=3, visibility="private")
    aborted = start_game(host, bots=["easy"])
    interventions.abort(game_id=aborted)
    Review.objects.create(game_id=aborted)
    ok(guest.act(start_game(host, guest, rated=True), "resign"))
    move = host.next_move(game)
    ok(host.post(f"/games/{game}/moves", move, headers={"Idempotency-Key": name}))
    ok(host.put(f"/games/{game}/notes", {"text": f"{name}-note"}))
    make_club(host, guest, name=f"{name}'s club")
    say(host, Cup(host, [host, guest], visibility="private").start().game_of(host), "Hello")
    reports.file(reporter=guest.player, message=say(host, game, "Slow!"), reason="abuse")
    reports.file(reporter=guest.player, player=name, game=game, reason="cheating")
    heartbeats.beat(name)
    Streak.objects.create(player=player, last_solved=timezone.localdate())
    Deletion.objects.create(player=Player.objects.create_user(f"{name} senior", is_active=False))
    audit.record(player, Group.objects.create(name=name), "Added.")
    StoppedApp.objects.create(app=app)
    for kind in Block, Follow:
        relations.add(kind, player=player, other=guest.player)
    reports.file(reporter=guest.player, player=name, reason="name")
    return game
