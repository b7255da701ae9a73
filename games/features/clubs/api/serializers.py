"""What the routes of clubs take and give."""

import unicodedata
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from games.core.api.requests import optional_invite
from games.core.models import Game
from games.features.clubs.models import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, Membership
from games.features.clubs.services.pupils import Fate
from players.credentials import Credential
from players.serializers import DATA_PARTS
from turtlerace.core.api.pagination import PageQuery
from turtlerace.core.api.serializers import (
    Body,
    Choice,
    Expectation,
    Line,
    Lines,
    Serializer,
    StoredText,
    Text,
)
from turtlerace.core.links import page_url


class ClubDetailsSerializer(Body):
    name = Line(required=False, max_length=MAX_NAME_LENGTH)
    description = Lines(required=False, allow_blank=True, max_length=MAX_DESCRIPTION_LENGTH)

    def validate_name(self, name: str) -> str:
        if not any(unicodedata.category(character)[0] in "LNS" for character in name):
            raise ValidationError(_("A name needs a letter, a digit or a symbol."))
        return " ".join(name.split())

    def validate_description(self, description: str) -> str:
        return "\n".join(description.splitlines())


class ExpectedDetailsSerializer(Expectation):
    """What you began to edit."""

    name = StoredText()
    description = StoredText()
    chat = Choice(Game.Chat.values)


class ClubChangeSerializer(ClubDetailsSerializer):
    """What to change about a club. What is left out stays."""

    chat = Choice(Game.Chat.values, required=False, help_text="A ceiling for all of its tables.")
    expected = ExpectedDetailsSerializer()


class ClubClosingSerializer(Body):
    """A request to close a club."""

    pupils = Choice(Fate, required=False, help_text="What becomes of them. Needed if it has any.")


class NewClubSerializer(ClubDetailsSerializer):
    """A club to make. You become its owner."""

    name = Line(max_length=MAX_NAME_LENGTH)
    visibility = Choice(
        Game.Visibility.values,
        default=Game.Visibility.PUBLIC.value,
        help_text="Anyone may see and join a public club. It cannot be changed later.",
    )


class ClubJoinSerializer(Body):
    """A request to become a member."""

    invite = optional_invite("For a private club, or for one that removed you.")


class ExpectedRoleSerializer(Expectation):
    """Your own role in the club."""

    role = Choice(Membership.Role.values)


class ClubLeavingSerializer(Body):
    """A request to leave a club."""

    expected = ExpectedRoleSerializer()


class RoleChangeSerializer(Body):
    """A member's new role."""

    role = Choice(Membership.Role.values, help_text="`owner` hands the club over.")


class ClubsQuery(PageQuery):
    mine = BooleanField(default=False, help_text="Clubs of which I am a member.")
    q = Text(
        required=False, max_length=200, help_text="Parts of the name. Case and accents are ignored."
    )


class ClubQuery(Serializer):
    invite = Text(required=False, max_length=200, help_text="Shows a private club.")


class ClubSerializer(Serializer):
    """A club as one viewer may see it."""

    id = CharField()
    name = CharField()
    description = CharField(allow_blank=True)
    visibility = Choice(Game.Visibility.values)
    owner = CharField(source="owner_name")
    member_count = IntegerField(help_text="Pupils count only for a member.")
    pupil_count = IntegerField(help_text="0 for anyone who is not a member.")
    chat = Choice(Game.Chat.values, help_text="The most that any of its tables allows.")
    created_at = DateTimeField()
    role = Choice(Membership.Role.values, allow_null=True, help_text="Yours. Null if you are out.")
    invite = CharField(required=False, help_text="For organisers, with the scope `organise`.")
    invite_url = CharField(required=False, help_text="The same, as a link to the web client.")

    def to_representation(self, club: Any) -> dict[str, Any]:
        values = dict(vars(club))
        invite, pupils = values.pop("invite"), club.pupil_count or 0
        values["pupil_count"] = pupils if club.role else 0
        values["member_count"] -= 0 if club.role else pupils
        if invite and club.role in Membership.ORGANISING:
            values |= {"invite": invite, "invite_url": page_url(f"clubs/{club.id}", invite=invite)}
        return super().to_representation(values)


class MemberSerializer(Serializer):
    """A member of a club."""

    player = CharField(source="player.username")
    role = Choice(Membership.Role.values)
    guest = BooleanField(source="player.is_guest")
    pupil = BooleanField(source="player.is_pupil")
    bot = BooleanField(source="player.is_bot")
    joined_at = DateTimeField()


class OwnClubSerializer(Serializer):
    """One of your clubs, in the download of your data."""

    id = CharField(source="club.id")
    name = CharField(source="club.name")
    description = CharField(source="club.description", allow_blank=True)
    visibility = Choice(Game.Visibility.values, source="club.visibility")
    role = Choice(Membership.Role.values)
    joined_at = DateTimeField()


@DATA_PARTS.register
class ClubsDataSerializer(Serializer):
    clubs = OwnClubSerializer(many=True)

    def to_representation(self, credential: Credential) -> dict[str, Any]:
        memberships = credential.player.memberships.select_related("club").order_by(
            "joined_at", "pk"
        )
        return super().to_representation({"clubs": memberships})
