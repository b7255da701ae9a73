"""A kind of thing that can be reported is a subclass of `Reportable`, in `REPORTABLES`."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar, NamedTuple

from django.db.models import Q
from django_stubs_ext import StrOrPromise
from rest_framework.fields import Field

from players.models import Player, Report
from turtlerace.core.api.serializers import Text
from turtlerace.core.registry import Registry


class Subject(NamedTuple):
    """What a report is about."""

    id: str
    player: Player  # who answers for it
    quote: str = ""  # its words now, since they may change
    game_id: str = ""


class ContextLine(NamedTuple):
    """A line of what staff see around a report. It is all shown as text."""

    who: str
    text: str
    at: datetime | None = None
    is_reported: bool = False


class Reportable:
    # Stored in reports. It is also the field of `POST /reports` that names such a thing.
    kind: ClassVar[str]
    # Of the things that one request names, it is about the one with the highest.
    precedence: ClassVar[int] = 1
    # What `remove` does, for the admin's confirmation. Without it nothing can be removed.
    removal_effect: ClassVar[str] = ""
    # What its player is then told: one line with no full stop.
    removal_notice: ClassVar[StrOrPromise] = ""

    def field(self) -> Field[Any, Any, Any, Any]:
        """The optional field of the request."""
        raise NotImplementedError

    def find(self, reporter: Player, named: Mapping[str, Any]) -> Subject:
        """`named` has a value for `kind`, and `named["player"]`, if given, is a Player.

        Raise `Invalid.field`, alike for what does not exist and what the reporter may not see.
        """
        raise NotImplementedError

    def people(self, reporter: Player, named: Mapping[str, Any]) -> Q:
        """Those whom the reporter has met there, who are preferred to others of the same name."""
        return Q(pk__in=[])

    def context(self, report: Report) -> Sequence[ContextLine]:
        """The subject may be gone by now."""
        return ()

    def hidden_from(self, staff: Player) -> Q:
        """The reports that this member of staff may neither read nor handle."""
        return Q(pk__in=[])

    def remove(self, report: Report) -> bool:
        """Runs in a transaction that has no lock yet. False if there was nothing left to remove."""
        return False


REPORTABLES = Registry[type[Reportable]](key="kind")


@REPORTABLES.register
class PlayerItself(Reportable):
    """A player's name or conduct."""

    kind = "player"
    precedence = 0

    def field(self) -> Field[Any, Any, Any, Any]:
        return Text(
            required=False,
            max_length=150,
            help_text="A name. It may be left out if what is reported has an author.",
        )

    def find(self, reporter: Player, named: Mapping[str, Any]) -> Subject:
        player = named["player"]
        return Subject(str(player.pk), player, quote=player.username)
