from rest_framework.request import Request
from rest_framework.response import Response

from games.core import metrics, problems
from games.core.api.base import IDEMPOTENCY_KEY, SeatedView
from games.core.api.requests import NewMoveSerializer, ResignationSerializer, SeenTurnSerializer
from games.core.serializers.game import GameSerializer
from games.core.services import announcing, turns
from games.rules.cards import Card, Colour
from players.api.endpoint import endpoint
from players.scopes import Scope
from turtlerace.core.expectations import Expected
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import Changed


class MovesView(SeatedView):
    @endpoint(
        "makeMove",
        "Play a card",
        scopes=[Scope.PLAY],
        body=NewMoveSerializer,
        example={"turn": 3, "card": "any+1", "turtle": "red"},
        headers=[IDEMPOTENCY_KEY],
        answers={201: GameSerializer},
        problems=[
            problems.NotSeated,
            problems.GameNotActive,
            problems.SeatAway,
            problems.SeatResigned,
            problems.StaleTurn,
            problems.NotYourTurn,
            *problems.MOVE_REFUSALS,
            problems.IdempotencyMismatch,
        ],
        lane=Lane.PLAY,
    )
    def post(
        self, request: Request, game_id: str, turn: int, card: Card, turtle: Colour | None = None
    ) -> Response:
        """The answer comes once the move is committed. A refusal changes nothing.

        Sending a move again is always safe, because it names its turn.
        """
        response = self.create_once(
            lambda: turns.make_move(
                game_id=game_id, player=self.player, turn=turn, card=card, turtle=turtle
            )
        )
        if not response.has_header("Idempotent-Replayed"):
            metrics.moves_taken.inc()
        return response


class ResignView(SeatedView):
    @endpoint(
        "resign",
        "Resign for good",
        scopes=[Scope.PLAY],
        body=ResignationSerializer,
        answers={200: GameSerializer},
        problems=[problems.NotSeated, problems.GameNotActive, problems.SeatResigned, Changed],
        lane=Lane.PLAY,
    )
    def post(self, request: Request, game_id: str, expected: Expected = None) -> Response:
        """The view's `you.if_resigned` says beforehand whether the game would go on."""
        return self.show(turns.resign(game_id=game_id, player=self.player, expected=expected))


class ReclaimView(SeatedView):
    @endpoint(
        "reclaim",
        "Take my seat back from the bot",
        scopes=[Scope.PLAY],
        answers={200: GameSerializer},
        problems=[
            problems.NotSeated,
            problems.GameNotActive,
            problems.SeatResigned,
            problems.SeatNotAway,
        ],
        lane=Lane.PLAY,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """It restarts no clock, and only a move of your own clears your strikes."""
        return self.show(turns.reclaim(game_id=game_id, player=self.player))


class SeenView(SeatedView):
    @endpoint(
        "markTurnSeen",
        "Say that I am looking at my turn",
        scopes=[Scope.PLAY],
        body=SeenTurnSerializer,
        answers={204: None},
        problems=[problems.NotSeated],
    )
    def post(self, request: Request, game_id: str, turn: int) -> None:
        """Mail and push about this turn then wait 15 minutes, and are not sent if you move."""
        self.own_table(game_id)
        announcing.note_turn_seen(game_id=game_id, player=self.player, turn=turn)
