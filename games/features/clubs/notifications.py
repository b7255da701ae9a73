"""Notices about a club."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games.core import friends
from games.features.clubs.models import Club, Membership
from players.models import Delivery
from players.notifications.kinds import KINDS, Notification
from players.notifications.serializers import WEBHOOK_PARTS
from turtlerace.core.api.serializers import Serializer
from turtlerace.core.links import page_url


class ClubNotification(Notification):
    """A notice about a club. It names a private one only to a member, as names can change.

    Anyone can join a public club, so its name is told only to those who follow its author.
    """

    has_actor = True
    club: Club
    is_member: bool
    knows_author: bool

    @classmethod
    def load(cls, notifications: Sequence[Self]) -> None:
        clubs = Club.objects.in_bulk({each.data["club"] for each in notifications})
        readers = {each.player.pk for each in notifications}
        memberships = Membership.objects.filter(club__in=list(clubs), player__in=readers)
        members = set(memberships.values_list("club", "player"))
        known = friends.known_authors(readers, {club.named_by_id for club in clubs.values()})
        for each in notifications:
            each.club = clubs[each.data["club"]]
            each.is_member = (each.club.pk, each.player.pk) in members
            each.knows_author = (each.player.pk, each.club.named_by_id) in known

    def news(self) -> str:
        """The headline, without the club's name."""
        raise NotImplementedError

    def shows_name(self) -> bool:
        return self.is_member if self.club.is_private else self.knows_author

    def headline(self) -> str:
        return f"{self.club.name}: {self.news()}" if self.shows_name() else self.news()

    def url(self) -> str:
        return page_url(f"clubs/{self.club.pk}" if self.is_member else "clubs")

    @property
    def actor_name(self) -> dict[str, str]:
        return {"name": self.actor.username if self.actor else _("A former player")}


@KINDS.register
class MemberJoined(ClubNotification):
    type = "club_joined"
    label = gettext_lazy("Someone joins a club that I organise")
    is_pushed = False  # it asks nothing of its reader
    replaces_same = True

    def news(self) -> str:
        return _("%(name)s joined the club") % self.actor_name


@KINDS.register
class MemberLeft(ClubNotification):
    type = "club_left"
    label = gettext_lazy("Someone leaves a club that I organise")
    is_pushed = False
    replaces_same = True

    def news(self) -> str:
        return _("%(name)s is no longer in the club") % self.actor_name


@KINDS.register
class RemovedFromClub(ClubNotification):
    type = "club_removed"
    label = gettext_lazy("I am removed from a club")

    def news(self) -> str:
        return _("%(name)s removed you from their club") % self.actor_name


@KINDS.register
class RoleChanged(ClubNotification):
    type = "club_role"
    label = gettext_lazy("My role in a club changes")
    default_channels = [Delivery.Channel.MAIL]

    def news(self) -> str:
        match self.data["role"]:
            case Membership.Role.OWNER:
                return _("You are now the club's owner")
            case Membership.Role.ORGANISER:
                return _("You are now one of the club's organisers")
        return _("You are no longer one of the club's organisers")


@KINDS.register
class ClubChanged(ClubNotification):
    class Change(StrEnum):
        DETAILS = "details"
        INVITE = "invite"
        CHAT = "chat"
        PUPILS = "pupils"
        CLEARED = "cleared"

    type = "club_changed"
    replaces_same = True

    def news(self) -> str:
        match self.data["change"]:
            case self.Change.INVITE:
                text = _("%(name)s renewed the club's link, so the old one no longer works")
            case self.Change.DETAILS:
                text = _("%(name)s changed the club's name or description")
            case self.Change.CHAT:
                text = _("%(name)s changed what may be said at the club's tables")
            case self.Change.PUPILS:
                text = _("%(name)s added, changed or removed pupils")
            case _:
                return _("An admin removed the club's name and description")
        return text % self.actor_name


@KINDS.register
class PupilChanged(ClubNotification):
    class Change(StrEnum):
        NAME = "name"
        CODE = "code"
        RELEASED = "released"

    type = "club_pupil"

    def news(self) -> str:
        match self.data["change"]:
            case self.Change.NAME:
                text = _("%(name)s changed your name")
            case self.Change.CODE:
                text = _("%(name)s gave you a new code, so the old one no longer works")
            case _:
                text = _(
                    "%(name)s made yours an ordinary account. Your code is its password until you "
                    "choose one in Settings"
                )
        return text % self.actor_name

    def url(self) -> str:
        return page_url("settings")


@KINDS.register
class ClubClosed(ClubNotification):
    type = "club_closed"
    label = gettext_lazy("One of my clubs is closed")
    default_channels = [Delivery.Channel.MAIL]

    def shows_name(self) -> bool:
        return self.club.is_private or self.knows_author  # they were a member to the end

    def news(self) -> str:
        if self.data["reason"] == "admin":
            return _("An admin closed the club")
        return _("%(name)s closed the club") % self.actor_name


@WEBHOOK_PARTS.register
class ClubFactsSerializer(Serializer):
    club = serializers.CharField(required=False)

    def to_representation(self, notification: Notification) -> dict[str, Any]:
        return super().to_representation(notification.data)
