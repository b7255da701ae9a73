from rest_framework.request import Request
from rest_framework.response import Response

from games.core import problems
from games.core.api.base import LobbyView
from games.core.api.requests import DecliningSerializer, JoinSerializer, LeavingSerializer
from games.core.notifications.lobby import Declined
from games.core.serializers.game import GameSerializer
from games.core.services import lobby, rematches
from games.rules.cards import Colour
from players.api.endpoint import endpoint
from players.problems import GuestNotAllowed, Muted, PupilNotAllowed
from players.scopes import Scope
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed, RateLimited


class JoinView(LobbyView):
    @endpoint(
        "joinGame",
        "Take a seat, or accept an invitation",
        scopes=[Scope.PLAY],
        body=JoinSerializer,
        example={"invite": "w6c2hqy4tn7zkd3xm5ra"},
        answers={200: GameSerializer},
        problems=[
            problems.AlreadySeated,
            problems.TableFull,
            problems.GameNotWaiting,
            problems.TurtleTaken,
            problems.RemovedFromTable,
            problems.NotMember,
            problems.SeatUnavailable,
            problems.BotsNotAllowed,
            GuestNotAllowed,
            PupilNotAllowed,
            problems.TooManyGames,
        ],
    )
    def post(
        self,
        request: Request,
        game_id: str,
        invite: str | None = None,
        turtle: Colour | None = None,
    ) -> Response:
        table = lobby.join(game_id=game_id, player=self.player, invite=invite, turtle=turtle)
        return self.show(table)


class DeclineView(LobbyView):
    @endpoint(
        "declineInvitation",
        "Decline an invitation",
        scopes=[Scope.PLAY],
        body=DecliningSerializer,
        example={"reason": "too_fast"},
        answers={204: None},
        problems=[problems.NotInvited],
    )
    def post(self, request: Request, game_id: str, reason: Declined.Reason | None = None) -> None:
        """The seat becomes free. Declining a rematch cancels it."""
        lobby.decline(game_id=game_id, player=self.player, reason=reason)


class LeaveView(LobbyView):
    @endpoint(
        "leaveTable",
        "Leave a waiting table",
        scopes=[Scope.PLAY],
        body=LeavingSerializer,
        answers={204: None},
        problems=[problems.NotSeated, problems.GameNotWaiting, Changed],
    )
    def post(self, request: Request, game_id: str, expected: Expected = None) -> None:
        """If the host leaves, the next player is host. A table with no player left is cancelled."""
        lobby.leave(game_id=game_id, player=self.player, expected=expected)


class RematchView(LobbyView):
    @endpoint(
        "rematch",
        "Offer or accept a rematch",
        scopes=[Scope.PLAY],
        answers={200: GameSerializer},
        problems=[
            problems.NotSeated,
            problems.GameNotOver,
            problems.GameNotWaiting,
            problems.AlreadySeated,
            problems.RematchImpossible,
            Muted,
            problems.NotMember,
            problems.SeatUnavailable,
            problems.TooManyGames,
            RateLimited,
        ],
    )
    def post(self, request: Request, game_id: str) -> Response:
        """The answer is the new table. It has the same seats and options, and invites the rest."""
        return self.show(rematches.rematch(game_id=game_id, player=self.player))
