"""What the coach says at once: a hint against bots, and a verdict on a turn that is tried again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from games.bots import children, review
from games.bots.coach import advice
from games.core import coaching, problems, selectors
from games.core.presenters import seat_view
from games.core.services import races, reviews
from games.core.services.locking import locked_table
from games.rules.cards import Card, Colour
from games.rules.errors import RuleError
from games.rules.events import EventType
from games.rules.moves import checked_move
from games.rules.play import take_hint
from players import limits
from players.models import Player
from turtlerace.core.problems import Busy, Invalid

logger = logging.getLogger(__name__)


def give_hint(*, game_id: str, player: Player) -> dict[str, Any]:
    """The log shows it before it is given, once a turn. The bot thinks with no lock held."""
    with locked_table(game_id) as table:
        seat = table.require_seat(player)
        if not table.allows_hints:
            raise problems.HintNotAllowed
        step = take_hint(table.race, seat=seat.number)
        limits.HINTS_BY_PLAYER.spend(player.pk)
        hints = table.game.events.filter(type=EventType.HINTED, data__turn=table.game.turn)
        if not hints.exists():
            races.advance(table, step)
    log = selectors.log(game_id, limit=table.game.last_event)
    seen = seat_view(table, seat)
    with _searching(game_id, table.game.turn):
        return coaching.shown_hint(children.call(advice.hint, seen, log), seen, table)


def judge_retry(
    *, game_id: str, player: Player, turn: int, card: Card, turtle: Colour | None
) -> dict[str, Any]:
    table = selectors.find_table(game_id)
    seat, log = table.require_seat(player).number, selectors.log(game_id)
    reviews.require_finished(table.game)
    turns = review.turns_of(bytes.fromhex(table.game.seed), log)
    found = next((each for each in turns if each.logged["turn"] == turn), None)
    if found is None or found.before is None or found.before.current_seat != seat:
        raise Invalid.field("turn", _("Choose a turn in which you had a move to make."))
    try:
        move = checked_move(found.before.track, found.before.seats[seat].hand, card, turtle)
    except RuleError as error:
        raise problems.problem_for(error) from None
    limits.HINTS_BY_PLAYER.spend(player.pk)
    with _searching(game_id, turn):
        entry = children.call(review.retried, found, move, log)
    return coaching.shown_verdict(entry, found.before, table, seat)


@contextmanager
def _searching(game_id: str, turn: int) -> Iterator[None]:
    try:
        yield
    except children.SearchFailed as error:
        logger.error("A hint failed at turn %s of game %s.\n%s", turn, game_id, error)
        raise Busy from None
