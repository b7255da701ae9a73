"""What the routes of a class take and give."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    IntegerField,
    ListField,
)

from games.bots.levels import Level
from players import names
from players.api.account_serializers import NewName
from turtlerace.core.api.serializers import Body, Choice, Items, Serializer, StoredText


class ClassListSerializer(Body):
    """The names of pupils."""

    names = Items(
        child=StoredText(max_length=5000),
        max_length=500,
        help_text="Up to 100 names, or the lines of a pasted list. Numbering, a heading, empty "
        "lines and a spreadsheet's other columns are left out.",
    )


class ProposedNameSerializer(Serializer):
    """A name that was found in a list."""

    name = CharField()
    username = CharField(allow_null=True, help_text="With a number, if the name is taken.")
    problem = CharField(allow_null=True, help_text="Why it cannot be a name.")
    in_club = BooleanField(source="is_in_club", help_text="A pupil of the club has it already.")


class LoginCardSerializer(Serializer):
    """A pupil's way in. It is shown only now."""

    username = CharField()
    code = CharField(help_text="For `POST /tokens`. Case, spaces and look-alikes do not matter.")
    login_url = CharField(help_text="A page that logs in by that code, at the press of a button.")
    qr_code = ListField(child=CharField(), help_text="Of `login_url`: rows of 0, and 1 for dark.")


class PupilChangeSerializer(Body):
    """A pupil's new name."""

    new_name = NewName(validators=[names.validate_name])


class PupilTurnSerializer(Serializer):
    """A game that waits for a pupil."""

    game = CharField(source="pk")
    since = DateTimeField(source="clock_from")
    deadline = DateTimeField()


class PupilSerializer(Serializer):
    """A pupil, as their organisers see them."""

    username = CharField(source="player.username")
    seen_at = DateTimeField(
        source="player.seen_at", allow_null=True, help_text="To the nearest ten minutes."
    )
    games = IntegerField()
    wins = IntegerField()
    beaten = Choice(Level, allow_null=True, help_text="The strongest bot that they have beaten.")
    turns = PupilTurnSerializer(many=True, help_text="The longest wait comes first.")


class TalkSerializer(Serializer):
    """A pupil's table at which something was said, and whose race is over."""

    game = CharField()
    players = ListField(child=CharField())
    messages = IntegerField()
    typed = IntegerField(help_text="How many of them are not set phrases.")
    at = DateTimeField(help_text="Of the last one.")
