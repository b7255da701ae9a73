"""Finding, following and blocking other players."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.api.endpoint import ApiView, endpoint
from players.api.profiles import player_named
from players.credentials import Credential
from players.models import Block, Follow, Player
from players.models.player import known_to
from players.models.relations import Relation
from players.problems import GuestNotAllowed, LimitReached
from players.scopes import Scope
from players.serializers import DATA_PARTS
from players.services import relations
from turtlerace.core.api.pagination import PageQuery, Paging, page_of, paginate
from turtlerace.core.api.serializers import Serializer, Text, render


class SearchQuery(PageQuery):
    q = Text(
        default="",
        allow_blank=True,
        max_length=150,
        help_text="How words of the name begin. Case and accents are ignored.",
    )
    bot = serializers.BooleanField(required=False, help_text="Only bot accounts, or only people.")
    online = serializers.BooleanField(default=False, help_text="Only bots that are online.")


class RelationsQuery(PageQuery):
    player = Text(required=False, max_length=150, help_text="Only the player of this name.")


class PersonSerializer(Serializer):
    """A player in a list."""

    username = serializers.CharField()
    bot = serializers.BooleanField(source="is_bot", help_text="A program plays this account.")
    guest = serializers.BooleanField(source="is_guest")
    pupil_of = serializers.CharField(
        source="pupil_of_id", allow_null=True, help_text="A club's id."
    )
    online = serializers.BooleanField(
        source="is_online",
        help_text="A bot that has held its inbox stream in the last 10 seconds. False for people.",
    )


class RelationSerializer(PersonSerializer):
    """A player whom you follow, or have blocked."""

    since = serializers.DateTimeField()

    def to_representation(self, relation: Relation) -> dict[str, Any]:
        since = self.fields["since"].to_representation(relation.created_at)
        return render(PersonSerializer, relation.other) | {"since": since}


PersonPageSerializer = page_of(PersonSerializer)
RelationPageSerializer = page_of(RelationSerializer)


@DATA_PARTS.register
class PeopleDataSerializer(Serializer):
    follows = RelationSerializer(many=True)
    blocks = RelationSerializer(many=True, help_text="Those whom you have blocked.")

    def to_representation(self, credential: Credential) -> dict[str, Any]:
        follows, blocks = (
            relations.relations_of(kind, credential.player).order_by("pk")
            for kind in (Follow, Block)
        )
        return super().to_representation({"follows": follows, "blocks": blocks})


class PlayersView(ApiView):
    tag = "players"

    @endpoint(
        "searchPlayers",
        "Search for players by name",
        scopes=[Scope.READ, Scope.PLAY, Scope.ACCOUNT],
        query=SearchQuery,
        answers={200: PersonPageSerializer},
        problems=[GuestNotAllowed],
    )
    def get(
        self, request: Request, paging: Paging, q: str, online: bool, bot: bool | None = None
    ) -> Response:
        """In order of name. Guests, the suspended and those who chose so are not listed.

        Nor are pupils. A pupil finds just the members of their club.
        """
        if self.player.is_guest:
            raise GuestNotAllowed(_("Sign up to search for players. You keep your games."))
        found = Player.objects.search(q, self.player)
        if bot is not None:
            found = found.filter(is_bot=bot)
        if online:
            found = found.filter(is_bot=True, online_until__gt=timezone.now())
        return self.answer(paginate(request, found, paging, by="search_name"))


class RelationView(ApiView):
    tag = "people"

    def page(self, kind: type[Relation], paging: Paging, name: str) -> Response:
        rows = relations.relations_of(kind, self.player)
        if name:
            rows = rows.filter(other__in=Player.objects.named(name, known_to(self.player)))
        return self.answer(paginate(self.request, rows, paging, by="-created_at"))


class FollowsView(RelationView):
    @endpoint(
        "listFollows",
        "The players whom I follow",
        scopes=[Scope.READ, Scope.ACCOUNT],
        query=RelationsQuery,
        answers={200: RelationPageSerializer},
    )
    def get(self, request: Request, paging: Paging, player: str = "") -> Response:
        """Newest first. Nobody else can see this list."""
        return self.page(Follow, paging, player)


class FollowView(RelationView):
    @endpoint(
        "follow",
        "Follow a player",
        scopes=[Scope.ACCOUNT],
        answers={204: None},
        problems=[LimitReached],
    )
    def put(self, request: Request, username: str) -> None:
        """They are not told."""
        relations.add(Follow, player=self.player, other=player_named(username, self.viewer))

    @endpoint("unfollow", "Stop following a player", scopes=[Scope.ACCOUNT], answers={204: None})
    def delete(self, request: Request, username: str) -> None:
        relations.remove(Follow, player=self.player, other=player_named(username, self.viewer))


class BlocksView(RelationView):
    @endpoint(
        "listBlocks",
        "The players whom I have blocked",
        scopes=[Scope.ACCOUNT],
        query=RelationsQuery,
        answers={200: RelationPageSerializer},
    )
    def get(self, request: Request, paging: Paging, player: str = "") -> Response:
        """Newest first. No other player can see this list."""
        return self.page(Block, paging, player)


class BlockView(RelationView):
    @endpoint(
        "block",
        "Block a player",
        scopes=[Scope.ACCOUNT],
        answers={204: None},
        problems=[LimitReached],
    )
    def put(self, request: Request, username: str) -> None:
        """Neither of us can then sit down with, invite or write to the other. They are not told.

        I stop following them, and we are parted at waiting tables. A running game goes on.
        """
        relations.add(Block, player=self.player, other=player_named(username, self.viewer))

    @endpoint("unblock", "Unblock a player", scopes=[Scope.ACCOUNT], answers={204: None})
    def delete(self, request: Request, username: str) -> None:
        relations.remove(Block, player=self.player, other=player_named(username, self.viewer))
