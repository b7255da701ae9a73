"""Joining and leaving a club, and its members' roles."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.features.clubs import limits, problems, selectors
from games.features.clubs.models import Club, Membership
from games.features.clubs.notifications import (
    MemberJoined,
    MemberLeft,
    RemovedFromClub,
    RoleChanged,
)
from games.features.clubs.services import clubs, tables
from games.features.clubs.services.locking import locked_club
from games.features.clubs.signals import member_left
from players.locking import locked, locked_if_active
from players.models import Block, Player
from players.models.player import known_in
from players.notifications.notify import notify
from players.problems import GuestNotAllowed, LimitReached
from turtlerace.core.expectations import Expected, require_as_expected
from turtlerace.core.problems import NotFound

Role = Membership.Role


@transaction.atomic
def join(*, club_id: str, player: Player, invite: str | None = None) -> None:
    player = locked_if_active(player)
    with locked_club(club_id) as club:
        if selectors.is_member(club_id, player):
            raise problems.AlreadyMember
        if not club.invite_fits(invite):
            selectors.visible_club(club_id, player)
            if club.removed_players.contains(player):
                raise problems.RemovedFromClub
        if _is_kept_out(club, player):
            raise problems.RemovedFromClub(_("You cannot join this club."))
        if player.is_guest and not club.is_private:
            detail = _("A guest may join only a private club. Sign up first.")
            raise GuestNotAllowed(detail)
        if club.memberships.count() >= limits.MAX_MEMBERS:
            detail = _("This club is full: a club has at most %(most)d members.")
            raise problems.ClubFull(detail % {"most": limits.MAX_MEMBERS})
        if Player.objects.twins(player.username, Q(pupil_of=club)).exists():
            raise problems.NameTakenInClub
        clubs.require_room(player)
        limits.JOINS_BY_PLAYER.spend(player.pk)
        club.removed_players.remove(player)
        club.memberships.create(player=player)
        clubs.notify_organisers(MemberJoined, club, player)


@transaction.atomic
def leave(*, club_id: str, player: Player, expected: Expected = None) -> None:
    player = locked(player)
    with locked_club(club_id) as club:
        membership = selectors.require_member(club_id, player)
        require_as_expected(expected, role=membership.role)
        if membership.is_owner and club.pupils.exists() and not selectors.successor(club):
            raise problems.OwnerNeeded(
                _("Pupils need an organiser. Choose another one first, or close the club.")
            )
        _give_up_places(club, player, by=None)
        _end(club, membership)


@transaction.atomic
def remove(*, club_id: str, player: Player, username: str) -> None:
    """The club gets a new link, because they may know the old one."""
    # Locked, so that they cannot be sitting down at one of its tables meanwhile.
    removed = _named(username, club_id).select_for_update(no_key=True).first()
    with locked_club(club_id) as club:
        own = selectors.require_organiser(club_id, player)
        _remove(club, _membership_of(club, removed), by=own)


@transaction.atomic
def ban(*, club_id: str, player: Player, username: str) -> None:
    banned = _named(username, club_id).select_for_update(no_key=True).first()
    with locked_club(club_id) as club:
        own = selectors.require_organiser(club_id, player)
        if banned is None:
            raise NotFound
        if club.banned_players.exclude(pk=banned.pk).count() >= limits.MAX_BANS:
            raise LimitReached(
                _("A club bans at most %(most)d players.") % {"most": limits.MAX_BANS}
            )
        if selectors.is_member(club_id, banned):
            _remove(club, _membership_of(club, banned), by=own)
        club.banned_players.add(banned)


def unban(*, club_id: str, player: Player, username: str) -> None:
    with locked_club(club_id) as club:
        selectors.require_organiser(club_id, player)
        if (banned := _named(username, club_id).first()) is None:
            raise NotFound
        club.banned_players.remove(banned)
        club.removed_players.remove(banned)


def set_role(*, club_id: str, player: Player, username: str, role: str) -> Membership:
    """An owner who hands the club over becomes an organiser."""
    with locked_club(club_id) as club:
        own = selectors.require_owner(club_id, player)
        membership = _membership_of(club, _named(username, club_id).first())
        if membership.role == role:
            return membership
        if membership.is_owner:
            raise problems.OwnerNeeded
        if membership.player.is_pupil:
            raise problems.MemberIsPupil
        if role != Role.MEMBER and membership.player.is_guest:
            detail = _("A guest cannot run a club. Ask them to sign up first.")
            raise GuestNotAllowed(detail)
        limits.CHANGES_BY_PLAYER.spend(player.pk)
        if role == Role.OWNER:
            own.role = Role.ORGANISER
            own.save(update_fields=["role"])
        _give_role(membership, role, by=player)
    return membership


def leave_all(players: Sequence[Player]) -> None:
    """Take accounts that are being deleted out of their clubs."""
    theirs = Membership.objects.filter(player__in=players).select_related("player")
    for each in theirs.order_by("club", "player"):
        with suppress(NotFound), locked_club(each.club_id) as club:  # it may have closed meanwhile
            _end(club, _membership_of(club, each.player))
    # Deleting the rows would do this too, but with inboxes already locked.
    Club.objects.filter(author__in=players).update(author=None)


def _named(username: str, club_id: str) -> QuerySet[Player]:
    return Player.objects.named(username, known_in(club_id))


def _membership_of(club: Club, player: Player | None) -> Membership:
    if membership := club.memberships.filter(player=player).select_related("player").first():
        return membership
    raise NotFound


def _is_kept_out(club: Club, player: Player) -> bool:
    """A ban and an organiser's block get one refusal, so that it does not tell of the block."""
    organisers = club.memberships.filter(role__in=Membership.ORGANISING).values("player")
    is_blocked = Block.objects.filter(player__in=organisers, other=player).exists()
    return is_blocked or club.banned_players.contains(player)


def _remove(club: Club, membership: Membership, *, by: Membership) -> None:
    if membership.player.is_pupil:
        raise problems.MemberIsPupil
    if membership.organises and not by.is_owner:
        raise problems.NotOwner
    if membership.is_owner:
        raise problems.OwnerNeeded
    _give_up_places(club, membership.player, by=by.player)
    _end(club, membership, by=by.player)
    club.removed_players.add(membership.player)
    clubs.replace_invite(club, by.player)
    notify([RemovedFromClub(membership.player, {"club": club.pk}, by.player)])


def _give_up_places(club: Club, player: Player, *, by: Player | None) -> None:
    member_left.send(Club, club=club, player=player, removed_by=by)
    tables.withdraw_from_waiting(club, player)
    tables.resign_against_pupils(club, player)


def _end(club: Club, membership: Membership, *, by: Player | None = None) -> None:
    """The owner's club passes on, or closes if nobody can take it."""
    membership.delete()
    if membership.is_owner:
        if successor := selectors.successor(club):
            _give_role(successor, Role.OWNER, by=membership.player)
        else:
            clubs.close(club, by=membership.player)
    clubs.notify_organisers(MemberLeft, club, membership.player, but=by)


def _give_role(membership: Membership, role: str, *, by: Player) -> None:
    membership.role = role
    membership.save(update_fields=["role"])
    notify([RoleChanged(membership.player, {"club": membership.club_id, "role": str(role)}, by)])
