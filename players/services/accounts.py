"""Registering, changing and suspending accounts."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from oauth2_provider.models import DeviceGrant, Grant

from players import limits, links, names, problems, registration, signals
from players.locking import locked
from players.models import Deletion, Delivery, Player
from players.notifications import inbox
from players.notifications.account import AddressChanged, VerifyEmail
from players.notifications.moderation import Reinstated, Suspended
from players.notifications.notify import notices_written_last, notify
from players.services import apps, authorizations, superusers, tokens
from players.services.passwords import require_strong
from turtlerace.core.problems import Invalid, NotFound, RateLimited

# The settings that would let an outsider find a pupil, or reach them.
NOT_FOR_PUPILS = {"email", "is_listed", "accepts_strangers", "is_bot", "allows_bots"}


def register(
    *, username: str, password: str, client: str, invite: str | None = None, **details: Any
) -> Player:
    registration.require_may_register(invite)
    require_strong(password, Player(username=username, email=details.get("email", "")))
    limits.REGISTRATIONS_FROM_ADDRESS.spend(client)
    with refusing_bad_name():
        names.validate_new_name(username)
        player = Player.objects.create_user(username, password, **_noting_zone(details))
    if player.email:
        request_first_verification(player=player)
    return player


@contextmanager
def refusing_bad_name() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Invalid.fields(error.message_dict) from None


@transaction.atomic
def update_account(*, player: Player, **changes: Any) -> Player:
    player = locked(player)
    changes = _noting_zone(changes)
    changes = {name: value for name, value in changes.items() if getattr(player, name) != value}
    if player.is_pupil and changes.keys() & NOT_FOR_PUPILS:
        raise problems.PupilNotAllowed
    if "birth_year" in changes and player.birth_year is not None:
        raise problems.BirthYearLocked
    if "is_bot" in changes:
        _require_may_become_bot(player)
    if changes.get("accepts_strangers") and player.is_guest:
        raise problems.GuestNotAllowed
    if "email" in changes:
        tell_old_address(player)
        changes["email_verified"] = False
    mail_was_off = player.mail_mode == Player.MailMode.OFF
    for name, value in changes.items():
        setattr(player, name, value)
    player.save(update_fields=list(changes))
    if changes.keys() & {"mail_mode", "digest_hour", "time_zone", "night_starts"}:
        # The sender looks at them again, and puts off those that are still early.
        waiting = player.deliveries.filter(
            channel__in=[Delivery.Channel.MAIL, Delivery.Channel.PUSH],
            status=Delivery.Status.PENDING,
        )
        waiting.update(due_at=timezone.now())
    if mail_was_off and "mail_mode" in changes:
        signals.mail_enabled.send(Player, player=player)
    if changes.get("email"):
        request_verification(player=player)
    signals.account_changed.send(Player, player=player, fields=changes.keys())
    return player


def tell_old_address(player: Player) -> None:
    """Call it before the address changes."""
    if player.email_verified:
        notify([AddressChanged(player, {"address": player.email})])


def _noting_zone(details: dict[str, Any]) -> dict[str, Any]:
    """A client proposes a zone only until one is chosen, and UTC can be a choice."""
    return details | {"time_zone_chosen": True} if "time_zone" in details else details


def _require_may_become_bot(player: Player) -> None:
    if player.is_bot:
        raise problems.BotStatusLocked
    if player.is_guest:
        raise problems.GuestNotAllowed
    signals.pre_become_bot.send(Player, player=player)


@transaction.atomic
def request_verification(*, player: Player) -> None:
    if player.email_verified or not player.email:
        raise problems.NothingToVerify
    limits.VERIFICATIONS_BY_PLAYER.spend(player.pk)
    limits.VERIFICATIONS_TO_MAILBOX.spend(_mailbox(player.email))
    notify([VerifyEmail(player)])


def request_first_verification(*, player: Player) -> None:
    # A refusal would tell that others use the address. They can ask again tomorrow.
    with suppress(RateLimited):
        request_verification(player=player)


@transaction.atomic
def verify_email(*, token: str) -> None:
    player = links.player_to_verify(token)
    if not player.email_verified:
        player.email_verified = True
        player.save(update_fields=["email_verified"])
        inbox.report_account_change(player.pk)
        signals.mail_enabled.send(Player, player=player)


@transaction.atomic
def suspend(*, player: Player) -> None:
    """Stop a player's tokens until they are reinstated, and disconnect their apps' other users."""
    superusers.require_another([player])
    authorizations.lock_with_app_users([player])
    player = locked(player)
    was_active, player.is_active = player.is_active, False
    player.save(update_fields=["is_active"])
    Grant.objects.filter(user=player).delete()
    DeviceGrant.objects.filter(user=player).delete()
    tokens.end_consent_login(player=player)
    with notices_written_last():
        authorizations.disconnect_others(apps.apps_of(player))
        signals.account_suspended.send(Player, player=player)
        if was_active:
            notify([Suspended(player)])


@transaction.atomic
def reinstate(*, player: Player) -> None:
    player = locked(player)
    if Deletion.objects.filter(player=player).exists():
        raise NotFound
    if not player.is_active:
        # A guest could not be seen meanwhile, which must not count towards their deletion.
        player.is_active = True
        player.seen_at = timezone.now() if player.is_guest else player.seen_at
        player.save(update_fields=["is_active", "seen_at"])
        notify([Reinstated(player)])


def _mailbox(email: str) -> str:
    """anna+1@… and an.na+2@… reach one person at the large providers."""
    local, _, domain = email.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
