from typing import Any

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.api.account_serializers import Password
from players.api.endpoint import ApiView, endpoint
from players.backends import why_refused
from players.problems import InvalidCredentials
from players.scopes import DEFAULT_SCOPES, Scope
from players.services import code_logins, tokens
from turtlerace.core.api.pagination import PageQuery, Paging, page_of, paginate
from turtlerace.core.api.serializers import Body, Choice, Items, Line, Serializer, Text
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import RateLimited


class LoginSerializer(Body):
    username = Text(required=False, max_length=150, help_text="In any letter case.")
    password = Password(required=False)
    code = Text(required=False, max_length=100, help_text="A pupil's, in place of those two.")
    name = Line(max_length=100, default="", allow_blank=True, help_text="To tell tokens apart.")
    scopes = Items(
        child=Choice(Scope.values), default=list(DEFAULT_SCOPES), min_length=1, max_length=10
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        missing = [name for name in ("username", "password") if name not in attrs]
        if "code" in attrs and len(missing) < 2:
            message = _("Send either a code, or a name and a password.")
            raise serializers.ValidationError({"code": [message]})
        if "code" not in attrs and missing:
            required = self.error_messages["required"]
            raise serializers.ValidationError({name: [required] for name in missing})
        return attrs


class TokenSerializer(Serializer):
    id = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    scopes = serializers.ListField(child=Choice(Scope.values))
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(help_text="To the nearest day.")
    used = serializers.BooleanField(
        source="was_used", help_text="Until it is, `last_used_at` is the time of its making."
    )


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown only now.")


class TokensView(ApiView):
    tag = "tokens"

    @endpoint(
        "listTokens",
        "My tokens",
        scopes=[Scope.ACCOUNT],
        query=PageQuery,
        answers={200: page_of(TokenSerializer)},
    )
    def get(self, request: Request, paging: Paging) -> Response:
        return self.answer(paginate(request, self.player.tokens.all(), paging, "-created_at"))

    @endpoint(
        "createToken",
        "Log in",
        scopes=[],
        body=LoginSerializer,
        example={"username": "anna", "password": "slow and steady", "scopes": ["read", "play"]},
        answers={201: NewTokenSerializer},
        problems=[InvalidCredentials, RateLimited],
        lane=Lane.PASSWORDS,
    )
    def post(
        self,
        request: Request,
        name: str,
        scopes: list[str],
        username: str = "",
        password: str = "",
        code: str = "",
    ) -> Response:
        """The token lasts until it is revoked."""
        if code:
            token, secret = code_logins.log_in(
                code=code, client=self.client, name=name, scopes=scopes
            )
        elif player := authenticate(request, username=username, password=password):
            token, secret = tokens.log_in(player=player, name=name, scopes=scopes)
        else:
            raise InvalidCredentials(why_refused(request, username))
        return self.answer(vars(token) | {"token": secret, "was_used": False}, 201)


class TokenView(ApiView):
    tag = "tokens"

    @endpoint("revokeToken", "Revoke a token", scopes=[Scope.ACCOUNT], answers={204: None})
    def delete(self, request: Request, token_id: str) -> None:
        tokens.revoke_token(player=self.player, token_id=token_id)
