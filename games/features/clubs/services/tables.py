"""What becomes of a club's tables. Callers hold the club's lock."""

from django.db.models import Exists, OuterRef, QuerySet

from games.core.models import Game, Seat
from games.core.services import departures, lobby, races
from games.core.services.locking import locked_table
from games.features.clubs import selectors
from games.features.clubs.models import Club
from games.rules.events import AbortReason
from players.models import Player


def withdraw_from_waiting(club: Club, player: Player) -> None:
    for game_id in _ids(selectors.waiting_tables(club.pk).filter(seats__player=player)):
        with locked_table(game_id) as table:
            seat = table.seat_or_invitation(player)
            if seat and table.game.status == Game.Status.WAITING:
                lobby.withdraw(table, seat)


def resign_against_pupils(club: Club, player: Player) -> None:
    with_pupils = Seat.objects.filter(game=OuterRef("pk"), player__pupil_of=club)
    departures.resign_from(club.games.filter(Exists(with_pupils)), player)


def cancel_waiting(club: Club, *, by: Player | None) -> None:
    for game_id in _ids(selectors.waiting_tables(club.pk)):
        with locked_table(game_id) as table:
            if table.game.status == Game.Status.WAITING:
                races.call_off(table, AbortReason.CANCELLED, by=by)


def _ids(games: QuerySet[Game]) -> list[str]:
    return list(games.order_by("pk").values_list("pk", flat=True))
