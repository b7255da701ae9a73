from typing import NotRequired, TypedDict, Unpack

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.core import problems
from games.core.api.base import IDEMPOTENCY_KEY, LobbyView
from games.core.models.options import MAX_WAIT_SECONDS
from games.core.serializers.game import GameSerializer
from games.features.ratings.models import Pool
from games.features.ratings.services import matching
from games.rules.state import MAX_SEATS, MIN_SEATS
from players.api.endpoint import endpoint
from players.problems import GuestNotAllowed
from players.scopes import Scope
from turtlerace.core.api.serializers import Body, Choice
from turtlerace.core.problems import RateLimited


class NewMatch(TypedDict):
    pace: str
    seats: NotRequired[int | None]
    rated: bool | None
    fill_after_seconds: NotRequired[int | None]
    pause_nights: bool


class NewMatchSerializer(Body):
    """The kind of game that you want."""

    pace = Choice(Pool.Pace.values)
    seats = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=MIN_SEATS,
        max_value=MAX_SEATS,
        help_text="By default any number will do, and a new table has two.",
    )
    rated = serializers.BooleanField(
        default=False,
        allow_null=True,
        help_text="With null either will do, and a new table is rated unless you are a guest. "
        "It becomes unrated for someone who would otherwise find no table.",
    )
    fill_after_seconds = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=MAX_WAIT_SECONDS,
        help_text="The option of that name, for a table that you host.",
    )
    pause_nights = serializers.BooleanField(
        default=False, help_text="The option of that name, if a `daily` table is opened for you."
    )


class MatchesView(LobbyView):
    @endpoint(
        "findMatch",
        "Find a game",
        scopes=[Scope.PLAY],
        pupils=False,
        body=NewMatchSerializer,
        example={"pace": "daily", "rated": True},
        headers=[IDEMPOTENCY_KEY],
        answers={200: GameSerializer},
        problems=[
            GuestNotAllowed,
            problems.TooManyGames,
            problems.IdempotencyMismatch,
            RateLimited,
        ],
    )
    def post(self, request: Request, **wish: Unpack[NewMatch]) -> Response:
        """Seats you at the waiting public table that suits best, or opens one.

        Asking again while it waits gives the same table. At a `live` one, keep your seat by
        fetching the game before `seat_expires_at`, or by following its stream.
        """
        return self.create_once(lambda: matching.find_match(player=self.player, **wish), 200)
