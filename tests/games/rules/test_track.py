import json

import pytest

from games.rules.cards import Card, Colour
from games.rules.moves import checked_move
from games.rules.track import StartTowers, Track
from tests.support.boards import board
from tests.support.site import ROOT

REFERENCE_MOVES = ROOT.parent / "shared" / "data" / "moves.jsonl"


@pytest.mark.parametrize(
    ("before", "turtle", "steps", "after"),
    [
        pytest.param("", "red", 1, "1: red", id="leaves the start alone"),
        pytest.param("1: blue", "red", 1, "1: blue red", id="climbs on top"),
        pytest.param("2: blue red green", "red", 2, "2: blue | 4: red green", id="carries"),
        pytest.param("2: blue | 3: red green", "red", -1, "2: blue red green", id="carries back"),
        pytest.param("2: blue | 1: red", "red", 2, "2: blue | 3: red", id="jumps a tower"),
        pytest.param("8: red blue", "red", 2, "9: red blue", id="stops on the cabbage field"),
        pytest.param("1: red", "red", -1, "", id="climbs on nothing on the start"),
        pytest.param("0: red blue green", "blue", 1, "1: blue green", id="leaves a start tower"),
    ],
)
@pytest.mark.parametrize("start_towers", StartTowers)
def test_a_turtle(before, turtle, steps, after, start_towers):
    assert board(before).move(Colour(turtle), steps, start_towers) == board(after)


def test_a_tower_that_returns_to_the_start_stays_a_tower_beside_the_others():
    track = board("1: red blue").move(Colour.RED, -1, StartTowers.KEEP)

    assert track == board("0: red blue | 0: yellow | 0: green | 0: purple")


def test_under_the_split_option_it_falls_apart():
    assert board("1: red blue").move(Colour.RED, -1, StartTowers.SPLIT) == Track()


@pytest.mark.skipif(not REFERENCE_MOVES.exists(), reason="needs the optional reference moves")
def test_moves_agree_with_other_implementations():
    cases = [json.loads(line) for line in REFERENCE_MOVES.read_text().splitlines()]
    assert len(cases) == 440

    for case in cases:
        before, card = Track.from_json(case["before"]), Card(case["card"])
        move = checked_move(before, [card], card, Colour(case["turtle"]))
        for option in StartTowers:
            if case["start_towers"] in (option, "either"):
                after = before.move(move.turtle, card.steps, option)
                assert after == Track.from_json(case["after"]), case
