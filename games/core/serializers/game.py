"""The schema of a game's view. `Viewpoint` builds it as plain data, which is far quicker."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    ListField,
)

from games.bots.levels import Level
from games.core.models import Game
from games.core.serializers.clock import PauseSerializer
from games.core.serializers.examples import GAME
from games.core.serializers.explanation import (
    ConsequenceSerializer,
    ExplanationSerializer,
    TimeoutConsequenceSerializer,
)
from games.core.serializers.options import ChosenOptionsSerializer
from games.core.serializers.viewpoint import Viewpoint
from games.rules.cards import Card, Colour
from games.rules.events import AbortReason
from games.rules.plans import Stop
from games.rules.state import Ending, SeatState
from turtlerace.core.api.serializers import Choice, Serializer


class TowerSerializer(Serializer):
    space = IntegerField(help_text="From 0, the start, to 9, the cabbage field.")
    turtles = ListField(child=Choice(Colour), help_text="Bottom first.")


class MoveSerializer(Serializer):
    card = Choice(Card)
    turtle = Choice(Colour)


class EffectSerializer(Serializer):
    """What a move does on the board."""

    from_space = IntegerField()
    to_space = IntegerField()
    carried = ListField(child=Choice(Colour), help_text="On the turtle's back, lowest first.")


class PlanSerializer(Serializer):
    """Moves that are played as soon as your turns come."""

    moves = MoveSerializer(many=True, help_text="Those that are left, the next first.")
    stop_at_space = IntegerField()


class OccupantSerializer(Serializer):
    seat = IntegerField()
    player = CharField(
        source="row.seated_name",
        allow_null=True,
        help_text="Null for a bot, a free seat or a former player.",
    )
    bot = Choice(Level, source="row.bot", allow_null=True)
    bot_account = BooleanField(
        source="row.is_bot_account", help_text="The account has declared itself a program."
    )


class SeatSerializer(OccupantSerializer):
    invited = CharField(allow_null=True, help_text="For whom the seat is held.")
    state = Choice(SeatState)
    strikes = IntegerField()
    hand_count = IntegerField()
    turtle = Choice(Colour, allow_null=True, help_text="Null until the end, unless they are open.")
    bank_seconds = IntegerField(help_text="What was left of the time bank when this turn began.")
    vacation_until = DateTimeField(
        allow_null=True,
        help_text="Set while their clock is stopped. Only their rivals see it, once the game runs.",
    )
    series_leaves = IntegerField(help_text="From the earlier races of its series.")
    rating = IntegerField(allow_null=True, help_text="Before this game. Null if it is unrated.")
    rating_change = IntegerField(
        allow_null=True,
        help_text="Null until the end, and for a seat that the game did not rate.",
    )


class OwnSeatSerializer(Serializer):
    seat = IntegerField()
    turtle = Choice(Colour, allow_null=True, help_text="Null before the deal.")
    hand = ListField(child=Choice(Card))
    legal_moves = MoveSerializer(many=True, help_text="Empty unless it is your turn.")
    move_effects = EffectSerializer(many=True, help_text="Of each legal move, in their order.")
    plan = PlanSerializer(allow_null=True)
    plan_stopped = Choice(
        Stop, allow_null=True, help_text="Why your plan was dropped, until your next move or plan."
    )
    planned_turns = ListField(
        child=IntegerField(), help_text="Those that your plan played, until your next move or plan."
    )
    if_resigned = ConsequenceSerializer(allow_null=True, help_text="Null if you cannot resign.")
    if_timed_out = TimeoutConsequenceSerializer(
        allow_null=True, help_text="Null unless you are playing the seat in a running game."
    )


class PlaceSerializer(Serializer):
    seat = IntegerField()
    turtle = Choice(Colour)
    place = IntegerField()
    leaves = IntegerField()


class ResultSerializer(Serializer):
    reason = Choice([Ending.FINISH, Ending.RESIGNATION])
    places = PlaceSerializer(many=True, help_text="Best first.")


class SeriesPositionSerializer(Serializer):
    id = CharField()
    number = IntegerField(help_text="From 1.")
    length = IntegerField()


class WaitingSerializer(Serializer):
    """What can be done at a table before the deal."""

    can_start = BooleanField(help_text="Whether its host may start with those present.")
    can_add_bot = BooleanField()
    admits_new_guest = BooleanField(help_text="Whether a visitor can join by becoming a guest.")
    host_if_left = CharField(
        allow_null=True,
        help_text="The host once you have left. Null if the table would close, or for a visitor.",
    )


@extend_schema_serializer(examples=[OpenApiExample("Your turn", GAME, response_only=True)])
class GameSerializer(Serializer):
    """A game as one viewer may see it."""

    id = CharField()
    status = Choice(Game.Status.values)
    options = ChosenOptionsSerializer()
    turn = IntegerField(help_text="0 before the deal. Up by one with every move, pass and skip.")
    current_seat = IntegerField(allow_null=True)
    deadline = DateTimeField(
        allow_null=True,
        help_text="The time bank and every pause included.",
    )
    pause = PauseSerializer(
        allow_null=True, help_text="Set while the clock stands still. Null for a spectator."
    )
    next_pause = PauseSerializer(
        allow_null=True, help_text="If one starts before the deadline. Null for a spectator."
    )
    last_event = IntegerField()
    towers = TowerSerializer(many=True, help_text="Ordered by space.")
    deck_count = IntegerField()
    discard = ListField(child=Choice(Card), help_text="Oldest first.")
    seats = SeatSerializer(many=True)
    you = OwnSeatSerializer(allow_null=True, help_text="Null for a spectator.")
    series = SeriesPositionSerializer(allow_null=True)
    tournament = CharField(allow_null=True, help_text="The id of its tournament.")
    result = ResultSerializer(allow_null=True)
    explanation = ExplanationSerializer(allow_null=True, help_text="Null when `result` is.")
    abort_reason = Choice(AbortReason, allow_null=True)
    annulled = BooleanField(help_text="An admin ruled that it counts for nobody.")
    allows_hints = BooleanField(help_text="Whether its player may ask for a hint on their turn.")
    host_seat = IntegerField()
    waiting = WaitingSerializer(allow_null=True, help_text="Null unless the table is waiting.")
    rematch = CharField(allow_null=True, help_text="The id of the rematch, once one is offered.")
    is_rematch = BooleanField(help_text="A waiting rematch closes if anyone leaves it.")
    created_at = DateTimeField()
    expires_at = DateTimeField(allow_null=True, help_text="When a waiting table closes.")
    fills_at = DateTimeField(allow_null=True, help_text="When bots take its free seats.")
    seat_expires_at = DateTimeField(
        allow_null=True,
        help_text="Set at a live match's table. Fetch the game before then to keep your seat.",
    )
    ended_at = DateTimeField(allow_null=True)
    seed_hash = CharField(help_text="The SHA-256 of the seed behind every shuffle.")
    seed = CharField(required=False, help_text="Once the game is over.")
    invite = CharField(required=False, help_text="For the players of a private game.")
    invite_url = CharField(required=False, help_text="The same, as a link to the web client.")

    def to_representation(self, viewpoint: Viewpoint) -> dict[str, Any]:
        return viewpoint.to_json()
