"""The coach's review of a finished game."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.bots.coach.skill import luck_and_skill
from games.bots.review import turning_points, with_doubt
from games.core import problems, selectors
from games.core.api.base import GameApiView, SeatedView
from games.core.api.requests import NewMoveSerializer
from games.core.coaching import shown_turns
from games.core.serializers.records import (
    RetriedTurnSerializer,
    ReviewProgressSerializer,
    ReviewSerializer,
)
from games.core.services import hints, reviews
from games.rules.cards import Card, Colour
from players.api.endpoint import endpoint
from players.scopes import Scope
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import RateLimited

NO_REVIEW = [problems.NotSeated, problems.GameNotOver, problems.GameAborted]


class ReviewView(GameApiView):
    @endpoint(
        "reviewGame",
        "The review of a finished game",
        scopes=[Scope.READ],
        anonymous=True,
        answers={200: ReviewSerializer, 202: ReviewProgressSerializer},
        problems=NO_REVIEW,
    )
    def get(self, request: Request, game_id: str) -> Response:
        """Computed when one of its players first asks. The answer is 202 until it is ready."""
        table = selectors.visible_table(game_id, self.viewer)
        review = reviews.ask_for_review(table=table, viewer=self.viewer, client=self.client)
        if not review.is_ready:
            progress = {"turns_done": len(review.turns), "turns_total": table.game.turn - 1}
            return self.answer(
                {"game": game_id, **progress}, status=202, headers={"Retry-After": "1"}
            )
        marked, log = turning_points(review.turns), selectors.log(game_id)
        reader = seat.number if (seat := table.seat_of(self.viewer)) else None
        shown = shown_turns(with_doubt(review.turns, log), table, log, reader)
        turns = [turn | {"turning_point": turn["turn"] in marked} for turn in shown]
        split = luck_and_skill(review.turns, log)
        return self.answer({"game": game_id, "turns": turns, "luck_and_skill": split})


class AttemptsView(SeatedView):
    tag = "games"

    @endpoint(
        "retryTurn",
        "Try another move in one of my turns of a finished game",
        scopes=[Scope.PLAY],
        body=NewMoveSerializer,
        example={"turn": 7, "card": "red+1"},
        answers={200: RetriedTurnSerializer},
        problems=[*NO_REVIEW, *problems.MOVE_REFUSALS, RateLimited],
        lane=Lane.HINTS,
    )
    def post(
        self, request: Request, game_id: str, turn: int, card: Card, turtle: Colour | None = None
    ) -> Response:
        """The coach judges it as it judged the played one. It counts as a hint, for the limit."""
        return self.answer(
            hints.judge_retry(
                game_id=game_id, player=self.player, turn=turn, card=card, turtle=turtle
            )
        )
