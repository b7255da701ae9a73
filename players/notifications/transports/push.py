"""Web Push (RFC 8030). A message is the notice's inbox entry, which only the browser can read."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from players.models import Delivery, PushSubscription
from players.notifications import inbox, outbox, policy, push_keys, subscriptions
from players.notifications.history import History
from players.notifications.kinds import Notification
from players.notifications.serializers import InboxEntrySerializer
from players.notifications.transports.base import Outgoing, is_time_for
from players.notifications.transports.http import Outcome, Post
from players.notifications.transports.posting import PostingTransport
from turtlerace.core.api.rendering import json_bytes
from turtlerace.core.api.serializers import render
from turtlerace.core.ids import new_id

ADDRESSED_AT_ONCE = 500
# How long a push service keeps a message for a device that is off. A turn's ends with the turn.
TIME_TO_LIVE = timedelta(days=1)
LONGEST_TIME_TO_LIVE = timedelta(days=28)
MAX_TOPICS = 4  # Google keeps no more for a device, and drops the messages of others at random
SHORTENED_TEXT = 300  # characters
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# About our key or our request, so the same push would be refused again.
REFUSED = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.FORBIDDEN,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
)

logger = logging.getLogger(__name__)


class PushTransport(PostingTransport):
    channel = Delivery.Channel.PUSH
    relation = "subscription"
    per_receiver = 1  # in order, since on the device a later one can replace an earlier

    def claim(self) -> list[Delivery]:
        unaddressed = outbox.due(self.channel).filter(subscription=None)
        if unaddressed.exists():  # on SQLite even an empty transaction takes the write lock
            _address(unaddressed)
        claimed = super().claim()
        self.games_with_topics = _games_with_topics(claimed)
        return claimed

    def prepare(self, outgoing: Outgoing, history: History) -> Post | None:
        delivery, notification = outgoing
        subscription = delivery.subscription
        if subscription is None or _is_replaced(delivery, notification, subscription):
            outbox.drop(delivery)
        elif is_time_for(delivery, policy.push_at(notification, history)):
            topic = _topic(notification, self.games_with_topics[subscription.pk])
            return post_for(notification, subscription, topic, self.site_key)
        return None

    @cached_property
    def site_key(self) -> int:
        return push_keys.site_key()

    def record(self, delivery: Delivery, outcome: Outcome) -> None:
        if (subscription := delivery.subscription) is None:
            return
        if outcome.error is None:
            subscriptions.note_success(subscription=subscription)
        elif outcome.status in GONE:
            subscriptions.unsubscribe(subscription=subscription)  # and so its deliveries
        elif outcome.status in REFUSED:
            reason = f"{outcome.error} {outcome.reason}".strip()
            logger.warning("The push service %s refused a push: %s", subscription, reason)
            outbox.mark_failed([delivery], reason, for_good=True)
            subscriptions.note_refusal(subscription=subscription, reason=reason)
        else:
            retry_at, for_good = outcome.retry_at(), outbox.is_too_old(delivery)
            outbox.mark_failed(
                [delivery], outcome.error, for_good=for_good, jitter=True, not_before=retry_at
            )
            subscriptions.note_failure(subscription=subscription, retry_at=retry_at)


@transaction.atomic
def _address(unaddressed: QuerySet[Delivery]) -> None:
    """Replace each by a copy for each of its player's subscriptions."""
    # It locks the players too, so that no copy outlives a subscription or an account.
    locked = unaddressed.select_related("player").select_for_update(skip_locked=True, no_key=True)
    originals = list(locked.prefetch_related("player__push_subscriptions")[:ADDRESSED_AT_ONCE])
    Delivery.objects.bulk_create(
        _copy_for(subscription, each)
        for each in originals
        for subscription in each.player.push_subscriptions.all()
    )
    Delivery.objects.filter(pk__in=[each.pk for each in originals]).delete()


def _copy_for(subscription: PushSubscription, delivery: Delivery) -> Delivery:
    addressed = copy(delivery)
    addressed.pk, addressed.subscription = new_id(), subscription
    return addressed


def _is_replaced(
    delivery: Delivery, notification: Notification, subscription: PushSubscription
) -> bool:
    """A night's chat gives one push in the morning, and a retry never replaces later news.

    A turn that still waits is always the latest news.
    """
    if not delivery.game_id or notification.deadline():
        return False
    sent, number = Q(status=Delivery.Status.SENT), delivery.entry_number
    others = subscription.deliveries.filter(game_id=delivery.game_id)
    later = others.filter(sent, created_at__gt=notification.due_at())
    if delivery.attempts and later.exists():
        return True
    alike = others.filter(sent | Q(due_at__lte=timezone.now()), notice=delivery.notice)
    return number is not None and alike.filter(entry_number__gt=number).exists()


def post_for(
    notification: Notification, subscription: PushSubscription, topic: str | None, site_key: int
) -> Post:
    deadline = notification.deadline()
    lifetime = min(deadline - timezone.now(), LONGEST_TIME_TO_LIVE) if deadline else TIME_TO_LIVE
    headers = {
        "authorization": push_keys.authorization(subscription.url, site_key),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "ttl": str(max(int(lifetime.total_seconds()), 0)),
        "urgency": "high" if deadline else "normal",
        "user-agent": "turtlerace",
    }
    if topic:
        headers["topic"] = topic
    payload = _payload(notification)
    body = push_keys.encrypt(payload, p256dh=subscription.p256dh, auth=subscription.auth)
    return Post(subscription.url, headers, body, needs_tls=True, reason_for=REFUSED)


def _games_with_topics(claimed: Sequence[Delivery]) -> dict[str, set[str]]:
    """The games whose turns each of these deliveries' devices has lately been sent."""
    turns = Delivery.objects.filter(
        subscription__in=[each.subscription_id for each in claimed],
        entry_number=None,
        attempts__gt=0,
        created_at__gt=timezone.now() - LONGEST_TIME_TO_LIVE,
    )
    games = defaultdict(set)
    for subscription, game_id in turns.values_list("subscription", "game_id").distinct():
        games[subscription].add(game_id)
    return games


def _topic(notification: Notification, games_with_topics: set[str]) -> str | None:
    """A message that waits at the push service is replaced by the next with its topic.

    So only turns have one, and only while the device has had turns of few enough games.
    """
    game_id = notification.data.get("game")
    if not notification.deadline() or len(games_with_topics - {game_id}) >= MAX_TOPICS:
        return None
    # Hashed, because the push service can read it.
    digest = salted_hmac("push-topic", f"{notification.player.pk} {game_id}", algorithm="sha256")
    return digest.hexdigest()[:32]


def _payload(notification: Notification) -> bytes:
    entry = render(InboxEntrySerializer, inbox.Item(notification, notification.entry_number))
    entry["text"] = notification.push_text()
    if len(whole := json_bytes(entry)) <= push_keys.MAX_PLAINTEXT:
        return whole
    text = entry["text"]
    if len(text) > SHORTENED_TEXT:
        text = text[:SHORTENED_TEXT] + "…"
    data = {name: value for name, value in entry["data"].items() if name == "game"}
    return json_bytes(entry | {"text": text, "data": data})
