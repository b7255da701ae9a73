"""What happens to the games of a player who is deleted, suspended or shut out."""

from collections.abc import Callable, Sequence

from django.db.models import QuerySet

from games.core import signals
from games.core.models import Game, Seat
from games.core.services import lobby, races
from games.core.services.locking import game_transaction, games_rated_last, locked_table
from games.core.table import Table
from games.rules import absence
from games.rules.state import SeatState
from players.models import Player


def resign_everywhere(players: Sequence[Player]) -> None:
    with games_rated_last():
        for player in players:
            resign_from(Game.objects.all(), player)


def resign_from(games: QuerySet[Game], player: Player) -> None:
    def resign(table: Table, seat: Seat) -> None:
        if seat.state != SeatState.RESIGNED:
            races.advance(table, absence.resign(table.race, seat.number))

    _leave_open_games(games, player, resign)


def send_away_everywhere(player: Player) -> None:
    """Bots take over the seats, which the player can reclaim if they are reinstated."""

    def send_away(table: Table, seat: Seat) -> None:
        if seat.state == SeatState.PLAYING:
            races.advance(table, absence.send_away_by_admin(table.race, seat.number))

    with game_transaction():
        _leave_open_games(Game.objects.all(), player, send_away)
        signals.suspended_from_games.send(Player, player=player)


def _leave_open_games(
    games: QuerySet[Game], player: Player, leave_race: Callable[[Table, Seat], None]
) -> None:
    open_games = games.filter(seats__player=player, status__in=Game.OPEN).order_by("pk")
    left: set[str] = set()
    # Until none remains, because a series may begin its next race while we wait for a lock.
    while game_ids := [pk for pk in open_games.values_list("pk", flat=True) if pk not in left]:
        for game_id in game_ids:
            with locked_table(game_id) as table:
                seat = table.seat_or_invitation(player)
                if seat and table.game.status == Game.Status.WAITING:
                    lobby.withdraw(table, seat)
                elif seat and table.game.status == Game.Status.ACTIVE:
                    leave_race(table, seat)
        left.update(game_ids)
