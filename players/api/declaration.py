"""What a route's handler says about itself. `endpoint` writes it; guards and the schema read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from players.scopes import Scope
from turtlerace.core.api.serializers import Body, Serializer
from turtlerace.core.problems import MethodNotAllowed, Problem


@dataclass(frozen=True)
class Declaration:
    scopes: Sequence[Scope]  # any one is enough; with none, tokens are ignored
    anonymous: bool  # on an open site
    pupils: bool
    body: type[Body] | None
    query: type[Serializer] | None
    answers: Mapping[Any, Any]  # the serializer of each status
    problems: Sequence[type[Problem]]


def declared(view: object, method: str | None) -> Declaration:
    """A handler without a declaration is refused to everyone."""
    handler = getattr(view, "get" if method == "HEAD" else str(method).lower(), None)
    declaration = getattr(handler, "declaration", None)
    if not isinstance(declaration, Declaration):
        raise MethodNotAllowed
    return declaration
