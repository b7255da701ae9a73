"""The operators' pages about tournaments."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.core.admin.records import game_link
from games.features.tournaments.models import Status, Tournament, TournamentEntry
from games.features.tournaments.selectors.scoreboards import scoreboard
from games.features.tournaments.services import endings
from players.admin.operations import CONFLICTS_OF_INTEREST
from players.models import Player
from turtlerace.core.admin.audit import listed
from turtlerace.core.admin.operations import Operation
from turtlerace.core.admin.pages import ReadOnlyAdmin
from turtlerace.core.admin.status import StatusLine
from turtlerace.core.registry import Registry


class Cancel(Operation):
    target: Tournament
    slug = "cancel"
    label = "Cancel the tournament"
    effect = (
        "It ends with the standings so far, and its players are told. Its unrated games are "
        "aborted, and rated ones go on. If it is still waiting, it repeats no more."
    )
    permissions = ["tournaments.cancel_tournament"]

    def applies(self) -> bool:
        return not self.target.is_over

    def is_permitted(self) -> bool:
        """Nobody referees their own tournament."""
        plays = self.target.entries.filter(player=self.staff.pk, withdrawn_at=None).exists()
        return super().is_permitted() and not plays

    def perform(self) -> str:
        cancelled = endings.cancel(self.target.pk, Tournament.AbortReason.ADMIN)
        self.player = cancelled.organiser
        when = f"in round {cancelled.round}" if cancelled.round else "before its first round"
        return f"Cancelled the tournament {when}."


class FailingFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("failing", "Failing")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset & _failing() if self.value() == "failing" else queryset


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    list_display = ["id", "name", "format", "status", "round", "organiser", "created_at"]
    list_filter = ["status", FailingFilter]
    list_select_related = ["organiser"]
    ordering = ["-created_at", "-id"]
    search_by_id, search_by_player = "id", "organiser"
    search_by_name = "folded_name"
    search_help_text = "A tournament's id, a part of its name, or its organiser's name."
    fieldsets = [
        (None, {"fields": ["status", "abort_reason", "organiser", "club", "visibility", "banned"]}),
        ("Play", {"fields": ["format", "round", "round_count", "standings", "tables"]}),
        (
            "Options",
            {
                "fields": [
                    "options",
                    "max_players",
                    "allows_bots",
                    "repeat_days",
                    "time_zone",
                    "next",
                ]
            },
        ),
        ("Times", {"fields": ["created_at", "starts_at", "started_at", "ended_at"]}),
        ("The job", {"fields": ["due_at", "claimed_until", "failures", "last_error"]}),
    ]
    operations = Registry(Cancel)

    def status_lines(self) -> Iterator[StatusLine]:
        url = f"{self.url('changelist')}?trouble=failing"
        yield StatusLine.count("Failing tournaments", _failing(), url)

    def standings(self, tournament: Tournament) -> str:
        rows = [
            (
                own.place,
                entry.player_name or "deleted player",
                own.leaves,
                ", disqualified" if entry.is_disqualified else ", withdrawn" * entry.is_withdrawn,
            )
            for entry, own in scoreboard(tournament).rows
        ]
        return format_html_join("", "<div>{}. {}: {} leaves{}</div>", rows)

    def banned(self, tournament: Tournament) -> str:
        return listed(Player.objects.filter(pk__in=tournament.removed_players))

    def tables(self, tournament: Tournament) -> str:
        pairings = tournament.pairings.order_by("round", "number")
        rows = [
            (round_, number, game_link(game) if game else "", status or "not dealt yet")
            for round_, number, game, status in pairings.values_list(
                "round", "number", "game", "game__status"
            )
        ]
        return format_html_join("", "<div>Round {}, table {}: {} ({})</div>", rows)


@admin.register(TournamentEntry)
class EntryAdmin(ReadOnlyAdmin[TournamentEntry]):
    list_display = ["id", "tournament", "player", "joined_at", "withdrawn_at", "is_winner"]
    list_select_related = ["tournament", "player"]
    ordering = ["-id"]
    search_by_id, search_by_player = "tournament_id", "player"
    search_help_text = "A tournament's id, or a player's name."


def _failing() -> Any:
    return Tournament.objects.filter(due_at__isnull=False, failures__gt=0)


@CONFLICTS_OF_INTEREST.register
def _share_a_tournament(staff: Any, player: Player) -> bool:
    running = TournamentEntry.objects.filter(withdrawn_at=None, tournament__status=Status.ACTIVE)
    own = running.filter(player=staff.pk).values("tournament")
    return running.filter(player=player, tournament__in=own).exists()
