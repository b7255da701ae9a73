"""A player's webhooks. `games.notifications` sends to them."""

import base64
import secrets

from django.db import transaction
from django.utils import timezone

from players import limits
from players.models import Delivery, Notice, Player, Webhook
from players.problems import LimitReached
from players.services.accounts import locked
from players.services.outbox import GIVE_UP_AFTER

MAX_WEBHOOKS = 10


@transaction.atomic
def add_webhook(*, player: Player, url: str, format: str) -> Webhook:
    player = locked(player)
    if player.webhooks.count() >= MAX_WEBHOOKS:
        raise LimitReached
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    webhook = player.webhooks.create(url=url, format=format, secret=secret)
    _note_whether_any(player)
    return webhook


@transaction.atomic
def switch_webhook(*, webhook: Webhook, enabled: bool) -> None:
    player = locked(webhook.player)
    webhook.enabled, webhook.failing_since = enabled, None
    Webhook.objects.filter(pk=webhook.pk).update(enabled=enabled, failing_since=None)
    _note_whether_any(player)


@transaction.atomic
def remove_webhook(*, webhook: Webhook) -> None:
    player = locked(webhook.player)
    webhook.delete()
    _note_whether_any(player)


def ping(*, webhook: Webhook) -> Delivery:
    limits.PINGS_BY_PLAYER.spend(webhook.player_id)
    return webhook.deliveries.create(
        player_id=webhook.player_id, channel=Delivery.Channel.WEBHOOK, notice=Notice.PING
    )


def note_success(*, webhook: Webhook) -> None:
    if webhook.failing_since:
        Webhook.objects.filter(pk=webhook.pk).update(failing_since=None)


def note_failure(*, webhook: Webhook) -> None:
    now = timezone.now()
    if webhook.failing_since is None:
        Webhook.objects.filter(pk=webhook.pk).update(failing_since=now)
    elif now - webhook.failing_since >= GIVE_UP_AFTER:
        switch_webhook(webhook=webhook, enabled=False)


def _note_whether_any(player: Player) -> None:
    player.has_webhooks = player.webhooks.filter(enabled=True).exists()
    player.save(update_fields=["has_webhooks"])
