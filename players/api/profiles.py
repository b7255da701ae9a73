"""What the server holds about a player: the public profile, and their own download."""

from itertools import chain
from typing import Any

from django.http import HttpResponseBase
from django.utils import translation
from rest_framework.request import Request
from rest_framework.response import Response

from players import limits
from players.api.account_serializers import AccountSerializer
from players.api.apps import AppSerializer, GrantSerializer
from players.api.endpoint import ApiView, endpoint
from players.api.inbox import reader_language
from players.api.notices import NoticeKindSerializer, notice_kinds
from players.api.push import PushSubscriptionSerializer
from players.api.tokens import TokenSerializer
from players.api.webhooks import DeliverySerializer, WebhookSerializer
from players.credentials import Credential
from players.models import Player
from players.models.player import known_to
from players.notifications import inbox
from players.notifications.serializers import InboxEntrySerializer
from players.scopes import Scope
from players.serializers import DATA_PARTS, PersonalDataSerializer, Profile, ProfileSerializer
from players.services.apps import apps_of, grants_of
from turtlerace.core.api.serializers import Serializer
from turtlerace.core.api.streaming import LazyList, batches, streamed_json
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import NotFound, RateLimited


@DATA_PARTS.register
class AccountDataSerializer(Serializer):
    account = AccountSerializer()
    notices = NoticeKindSerializer(many=True)
    tokens = LazyList(child=TokenSerializer())
    webhooks = WebhookSerializer(many=True)
    push_subscriptions = PushSubscriptionSerializer(many=True)
    deliveries = LazyList(child=DeliverySerializer())
    apps = AppSerializer(many=True)
    grants = GrantSerializer(many=True)
    inbox = LazyList(child=InboxEntrySerializer())

    def to_representation(self, credential: Credential) -> dict[str, Any]:
        player, own = credential.player, inbox.inbox_of(credential.player)
        return super().to_representation(
            {
                "account": player,
                "notices": notice_kinds(player),
                "tokens": chain.from_iterable(batches(player.tokens.all())),
                "webhooks": player.webhooks,
                "push_subscriptions": player.push_subscriptions,
                "deliveries": chain.from_iterable(batches(player.deliveries.all())),
                "apps": apps_of(player),
                "grants": grants_of(player),
                "inbox": (
                    item
                    for entries in batches(inbox.entries_of(player), 50)
                    for item in inbox.items(own, player, entries)
                ),
            }
        )


def player_named(username: str, viewer: Player | None) -> Player:
    if player := Player.objects.named(username, known_to(viewer)).first():
        return player
    raise NotFound


class ProfileView(ApiView):
    tag = "players"

    @endpoint(
        "getProfile",
        "A player's public profile",
        scopes=list(Scope),
        anonymous=True,
        answers={200: ProfileSerializer},
    )
    def get(self, request: Request, username: str) -> Response:
        viewer = self.viewer if self.has_scope(Scope.READ, Scope.ACCOUNT) else None
        return self.answer(Profile(player_named(username, self.viewer), viewer))


class PersonalDataView(ApiView):
    tag = "account"

    @endpoint(
        "downloadMyData",
        "Download my data",
        scopes=[Scope.ACCOUNT],
        answers={200: PersonalDataSerializer},
        problems=[RateLimited],
        lane=Lane.BULK,
    )
    def get(self, request: Request) -> HttpResponseBase:
        """My hand and turtle in running games are included only with the `read` scope as well."""
        limits.DOWNLOADS_BY_PLAYER.spend(self.player.pk)
        headers = {"Content-Disposition": 'attachment; filename="turtlerace-my-data.json"'}
        with translation.override(reader_language(request, self.player)):
            return streamed_json(self.render(self.credential), headers)
