"""Moves by bots, for their own seats and for people who are away."""

from random import Random

from games import selectors
from games.bots.levels import STAND_IN, Level, choose_move
from games.presenters import seat_view
from games.rules.moves import Move
from games.rules.play import play
from games.services import races
from games.services.failures import isolated
from games.services.locking import locked_table
from games.table import Table


def play_bot_turn(*, game_id: str, turn: int) -> None:
    """The bot thinks outside any transaction, so its turn may be gone by the time it has chosen."""
    with isolated(game_id):
        table = selectors.find_table(game_id)
        if not _is_due(table, turn):
            return
        move = think(table)
        with locked_table(game_id) as table:
            if _is_due(table, turn):
                races.advance(table, play(table.race, *move))


def think(table: Table) -> Move:
    """The bot is handed what its seat's player would get from the API, and nothing else."""
    seat = table.seat_to_move
    level = Level(seat.bot) if seat.bot else STAND_IN
    log = selectors.log(table.game.id, limit=table.game.last_event) if level is Level.HARD else []
    return choose_move(level, seat_view(table, seat), log, Random())


def _is_due(table: Table, turn: int) -> bool:
    return table.waits_for_bot and table.game.turn == turn
