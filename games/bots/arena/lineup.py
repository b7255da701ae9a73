"""An arena's lineup, and the server's part of its views and events."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from games.bots.levels import BOTS
from games.bots.simple import Log
from games.rules.chance import seed_hash
from games.rules.events import RaceEvent
from games.rules.state import Race
from games.rules.track import StartTowers
from games.rules.view import view

TURN_SECONDS = 86400

# The clock stands still, so that games repeat, and in the future, so that no deadline has passed.
_NOW = datetime(2100, 1, 1, tzinfo=UTC)

# The fields of the API's view that never vary here.
_OPTIONS = {
    "name": "",
    "visibility": "public",
    "turn_seconds": TURN_SECONDS,
    "bank_seconds": 0,
    "on_timeout": "skip",
    "first_player": "random",
    "chat": "off",
    **dict.fromkeys(("pause_nights", "pause_weekends", "rated"), False),
    **dict.fromkeys(("fill_after_seconds", "club")),
}
_SEAT = {
    "bank_seconds": 0,
    "bot_account": False,
    **dict.fromkeys(("invited", "vacation_until", "rating", "rating_change")),
}
_UNSET = (
    *("pause", "next_pause", "ended_at", "expires_at", "fills_at", "seat_expires_at"),
    *("abort_reason", "rematch", "tournament"),
)


@dataclass(frozen=True)
class Lineup:
    names: tuple[str, ...]  # of the bots, in seat order
    start_towers: StartTowers = StartTowers.KEEP
    open_turtles: bool = False
    series_length: int = 1

    def series_position(self, seed: int, number: int, race: int) -> dict[str, Any] | None:
        if self.series_length == 1:
            return None
        return {"id": f"arena-{seed}-{number}", "number": race, "length": self.series_length}

    def view(
        self, race: Race, log: Log, series: dict[str, Any] | None = None, leaves: Sequence[int] = ()
    ) -> dict[str, Any]:
        """What the API would show to the seat to move. `leaves` are those of the earlier races."""
        seen = view(race, race.current_seat)
        seen["options"] |= {
            **_OPTIONS,
            "bots": [name for name in self.names if name in BOTS],
            "series_length": self.series_length,
        }
        seen["you"] |= {"plan": None, "plan_stopped": None, "planned_turns": []}
        for seat, name in zip(seen["seats"], self.names, strict=True):
            seat["player"], seat["bot"] = (None, name) if name in BOTS else (name, None)
            seat |= _SEAT | {"series_leaves": leaves[seat["seat"]] if leaves else 0}
        return seen | {
            "id": seed_hash(race.seed)[:22],
            "deadline": _timestamp(_NOW + timedelta(seconds=TURN_SECONDS)),
            "last_event": len(log),
            "host_seat": 0,
            "waiting": None,
            "is_rematch": False,
            "annulled": False,
            "allows_hints": False,
            "seed_hash": seed_hash(race.seed),
            "created_at": _timestamp(_NOW),
            "series": series,
            **dict.fromkeys(_UNSET),
        }


def logged(event: RaceEvent, seq: int) -> dict[str, Any]:
    return {"seq": seq, "at": _timestamp(_NOW), **event.to_json()}


def _timestamp(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")
