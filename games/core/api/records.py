"""Exports of games that are over."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.core import problems, selectors
from games.core.api.base import GameApiView
from games.core.models import Game
from games.core.presenters import game_json
from games.core.serializers.records import (
    ExportSerializer,
)
from games.exports.format import export
from players import limits
from players.api.endpoint import endpoint
from players.api.profiles import player_named
from players.scopes import Scope
from turtlerace.core.api.streaming import streamed_lines
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import RateLimited

# The second is for clients, generated ones among them, that do not know the first.
LINE_TYPES = ["application/x-ndjson", "text/plain"]
ONE_EXPORT_A_LINE = OpenApiResponse({"type": "string"}, "One `Export` a line, as JSON.")


class ExportView(GameApiView):
    @endpoint(
        "exportGame",
        "Export a game that is over",
        scopes=[Scope.READ],
        anonymous=True,
        answers={200: ExportSerializer},
        problems=[problems.GameNotOver],
    )
    def get(self, request: Request, game_id: str) -> Response:
        """`turtlerace verify` checks the file against its seed."""
        table = selectors.visible_table(game_id, self.viewer)
        if not table.game.is_over:
            raise problems.GameNotOver
        headers = {"Content-Disposition": f'attachment; filename="turtlerace-{game_id}.json"'}
        view = game_json(table, self.viewer, with_secrets=False)
        return self.answer(export(view, selectors.log(game_id)), headers=headers)


class PlayerExportView(GameApiView):
    tag = "players"

    @endpoint(
        "exportPlayerGames",
        "Export a player's finished games",
        scopes=[Scope.READ],
        anonymous=True,
        answers={(200, media_type): ONE_EXPORT_A_LINE for media_type in LINE_TYPES},
        problems=[RateLimited],
        lane=Lane.BULK,
    )
    def get(self, request: Request, username: str) -> HttpResponseBase:
        """Those that I may see, oldest first. Aborted games are left out."""
        player = player_named(username, self.viewer)
        limits.BULK_EXPORTS.spend(self.viewer.pk if self.viewer else self.client)
        games = selectors.with_players(selectors.visible_games(self.viewer), player)
        exports = (
            export(game_json(table, self.viewer, with_secrets=False), log)
            for table, log in selectors.with_logs(games.filter(status=Game.Status.FINISHED))
        )
        headers = {"Content-Disposition": 'attachment; filename="turtlerace-games.ndjson"'}
        media_type = request.get_preferred_type(LINE_TYPES) or LINE_TYPES[0]
        return streamed_lines(exports, media_type, headers)
