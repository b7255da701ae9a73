"""Deriving each operation's security and errors in the OpenAPI document from its declaration."""

from itertools import groupby
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework import serializers

from players.api.declaration import Declaration, declared
from players.problems import PupilNotAllowed
from players.scopes import Scope
from turtlerace.core import problems
from turtlerace.core.api.errors import problem_json
from turtlerace.core.api.serializers import Body, Serializer
from turtlerace.core.problems import Problem

SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `POST /api/v1/tokens`."},
    "oauth": {
        "type": "oauth2",
        "description": "Authorization code with PKCE (S256). A terminal can use the device flow.",
        "flows": {
            "authorizationCode": {
                "authorizationUrl": "/oauth/authorize",
                "tokenUrl": "/oauth/token",
                "refreshUrl": "/oauth/token",
                "scopes": dict(Scope.choices),
            }
        },
    },
}


class ProblemSerializer(Serializer):
    """Every error, as RFC 9457 describes. Each route lists the codes that it can give."""

    status = serializers.IntegerField()
    title = serializers.CharField()
    code = serializers.CharField(help_text="Never changes. Branch on this.")
    detail = serializers.CharField(help_text="What to do, in the language of `Accept-Language`.")
    turn = serializers.IntegerField(
        required=False, help_text="The current turn, if yours is stale."
    )

    suspended = serializers.BooleanField(
        required=False, help_text="Keep the token: it works again if its player is reinstated."
    )

    def get_fields(self) -> dict[str, Any]:
        # As a class attribute, it would hide the serializer's own `errors`.
        messages = serializers.ListField(child=serializers.CharField())
        return super().get_fields() | {
            "errors": serializers.DictField(child=messages, required=False)
        }


class EndpointSchema(AutoSchema):
    @property
    def declaration(self) -> Declaration:
        return declared(self.view, self.method)

    def get_tags(self) -> list[str]:
        return [self.view.tag]  # type: ignore[attr-defined]

    def get_auth(self) -> list[dict[str, Any]]:
        for name, scheme in SECURITY_SCHEMES.items():
            self._register(ResolvedComponent.SECURITY_SCHEMA, name, scheme)
        ways = [{name: [s.value]} for s in self.declaration.scopes for name in SECURITY_SCHEMES]
        return [*ways, {}] if self.declaration.anonymous else ways

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        possible = sorted(self._possible_problems(), key=lambda kind: kind.status)
        for status, kinds in groupby(possible, key=lambda kind: kind.status):
            operation["responses"][str(status)] = self._problem_response(list(kinds))
        # The generator leaves out the body of a DELETE, which OpenAPI 3.1 allows.
        if self.method == "DELETE" and self.declaration.body:
            schema = self.resolve_serializer(self.declaration.body(), "request").ref
            content = {"application/json": {"schema": schema}}
            is_required = any(each.required for each in self.declaration.body().fields.values())
            operation["requestBody"] = {"required": is_required, "content": content}
        return operation

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return schema | {"additionalProperties": False} if isinstance(serializer, Body) else schema

    def _possible_problems(self) -> list[type[Problem]]:
        kinds: list[type[Problem]] = [problems.Invalid, problems.RateLimited, problems.Unavailable]
        if self.declaration.scopes:
            kinds += [problems.NotAuthenticated, problems.InsufficientScope]
        if not self.declaration.pupils:
            kinds += [PupilNotAllowed]
        if "{" in self.path:
            kinds += [problems.NotFound]
        if self.method in ("POST", "PUT", "PATCH") or self.declaration.body:
            kinds += [problems.TooLarge, problems.UnsupportedMediaType]
        return list(dict.fromkeys([*kinds, *self.declaration.problems]))

    def _problem_response(self, kinds: list[type[Problem]]) -> dict[str, Any]:
        codes = [kind.code for kind in kinds]
        content = {
            "schema": self.resolve_serializer(ProblemSerializer(), "response").ref,
            "examples": {kind.code: self._example(kind) for kind in kinds},
        }
        response: dict[str, Any] = {
            "description": ", ".join(f"`{code}`" for code in codes),
            "content": {"application/problem+json": content},
        }
        if kinds[0].status in (problems.RateLimited.status, problems.Unavailable.status):
            response["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
        return response

    def _example(self, kind: type[Problem]) -> Any:
        return self._register("examples", kind.code, {"value": problem_json(kind())})

    def _register(self, section: str, name: str, content: object) -> Any:
        """Put it under `components`, and give a reference to it."""
        component = ResolvedComponent(name, section, content, name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(component)
        return component.ref


def complete_webhooks(result: dict[str, Any], generator: Any, **kwargs: Any) -> dict[str, Any]:
    """The generator lists the components before it has read the webhooks, and so misses theirs."""
    for webhook in result["webhooks"].values():
        webhook["post"]["security"] = []  # it is signed instead
        webhook["post"]["responses"]["4XX"] = {"description": "The delivery has failed."}
    return result | {"components": generator.registry.build({})}
