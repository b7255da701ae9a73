"""Webhooks, signed as Standard Webhooks specifies."""

import base64
import hmac
import json
import re
from html import escape
from http import HTTPStatus
from typing import Any

from django.utils import timezone

from players import registration
from players.models import Delivery, Webhook
from players.notifications import outbox, webhooks
from players.notifications.account import Ping
from players.notifications.history import History
from players.notifications.kinds import Notification, Picture
from players.notifications.serializers import NoticeSerializer
from players.notifications.transports.base import Outgoing
from players.notifications.transports.http import Outcome, Post
from players.notifications.transports.posting import PostingTransport
from turtlerace.core.api.serializers import render


class WebhookTransport(PostingTransport):
    channel = Delivery.Channel.WEBHOOK
    relation = "webhook"
    per_receiver = 4

    def prepare(self, outgoing: Outgoing, history: History) -> Post | None:
        delivery, webhook = outgoing.delivery, outgoing.delivery.webhook
        if webhook is None or not (webhook.enabled or delivery.notice == Ping.type):
            outbox.drop(delivery)
            return None
        return _signed(delivery, webhook, _body(outgoing.notification, webhook.format))

    def record(self, delivery: Delivery, outcome: Outcome) -> None:
        if (webhook := delivery.webhook) is None:
            return
        if outcome.error is None:
            webhooks.note_success(webhook=webhook)
        elif delivery.notice == Ping.type:
            outbox.mark_failed([delivery], outcome.error, for_good=True)
        else:
            # Discord and Slack answer 404 for a webhook that has been deleted.
            is_gone = outcome.status == HTTPStatus.GONE or (
                outcome.status == HTTPStatus.NOT_FOUND and webhook.format != Webhook.Format.JSON
            )
            retry_at = outcome.retry_at()
            for_good = is_gone or outbox.is_too_old(delivery)
            outbox.mark_failed(
                [delivery], outcome.error, for_good=for_good, jitter=True, not_before=retry_at
            )
            webhooks.note_failure(webhook=webhook, is_gone=is_gone, retry_at=retry_at)


def _body(notification: Notification, format: str) -> dict[str, Any]:
    notice = render(NoticeSerializer, notification)
    text, link = notice["data"]["text"], f" {notification.url()}".rstrip()
    if format == Webhook.Format.JSON:
        return notice
    # Chat services fetch a picture with no login.
    picture = notification.picture() if registration.is_open() else None
    return (_for_discord if format == Webhook.Format.DISCORD else _for_slack)(text, link, picture)


def _for_discord(text: str, link: str, picture: Picture | None) -> dict[str, Any]:
    literal = re.sub(r"[\\_*~`|<>@#\[\]]", r"\\\g<0>", text)
    body: dict[str, Any] = {"content": literal + link, "allowed_mentions": {"parse": []}}
    if picture:
        body["embeds"] = [{"image": {"url": picture.url}}]
    return body


def _for_slack(text: str, link: str, picture: Picture | None) -> dict[str, Any]:
    # Slack's mentions are all written in angle brackets.
    body = {"text": escape(text + link, quote=False), "mrkdwn": False}
    if picture:
        # Not an image block, for which Slack refuses the message if it cannot reach this site.
        body["attachments"] = [{"image_url": picture.url, "fallback": picture.description}]
    return body


def _signed(delivery: Delivery, webhook: Webhook, content: dict[str, Any]) -> Post:
    body = json.dumps(content).encode()
    timestamp = str(int(timezone.now().timestamp()))
    key = base64.b64decode(webhook.secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{delivery.pk}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "content-type": "application/json",
        "user-agent": "turtlerace",
        "webhook-id": delivery.pk,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return Post(webhook.url, headers, body)
