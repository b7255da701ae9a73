"""The one door for change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import Game, Seat
from games.problems import problem_for
from games.rules.errors import RuleError
from games.table import Table
from turtlerace.problems import NotFound


@contextmanager
def locked_table(game_id: str, *, skip_locked: bool = False) -> Iterator[Table]:
    """A transaction in which nobody else can change the game. A refusal rolls it back.

    With `skip_locked`, a game that someone else is changing counts as not found.
    """
    with transaction.atomic():
        try:
            game = Game.objects.select_for_update(no_key=True, skip_locked=skip_locked).get(
                pk=game_id
            )
        except Game.DoesNotExist:
            raise NotFound from None
        # A second statement, so that it sees what the previous holder of the lock committed.
        seats = Seat.objects.filter(game_id=game_id).select_related("player").order_by("number")
        try:
            yield Table(game, list(seats))
        except RuleError as error:
            raise problem_for(error) from None
