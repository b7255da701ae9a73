"""Making, joining and leaving a table."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.core import friends, problems, selectors, signals
from games.core.models import Game, Seat, Series
from games.core.models.options import MAX_WAIT_SECONDS
from games.core.notifications.lobby import Declined, Joined
from games.core.services import eligibility, notices, races
from games.core.services.locking import game_transaction, locked_table, rate_at_end_of_transaction
from games.core.table import Table
from games.rules.events import AbortReason
from players import blocks, limits, naming
from players.locking import locked_if_active
from players.models import Player
from turtlerace.core.expectations import Expected, require_as_expected
from turtlerace.core.ids import new_id
from turtlerace.core.problems import Invalid

MAX_OPEN_GAMES = 500
TABLE_LIFETIME = timedelta(seconds=MAX_WAIT_SECONDS)


@game_transaction()
def create_table(
    *,
    player: Player,
    seats: int = 2,
    bots: Sequence[str] = (),
    turtle: str | None = None,
    is_matched: bool = False,
    club: str | None = None,
    **options: Any,
) -> Table:
    player = lock_entrant(player)
    limits.TABLES_BY_PLAYER.spend(player.pk)
    game = Game(seat_count=seats, maker=player, club_id=club or player.pupil_of_id, **options)
    signals.pre_open.send(Game, game=game, maker=player)
    naming.require_may_name(player, game.name, is_public=not game.is_private)
    occupants = [""] * (seats - len(bots)) + list(bots)
    table = Table(game, [Seat(game=game, number=n, bot=bot) for n, bot in enumerate(occupants)])
    table.seats[0].is_matched, table.seats[0].came_by_link = is_matched, True
    _sit(table, table.seats[0], player, turtle)
    open_table(table)
    return table


@transaction.atomic
def join(
    *,
    game_id: str,
    player: Player,
    invite: str | None = None,
    turtle: str | None = None,
    is_matched: bool = False,
) -> Table:
    """Take a free seat, or accept an invitation."""
    player = lock_entrant(player)
    with locked_table(game_id) as table:
        if not invite_fits(table.game, invite, player):
            table.require_visible(player)
        if table.seat_of(player):
            raise problems.AlreadySeated
        if table.game.is_dealt:
            raise problems.TableFull
        require_waiting(table)
        seat = table.seat_or_invitation(player)
        if seat is None and player.pk in table.game.removed_players:
            raise problems.RemovedFromTable
        require_unblocked(table, player)
        if seat:  # an accepted invitation does not count against the host's limits
            host_id = table.seats[table.game.host_seat].player_id
            limits.INVITATIONS_BY_PLAYER.refund(host_id)
            limits.INVITATIONS_TO_ONE_PLAYER.refund(host_id, player.pk)
            notices.mark_invitation_answered(table, player)
        else:
            seat = free_seat(table)
            eligibility.require_bots_allowed(table, player, is_matched=is_matched)
            seat.is_matched = is_matched or table.seats[table.game.host_seat].is_matched
        _sit(table, seat, player, turtle)
        if invite and constant_time_compare(invite, table.game.invite):
            seat.came_by_link, seat.hides_name = True, False
        elif is_matched:
            friends.hide_name_if_stranger(table, seat)
        notices.notify_seated(Joined, table, player)
        save_or_begin(table)
    return table


def leave(*, game_id: str, player: Player, expected: Expected = None) -> None:
    with locked_table(game_id) as table:
        seat = table.require_seat(player)
        require_waiting(table)
        host = table.host_without(seat)
        require_as_expected(expected, host_if_left=host and host.seated_name)
        withdraw(table, seat)


def decline(*, game_id: str, player: Player, reason: Declined.Reason | None = None) -> None:
    with locked_table(game_id) as table:
        table.require_visible(player)
        seat = table.seat_or_invitation(player)
        if not seat or not seat.is_invitation or table.game.is_over:
            raise problems.NotInvited
        withdraw(table, seat, reason=reason)


def lock_entrant(player: Player) -> Player:
    """Lock the player, so that neither the limit nor a deletion can race with this."""
    player = locked_if_active(player)
    if not has_room(player):
        raise problems.TooManyGames
    return player


def has_room(player: Player) -> bool:
    """Whether the player may have one more open game."""
    open_games = selectors.games_of(player).filter(status__in=Game.OPEN)
    return not settings.RATE_LIMITS or open_games.count() < MAX_OPEN_GAMES


def open_table(table: Table, first_seat: int | None = None) -> None:
    game = table.game
    game.due_at = timezone.now() + TABLE_LIFETIME
    if game.is_private:
        game.invite = new_id()
    if game.series_length > 1:
        game.series = Series.objects.create()
    save_or_begin(table, first_seat)


def save_or_begin(table: Table, first_seat: int | None = None) -> None:
    if all(seat.is_taken for seat in table.seats):
        races.begin(table, first_seat)
    else:
        save_waiting(table)


def save_waiting(table: Table) -> None:
    schedule(table)
    table.save()
    rate_at_end_of_transaction(table)
    notices.notify_of_change(table)


def schedule(table: Table) -> None:
    """Set when the sweep next looks at a waiting table."""
    game = table.game
    game.closes_at = game.expires_at
    times = [game.closes_at, table.fills_at, *map(table.seat_expires_at, table.seats)]
    game.due_at = min(filter(None, times))


def withdraw(
    table: Table, seat: Seat, *, by: Player | None = None, reason: Declined.Reason | None = None
) -> None:
    """Free a seat at a waiting table. The next player becomes host if the host goes.

    `by` is the host who clears the seat. Without it, the seat's player gives it up.
    """
    host, next_host = table.seats[table.game.host_seat].player, table.host_without(seat)
    if player := seat.player:
        if by:
            notices.notify_of_removal(table, player)
        if not seat.is_invitation:
            heir = next_host.player if next_host and player == host else None
            notices.notify_of_leaving(table, player, but=by, new_host=heir)
        elif not by:
            notices.mark_invitation_answered(table, player)
            notices.notify_seated(
                Declined, table, player, {"reason": reason.value} if reason else {}
            )
        notices.notify_of_change(table, [player])
    seat.player, seat.is_invitation, seat.bot, seat.turtle = None, False, "", ""
    seat.is_matched = seat.came_by_link = seat.hides_name = False
    seat.seen_at = seat.rating = None
    if next_host is None:
        races.call_off(table, AbortReason.CANCELLED, by=by, host=host)
        return
    table.game.host_seat = next_host.number
    save_waiting(table)


def invite_fits(game: Game, invite: str | None, holder: Player | None) -> bool:
    """No link opens a club's table, whose members need none, and none works for a pupil."""
    if not invite or game.club_id or (holder and holder.is_pupil):
        return False
    return constant_time_compare(invite, game.invite)


def require_waiting(table: Table) -> None:
    if table.game.status != Game.Status.WAITING:
        raise problems.GameNotWaiting


def require_unblocked(table: Table, player: Player) -> None:
    """A held seat counts against a newcomer. Of two who are invited, the first to accept sits."""
    is_invited = table.seat_or_invitation(player) is not None
    if not is_invited:
        free_seat(table)  # a full table answers everyone alike
    if blocks.blocked_among(player, table.seated if is_invited else table.seated_or_invited):
        raise problems.SeatUnavailable


def free_seat(table: Table, *, from_last: bool = False) -> Seat:
    for seat in reversed(table.seats) if from_last else table.seats:
        if seat.is_free:
            return seat
    raise problems.TableFull


def _sit(table: Table, seat: Seat, player: Player, turtle: str | None) -> None:
    eligibility.require_may_sit(table.game, player)
    if turtle and not table.game.open_turtles:
        raise Invalid.field(
            "turtle", _("A turtle can be chosen only at a table with open turtles.")
        )
    if any(other.turtle == turtle for other in table.seats if other is not seat):
        raise problems.TurtleTaken
    seat.player, seat.is_invitation, seat.turtle = player, False, turtle or seat.turtle
    seat.seen_at = timezone.now() if table.game.is_live else None
