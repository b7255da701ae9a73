"""One game of the arena, played by the same rules engine as on the server."""

import hashlib
import json
import traceback
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from games.bots.arena.contestants import BUILT_IN, contestant
from games.bots.arena.errors import BotFailed
from games.bots.arena.lineup import Lineup, logged
from games.bots.arena.time_limit import TimeLimit, TimeUp
from games.bots.simple import Log, View, easy
from games.rules.cards import Card, Colour
from games.rules.errors import RuleError
from games.rules.play import play
from games.rules.start import Entrant, start_race
from games.rules.state import Race, Step


def play_game(
    lineup: Lineup,
    seed: int,
    number: int,
    *,
    race: int = 1,
    leaves: Sequence[int] = (),
    limit: TimeLimit | None = None,
) -> list[dict[str, Any]]:
    """The log of the game with this number, or of that race of it. Both are counted from 1.

    It depends on the earlier races only by their `leaves`.
    """
    seats, series = range(len(lineup.names)), lineup.series_position(seed, number, race)
    label = f"{number}.{race}" if series else str(number)
    rngs = [Random(f"{seed}:{label}:{seat}") for seat in seats]
    step = start_race(
        hashlib.sha256(f"arena:{seed}:{label}".encode()).digest(),
        [Entrant(is_bot=True) for _ in seats],
        first_seat=(number - 1 + race - 1) % len(seats),
        start_towers=lineup.start_towers,
        open_turtles=lineup.open_turtles,
    )
    log: list[dict[str, Any]] = []
    while True:
        for event in step.events:
            log.append(logged(event, seq=len(log) + 1))
        if step.race.ending:
            return log
        seat = step.race.current_seat
        view = lineup.view(step.race, log, series, leaves)
        step = _play_turn(lineup.names[seat], label, step.race, view, log, rngs[seat], limit)


def winners(log: Log) -> list[int]:
    return [place["seat"] for place in log[-1]["result"]["places"] if place["place"] == 1]


def _play_turn(
    name: str, game: str, race: Race, view: View, log: Log, rng: Random, limit: TimeLimit | None
) -> Step:
    think = partial(contestant(name), view, log, rng)

    def failure(problem: str) -> BotFailed:
        where = f"seat {race.current_seat}, game {game}, turn {race.turn}"
        return BotFailed(f"{name} ({where}) {problem}\nIts view was:\n{json.dumps(view)}")

    try:
        # Our own bots think for a count of playouts, and so repeat their games on any machine.
        answer = (
            think() if not limit or name in BUILT_IN else limit.answer(race.current_seat, think)
        )
    except TimeUp:
        return play(race, *easy(view, log, rng))
    except (Exception, SystemExit) as error:
        raise failure(f"raised {_described(error)}") from error
    try:
        return play(race, *_parsed(answer))
    except (ValueError, RuleError) as error:
        raise failure(f"played {answer!r}, which is illegal: {error}") from error


def _described(error: BaseException) -> str:
    origin = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({origin.filename}, line {origin.lineno})"


def _parsed(answer: object) -> tuple[Card, Colour | None]:
    """Read a bot's answer as leniently as the API reads a move."""
    if not isinstance(answer, Mapping) or "card" not in answer:
        raise ValueError('a move is {"card": ..., "turtle": ...}')
    card, turtle = answer["card"], answer.get("turtle")
    return Card(_tidied(card)), None if turtle is None else Colour(_tidied(turtle))


def _tidied(name: object) -> str:
    return str(name).strip().lower()
