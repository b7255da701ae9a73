import subprocess
import sys
from random import Random

import numba
import pytest

from games.bots.kernel.compiling import entry_point
from games.bots.levels import Level, choose_move
from games.bots.simple import offered_moves
from games.rules.cards import Card, Colour
from games.rules.moves import Move
from tests.games.bots.races import random_race

SEARCH = "games.bots.search.hard"


@pytest.fixture
def moment():
    return random_race(0)[10]


def plays_legally(level, moment):
    return choose_move(level, moment.view, moment.log, Random(0)) in offered_moves(moment.view)


@pytest.mark.parametrize("level", Level)
def test_every_level_makes_a_legal_move_unaided(level, moment, caplog):
    assert plays_legally(level, moment)
    assert not caplog.records


def test_the_web_process_can_import_the_bots_without_numba_and_numpy():
    script = "import sys, games.bots.levels, games.bots.review; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "games.bots.review" in modules
    assert not {"numba", "numpy"} & set(modules)


def test_a_search_that_cannot_be_loaded_is_logged_and_the_seat_still_moves(
    moment, monkeypatch, caplog
):
    monkeypatch.setitem(sys.modules, SEARCH, None)
    assert plays_legally(Level.HARD, moment)
    assert "ModuleNotFoundError" in caplog.text


def test_a_search_that_fails_is_logged_without_the_seats_secrets(moment, monkeypatch, caplog):
    def leaky_search(view, events, rng):
        raise KeyError(view["you"])

    monkeypatch.setattr(f"{SEARCH}.hard", leaky_search)
    assert plays_legally(Level.HARD, moment)
    assert "KeyError" in caplog.text
    assert "leaky_search" in caplog.text
    you = moment.view["you"]
    assert not any(f"'{secret}'" in caplog.text for secret in [you["turtle"], *you["hand"]])


def test_an_illegal_move_from_the_search_is_not_played(moment, monkeypatch, caplog):
    monkeypatch.setattr(f"{SEARCH}.hard", lambda *_: Move(Card.RED_PLUS_1, Colour.BLUE))
    assert plays_legally(Level.HARD, moment)
    assert "hard bot failed" in caplog.text


def test_the_kernel_is_compiled_even_where_it_cannot_be_cached():
    # numba has no cache folder for a function that comes from no file.
    namespace = {}
    exec("def double(number): return 2 * number", namespace)
    with pytest.raises(RuntimeError, match="cannot cache"):
        numba.njit(cache=True)(namespace["double"])
    assert entry_point(namespace["double"])(21) == 42
