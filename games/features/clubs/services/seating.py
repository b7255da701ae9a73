"""A table that an organiser makes for chosen members."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.core import problems
from games.core.models import Game
from games.core.services import lobby
from games.core.services.arranging import arrange_table
from games.core.table import Table
from games.features.clubs import limits, selectors
from games.features.clubs.services.locking import locked_club
from players import blocks, naming
from players.limits import TABLES_BY_PLAYER
from players.locking import lock_all
from players.models import Player
from players.models.player import known_in
from turtlerace.core.problems import Invalid


@transaction.atomic
def seat_members(
    *, club_id: str, organiser: Player, players: Sequence[str], **options: Any
) -> Table:
    """The race begins at once. The organiser sits at it only if they are among `players`."""
    found = [Player.objects.named(name, known_in(club_id)).first() for name in players]
    locked = {each.pk: each for each in lock_all(each.pk for each in found if each)}
    with locked_club(club_id) as club:
        selectors.require_organiser(club_id, organiser)
        chosen = []
        for name, player in zip(players, found, strict=True):
            if player is None or not selectors.is_member(club_id, player):
                message = _("%(name)s is not a member of this club.") % {"name": name}
                raise Invalid.field("players", message)
            chosen.append(locked[player.pk])
        if len(set(chosen)) < len(chosen):
            raise Invalid.field("players", _("Name each player once."))
        _require_available(chosen, organiser)
        TABLES_BY_PLAYER.spend(organiser.pk)
        for player in chosen:
            if player != organiser:
                naming.require_may_invite(organiser, player.pk)
            limits.SEATINGS_OF_ONE_PLAYER.spend(organiser.pk, player.pk)
        if club.is_private:
            options["visibility"] = Game.Visibility.PRIVATE
        is_public = options.get("visibility") != Game.Visibility.PRIVATE
        naming.require_may_name(organiser, options.get("name", ""), is_public=is_public)
        return arrange_table(players=chosen, club=club, maker=organiser, **options)


def _require_available(chosen: Sequence[Player], organiser: Player) -> None:
    """Refuse several causes alike, so that the refusal does not tell of a block."""
    is_blocked = blocks.blocked_pairs(each.pk for each in (*chosen, organiser))
    if is_blocked or not all(each.is_active and lobby.has_room(each) for each in chosen):
        raise problems.SeatUnavailable(
            _("These players cannot be seated together just now. Choose others.")
        )
