from typing import Any

from django.dispatch import receiver

from games.core import signals
from games.core.models import Game
from games.core.table import Table
from games.features.clubs.signals import member_left
from games.features.tournaments.models import Status, Tournament
from games.features.tournaments.services import clocks, entries, progress
from players.signals import invite_check
from turtlerace.core.jobs.queueing import enqueue


@receiver(signals.game_ended)
def advance_tournament(table: Table, **kwargs: Any) -> None:
    """Wake the tournaments' task. The end of a game takes no lock on its tournament."""
    if table.game.tournament_id:
        enqueue(progress.TASK)


@receiver(signals.clock_check)
def hold_clock_while_dealing(game: Game, **kwargs: Any) -> bool:
    return clocks.is_held(game)


@receiver(invite_check)
def opens_tournament(invite: str, **kwargs: Any) -> bool:
    return Tournament.objects.filter(status=Status.WAITING, invite=invite).exists()


signals.suspended_from_games.connect(entries.leave_on_suspension)
member_left.connect(entries.leave_with_club)
