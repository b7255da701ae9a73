"""Who may sit at a rated table, and with whom a bot account may be matched."""

from django.utils.translation import gettext as _

from games.core import problems, signals
from games.core.models import Game
from games.core.table import Table
from players.models import Player
from players.problems import BotStatusLocked, GuestNotAllowed, PupilNotAllowed


def require_may_sit(game: Game, player: Player) -> None:
    require_registered(game, player)
    if player.is_pupil and (game.rated or game.club_id != player.pupil_of_id):
        raise PupilNotAllowed(_("A pupil plays only unrated games, at their club's tables."))
    signals.pre_seat.send(Game, game=game, player=player)


def require_registered(game: Game, player: Player) -> None:
    if game.rated and player.is_guest:
        raise GuestNotAllowed(_("A guest plays only unrated games, until they sign up."))


def require_enough_accounts(game: Game, count: int) -> None:
    if count < game.fewest_players:
        raise problems.TooFewPlayers(_("A rated game needs two players besides its bots."))


def require_bots_allowed(
    table: Table, player: Player, *, is_matched: bool = False, inviter: Player | None = None
) -> None:
    """Keep bot accounts from matched players, unless those allow or invite them."""
    matched = [s.player for s in table.seats if s.player and s.is_matched and s.player != inviter]
    if player.is_bot and not all(other.meets_bots for other in matched):
        raise problems.BotsNotAllowed
    if is_matched and not player.meets_bots and any(seat.is_bot_account for seat in table.seats):
        raise problems.BotsNotAllowed


def require_no_rated_game(player: Player) -> None:
    """Refuse to make a bot of an account that has been rated among people."""
    seats = player.seats.filter(game__rated=True, is_invitation=False)
    if seats.exclude(game__status=Game.Status.ABORTED, game__turn=0).exists():
        raise BotStatusLocked(_("An account can become a bot only before its first rated game."))
