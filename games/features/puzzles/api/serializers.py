"""What the puzzle's routes take and give."""

from typing import Any

from rest_framework.serializers import DateField, IntegerField, ListField

from games.core.api.requests import optional_turtle
from games.core.serializers.game import MoveSerializer, TowerSerializer
from games.features.puzzles import selectors
from games.features.puzzles.rules.attempts import State
from games.features.puzzles.rules.finder import MOST_MOVES
from games.rules.cards import Card, Colour
from players.credentials import Credential
from players.serializers import DATA_PARTS
from turtlerace.core.api.serializers import Body, Choice, Items, Serializer


class PuzzleMoveSerializer(Body):
    """One of the solver's moves."""

    card = Choice(Card)
    turtle = optional_turtle("May be left out when only one is possible.")


class NewAttemptSerializer(Body):
    """A try at a puzzle."""

    moves = Items(
        child=PuzzleMoveSerializer(),
        min_length=1,
        max_length=MOST_MOVES,
        help_text="Mine so far, without the rival's answers.",
    )


class PuzzleRivalSerializer(Serializer):
    """The other seat of a puzzle."""

    turtle = Choice(Colour)
    hand = ListField(child=Choice(Card))


class PuzzleSeatSerializer(PuzzleRivalSerializer):
    """The solver's seat."""

    legal_moves = MoveSerializer(many=True)


class StreakSerializer(Serializer):
    """The days in a row on which you solved that day's puzzle."""

    days = IntegerField(help_text="0 once a whole day has been missed.")
    best = IntegerField()
    last_solved = DateField(allow_null=True)


class PuzzleSerializer(Serializer):
    """An ending to win, whatever the rival plays. No card is drawn."""

    date = DateField()
    moves_left = IntegerField(help_text="In which you must end the race as its winner.")
    towers = TowerSerializer(many=True)
    you = PuzzleSeatSerializer()
    rival = PuzzleRivalSerializer()
    streak = StreakSerializer(allow_null=True, help_text="Null without the scope `read` or `play`.")


class PuzzleAttemptSerializer(PuzzleSerializer):
    """The puzzle after your moves, and the rival's answer to the last."""

    state = Choice(State, help_text="It has `failed` as soon as the rival can escape.")
    reply = MoveSerializer(allow_null=True, help_text="Null if your move ended the race.")
    legal_moves = MoveSerializer(many=True, help_text="Empty unless it is to `continue`.")


@DATA_PARTS.register
class PuzzlesDataSerializer(Serializer):
    puzzle_streak = StreakSerializer()

    def to_representation(self, credential: Credential) -> dict[str, Any]:
        return super().to_representation({"puzzle_streak": selectors.streak_of(credential.player)})
