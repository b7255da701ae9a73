"""Deleting accounts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from players.locking import locked
from players.models import Deletion, Player, Token
from players.notifications.notify import notices_written_last
from players.services import apps, authorizations, reports, superusers, tokens
from turtlerace.core.admin.anonymizing import anonymize
from turtlerace.core.jobs import claims
from turtlerace.core.jobs.queueing import enqueue
from turtlerace.core.problems import InvalidToken

# An account with more games than this is closed at once, and deleted by a task.
GAMES_IN_A_REQUEST = 50


def delete_account(*, player: Player) -> None:
    superusers.require_another([player])
    if player.seats.all()[GAMES_IN_A_REQUEST:].exists():
        _close(player)
    else:
        _delete(player)


def delete_later(players: QuerySet[Player]) -> None:
    """Log accounts out now, and have the task delete them. It takes no player's lock."""
    rows = [Deletion(player_id=pk) for pk in players.values_list("pk", flat=True)]
    if rows:
        Token.objects.filter(player__in=players).delete()
        Deletion.objects.bulk_create(rows, ignore_conflicts=True)
        enqueue("players.delete_closed_accounts")


def due() -> QuerySet[Deletion]:
    return Deletion.objects.filter(claims.available()).order_by("asked_at")


def delete_next_closed_account() -> bool:
    deletion = claims.claim_next(due().select_related("player"))
    if deletion:
        row = Deletion.objects.filter(pk=deletion.pk)
        with claims.retrying(row, str(deletion)), suppress(InvalidToken):  # deleted meanwhile
            _delete(deletion.player)
    return deletion is not None


@transaction.atomic
def delete_accounts(*, players: Iterable[Player]) -> None:
    players = sorted(players, key=lambda player: player.pk)
    superusers.require_another(players)
    authorizations.lock_with_app_users(players)
    players = [locked(player) for player in players]
    with notices_written_last():
        authorizations.delete_apps([app for player in players for app in apps.apps_of(player)])
        _run_deletion_steps(players)
        for player in players:
            reports.keep_reports(player)
            anonymize(player)
    for player in players:
        player.delete()


@transaction.atomic
def _close(player: Player) -> None:
    superusers.require_another([player])
    player = locked(player)
    tokens.revoke_all(player=player)
    player.set_unusable_password()
    player.is_active = False
    player.save(update_fields=["is_active", "password"])
    Deletion.objects.get_or_create(player=player)
    enqueue("players.delete_closed_accounts")


def _delete(player: Player) -> None:
    # First outside the transaction, in small steps: on SQLite a long one keeps every move waiting.
    _run_deletion_steps([player])
    delete_accounts(players=[player])


def _run_deletion_steps(players: Sequence[Player]) -> None:
    for step in settings.ACCOUNT_DELETION_STEPS:
        import_string(step)(players)
