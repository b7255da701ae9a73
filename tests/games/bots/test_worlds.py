from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from games.bots.kernel.encoding import CARD_CODES, TURTLE_CODES
from games.bots.search.beliefs import belief_about, blank_belief
from games.bots.search.knowledge import Knowledge
from games.bots.search.styles import Style
from games.bots.search.worlds import sample_worlds
from games.bots.simple import medium
from games.rules.cards import DECK, HAND_SIZE, Card, Colour
from games.rules.state import SeatState
from games.rules.view import view
from tests.games.bots.races import Moment, dealt, race_between, random_race


def worlds_at(moment, count, belief=None):
    knowledge = Knowledge.of(moment.view, moment.log)
    beliefs = [belief or belief_about(seat, knowledge) for seat in knowledge.seats]
    return sample_worlds(knowledge, beliefs, count, np.random.default_rng(0))


def as_race(race, card_codes, turtle_codes):
    cards = [list(Card)[code] for code in card_codes]
    for seat, turtle in enumerate(turtle_codes):
        hand, cards = tuple(cards[:HAND_SIZE]), cards[HAND_SIZE:]
        race = race.with_seat(seat, hand=hand, turtle=list(Colour)[turtle])
    top = len(race.discard)
    return replace(race, discard=tuple(cards[:top]), deck=tuple(cards[top:]))


@pytest.mark.parametrize("open_turtles", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_sampled_world_is_possible_and_looks_the_same_to_the_player(seats, open_turtles):
    for moment in random_race(seats, seats, open_turtles=open_turtles)[:-1:3]:
        worlds = worlds_at(moment, 10)
        for cards, turtles in zip(worlds.cards, worlds.turtles, strict=True):
            assert Counter(list(Card)[code] for code in cards) == Counter(DECK)
            assert len(set(turtles)) == seats
            assert Moment(as_race(moment.race, cards, turtles)).view == moment.view


def test_without_beliefs_an_unseen_card_is_as_likely_to_be_in_one_place_as_in_another():
    moment = dealt(0)
    rare = next(
        card for card in Card if DECK.count(card) == 1 and card not in moment.view["you"]["hand"]
    )
    worlds = worlds_at(moment, 47 * 200, blank_belief())
    times_in_each_place = (worlds.cards[:, HAND_SIZE:] == CARD_CODES[rare]).sum(axis=0)
    assert times_in_each_place == pytest.approx([200] * 47, abs=60)


def test_worlds_mostly_give_a_rival_the_turtle_it_backed_and_the_cards_it_would_keep():
    moments = [race_between([medium, medium], number)[20] for number in range(20)]

    def shares(moment, belief):
        turtle, worlds = moment.race.seats[1].turtle, worlds_at(moment, 200, belief)
        kept = worlds.cards[:, HAND_SIZE : 2 * HAND_SIZE - 1]
        owned = worlds.turtles[:, 1] == TURTLE_CODES[turtle]
        return np.mean(owned), np.mean(kept == CARD_CODES[f"{turtle}+1"])

    owns_it, keeps_its_card = np.mean([shares(moment, None) for moment in moments], axis=0)
    _, by_chance = np.mean([shares(moment, blank_belief()) for moment in moments], axis=0)
    assert owns_it > 0.8
    assert keeps_its_card < by_chance / 2


def test_an_absent_rival_is_expected_to_play_as_medium():
    race = dealt(0, seats=3).race.with_seat(2, state=SeatState.AWAY)
    styles = worlds_at(Moment(race), 50).styles
    assert set(styles[:, 2]) == {Style.GREEDY} != set(styles[:, 1])


def test_a_view_whose_cards_do_not_add_up_never_reaches_the_kernel():
    seen = view(dealt(0).race, 0) | {"discard": list(DECK)}
    with pytest.raises(ValueError, match="do not add up"):
        Knowledge.of(seen, [])
