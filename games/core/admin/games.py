"""The list of games, and a game's page."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.core import metrics
from games.core.admin import game_operations as operations
from games.core.admin.board import board_at
from games.core.admin.history import history, occupant
from games.core.models import Game, Seat
from turtlerace.core.admin.pages import ReadOnlyAdmin
from turtlerace.core.admin.status import StatusLine
from turtlerace.core.registry import Registry


class TroubleFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("overdue", "Overdue"), ("failing", "Failing")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        match self.value():
            case "overdue":
                return queryset & metrics.overdue_games()
            case "failing":
                return queryset & metrics.failing_games()
        return queryset


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["id", "status", "players", "turn", "deadline", "failures", "created_at"]
    list_filter = ["status", TroubleFilter]
    search_by_id, search_by_player = "id", "seats__player"
    search_by_name = "folded_name"
    search_help_text = "A game's id, a part of its name, or a player's name."
    change_form_template = "admin/games/game/page.html"
    fieldsets = [
        ("Times", {"fields": ["created_at", "due_at", "ended_at"]}),
        ("Clock", {"fields": ["deadline", "time_left", "pauses"]}),
        ("Options", {"fields": [*Game.OPTIONS, "series", "series_number"]}),
    ]
    operations = Registry(
        operations.Extend,
        operations.Skip,
        operations.HandToBot,
        operations.Abort,
        operations.CheckReplay,
        operations.Reveal,
    )

    def status_lines(self) -> Iterator[StatusLine]:
        url = self.url("changelist")
        yield StatusLine.count("Overdue turns", metrics.overdue_games(), f"{url}?trouble=overdue")
        yield StatusLine.count("Failing games", metrics.failing_games(), f"{url}?trouble=failing")

    def describe(self, game: Game) -> str:
        return f"{game.name} ({game.status}, {game.created_at:%Y-%m-%d})"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Seat.objects.select_related("player").order_by("number")
        games = Game.objects.prefetch_related(Prefetch("seats", seats))
        return games.order_by(*self.get_ordering(request))

    def get_ordering(self, request: HttpRequest) -> Any:
        """The order of whichever index serves the filter."""
        by_trouble = {"overdue": ["due_at", "id"], "failing": ["-failures", "id"]}
        return by_trouble.get(request.GET.get("trouble", ""), ["-created_at", "-id"])

    def players(self, game: Game) -> str:
        return ", ".join(occupant(seat, game) for seat in game.seats.all())

    def time_left(self, game: Game) -> str:
        return str(game.clock.left(timezone.now())).partition(".")[0] if game.deadline else "-"

    @admin.display(description="Next pauses")
    def pauses(self, game: Game) -> str:
        ahead = islice(game.clock.pauses_ahead(timezone.now()), 3) if game.deadline else []
        lines = [
            f"{reason} from {start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M} UTC"
            for start, end, reason in ahead
        ]
        return "\n".join(lines) or "-"

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        game = context["original"]
        events = list(game.events.order_by("seq"))
        turn = _turn_asked_for(request, game)
        context |= {
            "game": game,
            "turn": turn,
            "board": board_at(turn, game, events),
            "history": history(game, events),
        }
        return super().render_change_form(request, context, *args, **kw)


def _turn_asked_for(request: HttpRequest, game: Game) -> int:
    with suppress(KeyError, ValueError):
        return min(max(int(request.GET["turn"]), 1), game.turn)
    return game.turn
