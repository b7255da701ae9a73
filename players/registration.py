"""Who may make an account, and whether a visitor may look around."""

from django.conf import settings
from django.utils.translation import gettext as _

from players import signals
from players.problems import RegistrationClosed

OPEN, INVITE, OFF = MODES = "on", "invite", "off"


def is_open() -> bool:
    return bool(settings.REGISTRATION == OPEN)


def require_may_register(invite: str | None) -> None:
    require_may_claim()
    if not is_open() and not (invite and _is_current(invite)):
        detail = _("This site is by invitation. Ask a player for a link, or for a newer one.")
        raise RegistrationClosed(detail)


def require_may_claim() -> None:
    """A guest has been invited already."""
    if settings.REGISTRATION == OFF:
        raise RegistrationClosed


def _is_current(invite: str) -> bool:
    return any(fits for _receiver, fits in signals.invite_check.send(None, invite=invite))
