"""The answers about a player to which each app adds its part."""

from typing import NamedTuple

from rest_framework import serializers

from players.models import Player
from turtlerace.core.api.serializers import CompositeSerializer, Serializer
from turtlerace.core.registry import Registry


class Profile(NamedTuple):
    player: Player
    viewer: Player | None


PROFILE_PARTS = Registry[type[Serializer]]()  # each is given a Profile
DATA_PARTS = Registry[type[Serializer]]()  # each is given the request's Credential


class ProfileSerializer(CompositeSerializer):
    parts = PROFILE_PARTS


class PersonalDataSerializer(CompositeSerializer):
    parts = DATA_PARTS


@PROFILE_PARTS.register
class IdentitySerializer(Serializer):
    username = serializers.CharField(source="player.username")
    guest = serializers.BooleanField(source="player.is_guest", help_text="They have not signed up.")
    pupil_of = serializers.CharField(
        source="player.pupil_of_id", allow_null=True, help_text="The id of a pupil's club."
    )
    joined_at = serializers.DateTimeField(source="player.joined_at")
    bot = serializers.BooleanField(
        source="player.is_bot", help_text="It has declared itself a program."
    )
