import pytest

from games.core import tasks
from games.core.models import Review
from games.rules.cards import Card
from tests.support.boards import board
from tests.support.clients import ok, refusal
from tests.support.local import play_out, rig, start_game


def review(client, game):
    return client.get(f"/games/{game}/review")


@pytest.fixture
def short_game(anna, boris):
    game = start_game(anna, boris)
    anna.move(game)
    ok(anna.act(game, "resign"))
    return game


def test_a_review_is_computed_in_the_background_when_a_player_first_asks(anna, anonymous):
    game = start_game(anna, bots=["medium"])
    view = play_out(game, anna)
    assert refusal(review(anonymous, game)) == (403, "not_seated")
    assert not Review.objects.exists()

    for done in range(view["turn"] - 1):
        assert ok(review(anna, game), 202)["turns_done"] == done
        tasks.continue_reviews()

    turns = ok(review(anonymous, game), 200)["turns"]
    assert [turn["turn"] for turn in turns] == [*range(1, view["turn"])]
    assert turns[-1]["win_chances"][view["result"]["places"][0]["seat"]] >= 0.5
    assert min(chance for turn in turns[:-1] for chance in turn["win_chances"]) > 0.02
    assert all(turn["suggested"] and turn["judgement"] for turn in turns if turn["played"])
    faulted = [t["judgement"] for t in turns if t["played"] and t["judgement"]["reason"]]
    assert faulted
    for each in faulted:
        assert each["cost"] > each["margin"] or "misses a win" in each["reason"]
    assert [each["seat"] for each in ok(review(anna, game))["luck_and_skill"]] == [0, 1]


def test_a_review_stored_without_the_coachs_part_is_still_given(anna):
    game = start_game(anna, bots=["medium"])
    play_out(game, anna)
    old = {"played": None, "suggested": None, "win_chances": [1, 0], "guessability": [0.2, 0.2]}
    Review.objects.create(game_id=game, turns=[{"turn": 1, "seat": 0, **old}], due_at=None)

    given = ok(review(anna, game), 200)

    assert (given["turns"][0]["judgement"], given["luck_and_skill"]) == (None, None)


def test_a_stored_reason_is_put_in_the_words_of_each_reader(anna, boris, anonymous, short_game):
    moved = next(each for each in anna.events(short_game) if each["type"] == "moved")
    move = {"card": moved["card"], "turtle": moved["turtle"]}
    judgement = {"verdict": "mistake", "cost": 0.2, "margin": 0, "reason": {"kind": "wins"}}
    entry = {"turn": 1, "seat": 0, "played": move, "suggested": move, "judgement": judgement}
    entry |= {"win_chances": [0.5, 0.5], "guessability": [0.2, 0.2]}
    Review.objects.create(game_id=short_game, turns=[entry], due_at=None)

    own, *others = (ok(review(each, short_game))["turns"][0] for each in (anna, boris, anonymous))

    assert own["judgement"]["reason"].startswith("Your move ")
    assert move["card"] in own["hand"]
    for turn in others:
        assert turn["judgement"]["reason"].startswith("The move of anna ")
        assert ("cabbage" in turn["judgement"]["reason"], turn["hand"]) == (False, None)


def retry(client, game, turn, **move):
    return client.post(f"/games/{game}/review/attempts", {"turn": turn, **move})


def test_a_turn_of_mine_can_be_tried_again_and_is_judged_as_the_review_does(anna, short_game):
    review(anna, short_game)
    tasks.continue_reviews()
    [turn] = ok(review(anna, short_game), 200)["turns"]
    log = anna.events(short_game)

    again = ok(retry(anna, short_game, 1, **turn["played"]))
    better = ok(retry(anna, short_game, 1, **turn["suggested"]))

    assert again == {name: turn[name] for name in again}
    assert better["judgement"]["verdict"] == "same"
    assert anna.events(short_game) == log


def test_only_my_own_turn_of_a_finished_game_and_only_with_my_cards(anna, boris, vera, short_game):
    running = start_game(anna, boris)
    review(anna, short_game)
    tasks.continue_reviews()
    [turn] = ok(review(anna, short_game), 200)["turns"]
    move, absent = turn["played"], next(card for card in Card if card not in turn["hand"])

    assert refusal(retry(anna, running, 1, **move)) == (409, "game_not_over")
    assert refusal(retry(vera, short_game, 1, **move)) == (403, "not_seated")
    assert retry(boris, short_game, 1, **move).status_code == 400
    assert retry(anna, short_game, 9, **move).status_code == 400
    assert refusal(retry(anna, short_game, 1, card=absent))[1] == "card_not_in_hand"


def test_it_is_computed_once(anna, short_game):
    review(anna, short_game)
    for _ in range(3):
        tasks.continue_reviews()
    first = ok(review(anna, short_game), 200)

    tasks.continue_reviews()

    assert ok(review(anna, short_game), 200) == first


def test_it_does_not_wait_for_bots_to_run_out_of_moves(anna, short_game):
    other = start_game(anna, bots=["easy"])
    rig(other, hands=["red+1", "red+1"], track=board(""), current_seat=0)
    anna.move(other)
    review(anna, short_game)

    tasks.continue_reviews()

    assert Review.objects.get().turns


def test_a_game_in_play_or_aborted_has_none(anna):
    game = start_game(anna, bots=["easy"])
    assert refusal(review(anna, game)) == (409, "game_not_over")

    ok(anna.act(game, "resign"))

    assert refusal(review(anna, game)) == (409, "game_aborted")
    assert not Review.objects.exists()
