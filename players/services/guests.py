"""Guests: accounts with no password, whose browser keeps their only token."""

from contextlib import suppress
from datetime import timedelta
from secrets import SystemRandom
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players import limits, names, naming, problems, registration, sightings
from players.locking import locked
from players.models import Player, Token
from players.services import accounts, tokens
from players.services.passwords import require_strong

KEEP_UNSEEN = timedelta(days=90)


@transaction.atomic
def create_guest(
    *,
    client: str,
    username: str | None = None,
    number_if_taken: bool = False,
    invite: str | None = None,
    **details: Any,
) -> tuple[Token, str]:
    """The guest's token and its secret."""
    registration.require_may_register(invite)
    limits.GUESTS_FROM_ADDRESS.spend(client)
    network = limits.network_number(client)
    details |= {"is_guest": True, "guest_network": network}
    with accounts.refusing_bad_name():
        if username:
            names.validate_new_name(username)
            candidates = [username, *(_numbered(username) if number_if_taken else [])]
        else:
            candidates = _numbered(_("Guest"))
        player = _create_under_first_free(candidates, details)
    sightings.note_seen(player)
    return tokens.issue_token(player=player, name=_("Guest"))


def claim(
    *,
    player: Player,
    password: str,
    client: str,
    username: str | None = None,
    email: str = "",
    **details: Any,
) -> Player:
    """Sign a guest up. It is the same account, so its games and its token stay."""
    _require_guest(player)
    registration.require_may_claim()
    wanted = Player(username=username or player.username, email=email or player.email)
    require_strong(password, wanted)
    limits.REGISTRATIONS_FROM_ADDRESS.spend(client)
    wanted.set_password(password)  # slow, so before any lock
    with transaction.atomic():
        player = locked(player)
        _require_guest(player)
        if wanted.username != player.username:
            naming.require_unmuted(player)
        player.username, player.password = wanted.username, wanted.password
        player.is_guest, player.guest_network = False, None
        if is_new_address := bool(email) and email != player.email:
            accounts.tell_old_address(player)
            player.email, player.email_verified = email, False
        with accounts.refusing_bad_name():
            player.clean()
            player.save_unless_name_taken()
        if is_new_address:
            accounts.request_first_verification(player=player)
        # A form sends its empty fields too, and they must not clear what the guest has set.
        given = {name: value for name, value in details.items() if value is not None}
        return accounts.update_account(player=player, **given)


def unseen() -> QuerySet[Player]:
    """The guests who are long unseen, but for the suspended and those who can return by mail."""
    guests = Player.objects.filter(is_guest=True, is_active=True, email_verified=False)
    return guests.filter(seen_at__lte=timezone.now() - KEEP_UNSEEN)


def _require_guest(player: Player) -> None:
    if not player.is_guest:
        raise problems.NotAGuest


def _numbered(stem: str) -> list[str]:
    """The stem with ever longer random numbers."""
    numbers = [SystemRandom().randrange(10**power, 10 ** (power + 1)) for power in range(1, 9)]
    return [names.numbered(stem, number) for number in numbers]


def _create_under_first_free(candidates: list[str], details: dict[str, Any]) -> Player:
    for name in candidates[:-1]:
        with suppress(ValidationError):
            return Player.objects.create_user(name, **details)
    return Player.objects.create_user(candidates[-1], **details)
