"""Loading the search only where a bot thinks."""

import importlib
from types import ModuleType


def search_module(name: str) -> ModuleType:
    """A module of `games.bots.search`.

    It is imported by name, and late, because it brings numba and numpy with it: a web process
    that only needs to know the levels should pay for neither.
    """
    return importlib.import_module(f"games.bots.search.{name}")
