"""Making, changing and closing a club."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.models import Game
from games.features.chat.services import messages
from games.features.clubs import limits, problems, selectors
from games.features.clubs.models import Club, Membership
from games.features.clubs.notifications import ClubChanged, ClubClosed
from games.features.clubs.services import tables
from games.features.clubs.services.locking import locked_club
from players import naming
from players.locking import locked_if_active
from players.models import Player
from players.notifications.kinds import Notification
from players.notifications.notify import notify
from players.problems import GuestNotAllowed
from players.services import deletions
from turtlerace.core.expectations import Expected, require_unedited
from turtlerace.core.ids import new_id


@transaction.atomic
def create_club(*, player: Player, **details: str) -> Club:
    player = locked_if_active(player)
    if player.is_guest:
        raise GuestNotAllowed(_("A guest cannot make a club. Sign up first."))
    require_room(player)
    naming.require_may_name(player, details["name"])
    limits.NEW_CLUBS_BY_PLAYER.spend(player.pk)
    club = Club.objects.create(author=player, named_by=player, **details)
    club.memberships.create(player=player, role=Membership.Role.OWNER)
    return club


def update_club(*, club_id: str, player: Player, expected: Expected = None, **changes: str) -> None:
    with locked_club(club_id) as club:
        selectors.require_organiser(club_id, player)
        require_unedited(
            expected, changes, name=club.name, description=club.description, chat=club.chat
        )
        if (chat := changes.pop("chat", club.chat)) != club.chat:
            limits.CHANGES_BY_PLAYER.spend(player.pk)
            set_chat(club, chat, by=player)
        if _differs(club, changes):
            naming.require_unmuted(player)
            if changes.get("name", club.name) != club.name:
                naming.require_may_name(player, changes["name"])
                club.named_by = player
            limits.CHANGES_BY_PLAYER.spend(player.pk)
            _change(club, ClubChanged.Change.DETAILS, player, author=player, **changes)


def set_chat(club: Club, chat: str, *, by: Player) -> None:
    _change(club, ClubChanged.Change.CHAT, by, chat=chat)
    messages.notify_of_new_rule(club.games.filter(status__in=Game.OPEN))


def renew_invite(*, club_id: str, player: Player) -> None:
    with locked_club(club_id) as club:
        selectors.require_organiser(club_id, player)
        limits.CHANGES_BY_PLAYER.spend(player.pk)
        replace_invite(club, player)


def replace_invite(club: Club, by: Player) -> None:
    _change(club, ClubChanged.Change.INVITE, by, invite=new_id())


@transaction.atomic
def clear_details(*, club_id: str) -> bool:
    """Erase the name and description, even of a closed club. Return False if already done."""
    club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
    cleared = {"name": f"#{club.pk[:6]}", "description": ""}
    if not _differs(club, cleared):
        return False
    _change(club, ClubChanged.Change.CLEARED, None, **cleared)
    return True


def close_by_admin(*, club_id: str) -> None:
    with locked_club(club_id) as club:
        close(club, by=None)


def close(club: Club, *, by: Player | None) -> None:
    """Close a club. Its running games go on. Tasks cancel its tournaments and delete its pupils."""
    deletions.delete_later(club.pupils.all())
    tables.cancel_waiting(club, by=by)
    data = {"club": club.pk, "reason": "owner" if by else "admin"}
    members = club.memberships.filter(player__pupil_of=None).exclude(player=by)
    notify(ClubClosed(each.player, data, by) for each in members.select_related("player"))
    club.memberships.all().delete()
    club.removed_players.clear()
    club.banned_players.clear()
    club.closed_at = timezone.now()
    club.save()


def require_room(player: Player) -> None:
    if player.memberships.count() >= limits.MAX_CLUBS_A_PLAYER:
        detail = _("A player may be in at most %(most)d clubs. Leave one first.")
        raise problems.TooManyClubs(detail % {"most": limits.MAX_CLUBS_A_PLAYER})


def notify_organisers(
    kind: type[Notification],
    club: Club,
    actor: Player | None,
    *,
    but: Player | None = None,
    **data: str,
) -> None:
    organisers = club.memberships.filter(role__in=Membership.ORGANISING).select_related("player")
    others = [each.player for each in organisers if each.player not in (actor, but)]
    notify(kind(player, {"club": club.pk, **data}, actor) for player in others)


def _differs(club: Club, values: Mapping[str, str]) -> bool:
    return any(getattr(club, name) != value for name, value in values.items())


def _change(club: Club, change: ClubChanged.Change, by: Player | None, **values: Any) -> None:
    for name, value in values.items():
        setattr(club, name, value)
    club.save()
    notify_organisers(ClubChanged, club, by, change=change.value)
