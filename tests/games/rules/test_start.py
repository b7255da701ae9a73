from collections import Counter
from itertools import permutations

from games.rules.cards import Colour
from games.rules.chance import shuffled
from games.rules.start import Entrant, start_race, youngest_seat

SEEDS = [number.to_bytes(32) for number in range(3000)]


def test_every_order_is_about_equally_likely():
    counts = Counter(shuffled("abc", seed, "deck-0") for seed in SEEDS)

    assert counts.keys() == set(permutations("abc"))
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5  # chi-squared, 0.1%


def test_the_youngest_human_begins():
    assert {youngest_seat(seed, 3, {0: 1980, 1: 2015}) for seed in SEEDS[:50]} == {1}


def test_a_lot_decides_between_equals():
    assert {youngest_seat(seed, 4, {0: 2015, 1: 1980, 2: 2015}) for seed in SEEDS[:50]} == {0, 2}


def test_a_lot_among_all_seats_decides_when_a_year_is_missing():
    assert {youngest_seat(seed, 3, {0: None, 1: 2015}) for seed in SEEDS[:50]} == {0, 1, 2}


def test_whoever_chooses_no_open_turtle_gets_a_free_one_by_lot():
    entrants = [Entrant(), Entrant(chosen_turtle=Colour.RED)]

    races = [
        start_race(seed, entrants, first_seat=0, open_turtles=True).race for seed in SEEDS[:50]
    ]

    assert {race.seats[1].turtle for race in races} == {Colour.RED}
    assert {race.seats[0].turtle for race in races} == set(Colour) - {Colour.RED}


def test_a_state_never_prints_its_secrets():
    race = start_race(SEEDS[1], [Entrant(), Entrant()], first_seat=0).race

    assert not any(word in repr(race) for word in ("seed", "deck", "hand", "turtle="))
