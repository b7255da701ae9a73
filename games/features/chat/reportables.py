"""Reporting a message, or a player's conduct at a table. Only this shows any talk to staff."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.fields import Field

from games.core.models import Game, Seat
from games.core.selectors import find_table, games_of
from games.core.table import Table
from games.features.chat.models import Message, Reader
from games.features.chat.services import messages
from players.models import Player, Report
from players.reportables import REPORTABLES, ContextLine, Reportable, Subject
from turtlerace.core.api.serializers import BigId, Text
from turtlerace.core.ids import ID_LENGTH
from turtlerace.core.problems import Invalid, NotFound

LINES_BEFORE, LINES_AFTER = 30, 10


class AtTable(Reportable):
    def people(self, reporter: Player, named: Mapping[str, Any]) -> Q:
        said_at = Message.objects.filter(pk=named.get("message") or 0).values("game")
        tables = games_of(reporter).filter(Q(pk=named.get("game", "")) | Q(pk__in=said_at))
        seated = Seat.objects.filter(game__in=tables.values("pk")).values("player")
        authors = Message.objects.filter(game__in=tables.values("pk")).values("author")
        return Q(pk__in=seated) | Q(pk__in=authors)

    def hidden_from(self, staff: Player) -> Q:
        """A report's words could tell a secret of their own game, or let them silence a rival."""
        own = games_of(staff).filter(status__in=Game.OPEN)
        return Q(kind=self.kind, game_id__in=own.values("pk"))


@REPORTABLES.register
class ReportedGame(AtTable):
    kind = "game"

    def field(self) -> Field[Any, Any, Any, Any]:
        return Text(
            required=False, allow_null=True, max_length=ID_LENGTH, help_text="Where it happened."
        )

    def find(self, reporter: Player, named: Mapping[str, Any]) -> Subject:
        try:
            table = find_table(named["game"])
            if not _has_sat_at(table, reporter):
                table.require_visible(reporter)
        except NotFound:
            raise Invalid.field("game", _("There is no such game.")) from None
        if "player" not in named:
            raise Invalid.field("player", _("Name the player whom you report."))
        player, game_id = named["player"], table.game.id
        wrote = Message.objects.filter(game=game_id, author=player)
        if not (table.seat_or_invitation(player) or _has_sat_at(table, player) or wrote.exists()):
            raise Invalid.field("game", _("That player is not at that table."))
        return Subject(game_id, player, quote=player.username, game_id=game_id)

    def context(self, report: Report) -> Sequence[ContextLine]:
        table = find_table(report.game_id)
        lines = [ContextLine("The table's name", table.game.name)] if table.game.name else []
        # An onlooker's report opens no talk, since they could not read it themselves.
        if report.reporter and _has_sat_at(table, report.reporter):
            talk = Message.objects.filter(game=report.game_id)
            lines += _lines_before(talk.filter(at__lte=report.created_at))
        return lines


@REPORTABLES.register
class ReportedMessage(AtTable):
    kind = "message"
    precedence = 2
    removal_effect = "The message is deleted from the table and from every inbox."
    removal_notice = gettext_lazy("A moderator removed one of your messages")

    def field(self) -> Field[Any, Any, Any, Any]:
        return BigId(required=False, allow_null=True, help_text="The id of a message.")

    def find(self, reporter: Player, named: Mapping[str, Any]) -> Subject:
        rows = Message.objects.filter(pk=named["message"]).exclude(withheld_from=reporter)
        message = rows.select_related("author").first()
        if (
            message is None
            or message.game_id != named.get("game", message.game_id)
            or not _has_sat_at(find_table(message.game_id), reporter)
        ):
            raise Invalid.field("message", _("There is no such message at a table of yours."))
        with translation.override("en"):  # the admin's language
            return Subject(str(message.pk), message.author, message.wording, message.game_id)

    def context(self, report: Report) -> Sequence[ContextLine]:
        talk, pk = Message.objects.filter(game=report.game_id), int(report.subject_id)
        at = talk.filter(pk=pk).values_list("at", flat=True).first()
        text = report.quote if at else "[removed]"
        after = talk.filter(pk__gt=pk).select_related("author").order_by("pk")[:LINES_AFTER]
        return [
            *_lines_before(talk.filter(pk__lt=pk)),
            ContextLine(report.player_name, text, at, is_reported=True),
            *map(_line, after),
        ]

    def remove(self, report: Report) -> bool:
        return messages.remove(message_id=int(report.subject_id))


def _has_sat_at(table: Table, player: Player) -> bool:
    """Nobody escapes a report because whoever would make it has left, or has been removed."""
    if table.seat_of(player) or player.pk in table.game.removed_players:
        return True
    return Reader.objects.filter(game=table.game, player=player).exists()


def _lines_before(talk: QuerySet[Message]) -> list[ContextLine]:
    latest = talk.select_related("author").order_by("-pk")[:LINES_BEFORE]
    return [_line(message) for message in reversed(list(latest))]


def _line(message: Message) -> ContextLine:
    return ContextLine(message.author.username, message.wording, message.at)
