from random import Random

import pytest

from games.bots.simple import easy, medium
from games.bots.sparring import SPARRING_PARTNERS, bluffer, hoarder, hunter, rider
from games.rules.view import view
from tests.games.bots.races import race_between, staged


def card_of(bot, race, events=()):
    return bot(view(race, 0), events, Random(0)).card


@pytest.mark.parametrize("name", SPARRING_PARTNERS)
def test_a_sparring_partner_plays_legally_and_beats_easy_more_often_than_not(name):
    ends = [race_between([SPARRING_PARTNERS[name], easy], number)[-1] for number in range(30)]
    assert sum(end.log[-1]["result"]["places"][0]["seat"] == 0 for end in ends) > 15


@pytest.mark.parametrize(("front", "card"), [(4, "yellow+1"), (5, "red+1")])
def test_the_bluffer_backs_another_turtle_until_halfway(front, card):
    towers = {1: "red", 2: "yellow", 3: "blue purple", front: "green"}
    race = staged(towers, turtles="red blue", hand="red+1 yellow+1 green+1 blue+1 purple+1")
    assert card_of(bluffer, race) == card


def test_the_hoarder_keeps_the_card_that_medium_plays():
    towers = {1: "red", 2: "yellow", 3: "blue purple green"}
    race = staged(towers, turtles="red blue", hand="red+2 yellow+1 green+1 blue+1 purple+1")
    assert card_of(hoarder, race) != card_of(medium, race) == "red+2"


def test_the_rider_gives_up_a_step_to_climb_a_tower():
    towers = {1: "red", 2: "yellow blue purple green"}
    race = staged(towers, turtles="red blue", hand="red+2 red+1 green+1 blue+1 purple+1")
    assert card_of(rider, race) == "red+1"


@pytest.mark.parametrize("helped", ["green", "blue"])
def test_the_hunter_holds_back_the_turtle_that_its_rival_helped(helped):
    towers = {1: "red yellow purple", 2: "green", 3: "blue"}
    race = staged(towers, turtles="red blue", hand="green-1 blue-1 yellow+1 yellow+1 purple+1")
    moved = {"type": "moved", "turn": 2, "seat": 1, "card": "any+1", "turtle": helped}
    assert card_of(hunter, race, [moved]) == f"{helped}-1"
