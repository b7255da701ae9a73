"""Changing and resetting passwords."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Lower

from players import codes, limits, links, names, registration
from players.models import Delivery, Player
from players.notifications import webhooks
from players.notifications.access import PasswordSet
from players.notifications.account import ResetPassword, VerifyEmail
from players.notifications.notify import notify
from players.problems import GuestNotAllowed, WrongPassword
from players.services import tokens
from turtlerace.core.problems import Invalid


def lock_key(name: str, player: Player | None) -> tuple[str, str]:
    """What wrong passwords are counted against. A new password starts the count again."""
    return names.spelling(name), player.password if player else ""


def require_strong(password: str, player: Player, field: str = "password") -> None:
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Invalid.field(field, *error.messages) from None


def confirm_password(*, player: Player, password: str, client: str) -> None:
    """A stolen token must not be a way to guess the password at leisure."""
    if player.is_guest:
        raise GuestNotAllowed
    account = lock_key(player.username, player)
    limits.WRONG_PASSWORDS_FROM_ADDRESS.spend(account, client)
    # A released pupil's code is their password, until they choose one.
    is_code = player.has_code and player.code_digest == codes.digest_of(password)
    if not (is_code or player.check_password(password)):
        raise WrongPassword
    limits.WRONG_PASSWORDS_FROM_ADDRESS.refund(account, client)


def change_password(
    *, player: Player, new_password: str, keep_token: str, by_admin: bool = False
) -> None:
    """Set a password and revoke all tokens but the caller's, since a thief may have made some."""
    require_strong(new_password, player, "new_password")
    player.set_password(new_password)
    with transaction.atomic():
        _store_password(player, keep_token)
        if by_admin:
            notify([PasswordSet(player)])


def request_reset(*, email: str, client: str) -> None:
    """Answers alike, limits included, whether or not anyone has the address."""
    limits.RESETS_FROM_ADDRESS.spend(client)
    limits.RESETS_TO_MAILBOX.spend(email.lower())
    owners = Player.objects.alias(mailbox=Lower("email")).filter(
        mailbox=email.lower(), email_verified=True, is_active=True
    )
    notify(ResetPassword(player) for player in owners)


@transaction.atomic
def reset_password(*, token: str, password: str) -> None:
    player = links.player_to_reset(token)
    if player.is_guest:  # a first password signs them up
        registration.require_may_claim()
    require_strong(password, player)
    player.set_password(password)
    _store_password(player)


@transaction.atomic
def revoke_and_notify(player: Player) -> None:
    _end_old_access(player)
    notify([PasswordSet(player)])


def _store_password(player: Player, keep_token: str = "") -> None:
    row = Player.objects.filter(pk=player.pk)
    row.update(password=player.password, is_guest=False, guest_network=None, code_digest="")
    # Or a later save would revoke again.
    player._password = None  # type: ignore[attr-defined]
    _end_old_access(player, keep_token)


def _end_old_access(player: Player, keep_token: str = "") -> None:
    tokens.revoke_all(player=player, keep=keep_token)
    for webhook in player.webhooks.filter(enabled=True):  # a thief may have added it
        webhooks.switch_off_and_tell(webhook, "password")
    # A link is signed when its mail is sent, so one that still waits would outlive the change.
    unsent = player.deliveries.filter(
        notice__in=[ResetPassword.type, VerifyEmail.type], status=Delivery.Status.PENDING
    )
    unsent.update(status=Delivery.Status.DROPPED, due_at=None)
