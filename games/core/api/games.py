from typing import Any, Unpack

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.core import problems, selectors
from games.core.api import requests
from games.core.api.base import IDEMPOTENCY_KEY, GameApiView
from games.core.models import Game
from games.core.presenters import game_json
from games.core.sentences import Wording
from games.core.serializers.events import EventField
from games.core.serializers.examples import EVENTS
from games.core.serializers.game import GameSerializer
from games.core.serializers.series import SeriesSerializer
from games.core.services import hosting, lobby, presence
from players.api.endpoint import endpoint
from players.models import Player
from players.models.player import known_to
from players.problems import GuestNotAllowed, Muted, PupilNotAllowed
from players.scopes import Scope
from turtlerace.core.api.conditional import conditional_json
from turtlerace.core.api.pagination import Page, Paging, page_of, paginate
from turtlerace.core.api.serializers import Serializer
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import NotFound, RateLimited

IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match", str, OpenApiParameter.HEADER, description="The `ETag` of the view you hold."
)


class GamesView(GameApiView):
    @endpoint(
        "listGames",
        "List games",
        scopes=[Scope.READ],
        anonymous=True,
        query=requests.GamesQuery,
        answers={200: page_of(GameSerializer)},
    )
    def get(
        self,
        request: Request,
        paging: Paging,
        mine: bool,
        open: bool,
        my_turn: bool,
        invited: bool,
        joinable: bool,
        player: str | None = None,
        opponent: str | None = None,
        **lookups: str | int | bool,
    ) -> Response:
        """The games that I may see, newest first, each as a whole view. Filters combine."""
        if my_turn:
            games = Game.objects.filter(current_player=self.player)
        elif mine:
            games = selectors.games_of(self.player)
        elif open:
            games = Game.objects.filter(seats__player=self.player)
        else:
            games = (
                Game.objects.all() if invited or joinable else selectors.visible_games(self.viewer)
            )
        if open:
            games = games.filter(status__in=Game.OPEN)
        if invited:
            games = games.filter(
                status=Game.Status.WAITING, seats__player=self.player, seats__is_invitation=True
            )
        named = [
            Player.objects.named(name, known_to(self.viewer)).first()
            for name in (player, opponent)
            if name
        ]
        games = selectors.with_players(
            games, *named, *[self.player] if opponent and not player else []
        )
        if joinable:
            games = selectors.joinable(games, self.viewer)
        order = "deadline" if my_turn else "-created_at"
        rows = games.filter(**lookups).values_list("pk", order.lstrip("-"), named=True)
        page = paginate(request, rows, paging, by=order)
        tables = selectors.tables_to_view([game.pk for game in page.results])
        return self.answer(Page([self.viewpoint(tables[g.pk]) for g in page.results], page.next))

    @endpoint(
        "createGame",
        "Make a table",
        scopes=[Scope.PLAY],
        body=requests.NewGameSerializer,
        example={"seats": 3, "bots": ["hard"], "turn_seconds": 172800},
        headers=[IDEMPOTENCY_KEY],
        answers={201: GameSerializer},
        problems=[
            problems.TooManyGames,
            problems.IdempotencyMismatch,
            problems.NotMember,
            problems.AlreadySeated,
            problems.SeatUnavailable,
            Muted,
            GuestNotAllowed,
            PupilNotAllowed,
            NotFound,
            RateLimited,
        ],
    )
    def post(self, request: Request, **options: Unpack[requests.NewGame]) -> Response:
        """You take seat 0. The game starts when its last seat is taken.

        A table that a pupil makes, or is among the `invitees` of, is their club's.
        """
        return self.answer_with_location(
            lambda: self.viewpoint(hosting.create_and_invite(player=self.player, **options))
        )


class WatchingView(GameApiView):
    def check_access(self, **path: Any) -> None:
        selectors.visible_table(path["game_id"], self.viewer)


class GameView(WatchingView):
    @endpoint(
        "getGame",
        "See a game",
        scopes=[Scope.READ],
        anonymous=True,
        query=requests.GameQuery,
        headers=[IF_NONE_MATCH],
        answers={200: GameSerializer, 304: None},
        lane=Lane.PLAY,
    )
    def get(self, request: Request, game_id: str, invite: str | None = None) -> HttpResponse:
        """Anyone may watch a public game. To outsiders a private one does not exist."""
        table = selectors.find_table(game_id)
        is_waiting = table.game.status == Game.Status.WAITING
        if not (is_waiting and lobby.invite_fits(table.game, invite, self.viewer)):
            table.require_visible(self.viewer)
        presence.note_visit(table, self.viewer)
        return conditional_json(request, game_json(table, self.viewer))


@extend_schema_serializer(examples=[OpenApiExample("A move", EVENTS, response_only=True)])
class EventPageSerializer(Serializer):
    results = serializers.ListField(child=EventField())
    next = serializers.URLField(allow_null=True)


class EventsView(WatchingView):
    @endpoint(
        "listEvents",
        "A game's log",
        scopes=[Scope.READ],
        anonymous=True,
        query=requests.EventsQuery,
        answers={200: EventPageSerializer},
        lane=Lane.PLAY,
    )
    def get(self, request: Request, game_id: str, after: int, limit: int, text: bool) -> Response:
        """The events with `seq` above `after`. The log is gapless, and the same for everyone."""
        table = selectors.visible_table(game_id, self.viewer)
        events = selectors.log(game_id, after=after, limit=limit)
        if text:
            # The seats are read after the log, which may tell of a deal that has just happened.
            events = Wording.of(selectors.find_table(game_id).seats, self.viewer).added_to(events)
        if not events or events[-1]["seq"] >= table.game.last_event:
            return self.answer(Page(events))
        url = replace_query_param(request.build_absolute_uri(), "after", events[-1]["seq"])
        return self.answer(Page(events, url))


class SeriesView(GameApiView):
    @endpoint(
        "getSeries",
        "The standings of a series",
        scopes=[Scope.READ],
        anonymous=True,
        answers={200: SeriesSerializer},
    )
    def get(self, request: Request, series_id: str) -> Response:
        tables = selectors.series_tables(series_id)
        if not tables:
            raise NotFound
        tables[0].require_visible(self.viewer)
        return self.answer(tables)
