import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from django.utils import translation

from games.bots.coach.advice import Hint
from games.bots.simple import easy, medium, offered_moves
from games.core import coaching
from games.core.models import Game, Seat
from games.core.table import Table
from games.rules.cards import Card, Colour
from games.rules.moves import Move
from games.rules.state import SeatState
from games.rules.track import StartTowers
from games.rules.view import view
from players.models import Player
from tests.games.bots import claims
from tests.games.bots.races import race_between, staged
from tests.support.boards import board

NAMES = ["anna", "boris", "vera", "gleb", "oleg"]


def table_of(race):
    seats = [
        Seat(number=number, turtle=seat.turtle, player=Player(username=NAMES[number]))
        for number, seat in enumerate(race.seats)
    ]
    return Table(Game(open_turtles=race.open_turtles), seats)


def verdict(race, played, suggested, reader, stored="weaker", **options):
    entry = {"played": played and played.to_json(), "suggested": suggested.to_json()}
    entry["judgement"] = {"verdict": stored, "cost": 0.04, "margin": 0.01}
    return coaching.shown_verdict(entry, race, table_of(race), reader, **options)


def hint(race, move, suspects=()):
    seen = view(race, race.current_seat)
    return coaching.shown_hint(Hint(move, list(suspects)), seen, table_of(race))["reason"]


def scene_of(race, reader, *, is_over):
    turtles = {name: seat.turtle.value for name, seat in zip(NAMES, race.seats, strict=False)}
    return claims.Scene(
        towers=race.track.to_json(),
        splits_on_start=race.start_towers is StartTowers.SPLIT,
        hand=[card.value for card in race.seats[race.current_seat].hand],
        mover=NAMES[race.current_seat],
        turtles=turtles,
        known=set(turtles) if is_over or race.open_turtles else set(),
        absent={NAMES[n] for n, seat in enumerate(race.seats) if seat.state != "playing"},
        reader=None if reader is None else NAMES[reader],
    )


def positions():
    """From races of every size and kind, with the last turns over again: they have more to say."""
    for number in range(64):
        options = {"open_turtles": number % 3 == 0, "start_towers": [*StartTowers][number % 5 % 2]}
        bots = [medium if number % 8 < 4 else easy] * (2 + number % 4)
        races = [moment.race for moment in race_between(bots, number, **options)[:-1]]
        yield from races + races[-3:] * 3
        for race in races[-3:]:
            yield from (race.with_seat(seat, state=SeatState.AWAY) for seat in (0, 1))


def test_every_claim_of_a_verdict_or_a_hint_holds_of_the_board():
    """The moves are drawn by lot, since a reason must be true whichever two it compares."""
    rng, met, checked = Random(0), Counter(), 0
    for race in positions():
        moves = offered_moves(view(race, race.current_seat))
        played, suggested = rng.sample([*moves, None], 2) if moves else (None, None)
        if suggested is None:
            continue
        for reader in [*range(len(race.seats)), None]:
            shown = verdict(race, played, suggested, reader)
            scene, reason = scene_of(race, reader, is_over=True), shown["judgement"]["reason"]
            met.update(claims.check_verdict(reason, scene, shown["played"], shown["suggested"]))
        reason = hint(race, suggested, rng.sample([*Colour], 2))
        scene = scene_of(race, race.current_seat, is_over=False)
        met.update(claims.check_hint(reason, scene, suggested.to_json()))
        checked += 1

    assert checked > 2000
    assert set(met) == set(claims.CLAIMS)


def position(towers, hand="red+1 red-1 blue+1 blue-1 green+1", **options):
    """Red is Anna's, who is to move, and blue is Boris's."""
    return replace(staged({}, turtles="red blue", hand=hand, **options), track=board(towers))


def move(card):
    return Move(Card(card), Colour(card[:-2]))


@pytest.mark.parametrize(
    "reason",
    [
        "Your move sends your turtle back to space 3. The suggested move takes your turtle forward"
        " to space 5.",
        "Your move sends your turtle back to space 2. The suggested move keeps the race going.",
        "Your move leaves the blue turtle of anna where it is. The suggested move ends the race.",
    ],
)
def test_the_checker_refuses_what_is_false(reason):
    scene = scene_of(position("4: red"), 0, is_over=True)
    with pytest.raises(AssertionError):
        claims.check_verdict(reason, scene, move("red-1").to_json(), move("green+1").to_json())


@pytest.mark.parametrize(
    ("towers", "played", "suggested", "reason"),
    [
        (
            "4: red",
            "red-1",
            "green+1",
            "Your move sends your turtle back to space 3. "
            "The suggested move takes the green turtle forward to space 1.",
        ),
        (
            "2: green red",
            "blue+1",
            "green+1",
            "Your move takes the blue turtle of boris forward to space 1. "
            "The suggested move lets the green turtle carry your turtle forward to space 3.",
        ),
        (
            "4: green red",
            "green+2",
            "green+1",
            "Your move lets the green turtle carry your turtle forward to space 6. The suggested "
            "move lets the green turtle carry your turtle forward to space 5. The bot has no "
            "simple reason: that move did best in its trials.",
        ),
        (
            "2: red | 7: green blue",
            "green+1",
            "blue+1",
            "Your move takes the green turtle forward to space 8 and takes the blue turtle of "
            "boris forward to space 8. The suggested move takes the blue turtle of boris forward "
            "to space 8. The bot has no simple reason: that move did best in its trials.",
        ),
        (
            "7: red | 8: green",
            "green+1",
            "red+1",
            "Your move ends the race, and wins it if nobody plays for the green turtle. The "
            "suggested move lands your turtle on space 8, on top of the green turtle and keeps "
            "the race going.",
        ),
        (
            "2: red | 8: blue",
            "blue+1",
            "blue-1",
            "Your move ends the race with the blue turtle of boris ahead of your turtle. The "
            "suggested move sends the blue turtle of boris back to space 7 and keeps the race "
            "going.",
        ),
    ],
)
def test_a_reason_tells_what_sets_the_two_moves_apart(towers, played, suggested, reason):
    shown = verdict(position(towers), move(played), move(suggested), reader=0)
    assert shown["judgement"]["reason"] == reason


def test_a_missed_win_is_a_mistake_whatever_was_stored():
    shown = verdict(position("8: red"), move("green+1"), move("blue+1"), 1, stored="as_good")

    assert (shown["judgement"]["verdict"], shown["suggested"]["card"]) == ("mistake", "red+1")
    assert shown["judgement"]["reason"] == (
        "The move of anna misses a win: it takes the green turtle forward to space 1. "
        "The suggested move brings the red turtle of anna to the cabbage first."
    )


def test_a_win_over_an_absent_rival_is_no_missed_win():
    race = position("8: blue red").with_seat(1, state=SeatState.AWAY)
    shown = verdict(race, move("blue+1"), move("red+1"), reader=0, stored="as_good")
    assert shown["judgement"]["verdict"] == "as_good"


def test_a_stand_ins_move_is_not_called_the_readers():
    shown = verdict(position("4: red"), move("red-1"), move("red+1"), reader=0, stand_in=True)
    assert shown["judgement"]["reason"].startswith(
        "The bot that stood in made a move that sends the red turtle of anna back"
    )


def test_a_hint_offers_no_win_where_every_turtle_has_an_owner():
    race = staged({}, turtles="red blue green yellow purple", hand="green+1")
    race = replace(race, track=board("6: red | 8: green"))
    assert hint(race, move("green+1")).startswith(
        "It ends the race with the green turtle ahead of your turtle."
    )


def test_a_hint_names_an_owner_only_of_an_open_turtle():
    hidden, shown = (position("5: blue", open_turtles=each) for each in (False, True))
    assert (
        hint(hidden, move("blue-1"), [Colour.BLUE]) == "It sends the blue turtle back to space 4."
    )
    assert hint(shown, move("blue-1")) == "It sends the blue turtle of boris back to space 4."


def test_russian_has_its_turtles_in_the_right_case():
    with translation.override("ru"):
        shown = verdict(position("2: green red"), move("blue+1"), move("green+1"), reader=0)
    assert shown["judgement"]["reason"] == (
        "Ваш ход двигает синюю черепаху (boris) вперёд на клетку 1. "
        "Предложенный ход заставляет зелёную черепаху везти вашу черепаху вперёд на клетку 3."
    )


IN_RUSSIAN = {
    "your turtle": "вашу черепаху",
    "red turtle": "красную черепаху",
    "yellow turtle": "жёлтую черепаху",
    "green turtle": "зелёную черепаху",
    "blue turtle": "синюю черепаху",
    "purple turtle": "фиолетовую черепаху",
    "the start": "старт",
    "back to": "назад на",
    "forward to": "вперёд на",
    **{f"space {number}": f"клетку {number}" for number in range(1, 9)},
    **{name: name for name in NAMES},
}


def test_a_russian_reason_names_the_same_turtles_people_and_spaces_in_the_same_order():
    rng, met = Random(0), set()
    for race in positions():
        if len(moves := offered_moves(view(race, race.current_seat))) < 2:
            continue
        case = race, *rng.sample(moves, 2), rng.choice([race.current_seat, None])
        english = verdict(*case)["judgement"]["reason"]
        with translation.override("ru"):
            russian = verdict(*case)["judgement"]["reason"]

        named = re.findall("|".join(IN_RUSSIAN), english)
        assert re.findall("|".join(IN_RUSSIAN.values()), russian) == [IN_RUSSIAN[n] for n in named]
        assert set(re.findall("[A-Za-z]+", russian)) <= set(NAMES)
        met.update(named)

    assert met == set(IN_RUSSIAN)
