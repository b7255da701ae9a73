"""Setting games up through the API, for a browser to look at."""

from tests.browser.window import fastest_card
from tests.support.clients import ok
from tests.support.programs import wait_for


def duel(host, guest, **options):
    """A running game of two, in which the host is to move."""
    game = host.create(**options)
    view = ok(guest.act(game, "join", invite=host.view(game).get("invite")))
    if view["current_seat"] == 1:
        guest.move(game)
    # A hand of nothing but backward cards must pass.
    return game if host.next_move(game) else duel(host, guest, **options)


def next_view(game, player, after):
    """The view once a turn later than `after` awaits a person, or the game is over."""

    def ready():
        view = player.view(game)
        if view["ended_at"]:
            return view
        return view["turn"] > after and not view["seats"][view["current_seat"]]["bot"] and view

    return wait_for(ready, f"a turn after {after}")


def play_quickly(game, *players):
    """To the end. The players are given in the order of their seats."""
    view = {"turn": 0}
    while not (view := next_view(game, players[0], view["turn"]))["ended_at"]:
        player = players[view["current_seat"]]
        own = player.view(game)
        card = own["you"]["hand"][fastest_card(own)]
        move = next(move for move in own["you"]["legal_moves"] if move["card"] == card)
        ok(player.act(game, "moves", turn=own["turn"], **move))
    return view


def moves_of(player, game):
    seat = player.view(game)["you"]["seat"]
    return [e for e in player.events(game) if e["type"] == "moved" and e["seat"] == seat]
