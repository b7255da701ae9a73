"""Whether a notice is still true, and whether its time has come."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from games import selectors
from games.models import Game
from games.presenters import seat_view
from games.services.notices import warning_time
from games.table import Table
from players.models import Delivery, Notice
from players.services import outbox

# A deadline can come nearer again, when a player is back early from a vacation.
RECHECK_REMINDERS = timedelta(hours=1)


class News(NamedTuple):
    delivery: Delivery
    since: datetime  # when there was first something to say
    game: dict[str, Any]  # the spectator's view
    seat: int


def current_news(deliveries: Sequence[Delivery]) -> list[News]:
    """Of these claimed notices, drop the stale, put off the early, and return the rest."""
    tables, now = selectors.tables_by_id({each.game_id for each in deliveries}), timezone.now()
    news = []
    for delivery in deliveries:
        table = tables.get(delivery.game_id)
        seat = table and table.place_of(delivery.player)
        if not table or not seat or not delivery.player.is_active or _is_stale(delivery, table):
            outbox.drop(delivery)
        elif (since := _true_since(delivery, table.game)) > now:
            outbox.put_off(delivery, min(since, now + RECHECK_REMINDERS))
        else:
            news.append(News(delivery, since, seat_view(table, None), seat.number))
    return news


def _is_stale(delivery: Delivery, table: Table) -> bool:
    game, seat = table.game, table.seat_of(delivery.player)
    match delivery.notice:
        case Notice.YOUR_TURN | Notice.DEADLINE_NEAR:
            return game.turn != delivery.turn or game.current_player_id != delivery.player_id
        case Notice.SKIPPED:
            return game.is_over or not seat or not seat.strikes
        case Notice.INVITATION:
            return game.status != Game.Status.WAITING or seat is not None
    return False


def _true_since(delivery: Delivery, game: Game) -> datetime:
    if delivery.notice == Notice.DEADLINE_NEAR and game.deadline:
        return max(game.deadline - warning_time(game), game.paused_until or delivery.created_at)
    return delivery.created_at
