"""What a chat shows for a link to the site."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import DatabaseError, InterfaceError
from django.utils.translation import gettext as _

from games.art import board
from games.core import selectors
from games.core.models import Game
from games.core.table import Table
from players import registration
from turtlerace.core.problems import NotFound


class Image(NamedTuple):
    path: str
    width: int
    height: int


SITE_IMAGE = Image("/static/web/preview.png", 1200, 630)


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    image: Image = SITE_IMAGE


def of_site() -> Preview:
    return Preview(_("Turtle Race"), _about())


def of_game(game_id: str, *, has_invite: bool) -> Preview:
    """A private table reads exactly as one that does not exist, whatever the invite."""
    if registration.is_open() and (table := _public_table(game_id)):
        return _of_public_table(table)
    return Preview(
        _("You are invited to a turtle race") if has_invite else _("A turtle race"), _about()
    )


def _public_table(game_id: str) -> Table | None:
    try:
        return selectors.visible_table(game_id, None)
    except (NotFound, DatabaseError, InterfaceError):
        return None  # in an outage the page must still load: it waits for the server by itself


def _of_public_table(table: Table) -> Preview:
    game = table.game
    names = ", ".join(player.label for player in table.seated)
    if not names:
        title = _("A turtle race")
    elif game.status == Game.Status.WAITING:
        title = _("Join a turtle race with %(names)s") % {"names": names}
    else:
        title = _("A turtle race with %(names)s") % {"names": names}
    # With its turn, because chat services keep a picture by its address.
    path = f"/api/v1/games/{game.id}/board.png?turn={game.turns_played}"
    return Preview(title, _about(), Image(path, board.WIDTH, board.HEIGHT))


def _about() -> str:
    return _("Five turtles race to the cabbage field, and nobody knows which one is yours.")
