"""From the name of a seat to the bot that plays it."""

import importlib
import json
import os
import random
import sys
from collections.abc import Callable
from functools import cache
from random import Random

from games.bots.arena.errors import UnknownBot
from games.bots.levels import BOTS, Bot
from games.bots.loading import search_module
from games.bots.simple import Log, View
from games.bots.sparring import SPARRING_PARTNERS
from games.rules.moves import Move

# Its answer is checked before it is played, so it may be anything.
Contestant = Callable[[View, Log, Random], object]


def monte_carlo(view: View, events: Log, rng: Random) -> Move:
    move: Move = search_module("monte_carlo").monte_carlo(view, events, rng)
    return move


BUILT_IN: dict[str, Bot] = {
    **{level.value: bot for level, bot in BOTS.items()},
    "monte-carlo": monte_carlo,
    **SPARRING_PARTNERS,
}


@cache
def contestant(name: str) -> Contestant:
    if name in BUILT_IN:
        return lambda view, events, rng: BUILT_IN[name](view, events, rng).to_json()
    function = _outside_function(name)

    def outside_bot(view: View, events: Log, rng: Random) -> object:
        _seed_global_generators(rng.getrandbits(32))
        return function(*json.loads(json.dumps([view, events])))

    return outside_bot


def _outside_function(name: str) -> Callable[[View, Log], object]:
    module_name, _, function_name = name.partition(":")
    # Unlike `python -m`, an installed command does not look in the current directory.
    sys.path.insert(0, os.getcwd())
    _seed_global_generators(0)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise UnknownBot(f"cannot load {name}: {type(error).__name__}: {error}") from error
    function: Callable[[View, Log], object] | None = getattr(module, function_name, None)
    if not callable(function):
        raise UnknownBot(f"cannot load {name}: {module_name} has no function {function_name}")
    return function


def _seed_global_generators(seed: int) -> None:
    """An outside bot is handed no generator, so this is what makes its games repeat."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
