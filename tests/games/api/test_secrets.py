import json
import re

from games.models import Game
from games.rules.cards import Card
from tests.support.clients import ok
from tests.support.contract import document
from tests.support.local import play_turn, rig, start_game


def readable_routes(game):
    """Every GET of the API that can be asked about a game, its series or its players."""
    values = {
        "game_id": game,
        "series_id": Game.objects.get(pk=game).series_id,
        "username": "boris",
    }
    for path, operations in document()["paths"].items():
        names = re.findall(r"\{(\w+)\}", path)
        if "get" in operations and values.keys() >= set(names) and not path.endswith("stream"):
            yield path.format(**values)


def test_rivals_hands_tokens_and_the_deck_make_no_difference_to_any_answer(
    anna, boris, vera, anonymous, clock
):
    game = start_game(anna, boris, bots=["easy"], series_length=2)
    routes = [*readable_routes(game), "/games?my_turn=true"]
    assert len(routes) > 12

    def answers():
        responses = [client.get(route) for client in (anna, vera, anonymous) for route in routes]
        return [(each.status_code, each.get("ETag"), each.content) for each in responses]

    rig(game, hands=["any+1", "red+1 red+1", "red+2"], turtles=["red", "blue", "green"])
    before = answers()
    rig(game, hands=["any+1", "blue-1 any-1", "last+2"], turtles=["red", "purple", "yellow"])
    rig(game, deck=Game.objects.get(pk=game).deck[::-1])

    assert answers() == before


def test_games_made_in_the_same_instant_have_independent_deals(anna, clock):
    games = [start_game(anna, bots=["easy"]) for _ in range(5)]

    assert len({tuple(game.deck) for game in Game.objects.filter(pk__in=games)}) == 5


def test_no_seed_is_accepted(anna):
    assert "seed" in anna.post("/games", {"seed": "00" * 32}).json()["errors"]


def test_the_seed_is_shown_only_when_the_game_is_over(anna, boris):
    game = start_game(anna, boris, series_length=2)
    seed = Game.objects.get(pk=game).seed.encode()
    play_turn(game, anna, boris)

    assert not [route for route in readable_routes(game) if seed in anna.get(route).content]
    assert ok(anna.act(game, "resign"))["seed"] == seed.decode()


def test_through_a_reshuffle_hidden_cards_appear_only_as_counts(anna, boris, anonymous):
    game = start_game(anna, boris)
    deck = Game.objects.get(pk=game).deck
    rig(game, deck=[], discard=deck)

    play_turn(game, anna, boris)

    view, log = anonymous.view(game), anonymous.events(game)
    assert (view["discard"], view["deck_count"]) == ([], len(deck))
    assert not [card for card in Card if card in json.dumps(view)]
    reshuffled = next(event for event in log if event["type"] == "reshuffled")
    assert reshuffled.keys() == {"seq", "type", "at"}


def test_a_year_of_birth_and_an_address_reach_no_rival(anna, boris):
    ok(boris.patch("/me", {"birth_year": 1987, "email": "boris@example.org"}))
    game = anna.create(series_length=2)
    ok(boris.act(game, "join"))

    for route in readable_routes(game):
        assert not re.search(rb"\b1987\b|boris@", anna.get(route).content), route
