"""One declaration for each route, which guards it, validates its input and documents it."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import throttling
from players.api.authentication import BearerAuthentication, HasDeclaredAccess
from players.api.declaration import Declaration, declared
from players.credentials import Credential
from players.limits import client_address
from players.models import Player
from players.notifications import inbox
from players.scopes import Scope
from turtlerace.core.api.serializers import Body, Serializer, render, shared
from turtlerace.core.lanes import Lane, in_lane
from turtlerace.core.problems import InsufficientScope, Invalid, NotAuthenticated, Problem

Handler = Callable[..., HttpResponseBase | None]


def endpoint(
    name: str,
    summary: str,
    *,
    scopes: Sequence[Scope],
    answers: Mapping[Any, Any],
    anonymous: bool = False,
    pupils: bool = True,
    body: type[Body] | None = None,
    example: Mapping[str, Any] | None = None,
    query: type[Serializer] | None = None,
    headers: Sequence[Any] = (),
    problems: Sequence[type[Problem]] = (),
    lane: Lane = Lane.GENERAL,
) -> Callable[[Handler], Handler]:
    """The handler gets each field of `body` or `query` as a keyword argument.

    If it returns None, the response is empty, with the first status in `answers`.
    """

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        def validating(view: ApiView, request: Request, **path: Any) -> HttpResponseBase:
            try:
                values = _validated_query(request, query) | _validated_body(request, body)
            except (Problem, ValidationError):
                view.check_access(**path)
                raise
            response = handler(view, request, **path, **values)
            return Response(status=next(iter(answers))) if response is None else response

        declaration = Declaration(
            scopes, anonymous or not scopes, pupils, body, query, answers, problems
        )
        validating.declaration = declaration  # type: ignore[attr-defined]
        return extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            responses=dict(answers),
            parameters=[*([query] if query else []), *headers],
            examples=[OpenApiExample("Example", example, request_only=True)] if example else [],
        )(in_lane(lane)(validating))

    return declare


def _validated_body(request: Request, body: type[Body] | None) -> dict[str, Any]:
    """A route that declares no body takes only an empty one."""
    if body is None and request.method in ("GET", "HEAD", "DELETE"):
        return {}
    return dict(shared(body or Body).run_validation(dict(request.data)))


def _validated_query(request: Request, query: type[Serializer] | None) -> dict[str, Any]:
    if query is None:
        return {}
    for name, values in request.query_params.lists():
        if len(set(values)) > 1 and name in shared(query).fields:
            raise Invalid.field(name, _("This field is given twice."))
    given = {name: each for name, each in request.query_params.items() if each}
    return dict(shared(query).run_validation(given))


class ApiView(APIView):
    authentication_classes = [BearerAuthentication]
    permission_classes = [HasDeclaredAccess]
    tag: str
    reports_changes = True  # whether a write sends `account_changed` to the caller's displays
    shows_players = True  # or their games. If so, a site that is not open asks for a token
    player_id: int | None = None

    def perform_authentication(self, request: Request) -> None:
        """Throttled here rather than by DRF, which would not count a request that is refused."""
        is_read, credential = request.method in ("GET", "HEAD"), None
        try:
            credential = request.auth
        finally:
            if isinstance(credential, Credential):
                self.player_id = credential.player.pk
                throttling.REQUESTS_BY_TOKEN.spend(credential.digest, is_read)
            else:
                throttling.REQUESTS_FROM_ADDRESS.spend(self.client, is_read)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response.player_id = self.player_id  # the server shares its lanes among players
        is_write = request.method not in SAFE_METHODS and response.status_code < 300
        if self.reports_changes and is_write and self.player_id:
            inbox.report_account_change(self.player_id)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def credential(self) -> Credential:
        if not isinstance(self.request.auth, Credential):
            raise NotAuthenticated
        return self.request.auth

    @property
    def player(self) -> Player:
        return self.credential.player

    @property
    def viewer(self) -> Player | None:
        return self.player if self.request.auth else None

    def has_scope(self, *scopes: Scope) -> bool:
        """Whether the token has any one of the scopes."""
        return self.viewer is not None and any(each in self.credential.scopes for each in scopes)

    def require_scope(self, *scopes: Scope) -> None:
        if not self.has_scope(*scopes):
            raise InsufficientScope.needing(scopes[0])

    @property
    def client(self) -> str:
        return client_address(self.request)

    def check_access(self, **path: Any) -> None:
        """Raise the refusals that come before a validation error, such as `not_found`."""

    def render(self, instance: Any, status: int = 200) -> dict[str, Any]:
        """The instance, through the serializer that the route documents for that status."""
        return render(declared(self, self.request.method).answers[status], instance)

    def answer(
        self, instance: Any, status: int = 200, headers: Mapping[str, str] | None = None
    ) -> Response:
        return Response(self.render(instance, status), status=status, headers=headers)
