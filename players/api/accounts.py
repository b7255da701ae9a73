from typing import Unpack

from django.utils.translation import gettext as _
from rest_framework.fields import Field
from rest_framework.request import Request
from rest_framework.response import Response

from players import limits, problems
from players.api import account_serializers as serializers
from players.api.endpoint import ApiView, endpoint
from players.scopes import Scope
from players.services import accounts, deletions, passwords
from turtlerace.core.api.serializers import shared
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import InsufficientScope, Invalid, RateLimited


class AccountView(ApiView):
    tag = "account"


class AccountsView(AccountView):
    @endpoint(
        "register",
        "Register",
        scopes=[],
        body=serializers.RegistrationSerializer,
        example={"username": "anna", "password": "slow and steady"},
        answers={201: serializers.AccountSerializer},
        problems=[problems.RegistrationClosed, RateLimited],
        lane=Lane.PASSWORDS,
    )
    def post(
        self,
        request: Request,
        username: str,
        password: str,
        invite: str | None = None,
        **details: Unpack[serializers.Details],
    ) -> Response:
        """An address is sent a link to verify it. No other mail goes to it until then."""
        details.setdefault("language", request.LANGUAGE_CODE)
        player = accounts.register(
            username=username, password=password, client=self.client, invite=invite, **details
        )
        return self.answer(player, 201)


class MeView(AccountView):
    @endpoint(
        "getMe",
        "My account",
        scopes=[Scope.READ, Scope.ACCOUNT],
        answers={200: serializers.AccountSerializer},
    )
    def get(self, request: Request) -> Response:
        """Who the token belongs to."""
        account = self.render(self.player)
        if Scope.ACCOUNT not in self.credential.scopes:
            fields = shared(serializers.AccountSerializer).fields
            account = {name: value for name, value in account.items() if fields[name].required}
        return Response(account)

    @endpoint(
        "updateMe",
        "Change my account",
        scopes=[Scope.ACCOUNT],
        body=serializers.AccountChangeSerializer,
        example={"language": "ru", "mail_mode": "digest"},
        answers={200: serializers.AccountSerializer},
        problems=[
            problems.BirthYearLocked,
            problems.BotStatusLocked,
            problems.GuestNotAllowed,
            problems.PupilNotAllowed,
            problems.WrongPassword,
            RateLimited,
        ],
    )
    def patch(
        self, request: Request, password: str = "", **changes: Unpack[serializers.AccountChange]
    ) -> Response:
        """A new address is sent a link, and the old one is told. An OAuth app cannot change it."""
        # Whoever sets the address can reset the password.
        if "email" in changes and not self.credential.is_personal:
            raise InsufficientScope(_("An app cannot change your address. Change it yourself."))
        if changes.get("email", self.player.email) != self.player.email:
            limits.ADDRESS_CHANGES_BY_PLAYER.spend(self.player.pk)  # each hashes a password
            self._confirm(password)
        player = accounts.update_account(player=self.player, **changes)
        return self.answer(player)

    @endpoint(
        "deleteMe",
        "Delete my account",
        scopes=[Scope.ACCOUNT],
        pupils=False,
        body=serializers.PasswordConfirmationSerializer,
        answers={204: None},
        problems=[problems.WrongPassword, problems.StaffAccount, RateLimited],
        lane=Lane.PASSWORDS,
    )
    def delete(self, request: Request, password: str = "") -> None:
        """My seats resign and lose my name. My rivals keep their games. It cannot be undone."""
        self._confirm(password)
        if self.player.is_staff:
            raise problems.StaffAccount
        deletions.delete_account(player=self.player)

    def _confirm(self, password: str) -> None:
        """A guest or a pupil has no password to give."""
        if self.player.is_guest or self.player.is_pupil:
            return
        if not password:
            raise Invalid.field("password", Field.default_error_messages["required"])
        passwords.confirm_password(player=self.player, password=password, client=self.client)


class VerificationRequestView(AccountView):
    @endpoint(
        "requestVerification",
        "Send the verification link again",
        scopes=[Scope.ACCOUNT],
        answers={202: None},
        problems=[problems.NothingToVerify, RateLimited],
    )
    def post(self, request: Request) -> None:
        """Nothing is sent by a site whose `GET /site` has `mail` false."""
        accounts.request_verification(player=self.player)


class VerificationView(AccountView):
    @endpoint(
        "verifyEmail",
        "Verify an address",
        scopes=[],
        body=serializers.LinkSerializer,
        answers={204: None},
        problems=[problems.InvalidLink],
    )
    def post(self, request: Request, token: str) -> None:
        accounts.verify_email(token=token)


class PasswordView(AccountView):
    @endpoint(
        "changePassword",
        "Change my password",
        scopes=[Scope.ACCOUNT],
        pupils=False,
        body=serializers.PasswordChangeSerializer,
        answers={204: None},
        problems=[problems.WrongPassword, problems.GuestNotAllowed, RateLimited],
        lane=Lane.PASSWORDS,
    )
    def post(self, request: Request, password: str, new_password: str) -> None:
        """Every token but this one is revoked, those of OAuth apps too.

        Every push subscription ends, so subscribe this device again. Webhooks are switched off.
        """
        passwords.confirm_password(player=self.player, password=password, client=self.client)
        passwords.change_password(
            player=self.player, new_password=new_password, keep_token=self.credential.digest
        )


class ResetRequestView(AccountView):
    @endpoint(
        "requestPasswordReset",
        "Ask for a password reset link",
        scopes=[],
        body=serializers.ResetRequestSerializer,
        example={"email": "anna@example.org"},
        answers={202: None},
        problems=[RateLimited],
    )
    def post(self, request: Request, email: str) -> None:
        """The answer is the same whether or not anyone has verified this address.

        Nothing is sent by a site whose `GET /site` has `mail` false.
        """
        passwords.request_reset(email=email, client=self.client)


class ResetView(AccountView):
    @endpoint(
        "resetPassword",
        "Set a new password from a reset link",
        scopes=[],
        body=serializers.ResetSerializer,
        answers={204: None},
        problems=[problems.InvalidLink, problems.RegistrationClosed],
        lane=Lane.PASSWORDS,
    )
    def post(self, request: Request, token: str, password: str) -> None:
        """The link works once, for three hours. Tokens are revoked, and webhooks switched off."""
        passwords.reset_password(token=token, password=password)
