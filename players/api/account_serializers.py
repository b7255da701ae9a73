"""What the account routes take and give."""

from typing import Any, TypedDict

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from players import names, wall_clock
from players.models import Player
from players.notifications.kinds import choosable_kinds
from turtlerace.core.api.serializers import Body, Choice, Items, Serializer, Text

LANGUAGES = [code for code, _name in settings.LANGUAGES]


class Password(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=256, trim_whitespace=False, **kwargs)


class NewName(Text):
    def to_internal_value(self, data: Any) -> str:
        return names.cleaned(super().to_internal_value(data))


def site_invite() -> Text:
    about = "That of a club, tournament or table. A site needs it if `registration` is `invite`."
    return Text(required=False, allow_null=True, allow_blank=True, max_length=200, help_text=about)


class Email(Text, serializers.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, **kwargs)


class TimeZone(Text):
    def to_internal_value(self, data: Any) -> str:
        if name := wall_clock.zone_name(super().to_internal_value(data)):
            return name
        raise ValidationError(_("There is no such time zone. Use a name like Europe/Berlin."))


class Hour(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=23, **kwargs)


def validate_birth_year(year: int) -> None:
    if year > timezone.now().year:
        raise ValidationError(_("That year has not come yet."))


class Details(TypedDict, total=False):
    email: str
    birth_year: int | None
    language: str
    time_zone: str
    is_bot: bool


class AccountChange(Details, total=False):
    is_listed: bool
    accepts_strangers: bool
    allows_bots: bool
    mail_mode: str
    muted_notices: list[str]
    digest_hour: int
    night_starts: int


class AccountDetails(Body):
    email = Email(required=False, allow_blank=True, allow_null=True)
    birth_year = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1900,
        validators=[validate_birth_year],
        help_text="Private, and set only once. It decides who begins a game among friends.",
    )
    language = Choice(LANGUAGES, required=False, help_text="Of mail and chat messages.")
    time_zone = TimeZone(required=False, help_text="An IANA name. A new account's is `UTC`.")
    bot = serializers.BooleanField(
        source="is_bot",
        required=False,
        help_text="Declares the account a program: for good, and before its first rated game.",
    )

    def validate_email(self, email: str | None) -> str:
        return email or ""


class RegistrationSerializer(AccountDetails):
    username = NewName(
        validators=[names.validate_name], help_text="2 to 30 characters, any script."
    )
    password = Password()
    invite = site_invite()


class AccountChangeSerializer(AccountDetails):
    listed = serializers.BooleanField(
        source="is_listed", required=False, help_text="Whether search and leaderboards show you."
    )
    accepts_strangers = serializers.BooleanField(
        required=False,
        help_text="Allows typed chat at a table where everyone has set it. A guest cannot.",
    )
    password = Password(
        required=False, help_text="Your current one. Changing `email` needs it, except for a guest."
    )
    mail_mode = Choice(Player.MailMode.values, required=False)
    muted_notices = Items(child=Choice(choosable_kinds()), required=False, max_length=100)
    digest_hour = Hour(required=False, help_text="In `time_zone`.")
    night_starts = Hour(required=False, help_text="In `time_zone`. A night lasts eight hours.")
    allows_bots = serializers.BooleanField(
        required=False, help_text="Whether a match may seat you with bot accounts."
    )

    def validate_muted_notices(self, notices: list[str]) -> list[str]:
        return sorted(set(notices))


class AccountSerializer(Serializer):
    """The optional fields are shown only to a token with the `account` scope."""

    username = serializers.CharField()
    language = Choice(LANGUAGES)
    joined_at = serializers.DateTimeField()
    guest = serializers.BooleanField(source="is_guest", required=False)
    pupil_of = serializers.CharField(
        source="pupil_of_id", required=False, allow_null=True, help_text="A club's id."
    )
    has_code = serializers.BooleanField(required=False, help_text="In place of a password.")
    seen_at = serializers.DateTimeField(required=False, allow_null=True)
    bot = serializers.BooleanField(source="is_bot", required=False)
    allows_bots = serializers.BooleanField(required=False)
    accepts_strangers = serializers.BooleanField(required=False)
    email = serializers.CharField(required=False, allow_blank=True)
    email_verified = serializers.BooleanField(required=False)
    birth_year = serializers.IntegerField(required=False, allow_null=True)
    mail_mode = Choice(Player.MailMode.values, required=False)
    muted_notices = serializers.ListField(child=Choice(choosable_kinds()), required=False)
    digest_hour = serializers.IntegerField(required=False, help_text="In `time_zone`.")
    time_zone = serializers.CharField(required=False, help_text="An IANA name.")
    time_zone_chosen = serializers.BooleanField(
        required=False, help_text="False while `time_zone` is only the default."
    )
    night_starts = serializers.IntegerField(required=False, help_text="An hour in `time_zone`.")
    listed = serializers.BooleanField(source="is_listed", required=False)
    muted_until = serializers.DateTimeField(
        source="mute_ends_at",
        required=False,
        allow_null=True,
        help_text="Set while a moderator has stopped you sending messages.",
    )


class PasswordConfirmationSerializer(Body):
    password = Password(required=False, allow_blank=True, help_text="Only a guest may omit it.")


class PasswordChangeSerializer(Body):
    password = Password()
    new_password = Password()


class ResetRequestSerializer(Body):
    email = Email()


class LinkSerializer(Body):
    token = Text(max_length=500, help_text="From the link in the mail.")


class ResetSerializer(LinkSerializer):
    password = Password()
