"""Reading clubs. Each function treats a private club as missing for an outsider."""

from typing import Any, cast

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from games.core.models import Game
from games.core.problems import NotMember
from games.features.clubs.models import Club, Membership
from games.features.clubs.problems import NotOrganiser, NotOwner
from players.models import Player
from turtlerace.core.problems import NotFound
from turtlerace.core.search import words_within


def club_ids_of(player: Player) -> QuerySet[Membership, Any]:
    """A subquery, for `club__in`."""
    return Membership.objects.filter(player=player).values("club")


def is_member(club_id: str, player: Player) -> bool:
    return Membership.objects.filter(club=club_id, player=player).exists()


def visible_clubs(viewer: Player | None) -> QuerySet[Club]:
    visible = Q(visibility=Game.Visibility.PUBLIC)
    if viewer and viewer.is_pupil:
        visible = Q(pk=viewer.pupil_of_id)
    elif viewer:
        visible |= Q(pk__in=club_ids_of(viewer))
    return Club.objects.filter(visible, closed_at=None)


def visible_club(club_id: str, viewer: Player | None) -> Club:
    if club := visible_clubs(viewer).filter(pk=club_id).first():
        return club
    raise NotFound


def require_member(club_id: str, player: Player) -> Membership:
    own = Membership.objects.filter(club=club_id, player=player).select_related("club", "player")
    if membership := own.first():
        return membership
    visible_club(club_id, player)
    raise NotMember


def require_organiser(club_id: str, player: Player) -> Membership:
    """The owner is an organiser too."""
    membership = require_member(club_id, player)
    if not membership.organises:
        raise NotOrganiser
    return membership


def require_owner(club_id: str, player: Player) -> Membership:
    membership = require_member(club_id, player)
    if not membership.is_owner:
        raise NotOwner
    return membership


def named_like(clubs: QuerySet[Club], text: str) -> QuerySet[Club]:
    return clubs.filter(words_within("folded_name", text))


def described(clubs: QuerySet[Club], viewer: Player | None) -> QuerySet[Club]:
    """Annotate clubs with `owner_name`, `member_count`, `pupil_count` and the viewer's `role`."""
    members = Membership.objects.filter(club=OuterRef("pk"))
    pupils = members.filter(player__pupil_of=OuterRef("pk"))
    return clubs.annotate(
        owner_name=Subquery(members.filter(role=Membership.Role.OWNER).values("player__username")),
        member_count=Subquery(members.values("club").annotate(n=Count("pk")).values("n")),
        pupil_count=Subquery(pupils.values("club").annotate(n=Count("pk")).values("n")),
        role=Subquery(members.filter(player=viewer).values("role")),
    )


def described_club(club_id: str, viewer: Player | None, invite: str | None = None) -> Club:
    """Fetch one annotated club. Its link shows a private one, so that one can decide to join."""
    club: Any = described(Club.objects.filter(pk=club_id, closed_at=None), viewer).first()
    is_open = club and (not club.is_private or club.invite_fits(invite))
    if club and (club.role or (is_open and not (viewer and viewer.is_pupil))):
        return cast(Club, club)
    raise NotFound


def visible_members(club_id: str, viewer: Player | None) -> QuerySet[Membership]:
    members = visible_club(club_id, viewer).memberships.select_related("player")
    if viewer and is_member(club_id, viewer):
        return members
    return members.filter(player__is_listed=True)


def owner_of(club: Club) -> Player | None:
    """A closed club has none."""
    owners = Player.objects.filter(memberships__club=club, memberships__role=Membership.Role.OWNER)
    return owners.first()


def successor(club: Club) -> Membership | None:
    """The longest-standing organiser, or else member. The suspended and guests come last.

    Pupils pass only to an organiser.
    """
    members = club.memberships.alias(is_organiser=Q(role=Membership.Role.ORGANISER))
    if club.pupils.exists():
        members = members.filter(role=Membership.Role.ORGANISER)
    order = ("-player__is_active", "player__is_guest", "-is_organiser", "joined_at", "pk")
    return members.select_related("player").order_by(*order).first()


def waiting_tables(club_id: str) -> QuerySet[Game]:
    return Game.objects.filter(club=club_id, status=Game.Status.WAITING)
