"""The server's own rows."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib import admin
from django.http import HttpRequest

from games.core.admin import setup
from games.core.models import Heartbeat, IdempotencyKey
from games.core.services import heartbeats
from turtlerace.core.admin.pages import ReadOnlyAdmin
from turtlerace.core.admin.status import Panel, StatusLine


@admin.register(Heartbeat)
class HeartbeatAdmin(ReadOnlyAdmin[Heartbeat]):
    list_display = ["name", "last_heard"]
    ordering = ["name"]

    def last_heard(self, heartbeat: Heartbeat) -> str:
        return f"{heartbeat.at:%Y-%m-%d %H:%M:%S} UTC"

    def panels(self, request: HttpRequest) -> Iterator[Panel]:
        yield Panel("admin/games/setup.html", {"checks": setup.checks()})

    def status_lines(self) -> Iterator[StatusLine]:
        url = self.url("changelist")
        for name, silence in heartbeats.silences().items():
            stalled = heartbeats.is_stalled(silence)
            if name == heartbeats.SCHEDULER:
                yield StatusLine("The scheduler's last beat", _ago(silence), url, stalled)
            elif stalled:
                yield StatusLine(f"The {name} queue's last beat", _ago(silence), url, stalled)


@admin.register(IdempotencyKey)
class IdempotencyKeyAdmin(ReadOnlyAdmin[IdempotencyKey]):
    # The answer holds a hand, and a body's hash can be matched against every possible move.
    list_display = ["id", "player", "created_at"]
    list_select_related = ["player"]
    ordering = ["-id"]
    search_by_player = "player"
    search_help_text = "A player's name."


def _ago(seconds: float | None) -> str:
    if seconds is None:
        return "never"
    return f"{seconds:.0f} s ago" if seconds < 120 else f"{timedelta(seconds=int(seconds))} ago"
