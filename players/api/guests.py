from typing import Unpack

from django.utils.translation import get_language
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players import names, problems
from players.api.account_serializers import (
    AccountDetails,
    AccountSerializer,
    Details,
    NewName,
    Password,
    site_invite,
)
from players.api.accounts import AccountView
from players.api.endpoint import endpoint
from players.scopes import Scope
from players.services import guests
from turtlerace.core.api.serializers import Body, Serializer
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import RateLimited


def optional_name(help_text: str) -> NewName:
    return NewName(
        required=False,
        allow_null=True,
        allow_blank=True,
        validators=[names.validate_name],
        help_text=help_text,
    )


class NewGuestSerializer(Body):
    """A player with no password."""

    username = optional_name("By default, one such as `Guest 42`.")
    number_if_taken = serializers.BooleanField(
        default=False, help_text="Add a number to a name that is taken, instead of refusing it."
    )
    invite = site_invite()


class GuestSerializer(Serializer):
    """A new guest, and the only way in to their account."""

    username = serializers.CharField()
    token = serializers.CharField(help_text="Shown only now. It does not expire.")
    token_id = serializers.CharField()


class ClaimSerializer(AccountDetails):
    """What turns a guest into a registered player."""

    password = Password()
    username = optional_name("By default, the guest's name stays.")


class GuestsView(AccountView):
    @endpoint(
        "createGuest",
        "Play as a guest",
        scopes=[],
        body=NewGuestSerializer,
        example={"username": "Grandma"},
        answers={201: GuestSerializer},
        problems=[problems.RegistrationClosed, RateLimited],
    )
    def post(
        self,
        request: Request,
        number_if_taken: bool,
        username: str | None = None,
        invite: str | None = None,
    ) -> Response:
        """One unseen for 90 days is deleted, unless they have an open game or tournament, a club
        or a verified address.
        """
        token, secret = guests.create_guest(
            client=self.client,
            language=get_language(),
            username=username,
            number_if_taken=number_if_taken,
            invite=invite,
        )
        guest = {"username": token.player.username, "token": secret, "token_id": token.pk}
        return self.answer(guest, 201)


class ClaimView(AccountView):
    @endpoint(
        "claimAccount",
        "Sign up as the guest that I am",
        scopes=[Scope.ACCOUNT],
        body=ClaimSerializer,
        example={"password": "slow and steady"},
        answers={200: AccountSerializer},
        problems=[problems.NotAGuest, problems.Muted, problems.RegistrationClosed, RateLimited],
        lane=Lane.PASSWORDS,
    )
    def post(
        self,
        request: Request,
        password: str,
        username: str | None = None,
        **details: Unpack[Details],
    ) -> Response:
        """It is the same account, with its games and this token."""
        player = guests.claim(
            player=self.player, password=password, client=self.client, username=username, **details
        )
        return self.answer(player)
