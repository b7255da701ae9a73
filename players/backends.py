from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import limits, problems
from players.models import Player
from players.services import passwords

_SUSPENDED = "turtlerace.login_suspended"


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
        account = passwords.lock_key(username or "", Player.objects.named(username or "").first())
        limits.LOGINS_FROM_ADDRESS.spend(address)
        # Counted first and refunded on success, so that guesses sent at once cannot slip through.
        limits.WRONG_PASSWORDS_FROM_ADDRESS.spend(account, address)
        limits.WRONG_PASSWORDS.spend(account)
        player = AllowAllUsersModelBackend().authenticate(request, username, password, **kwargs)
        if player:
            limits.WRONG_PASSWORDS_FROM_ADDRESS.refund(account, address)
            limits.WRONG_PASSWORDS.refund(account)
        if player and not player.is_active:
            if request:
                request.META[_SUSPENDED] = True
            return None
        return player


def why_refused(request: HttpRequest, username: str) -> str:
    """Explain a failed login. Only someone with the right password learns of a suspension."""
    if request.META.get(_SUSPENDED):
        return str(problems.SUSPENDED)
    if "@" in username:
        return _(
            "Log in with your player name, not your email address. "
            "If you forgot it, ask for a new password: that mail has your name."
        )
    return _("The name or the password is wrong.")
