"""The export and the review of a game that is over."""

from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField

from games.bots.levels import Level
from games.core.models import Game
from games.core.serializers.coaching import JudgementSerializer, LuckAndSkillSerializer
from games.core.serializers.events import EventField
from games.core.serializers.game import (
    MoveSerializer,
    ResultSerializer,
    SeriesPositionSerializer,
    TowerSerializer,
)
from games.core.serializers.options import ChosenOptionsSerializer
from games.exports.format import FORMAT
from games.rules.cards import Card, Colour
from games.rules.state import SeatState
from turtlerace.core.api.serializers import Choice, Serializer


class ExportedSeatSerializer(Serializer):
    seat = IntegerField()
    player = CharField(allow_null=True, help_text="Null for a bot, a free seat or a former player.")
    bot = Choice(Level, allow_null=True)
    state = Choice(SeatState)
    turtle = Choice(Colour, allow_null=True)


class ExportSerializer(Serializer):
    """A game that is over, for `turtlerace verify`."""

    format = Choice([FORMAT])
    version = IntegerField()
    id = CharField()
    status = Choice([Game.Status.FINISHED, Game.Status.ABORTED])
    options = ChosenOptionsSerializer()
    series = SeriesPositionSerializer(allow_null=True)
    seats = ExportedSeatSerializer(many=True)
    seed = CharField()
    seed_hash = CharField()
    towers = TowerSerializer(many=True)
    result = ResultSerializer(allow_null=True)
    events = ListField(child=EventField())


class ReviewedTurnSerializer(Serializer):
    turn = IntegerField()
    seat = IntegerField()
    played = MoveSerializer(allow_null=True, help_text="Null for a pass or a skip.")
    suggested = MoveSerializer(allow_null=True, help_text="By `hard`, knowing what the seat knew.")
    judgement = JudgementSerializer(
        allow_null=True, help_text="Null for a pass, and in reviews made by release 1.0.0."
    )
    hand = ListField(child=Choice(Card), allow_null=True, help_text="Only before your own turns.")
    win_chances = ListField(
        child=FloatField(),
        help_text="Of each seat, after this turn. 0 and 1 only once it is certain.",
    )
    guessability = ListField(
        child=FloatField(), help_text="The chance that an onlooker gives each seat's true turtle."
    )
    turning_point = BooleanField()


class RetriedTurnSerializer(Serializer):
    """The coach's opinion of a move that you might have played."""

    turn = IntegerField()
    played = MoveSerializer()
    suggested = MoveSerializer()
    judgement = JudgementSerializer()


class ReviewSerializer(Serializer):
    game = CharField()
    turns = ReviewedTurnSerializer(many=True)
    luck_and_skill = LuckAndSkillSerializer(
        many=True,
        allow_null=True,
        help_text="Null if a seat ended away or resigned, and in reviews made by release 1.0.0.",
    )


class ReviewProgressSerializer(Serializer):
    game = CharField()
    turns_done = IntegerField()
    turns_total = IntegerField()
