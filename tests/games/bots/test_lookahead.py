import numpy as np
import pytest

from games.bots.kernel.encoding import CARD_CODES, TURTLE_CODES
from games.bots.kernel.policy import SLOT_BITS
from games.bots.kernel.reading import CUNNING, GREEDY, WARY
from games.bots.learning.model import shipped_model
from games.bots.learning.replaying import race_as_known
from games.bots.search.beliefs import beliefs_about_rivals
from games.bots.search.knowledge import Knowledge
from games.bots.search.lookahead import races_in, worth_a_round_later
from games.bots.search.standings import aim_weights
from games.bots.search.styles import Style
from games.bots.search.worlds import sample_worlds
from games.rules.cards import HAND_SIZE, Card, Colour
from games.rules.state import SeatState
from tests.games.bots.races import Moment, dealt, staged

WORLDS = 50


def races_at(moment, manner=None):
    """In which every rival is known to have this manner, if one is given."""
    knowledge, rng = Knowledge.of(moment.view, moment.log), np.random.default_rng(0)
    known = race_as_known(knowledge, shipped_model(), rng)
    if manner is not None:
        np.moveaxis(known.readings[0, :, WARY], 2, 0)[np.arange(CUNNING + 1) != manner] = 0
    worlds = sample_worlds(knowledge, beliefs_about_rivals(knowledge), WORLDS, rng)
    return races_in(worlds, known, 0, rng)


def chances(moment, races, *moves):
    hand = moment.view["you"]["hand"]
    codes = [hand.index(card) * SLOT_BITS + TURTLE_CODES[Colour(card[:-2])] for card in moves]
    weights = aim_weights(moment.view)
    return worth_a_round_later(np.array(codes), races, 0, shipped_model(), weights) / WORLDS


@pytest.fixture
def near_the_end():
    towers = {1: "yellow purple green", 7: "red", 8: "blue"}
    hand = "red+2 red+1 blue+1 blue-1 yellow+1"
    return Moment(staged(towers, turtles="red blue", hand=hand, open_turtles=True))


def test_a_move_that_ends_the_race_is_worth_its_result(near_the_end):
    assert chances(near_the_end, races_at(near_the_end), "red+2", "blue+1").tolist() == [1, 0]


def test_the_rival_answers_from_its_hand_and_then_the_best_move_counts(near_the_end):
    races = races_at(near_the_end, GREEDY)
    races.styles[:, 1] = Style.GREEDY
    races.cards[:, HAND_SIZE : 2 * HAND_SIZE] = CARD_CODES[Card("blue+1")]

    # One step back leaves blue short of the cabbage, and red+2 is still in the hand.
    assert chances(near_the_end, races, "yellow+1", "blue-1") == pytest.approx([0, 1], abs=1e-4)


def test_rivals_play_in_the_manner_that_was_read(near_the_end):
    assert races_at(near_the_end, GREEDY).manners.tolist() == [[CUNNING, GREEDY]] * WORLDS
    assert len(set(races_at(near_the_end).manners[:, 1])) > 2


def test_medium_stands_in_for_a_seat_that_has_resigned():
    race = dealt(0, seats=3).race
    moment = Moment(race.with_seat(1, state=SeatState.RESIGNED))

    assert set(races_at(moment).manners[:, 1]) == {GREEDY}
