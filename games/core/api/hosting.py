from rest_framework.request import Request
from rest_framework.response import Response

from games.bots.levels import Level
from games.core import problems
from games.core.api.base import IDEMPOTENCY_KEY, LobbyView
from games.core.api.requests import (
    EarlyStartSerializer,
    InvitationSerializer,
    NewBotSerializer,
    SeatClearingSerializer,
)
from games.core.serializers.game import GameSerializer
from games.core.services import hosting
from players.api.endpoint import endpoint
from players.problems import GuestNotAllowed, Muted, PupilNotAllowed
from players.scopes import Scope
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed, RateLimited

HOST_ONLY = [problems.NotSeated, problems.NotHost, problems.GameNotWaiting]


class InvitationsView(LobbyView):
    @endpoint(
        "invitePlayer",
        "Invite a player by name",
        scopes=[Scope.PLAY],
        body=InvitationSerializer,
        example={"username": "boris"},
        answers={200: GameSerializer},
        problems=[
            *HOST_ONLY,
            problems.AlreadySeated,
            GuestNotAllowed,
            PupilNotAllowed,
            problems.TableFull,
            problems.NotMember,
            Muted,
            problems.SeatUnavailable,
            problems.BotsNotAllowed,
            RateLimited,
        ],
    )
    def post(self, request: Request, game_id: str, username: str) -> Response:
        """A seat is held for them until they join or decline."""
        return self.show(hosting.invite(game_id=game_id, host=self.player, username=username))


class BotsView(LobbyView):
    @endpoint(
        "addBot",
        "Give the last free seat to a bot",
        scopes=[Scope.PLAY],
        body=NewBotSerializer,
        example={"level": "medium"},
        headers=[IDEMPOTENCY_KEY],
        answers={200: GameSerializer},
        problems=[
            *HOST_ONLY,
            problems.TableFull,
            problems.TooFewPlayers,
            problems.IdempotencyMismatch,
        ],
    )
    def post(self, request: Request, game_id: str, level: Level) -> Response:
        return self.create_once(
            lambda: hosting.add_bot(game_id=game_id, host=self.player, level=level), status=200
        )


class SeatView(LobbyView):
    @endpoint(
        "clearSeat",
        "Remove a bot, a player or an invitation",
        scopes=[Scope.PLAY],
        body=SeatClearingSerializer,
        answers={200: GameSerializer},
        problems=[*HOST_ONLY, problems.SeatNotRemovable, Changed],
    )
    def delete(
        self, request: Request, game_id: str, number: int, expected: Expected = None
    ) -> Response:
        """A removed player cannot join again uninvited, and a private table gets a new `invite`."""
        table = hosting.clear_seat(
            game_id=game_id, host=self.player, number=number, expected=expected
        )
        return self.show(table)


class StartView(LobbyView):
    @endpoint(
        "startGame",
        "Start with those present",
        scopes=[Scope.PLAY],
        body=EarlyStartSerializer,
        answers={200: GameSerializer},
        problems=[*HOST_ONLY, problems.TooFewPlayers, Changed],
    )
    def post(self, request: Request, game_id: str, expected: Expected = None) -> Response:
        """The seats close up in their order, so their numbers may change."""
        return self.show(hosting.start_now(game_id=game_id, host=self.player, expected=expected))


class CancelView(LobbyView):
    @endpoint(
        "cancelTable",
        "Cancel a waiting table",
        scopes=[Scope.PLAY],
        answers={200: GameSerializer},
        problems=HOST_ONLY,
    )
    def post(self, request: Request, game_id: str) -> Response:
        return self.show(hosting.cancel(game_id=game_id, host=self.player))
