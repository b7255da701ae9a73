from collections import Counter

import pytest

from games.rules import errors
from games.rules.cards import DECK, Card, Colour
from games.rules.flow import settle
from games.rules.moves import legal_moves
from games.rules.play import play
from games.rules.ranking import result, standings
from games.rules.state import Step
from tests.support.boards import board, cards, race


def types(step):
    return [event.type for event in step.events]


def places(step):
    return [
        (place["seat"], place["place"], place["leaves"]) for place in result(step.race)["places"]
    ]


def test_the_deck():
    coloured = {f"{c}{steps}": n for c in Colour for steps, n in (("+2", 1), ("+1", 5), ("-1", 2))}

    assert Counter(DECK) == {**coloured, "any+1": 5, "any-1": 2, "last+1": 3, "last+2": 2}
    assert len(DECK) == 52


def test_the_rulebooks_example():
    before = race(
        "7: blue red yellow | 8: green purple",
        hands=["last+1", "purple-1", "red+2"],
        turtles=["yellow", "blue", "red"],
    )
    allowed = {move.turtle for move in legal_moves(before.track, cards("last+1"))}
    assert allowed == {"blue", "red", "yellow"}

    step = play(before, Card("last+1"), Colour.RED)
    assert step.race.track == board("7: blue | 8: green purple red yellow")
    step = play(step.race, Card("purple-1"))
    assert step.race.track == board("7: blue purple red yellow | 8: green")
    step = play(step.race, Card("red+2"))
    assert step.race.track == board("7: blue purple | 8: green | 9: red yellow")

    assert [place["turtle"] for place in result(step.race)["places"]] == ["red", "yellow", "blue"]


def test_a_turn_discards_one_copy_draws_and_passes_on():
    before = race(hands=["red+1 blue+1 red+1", "any+1"], deck=cards("last+2 green+1"))

    after = play(before, Card("red+1")).race

    assert after.seats[0].hand == cards("blue+1 red+1 last+2")
    assert (after.deck, after.discard) == (cards("green+1"), cards("red+1"))
    assert (after.turn, after.current_seat) == (2, 1)


@pytest.mark.parametrize(
    ("card", "turtle", "error"),
    [
        ("blue+2", None, errors.CardNotInHand),
        ("any+1", None, errors.TurtleRequired),
        ("last+1", None, errors.TurtleRequired),
        ("red+1", "blue", errors.WrongColour),
        ("last+1", "red", errors.NotRearmost),
        ("blue-1", None, errors.BackFromStart),
        ("any-1", "blue", errors.BackFromStart),
    ],
)
def test_a_forbidden_move_says_which_rule_it_breaks(card, turtle, error):
    position = race("3: red", hands=["any+1 last+1 red+1 blue-1 any-1", "any+1"])

    with pytest.raises(error):
        play(position, Card(card), turtle and Colour(turtle))


def test_the_turtle_may_be_left_out_when_only_one_is_possible():
    assert play(race("3: red", hands=["any-1", "any+1"]), Card("any-1")).race.track == board(
        "2: red"
    )


def test_the_deck_is_reshuffled_only_when_a_card_must_be_drawn_from_none():
    step = play(race(hands=["red+1", "blue+1"], deck=cards("any+1")), Card("red+1"))
    assert (types(step), step.race.deck) == (["moved"], ())

    step = play(step.race, Card("blue+1"))

    assert types(step) == ["moved", "reshuffled"]
    assert step.race.discard == ()
    assert sorted(step.race.deck + step.race.seats[1].hand) == ["blue+1", "red+1"]


def test_the_move_that_ends_the_race_draws_nothing():
    step = play(race("8: red", hands=["red+1 any+1", "any+1"], deck=()), Card("red+1"))

    assert types(step) == ["moved", "finished"]
    assert step.race.seats[0].hand == cards("any+1")


def test_a_player_with_no_playable_card_passes_at_once_and_gets_no_strike():
    hand = "red-1 red-1 blue-1 any-1 green-1"

    step = settle(Step(race(hands=[hand, "any+1"])))

    assert [event.to_json() for event in step.events] == [{"type": "passed", "turn": 1, "seat": 0}]
    assert (step.race.turn, step.race.current_seat) == (2, 1)
    assert (step.race.seats[0].hand, step.race.seats[0].strikes) == (cards(hand), 0)


def test_when_nobody_can_play_all_cards_are_dealt_anew():
    step = settle(Step(race(hands=["red-1", "any-1"], discard=cards("red+1"))))

    assert types(step) == ["redealt"]
    assert [len(seat.hand) for seat in step.race.seats] == [5, 5]
    assert (len(step.race.deck), step.race.discard) == (42, ())


def test_turtles_that_nobody_owns_do_not_count():
    step = play(
        race("8: purple | 3: red | 4: yellow", hands=["purple+1", "any+1"]), Card("purple+1")
    )

    assert places(step) == [(1, 1, 3), (0, 2, 2)]


def test_equals_on_the_start_share_a_place_and_its_leaves():
    position = race("8: red | 0: yellow blue", hands=["red+1"] * 4)

    assert places(play(position, Card("red+1"))) == [(0, 1, 3), (1, 2, 2), (2, 2, 2), (3, 4, 0)]


def test_equal_totals_in_a_series_share_a_place():
    assert [(each["seat"], each["place"]) for each in standings([4, 6, 4, 1])] == [
        (1, 1),
        (0, 2),
        (2, 2),
        (3, 4),
    ]
