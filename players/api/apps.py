from typing import TypedDict, Unpack

from django.utils.translation import gettext as _
from oauth2_provider.models import Application
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.api.endpoint import ApiView, endpoint
from players.credentials import Credential
from players.problems import GuestNotAllowed, LimitReached, Muted
from players.scopes import Scope
from players.services import apps
from turtlerace.core.api.pagination import Page, page_of
from turtlerace.core.api.serializers import (
    Body,
    Choice,
    Expectation,
    Items,
    Line,
    Serializer,
    StoredText,
)
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed, InsufficientScope


class NewAppSerializer(Body):
    name = Line(max_length=60, help_text="Shown to players on the consent page.")
    redirect_uris = Items(
        child=Line(max_length=500),
        max_length=10,
        default=list,
        help_text="At least one, or none with `device`.",
    )
    device = serializers.BooleanField(
        default=False, help_text="True for a terminal or a chat bot, which uses the device flow."
    )
    confidential = serializers.BooleanField(
        default=False, help_text="True for an app on a server, which can keep a secret."
    )


class AppChange(TypedDict, total=False):
    name: str
    redirect_uris: list[str]
    expected: Expected


class ExpectedAppSerializer(Expectation):
    """The name and addresses that you began to edit."""

    name = StoredText()
    redirect_uris = Items(child=StoredText(), max_length=10)


class AppChangeSerializer(Body):
    name = Line(max_length=60, required=False)
    redirect_uris = Items(child=Line(max_length=500), max_length=10, required=False)
    expected = ExpectedAppSerializer()


class AppSerializer(Serializer):
    client_id = serializers.CharField()
    name = serializers.CharField()
    redirect_uris = serializers.SerializerMethodField()
    confidential = serializers.SerializerMethodField()
    device = serializers.SerializerMethodField(help_text="Whether it uses the device flow.")
    stopped = serializers.SerializerMethodField(help_text="By an admin, so nobody can connect it.")

    def get_device(self, app: Application) -> bool:
        return apps.is_for_devices(app)

    def get_stopped(self, app: Application) -> bool:
        return apps.is_stopped(app)

    def get_redirect_uris(self, app: Application) -> list[str]:
        return str(app.redirect_uris).split()

    def get_confidential(self, app: Application) -> bool:
        return bool(app.client_type == Application.CLIENT_CONFIDENTIAL)


class CreatedAppSerializer(AppSerializer):
    client_secret = serializers.CharField(allow_null=True, help_text="Shown only now.")


class GrantSerializer(Serializer):
    client_id = serializers.CharField(source="app.client_id")
    name = serializers.CharField(source="app.name")
    scopes = serializers.ListField(child=Choice(Scope.values))


class OAuthView(ApiView):
    tag = "oauth"


class AppsView(OAuthView):
    @endpoint(
        "listApps",
        "The apps that I have registered",
        scopes=[Scope.ACCOUNT],
        answers={200: page_of(AppSerializer)},
    )
    def get(self, request: Request) -> Response:
        return self.answer(Page(apps.apps_of(self.player)))

    @endpoint(
        "registerApp",
        "Register an OAuth app",
        scopes=[Scope.ACCOUNT],
        pupils=False,
        body=NewAppSerializer,
        example={"name": "Shell Phone", "redirect_uris": ["https://app.example/callback"]},
        answers={201: CreatedAppSerializer},
        problems=[GuestNotAllowed, LimitReached, Muted],
    )
    def post(self, request: Request, name: str, redirect_uris: list[str], **kind: bool) -> Response:
        """One that another app registers is deleted when that app is disconnected."""
        app, secret = apps.register_app_with(
            credential=self.credential, name=name, redirect_uris=redirect_uris, **kind
        )
        app.client_secret = secret  # in place of the hash that was stored
        return self.answer(app, 201)


class AppView(OAuthView):
    @endpoint(
        "updateApp",
        "Change my app",
        scopes=[Scope.ACCOUNT],
        body=AppChangeSerializer,
        example={"redirect_uris": ["https://app.example/callback"]},
        answers={200: AppSerializer},
        problems=[Muted, Changed],
    )
    def patch(self, request: Request, client_id: str, **changes: Unpack[AppChange]) -> Response:
        """It keeps its id, its secret and its users. An OAuth app cannot do this."""
        _require_personal(self.credential)
        return self.answer(apps.update_app(player=self.player, client_id=client_id, **changes))

    @endpoint("deleteApp", "Delete my app", scopes=[Scope.ACCOUNT], answers={204: None})
    def delete(self, request: Request, client_id: str) -> None:
        """Every token that it was given stops working, and its webhooks are removed."""
        apps.delete_app(player=self.player, client_id=client_id)


class AppSecretView(OAuthView):
    @endpoint(
        "renewAppSecret",
        "Give my app a new secret",
        scopes=[Scope.ACCOUNT],
        answers={200: CreatedAppSerializer},
    )
    def post(self, request: Request, client_id: str) -> Response:
        """The old one stops working. Its users stay connected. An OAuth app cannot do this."""
        _require_personal(self.credential)
        app, secret = apps.renew_secret(player=self.player, client_id=client_id)
        app.client_secret = secret  # in place of the hash that was stored
        return self.answer(app)


def _require_personal(credential: Credential) -> None:
    """An app could take over another app's users, and that would outlive its own access."""
    if not credential.is_personal:
        raise InsufficientScope(_("An app cannot change your apps. Change them yourself."))


class GrantsView(OAuthView):
    @endpoint(
        "listGrants",
        "The apps that may act for me",
        scopes=[Scope.ACCOUNT],
        answers={200: page_of(GrantSerializer)},
    )
    def get(self, request: Request) -> Response:
        return self.answer(Page(apps.grants_of(self.player)))


class GrantView(OAuthView):
    @endpoint("revokeGrant", "Disconnect an app", scopes=[Scope.ACCOUNT], answers={204: None})
    def delete(self, request: Request, client_id: str) -> None:
        """Its tokens stop working, and what it made for me is removed."""
        apps.revoke_grant(player=self.player, client_id=client_id)
