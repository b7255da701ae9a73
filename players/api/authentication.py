from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from players import credentials, registration, sightings
from players.api.declaration import declared
from players.credentials import Credential
from players.models import Player
from players.problems import SUSPENDED, PupilNotAllowed
from turtlerace.core.problems import InsufficientScope, InvalidToken, NotAuthenticated


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Credential] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").split()
        declaration = declared((request.parser_context or {})["view"], request.method)
        # A revoked token that a client still sends must not keep it from logging in again.
        if not header or not declaration.scopes:
            return None
        if header[0].lower() != "bearer":
            raise NotAuthenticated
        credential = credentials.find(header[1]) if len(header) == 2 else None
        if credential is None and credentials.is_suspended(header[-1]):
            raise InvalidToken(SUSPENDED, suspended=True)
        if credential is None:
            raise InvalidToken
        sightings.note_seen(credential.player)
        return credential.player, credential


class HasDeclaredAccess(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        declaration = declared(view, request.method)
        if not isinstance(request.auth, Credential):
            is_hidden = getattr(view, "shows_players", True) and not registration.is_open()
            if declaration.scopes and (is_hidden or not declaration.anonymous):
                raise NotAuthenticated
        elif not any(scope in request.auth.scopes for scope in declaration.scopes):
            raise InsufficientScope.needing(declaration.scopes[0])
        elif request.auth.player.is_pupil and not declaration.pupils:
            raise PupilNotAllowed
        return True
