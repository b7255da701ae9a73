"""What the chat's routes take and give."""

from itertools import chain
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from rest_framework import serializers

from games.core.models import Game, Seat
from games.features.chat.models import MAX_TEXT_LENGTH, Message, Reader
from games.features.chat.phrases import PHRASES, Group
from players.credentials import Credential
from players.serializers import DATA_PARTS
from turtlerace.core.api.pagination import PageQuery
from turtlerace.core.api.serializers import BigId, Body, Choice, Lines, Serializer
from turtlerace.core.api.streaming import LazyList, batches


class MessagesQuery(PageQuery):
    after = BigId(default=0, help_text="Only messages with a greater id.")
    newest_first = serializers.BooleanField(default=False)


class NewMessageSerializer(Body):
    """Either `text` or `phrase`."""

    text = Lines(required=False, allow_null=True, max_length=MAX_TEXT_LENGTH)
    phrase = Choice(PHRASES, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value}
        if len(given) != 1:
            raise serializers.ValidationError({"text": [_("Send either a text or a phrase.")]})
        return given


class MessagesReadSerializer(Body):
    """How much of a table's chat you have read."""

    up_to = BigId(help_text="A message's id.")


def with_seats(messages: QuerySet[Message]) -> QuerySet[Message]:
    """Adds what `MessageSerializer` needs."""
    seat = Seat.objects.filter(
        game=OuterRef("game"), player=OuterRef("author"), is_invitation=False
    )
    return messages.select_related("author").annotate(seat=Subquery(seat.values("number")))


class MessageSerializer(Serializer):
    """Something said at a table."""

    id = serializers.IntegerField(help_text="Grows with each message at a table.")
    game = serializers.CharField(source="game_id")
    seat = serializers.IntegerField(allow_null=True, help_text="Null if its author has left.")
    player = serializers.CharField(source="author.username")
    bot = serializers.BooleanField(source="author.is_bot", help_text="Its author is a program.")
    text = serializers.CharField(
        source="wording",
        help_text="Plain text. A phrase follows `Accept-Language`, or the account's language.",
    )
    phrase = Choice(PHRASES, allow_null=True)
    at = serializers.DateTimeField()


class MessagePageSerializer(Serializer):
    results = MessageSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    unread = serializers.IntegerField(help_text="At this table.")
    unread_from = serializers.IntegerField(
        allow_null=True, help_text="Others' messages from this id on are unread."
    )
    muted = serializers.BooleanField(help_text="Whether I have muted this table.")
    allowed = Choice(
        Game.Chat.values, help_text="The table's `chat`, within its club's, for those seated now."
    )
    among_strangers = serializers.BooleanField(
        help_text="The table's `chat` is `free`, but it is not among friends, so only phrases work."
    )
    supervised = serializers.BooleanField(
        help_text="A pupil is seated, so the club's organisers can read this after the race."
    )
    unknown_players = serializers.ListField(
        child=serializers.CharField(),
        help_text="Whom I must follow for this table to be among friends. Others may have to too.",
    )
    muted_until = serializers.DateTimeField(
        allow_null=True, help_text="Set while a moderator has stopped me sending."
    )


class UnreadChatSerializer(Serializer):
    """A table with messages that you have not read."""

    game = serializers.CharField()
    unread = serializers.IntegerField()


class SetPhraseSerializer(Serializer):
    """A set phrase or a reaction."""

    phrase = Choice(PHRASES, source="code")
    group = Choice(Group)
    text = serializers.CharField(help_text="In the language of `Accept-Language`.")


@DATA_PARTS.register
class ChatDataSerializer(Serializer):
    messages = LazyList(child=MessageSerializer(), help_text="Those that you wrote.")
    muted_tables = serializers.ListField(child=serializers.CharField())

    def to_representation(self, credential: Credential) -> dict[str, Any]:
        written = with_seats(Message.objects.filter(author=credential.player))
        muted = Reader.objects.filter(player=credential.player, has_muted=True).order_by("pk")
        return super().to_representation(
            {
                "messages": chain.from_iterable(batches(written)),
                "muted_tables": muted.values_list("game", flat=True),
            }
        )
