from django.db.models import QuerySet
from django.utils import translation
from rest_framework.request import Request
from rest_framework.response import Response

from games.core.api.base import IDEMPOTENCY_KEY, SeatedView
from games.core.models import Game
from games.core.problems import AlreadyYourTurn, GameNotActive, IdempotencyMismatch, NotSeated
from games.core.selectors import find_table
from games.core.table import Table
from games.features.chat import problems, selectors
from games.features.chat.api import serializers
from games.features.chat.models import Message
from games.features.chat.phrases import PHRASES
from games.features.chat.services import messages
from players.api.endpoint import endpoint
from players.api.inbox import reader_language
from players.problems import Muted
from players.scopes import ORGANISING, Scope
from turtlerace.core.api.pagination import Page, Paging, page_of, paginate
from turtlerace.core.problems import RateLimited


class ChatView(SeatedView):
    tag = "chat"

    def in_own_language(self) -> translation.override:
        return translation.override(reader_language(self.request, self.player))


class MessagesView(ChatView):
    @endpoint(
        "listMessages",
        "A table's messages",
        scopes=[Scope.READ],
        query=serializers.MessagesQuery,
        answers={200: serializers.MessagePageSerializer},
        problems=[NotSeated],
    )
    def get(
        self, request: Request, game_id: str, paging: Paging, after: int, newest_first: bool
    ) -> Response:
        """Oldest first. Only those with a seat may read them, also after the game.

        Once a race is over, its club's organisers can read what was said with a pupil seated. They
        need the scope `organise` too.
        """
        table, player = find_table(game_id), self.player
        game, allowed = table.game, selectors.allowed_chat(table)
        rows = self._readable(table, allowed).filter(game=game, pk__gt=after)
        unknown = selectors.unknown_hosts(table, player) if allowed == Game.Chat.PHRASES else []
        order = "-id" if newest_first else "id"
        page = paginate(request, serializers.with_seats(rows), paging, by=order)
        reader = selectors.reader_at(game_id, player)
        state = {
            "unread": selectors.unread_messages(player).filter(game=game).count(),
            "unread_from": reader.unread_from,
            "muted": reader.has_muted,
            "allowed": allowed,
            "among_strangers": allowed != selectors.mode_within_club(game),
            "supervised": table.has_pupil,
            "unknown_players": [each.username for each in unknown],
            "muted_until": player.mute_ends_at(),
        }
        with self.in_own_language():
            return self.answer(page._asdict() | state)

    def _readable(self, table: Table, allowed: str) -> QuerySet[Message]:
        player = self.player
        own = selectors.messages_for(player, with_earlier_texts=allowed == Game.Chat.FREE)
        if self.has_scope(*ORGANISING) and selectors.may_supervise(table, player):
            supervised = selectors.supervised_messages()
            if table.seat_of(player):
                return own | supervised
            if table.has_pupil or supervised.filter(game=table.game).exists():
                return supervised
        table.require_seat(player)
        return own

    @endpoint(
        "sendMessage",
        "Say something at a table",
        scopes=[Scope.PLAY],
        body=serializers.NewMessageSerializer,
        example={"phrase": "good_luck"},
        headers=[IDEMPOTENCY_KEY],
        answers={201: serializers.MessageSerializer},
        problems=[
            NotSeated,
            problems.ChatOff,
            problems.PhrasesOnly,
            problems.AlreadyReminded,
            AlreadyYourTurn,
            GameNotActive,
            Muted,
            IdempotencyMismatch,
            RateLimited,
        ],
    )
    def post(self, request: Request, game_id: str, text: str = "", phrase: str = "") -> Response:
        """The others at the table get a `message` entry in their inbox, and on its stream.

        The phrase `your_move` is for a player who waits for another, once a turn.
        """

        def send() -> Message:
            sent = messages.send(game_id=game_id, author=self.player, text=text, phrase=phrase)
            return serializers.with_seats(Message.objects.all()).get(pk=sent.pk)

        with self.in_own_language():
            return self.answer_once(send)


class MessagesReadView(ChatView):
    @endpoint(
        "markMessagesRead",
        "Mark a table's messages as read",
        scopes=[Scope.READ],
        body=serializers.MessagesReadSerializer,
        example={"up_to": 41},
        answers={204: None},
        problems=[NotSeated],
    )
    def post(self, request: Request, game_id: str, up_to: int) -> None:
        """That message and all before it. Their entries leave my inbox."""
        self.own_table(game_id)
        messages.mark_read(game_id=game_id, player=self.player, up_to=up_to)


class MuteView(ChatView):
    @endpoint(
        "muteTable", "Mute a table", scopes=[Scope.PLAY], answers={204: None}, problems=[NotSeated]
    )
    def put(self, request: Request, game_id: str) -> None:
        """I am told of none of its messages, and their entries leave my inbox. Nobody knows."""
        self.own_table(game_id)
        messages.set_muted(game_id=game_id, player=self.player, is_muted=True)

    @endpoint(
        "unmuteTable",
        "Unmute a table",
        scopes=[Scope.PLAY],
        answers={204: None},
        problems=[NotSeated],
    )
    def delete(self, request: Request, game_id: str) -> None:
        self.own_table(game_id)
        messages.set_muted(game_id=game_id, player=self.player, is_muted=False)


class UnreadView(ChatView):
    @endpoint(
        "listUnreadChats",
        "My tables that have unread messages",
        scopes=[Scope.READ],
        answers={200: page_of(serializers.UnreadChatSerializer)},
    )
    def get(self, request: Request) -> Response:
        """The 200 in which something was said most lately."""
        return self.answer(Page(list(selectors.unread_counts(self.player)[:200])))


class PhrasesView(ChatView):
    @endpoint(
        "listPhrases",
        "The set phrases and reactions",
        scopes=[],
        answers={200: page_of(serializers.SetPhraseSerializer)},
    )
    def get(self, request: Request) -> Response:
        return self.answer(Page(list(PHRASES.values())))
