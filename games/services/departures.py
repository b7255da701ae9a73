"""Players who go, by their own choice or an admin's, while their games carry on."""

from collections.abc import Callable

from django.db import transaction

from games.models import Game, Seat
from games.rules import absence
from games.rules.state import SeatState
from games.services import lobby, races
from games.services.locking import locked_table
from games.table import Table
from players.models import Player
from players.services import accounts


@transaction.atomic
def delete_account(*, player: Player) -> None:
    """The seats resign and lose the name. Rivals keep their games."""

    def resign(table: Table, seat: Seat) -> None:
        if seat.state != SeatState.RESIGNED:
            races.advance(table, absence.resign(table.race, seat.number))

    player = accounts.locked(player)
    _leave_open_games(player, resign)
    player.delete()


@transaction.atomic
def suspend(*, player: Player) -> None:
    """Their tokens stop working, and bots take over their seats. Reinstated, they can reclaim."""

    def send_away(table: Table, seat: Seat) -> None:
        if seat.state == SeatState.PLAYING:
            races.advance(table, absence.send_away_by_admin(table.race, seat.number))

    player = accounts.locked(player)
    player.is_active = False
    player.save(update_fields=["is_active"])
    _leave_open_games(player, send_away)


def reinstate(*, player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=True)


def _leave_open_games(player: Player, leave_race: Callable[[Table, Seat], None]) -> None:
    open_games = Game.objects.filter(seats__player=player, status__in=Game.OPEN).order_by("pk")
    left: set[str] = set()
    # Until none remains, because a series may begin its next race while we wait for a lock.
    while game_ids := [pk for pk in open_games.values_list("pk", flat=True) if pk not in left]:
        for game_id in game_ids:
            with locked_table(game_id) as table:
                seat = table.place_of(player)
                if seat and table.game.status == Game.Status.WAITING:
                    lobby.withdraw(table, seat)
                elif seat and table.game.status == Game.Status.ACTIVE:
                    leave_race(table, seat)
        left.update(game_ids)
