from dataclasses import replace
from random import Random

import pytest

from games.bots.coach import advice
from games.bots.coach.advice import Verdict, pooled, verdict_on
from games.bots.coach.skill import luck_and_skill
from games.bots.levels import expert, hard
from games.bots.review import advice_on, turns_of
from games.bots.search import appraisal
from games.bots.search.expert import network_chances
from games.bots.simple import easy, medium, offered_moves
from games.rules import absence
from games.rules.cards import Card, Colour
from games.rules.moves import Move
from games.rules.view import view
from tests.games.bots.races import race_between, random_race, staged, with_secrets_shuffled
from tests.support.boards import board


def move(text):
    card, _, turtle = text.partition(" ")
    return Move(Card(card), Colour(turtle or card[:-2]))


def position(towers, hand="red+1 red-1 blue+1 blue-1 green+1", **options):
    """Red is mine and blue my rival's. Turtles that are not named stand apart on the start."""
    track = board(" | ".join(f"{space}: {names}" for space, names in towers.items()))
    return replace(staged({}, turtles="red blue", hand=hand, **options), track=track)


@pytest.mark.parametrize(
    ("cost", "margin", "verdict"),
    [
        (-0.1, 0.01, Verdict.AS_GOOD),
        (0.2, 0.3, Verdict.AS_GOOD),
        (0.06, 0.02, Verdict.WEAKER),
        (0.08, 0.02, Verdict.MISTAKE),
    ],
)
def test_noise_counts_for_the_player(cost, margin, verdict):
    assert verdict_on(cost, margin) is verdict


@pytest.mark.parametrize(
    ("tried", "judged", "verdict"),
    [
        (0.03, 0.03, Verdict.AS_GOOD),
        (0.03, 0.3, Verdict.AS_GOOD),
        (0.3, -0.01, Verdict.AS_GOOD),
        (0.08, 0.3, Verdict.WEAKER),
        (0.3, 0.01, Verdict.WEAKER),
        (0.1, 0.06, Verdict.MISTAKE),
    ],
)
def test_the_milder_opinion_decides_and_the_playouts_noise_counts_in_full(tried, judged, verdict):
    assert verdict_on(*pooled(tried=tried, error=0.04, judged=judged)) is verdict


def test_handing_a_rival_the_win_is_a_mistake_only_if_the_player_could_know():
    def judged(**options):
        towers = {8: "blue", 7: "red"}
        seen = view(position(towers, "blue+1 green+1 green+1 yellow+1 purple+1", **options), 0)
        return advice.judgement(seen, [], played=move("blue+1"), suggested=move("green+1"))

    assert judged(open_turtles=True)["verdict"] == Verdict.MISTAKE
    assert judged()["verdict"] != Verdict.MISTAKE  # three times in four, blue is nobody's


def test_hidden_cards_and_turtles_change_no_hint_and_no_verdict():
    moment = race_between([medium] * 3)[10]
    other = view(with_secrets_shuffled(moment.race, Random(1)), moment.race.current_seat)
    first, *_, last = (move(f"{m['card']} {m['turtle']}") for m in other["you"]["legal_moves"])

    assert advice.hint(other, moment.log) == advice.hint(moment.view, moment.log)
    assert advice.judgement(other, moment.log, played=first, suggested=last) == advice.judgement(
        moment.view, moment.log, played=first, suggested=last
    )


def test_a_missed_turn_costs_what_the_suggested_move_would_have_won():
    seen = view(position({8: "red", 7: "blue"}, open_turtles=True), 0)
    missed = advice.judgement(seen, [], played=None, suggested=move("red+1"))
    assert missed["verdict"] == Verdict.MISTAKE


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_network_has_an_opinion_of_every_legal_move(seats):
    for moment in random_race(seats, seats)[:-1]:
        assert set(network_chances(moment.view, moment.log)) == set(offered_moves(moment.view))


def test_a_move_is_faulted_only_if_the_playouts_and_the_network_both_fault_it():
    disputed = []
    for moment in race_between([medium] * 2)[:20]:
        seen, log = moment.view, moment.log
        chances = network_chances(seen, log)
        played, suggested = max(chances, key=chances.get), advice.suggestion(seen, log)
        cost, error = appraisal.advantage(seen, log, suggested, over=played)
        if cost > error:
            disputed.append(advice.judgement(seen, log, played=played, suggested=suggested))

    assert {each["verdict"] for each in disputed} == {Verdict.AS_GOOD}


def split_of(end):
    turns = turns_of(end.race.seed, end.log)
    entries = [{"seat": turn.logged["seat"], **advice_on(turn, end.log)} for turn in turns]
    return luck_and_skill(entries, end.log)


def test_luck_and_skill_add_up_to_the_result_and_cancel_out_round_the_table():
    end = race_between([medium] * 3)[-1]
    split, winner = split_of(end), end.log[-1]["result"]["places"][0]["seat"]

    totals = [1 / 3 + each["luck"] + each["skill"] for each in split]
    assert totals == pytest.approx([float(seat == winner) for seat in range(3)])
    assert sum(each["skill"] for each in split) == pytest.approx(0)


def test_no_number_of_mistakes_costs_more_than_the_whole_share():
    end = race_between([medium] * 2)[-1]
    blunders = [{"seat": 0, "judgement": {"cost": 0.4}}] * 10
    assert -0.5 <= luck_and_skill(blunders, end.log)[0]["skill"] < -0.49


def test_skill_tells_hard_from_easy_in_one_race():
    assert split_of(race_between([hard, easy])[-1])[0]["skill"] > 0.1


def test_skill_puts_expert_above_hard():
    assert split_of(race_between([expert, hard])[-1])[0]["skill"] > 0


def test_a_race_decided_by_resignation_is_not_split():
    moment = race_between([medium] * 2)[4]
    assert split_of(moment.then(absence.resign(moment.race, 1))) is None
