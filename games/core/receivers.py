from typing import Any

from django.dispatch import receiver

from games.core import signals
from games.core.models import Game
from games.core.services import announcing, departures, eligibility, relations, usage, waiting
from games.core.table import Table
from players import signals as players
from players.models import Block, Follow, Player


@receiver(signals.game_started)
def free_other_live_seats(table: Table, **kwargs: Any) -> None:
    waiting.free_other_live_seats(table)


@receiver(players.pre_become_bot)
def require_no_rated_game(player: Player, **kwargs: Any) -> None:
    eligibility.require_no_rated_game(player)


@receiver(players.account_suspended)
def send_away_everywhere(player: Player, **kwargs: Any) -> None:
    departures.send_away_everywhere(player)


@receiver(players.mail_enabled)
def mail_waiting_turns(player: Player, **kwargs: Any) -> None:
    announcing.mail_waiting_turns(player)


@receiver(players.invite_check)
def opens_table(invite: str, **kwargs: Any) -> bool:
    return Game.objects.filter(status=Game.Status.WAITING, club=None, invite=invite).exists()


players.first_seen_today.connect(usage.count_player)
players.relation_added.connect(relations.show_names_of_followed, Follow)
players.relation_added.connect(relations.part_at_waiting_tables, Block)
