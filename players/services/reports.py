"""A report, from its filing to its closing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players import limits
from players.locking import lock_all
from players.models import Player, Report
from players.models.player import known_to
from players.notifications.moderation import ContentRemoved, ReportClosed
from players.notifications.notify import notify
from players.reportables import REPORTABLES, ContextLine, Subject
from turtlerace.core.problems import Invalid

KEEP_CLOSED_REPORTS = timedelta(days=365)


def reports_by(player: Player) -> QuerySet[Report]:
    return Report.objects.filter(reporter=player).select_related("player")


@transaction.atomic
def file(*, reporter: Player, reason: str, text: str = "", **named: Any) -> Report:
    """`named` gives an id for each kind of thing. The same report again gives the first one."""
    kind, subject = _subject(reporter, named)
    if subject.player == reporter:
        raise Invalid.field("player", _("That is your own name. Choose another player."))
    if len(lock_all([reporter.pk, subject.player.pk])) < 2:
        raise _no_such_player()
    report, is_new = Report.objects.get_or_create(
        reporter=reporter,
        player=subject.player,
        kind=kind,
        subject_id=subject.id,
        reason=reason,
        text=text,
        status=Report.Status.OPEN,
        defaults={"quote": subject.quote, "game_id": subject.game_id},
    )
    if is_new:
        limits.REPORTS_BY_PLAYER.spend(reporter.pk)
    return report


def _subject(reporter: Player, given: dict[str, Any]) -> tuple[str, Subject]:
    named = {kind: key for kind, key in given.items() if key not in (None, "")}
    if not named:
        raise Invalid.field("player", _("Name the player whom you report."))
    kind = max(named, key=lambda kind: REPORTABLES[kind].precedence)
    reportable = REPORTABLES[kind]()
    if name := named.get("player"):
        met = Player.objects.named(name, reportable.people(reporter, named)).first()
        named["player"] = met or Player.objects.named(name, known_to(reporter)).first()
        if named["player"] is None:
            raise _no_such_player()
    subject = reportable.find(reporter, named)
    if named.get("player", subject.player) != subject.player:
        raise Invalid.field("player", _("What you report is another player's."))
    return kind, subject


def _no_such_player() -> Invalid:
    return Invalid.field("player", _("There is no player of that name."))


def dismiss(*, report: Report) -> bool:
    """Dismiss a report. Return False if it was closed already."""
    return _close(Report.objects.filter(pk=report.pk), Report.Status.DISMISSED)


def uphold(*, report: Report) -> None:
    _close(Report.objects.filter(pk=report.pk), Report.Status.UPHELD)


@transaction.atomic
def remove_subject(*, report: Report) -> bool:
    """Remove what was reported, and uphold all reports of it. Return False if it was gone."""
    if not REPORTABLES[report.kind]().remove(report):
        return False
    alike = Report.objects.filter(
        player=report.player_id, kind=report.kind, subject_id=report.subject_id
    )
    _close(alike, Report.Status.UPHELD)
    if player := report.account:
        game = {"game": report.game_id} if report.game_id else {}
        notify([ContentRemoved(player, {"kind": report.kind, **game})])
    return True


def context_of(report: Report) -> Sequence[ContextLine]:
    if report.kept_context is None:
        return REPORTABLES[report.kind]().context(report)
    return [
        ContextLine(who, text, at and datetime.fromisoformat(at), is_reported)
        for who, text, at, is_reported in report.kept_context
    ]


def keep_reports(player: Player) -> None:
    """Copy what reports quote, before the account is deleted with its messages."""
    theirs = Report.objects.filter(
        Q(player=player) | Q(reporter=player), kind__in=list(REPORTABLES)
    )
    rows = theirs.select_related("player", "reporter").order_by("pk")
    for report in rows.select_for_update(of=["self"]):
        if report.status == Report.Status.OPEN:
            report.kept_context = context_of(report)
        if report.player_id == player.pk:
            report.former_name = player.username
        report.save(update_fields=["kept_context", "former_name"])


@transaction.atomic
def _close(reports: QuerySet[Report], outcome: Report.Status) -> bool:
    still_open = reports.filter(status=Report.Status.OPEN).select_related("player", "reporter")
    closing = list(still_open.order_by("pk").select_for_update(of=["self"]))
    Report.objects.filter(pk__in=[report.pk for report in closing]).update(
        status=outcome, closed_at=timezone.now()
    )
    notify(
        ReportClosed(each.reporter, {"report": each.pk, "outcome": outcome.value}, each.player)
        for each in closing
        if each.reporter
    )
    return bool(closing)
