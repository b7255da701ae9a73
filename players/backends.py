from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from players import limits, names
from players.models import Player


class RateLimitedBackend(ModelBackend):
    """Every password check goes through here: the API's, the admin's and OAuth's."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        address = limits.client_address(request) if request else "local"
        name = names.folded(username or "")
        limits.LOGINS_FROM_ADDRESS.spend(address)
        # Counted first and refunded on success, so that guesses sent at once cannot slip through.
        limits.WRONG_PASSWORDS_FROM_ADDRESS.spend(name, address)
        limits.WRONG_PASSWORDS.spend(name)
        player = super().authenticate(request, username, password, **kwargs)
        if player:
            limits.WRONG_PASSWORDS_FROM_ADDRESS.refund(name, address)
            limits.WRONG_PASSWORDS.refund(name)
        return player
