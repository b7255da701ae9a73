"""What the host of a waiting table may do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.core import friends, problems
from games.core.models import Game, Seat
from games.core.services import eligibility, lobby, notices, races
from games.core.services.locking import game_transaction, locked_table
from games.core.table import Table
from games.rules.events import AbortReason
from games.rules.state import MIN_SEATS
from players import limits, naming
from players.locking import lock_all
from players.models import Player
from players.models.player import known_in, known_to
from turtlerace.core.expectations import Expected, require_as_expected
from turtlerace.core.ids import new_id
from turtlerace.core.problems import Invalid, NotFound, Problem


@game_transaction()
def create_and_invite(*, player: Player, invitees: Sequence[str] = (), **options: Any) -> Table:
    found = [_invitable(name, player, options.get("club")).first() for name in invitees]
    # All at once, since players are locked in order and before games.
    ids = [each.pk for each in (player, *found) if each] if found else []
    active = {each.pk: each for each in lock_all(ids) if each.is_active}
    guests = []
    for name, guest in zip(invitees, found, strict=True):
        if guest is None or guest.pk not in active:
            raise Invalid.field("invitees", _("There is no player “%(name)s”.") % {"name": name})
        guests.append(active[guest.pk])
        options["club"] = options.get("club") or guest.pupil_of_id
    table = lobby.create_table(player=player, **options)
    for guest in guests:
        _hold_seat(table, guest, player)
    return table


@transaction.atomic
def invite(*, game_id: str, host: Player, username: str) -> Table:
    """Hold a seat for a player until they answer."""
    club_id = Game.objects.filter(pk=game_id).values_list("club", flat=True).first()
    # Locked, so that they cannot be deleting their account meanwhile.
    guest = _invitable(username, host, club_id).select_for_update(no_key=True).first()
    with _hosted_table(game_id, host) as table:
        if guest is None:
            raise Invalid.field("username", _("There is no player of that name."))
        _hold_seat(table, guest, host)
    return table


def _invitable(name: str, host: Player, club_id: str | None) -> QuerySet[Player]:
    among = known_to(host) & known_in(club_id) if club_id else known_to(host)
    return Player.objects.named(name, among).filter(is_active=True)


def _hold_seat(table: Table, guest: Player, host: Player) -> None:
    if table.seat_or_invitation(guest):
        raise problems.AlreadySeated
    eligibility.require_may_sit(table.game, guest)
    lobby.require_unblocked(table, guest)
    seat = lobby.free_seat(table)
    eligibility.require_bots_allowed(table, guest, inviter=host)
    seat.player = guest
    friends.hide_name_if_stranger(table, seat)
    send_invitation(table, seat, host)
    lobby.save_waiting(table)


def send_invitation(table: Table, seat: Seat, host: Player) -> None:
    naming.require_may_invite(host, seat.player_id)
    limits.INVITATIONS_BY_PLAYER.spend(host.pk)
    limits.INVITATIONS_TO_ONE_PLAYER.spend(host.pk, seat.player_id)
    seat.is_invitation = True
    notices.notify_of_invitation(table, seat)


def add_bot(*, game_id: str, host: Player, level: str) -> Table:
    with _hosted_table(game_id, host, once_dealt=problems.TableFull) as table:
        lobby.free_seat(table, from_last=True).bot = level
        eligibility.require_enough_accounts(table.game, sum(not seat.bot for seat in table.seats))
        lobby.save_or_begin(table)
    return table


def clear_seat(*, game_id: str, host: Player, number: int, expected: Expected = None) -> Table:
    """Remove a bot or a player, or take an invitation back."""
    with _hosted_table(game_id, host) as table:
        if number >= len(table.seats):
            raise NotFound
        game, seat = table.game, table.seats[number]
        if seat.is_free or number == game.host_seat:
            raise problems.SeatNotRemovable
        occupant = {
            "player": seat.seated_name,
            "invited": seat.invited_name,
            "bot": seat.bot or None,
        }
        require_as_expected(expected, **occupant)
        remove_occupant(table, seat, host)
    return table


def remove_occupant(table: Table, seat: Seat, host: Player) -> None:
    game = table.game
    if seat.player_id and seat.is_taken:
        game.removed_players = [*game.removed_players, seat.player_id]
        game.invite = game.invite and new_id()  # they know the old one
    lobby.withdraw(table, seat, by=host)


def start_now(*, game_id: str, host: Player, expected: Expected = None) -> Table:
    """Start with those present. The seats close up, keeping their order."""
    with _hosted_table(game_id, host) as table:
        present = [seat for seat in table.seats if seat.is_taken]
        if len(present) < MIN_SEATS:
            raise problems.TooFewPlayers
        eligibility.require_enough_accounts(table.game, len(table.seated))
        require_as_expected(
            expected, invited=[s.invited_name for s in table.seats if s.is_invitation]
        )
        for seat in table.seats:
            if seat.player and seat.is_invitation:
                notices.notify_of_removal(table, seat.player, by_start=True)
                notices.notify_of_change(table, [seat.player])
        Seat.objects.filter(pk__in=[seat.pk for seat in table.seats if not seat.is_taken]).delete()
        table.game.host_seat = present.index(table.seats[table.game.host_seat])
        table.game.seat_count = len(present)
        table.seats = present
        for number, seat in enumerate(present):
            seat.number = number
            seat.save(update_fields=["number"])  # in order, or two would share a number
        races.begin(table)
    return table


def cancel(*, game_id: str, host: Player) -> Table:
    with _hosted_table(game_id, host) as table:
        races.call_off(table, AbortReason.CANCELLED, by=host)
    return table


@contextmanager
def _hosted_table(
    game_id: str, host: Player, once_dealt: type[Problem] = problems.GameNotWaiting
) -> Iterator[Table]:
    with locked_table(game_id) as table:
        if table.require_seat(host).number != table.game.host_seat:
            raise problems.NotHost
        if table.game.is_dealt:
            raise once_dealt
        lobby.require_waiting(table)
        yield table
