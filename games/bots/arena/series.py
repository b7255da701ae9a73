"""What the arena counts as one game: a race, or a series of them."""

from pathlib import Path
from typing import NamedTuple

from games.bots.arena.game import play_game
from games.bots.arena.lineup import Lineup
from games.bots.arena.saving import save
from games.bots.arena.time_limit import TimeLimit
from games.rules.ranking import standings


class Settings(NamedTuple):
    seed: int
    move_seconds: float | None = None
    folder: Path | None = None  # for exports


class Outcome(NamedTuple):
    winners: list[int]
    leaves: list[int]  # by seat
    late_moves: list[int]


def play_series(lineup: Lineup, settings: Settings, number: int) -> Outcome:
    """Most leaves win. In a single race that is the same as first place."""
    seats = range(len(lineup.names))
    limit = TimeLimit(settings.move_seconds) if settings.move_seconds else None
    leaves = [0 for _ in seats]
    for race in range(1, lineup.series_length + 1):
        log = play_game(lineup, settings.seed, number, race=race, leaves=leaves, limit=limit)
        for place in log[-1]["result"]["places"]:
            leaves[place["seat"]] += place["leaves"]
        if settings.folder:
            save(settings.folder, lineup, log, seed=settings.seed, number=number, race=race)
    winners = [each["seat"] for each in standings(leaves) if each["place"] == 1]
    return Outcome(winners, leaves, [limit.late_moves[seat] if limit else 0 for seat in seats])
