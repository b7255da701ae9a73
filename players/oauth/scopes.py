from typing import Any

from oauth2_provider.scopes import BaseScopes

from players.scopes import Scope


class Scopes(BaseScopes):  # type: ignore[misc]
    """The same scopes as personal tokens have. An app that names none gets the least."""

    def get_all_scopes(self) -> dict[str, Any]:
        return dict(Scope.choices)

    def get_available_scopes(self, *args: Any, **kwargs: Any) -> list[str]:
        return Scope.values

    def get_default_scopes(self, *args: Any, **kwargs: Any) -> list[str]:
        return [Scope.READ.value]
