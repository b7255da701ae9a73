"""Reading tournaments. Each function treats a private one as missing for an outsider."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.core.models import Game
from games.features.clubs import selectors as clubs
from games.features.clubs.models import Membership
from games.features.clubs.problems import NotOrganiser
from games.features.tournaments.models import Pairing, Status, Tournament, TournamentEntry
from players.models import Player
from turtlerace.core.problems import NotFound
from turtlerace.core.statements.lookups import Lookup

_tournament = Lookup(Tournament.objects.select_related("organiser"), by="pk")


def of_player(player: Player) -> Q:
    """The condition on a tournament that they made it or have entered it."""
    entered = TournamentEntry.objects.filter(player=player).values("tournament")
    return Q(organiser=player) | Q(pk__in=entered)


def visible_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    visible = Q(visibility=Game.Visibility.PUBLIC)
    if viewer and viewer.is_pupil:
        visible = Q(club=viewer.pupil_of_id)
    elif viewer:
        visible |= Q(club__in=clubs.club_ids_of(viewer)) | (Q(club=None) & of_player(viewer))
        # Also once they have left its club, or that has closed, unless it has pupils.
        entries = TournamentEntry.objects.filter(player=viewer, tournament__club__pupils=None)
        entered = entries.values("tournament")
        made_for_closed_club = Q(organiser=viewer, club__closed_at__isnull=False)
        visible |= Q(Q(pk__in=entered) | made_for_closed_club, ended_at__isnull=False)
    return Tournament.objects.filter(visible).select_related("organiser", "club")


def visible_tournament(
    tournament_id: str, viewer: Player | None, invite: str | None = None
) -> Tournament:
    """An invite shows a private one for as long as it can be entered."""
    for found in _tournament(tournament_id):
        has_link = bool(invite) and constant_time_compare(invite or "", found.invite)
        is_open = found.visibility == Game.Visibility.PUBLIC or (
            has_link and found.status == Status.WAITING
        )
        if is_open and not (viewer and viewer.is_pupil):
            return found
        if visible_tournaments(viewer).filter(pk=tournament_id).exists():
            return found
    raise NotFound


def run_by(player: Player) -> QuerySet[Tournament]:
    """A club's tournaments are run by all its organisers, and any other by its maker."""
    posts = Membership.objects.filter(player=player, role__in=Membership.ORGANISING)
    return Tournament.objects.filter(
        Q(club=None, organiser=player) | Q(club__in=posts.values("club"))
    )


def run_among(tournaments: Sequence[Tournament], player: Player) -> set[str]:
    """The ids of those that the player runs. It makes no query unless one is a club's."""
    own = {each.pk for each in tournaments if not each.club_id and each.organiser_id == player.pk}
    if of_clubs := [each.pk for each in tournaments if each.club_id]:
        own.update(run_by(player).filter(pk__in=of_clubs).values_list("pk", flat=True))
    return own


def organisers_of(tournament: Tournament) -> QuerySet[Player]:
    if tournament.club_id is None:
        return Player.objects.filter(pk=tournament.organiser_id or 0)
    posts = Membership.objects.filter(club=tournament.club_id, role__in=Membership.ORGANISING)
    return Player.objects.filter(pk__in=posts.values("player"))


def require_organiser(tournament_id: str, player: Player) -> None:
    if not run_by(player).filter(pk=tournament_id).exists():
        visible_tournament(tournament_id, player)
        raise NotOrganiser


def due() -> QuerySet[Tournament]:
    """The to-do list. It follows from the games, so the end of one need write nothing here."""
    time_to_start = Q(status=Status.WAITING, due_at__lte=timezone.now())
    running = Game.objects.filter(tournament_id=OuterRef("pk"), status=Status.ACTIVE)
    undealt = Pairing.objects.filter(tournament=OuterRef("pk"), game=None)
    has_nobody_to_start_it = Q(status=Status.WAITING, starts_at=None, organiser=None, club=None)
    return Tournament.objects.filter(due_at__isnull=False).filter(
        time_to_start
        | has_nobody_to_start_it
        | Q(~Exists(running) | Exists(undealt), status=Status.ACTIVE)
        | Q(status=Status.ABORTED)
        | Q(club__closed_at__isnull=False)
    )
