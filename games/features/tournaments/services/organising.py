"""Making, starting and cancelling a tournament."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games.core.models import Game
from games.core.problems import TooFewPlayers
from games.features.clubs import selectors as clubs
from games.features.tournaments import problems, selectors
from games.features.tournaments.models import MIN_PLAYERS, Status, Tournament
from games.features.tournaments.services import editing, endings, entries, progress, starting
from games.features.tournaments.services.locking import everyone_in, locked_tournament
from players import limits, naming
from players.locking import locked_if_active
from players.models import Player
from players.problems import GuestNotAllowed
from turtlerace.core.expectations import Expected
from turtlerace.core.ids import new_id
from turtlerace.core.text import fold

MAX_OPEN_TOURNAMENTS = 20  # of a club, or of a player outside clubs
TOURNAMENTS_BY_PLAYER = limits.Limit("tournament", 50, limits.DAY)


@transaction.atomic
def create_tournament(
    *,
    organiser: Player,
    visibility: str,
    club: str | None = None,
    starts_at: datetime | None = None,
    **columns: Any,
) -> Tournament:
    columns["max_players"] = editing.checked_size(
        columns["format"], columns.get("round_count"), columns.get("max_players")
    )
    organiser = locked_if_active(organiser)
    if organiser.is_guest:
        raise GuestNotAllowed
    naming.require_may_name(organiser, columns["name"])
    columns |= editing.timing(starts_at, organiser)
    if club and clubs.require_organiser(club, organiser).club.is_private:
        visibility = Game.Visibility.PRIVATE
    owner = {"club": club} if club else {"club": None, "organiser": organiser}
    still_open = Tournament.objects.filter(status__in=Game.OPEN, **owner)
    if settings.RATE_LIMITS and still_open.count() >= MAX_OPEN_TOURNAMENTS:
        raise problems.TooManyTournaments
    TOURNAMENTS_BY_PLAYER.spend(organiser.pk)
    return Tournament.objects.create(
        organiser=organiser,
        visibility=visibility,
        club_id=club,
        # A club's members need no link, and others must not get in.
        invite=new_id() if visibility == Game.Visibility.PRIVATE and not club else "",
        **columns,
    )


def start(*, tournament_id: str, organiser: Player) -> Tournament:
    selectors.require_organiser(tournament_id, organiser)
    with locked_tournament(tournament_id, everyone_in(tournament_id)) as tournament:
        if tournament.status != Status.WAITING:
            raise problems.TournamentNotWaiting
        entries.withdraw_unwanted_bots(tournament)
        if tournament.entries.count() < MIN_PLAYERS:
            raise TooFewPlayers(_("A tournament needs two players. Wait until they have entered."))
        starting.begin(tournament)
    return progress.catch_up(tournament)


def cancel(*, tournament_id: str, organiser: Player, expected: Expected = None) -> Tournament:
    selectors.require_organiser(tournament_id, organiser)
    reason = Tournament.AbortReason.CANCELLED
    return progress.catch_up(endings.cancel(tournament_id, reason, by=organiser, expected=expected))


def clear_name(*, tournament_id: str) -> bool:
    """Replace its name by a number, on its repeats and tables too. Return False if already done."""
    row = Tournament.objects.get(pk=tournament_id)
    with locked_tournament(row.pk, []):
        alike = Tournament.objects.filter(
            organiser=row.organiser_id, club=row.club_id, name=row.name
        )
        games = Game.objects.filter(tournament__in=alike.values("pk")).order_by("pk")
        locked_games = list(games.select_for_update(no_key=True).values_list("pk", flat=True))
        number = f"#{row.pk[:6]}"
        Game.objects.filter(pk__in=locked_games).update(name=number, folded_name=fold(number))
        alike.update(name=number, folded_name=fold(number))
    return row.name != number
