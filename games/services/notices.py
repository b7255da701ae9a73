"""Putting notices in the outbox, in the transaction of the change that they announce."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.models import Game, Seat
from games.rules.events import Cause, Event, EventType
from games.table import Table
from players.models import Delivery, Notice

LONGEST_WARNING = timedelta(hours=12)


def warning_time(game: Game) -> timedelta:
    """How long before the deadline a player is reminded."""
    return min(timedelta(seconds=game.turn_seconds) / 4, LONGEST_WARNING)


def announce_step(table: Table, happened: Iterable[Event], *, new_turn: bool) -> None:
    game = table.game
    rows: list[Delivery] = []
    if game.is_over:
        for seat in table.seats:
            if seat.is_taken:
                rows += _deliveries(game, seat, Notice.GAME_OVER)
    else:
        for each in filter(_is_timeout, happened):
            seat = table.seats[each.data["seat"]]
            rows += _deliveries(game, seat, Notice.SKIPPED, turn=each.data["turn"])
        if new_turn and not table.waits_for_bot:
            remind_at = timezone.now() + timedelta(seconds=game.turn_seconds) - warning_time(game)
            seat = table.seat_to_move
            rows += _deliveries(game, seat, Notice.YOUR_TURN, turn=game.turn)
            rows += _deliveries(game, seat, Notice.DEADLINE_NEAR, turn=game.turn, due_at=remind_at)
    Delivery.objects.bulk_create(rows)


def announce_invitation(table: Table, seat: Seat) -> None:
    Delivery.objects.bulk_create(_deliveries(table.game, seat, Notice.INVITATION))


def _is_timeout(each: Event) -> bool:
    if each.type is EventType.SKIPPED:
        return bool(each.data["cause"] == Cause.TIMEOUT)
    return each.type is EventType.MOVED and each.data["timed_out"]


def _deliveries(game: Game, seat: Seat, notice: Notice, **details: Any) -> Iterator[Delivery]:
    player = seat.player
    if player is None:
        return
    details |= {"player": player, "notice": notice, "game_id": game.id}
    if player.wants_mail(notice):
        yield Delivery(channel=Delivery.Channel.MAIL, **details)
    if player.has_webhooks:
        for webhook in player.webhooks.filter(enabled=True):
            yield Delivery(channel=Delivery.Channel.WEBHOOK, webhook=webhook, **details)
