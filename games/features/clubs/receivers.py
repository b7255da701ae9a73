"""Who may make and join a club's tables, and come to the site by its link."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.core import signals
from games.core.models import Game
from games.core.problems import NotMember, TooManyGames
from games.features.clubs import limits, selectors
from games.features.clubs.models import Club
from players.models import Player
from players.signals import invite_check


@receiver(signals.pre_open)
def check_options(game: Game, maker: Player, **kwargs: Any) -> None:
    if game.club_id is None:
        return
    if selectors.require_member(game.club_id, maker).club.is_private:
        game.visibility = Game.Visibility.PRIVATE
    if selectors.waiting_tables(game.club_id).count() >= limits.MAX_WAITING_TABLES:
        detail = _("A club has at most %(most)d waiting tables. Join one of them.")
        raise TooManyGames(detail % {"most": limits.MAX_WAITING_TABLES})


@receiver(signals.pre_seat)
def require_member(game: Game, player: Player, **kwargs: Any) -> None:
    if game.club_id is not None and not selectors.is_member(game.club_id, player):
        detail = _("This table is for the members of its club, and %(name)s is not one.")
        raise NotMember(detail % {"name": player.username})


@receiver(invite_check)
def opens_club(invite: str, **kwargs: Any) -> bool:
    return Club.objects.filter(invite=invite, closed_at=None).exists()
