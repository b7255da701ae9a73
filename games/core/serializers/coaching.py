"""The coach's hints, verdicts and reasons."""

from rest_framework.serializers import CharField, FloatField, IntegerField

from games.bots.coach.advice import Verdict
from games.core.serializers.game import MoveSerializer
from turtlerace.core.api.serializers import Choice, Serializer


class HintSerializer(Serializer):
    """What `hard` would play in your place, knowing only what you know."""

    turn = IntegerField()
    move = MoveSerializer()
    reason = CharField(help_text="What it does, in your language.")


class JudgementSerializer(Serializer):
    """The played move beside the suggested one, by what the seat could know."""

    verdict = Choice(Verdict, help_text="Missing a sure win is a `mistake`, whatever it cost.")
    cost = FloatField(help_text="The chance of winning that it gave up. Negative if it was better.")
    margin = FloatField(help_text="How far `cost` may be off, by noise and by the judges' doubt.")
    reason = CharField(
        allow_null=True,
        help_text="What the two moves do. Null unless the suggested one is clearly better.",
    )


class LuckAndSkillSerializer(Serializer):
    """An even share of a win, plus `luck`, plus `skill`, is the seat's share of the win."""

    seat = IntegerField()
    luck = FloatField(help_text="What the deal, the draws and all that it could not know gave.")
    skill = FloatField(help_text="What the seat's choices did, beside those of its rivals.")
