import numpy as np
import pytest

from games.bots.kernel.encoding import CARD_CODES, TURTLE_CODES
from games.bots.search.beliefs import STYLE_PRIOR, belief_about
from games.bots.search.knowledge import Knowledge
from games.bots.search.styles import Style
from games.bots.simple import easy, medium
from games.bots.sparring import bluffer
from games.rules.view import view
from tests.games.bots.races import dealt, race_between

RACES = range(20)


def onlookers_belief(moment):
    """About seat 1."""
    return belief_about(1, Knowledge.of(view(moment.race, None), moment.log))


def chance_of_the_truth(moment):
    turtle = TURTLE_CODES[moment.race.seats[1].turtle]
    return onlookers_belief(moment).chances[:, turtle].sum()


def test_before_any_move_every_turtle_is_as_likely():
    assert onlookers_belief(dealt(0)).chances.sum(axis=0) == pytest.approx([0.2] * 5)


def test_medium_gives_its_turtle_away():
    ends = [race_between([easy, medium], number)[-2] for number in RACES]
    assert np.mean([chance_of_the_truth(end) for end in ends]) > 0.9


def test_a_bluff_misleads_at_first_and_is_seen_through_once_it_ends():
    races = [race_between([easy, bluffer], number) for number in RACES]
    assert np.mean([chance_of_the_truth(race[8]) for race in races]) < 0.2
    assert np.mean([chance_of_the_truth(race[-2]) for race in races]) > 0.7


def test_no_run_of_moves_rules_a_turtle_out():
    for number in RACES:
        belief = onlookers_belief(race_between([easy, medium], number)[-2])
        assert belief.chances.sum() == pytest.approx(1)
        assert belief.chances.sum(axis=0).min() > 0.0005


@pytest.mark.parametrize(("bot", "style"), [(easy, Style.RANDOM), (medium, Style.GREEDY)])
def test_a_rivals_true_style_gains_most_from_its_moves(bot, style):
    beliefs = [onlookers_belief(race_between([easy, bot], number)[-2]) for number in RACES]
    chances = np.mean([belief.chances.sum(axis=1) for belief in beliefs], axis=0)
    gains = {each: chances[each] / prior for each, prior in STYLE_PRIOR.items()}
    assert max(gains, key=gains.get) is style


def test_a_greedy_rival_is_believed_to_have_kept_the_cards_that_it_dislikes():
    def leanings(moment):
        turtle = moment.race.seats[1].turtle
        leaning = onlookers_belief(moment).leanings[Style.GREEDY, TURTLE_CODES[turtle]]
        return leaning[CARD_CODES[f"{turtle}+2"]], leaning[CARD_CODES[f"{turtle}-1"]]

    ends = [race_between([easy, medium], number)[-2] for number in RACES]
    forwards, backwards = np.mean([leanings(moment) for moment in ends], axis=0)
    assert forwards < 1 < backwards


def test_the_moves_of_one_seat_say_nothing_about_how_another_plays():
    moment = next(m for m in race_between([medium, medium], 0) if m.race.turn == 2)
    assert onlookers_belief(moment).chances.sum(axis=0) == pytest.approx([0.2] * 5)
