import pytest

from games.models import Seat
from tests.support.local import start_game, statements
from turtlerace.lookups import Lookup


def contents(seats):
    rows = [row for seat in seats for row in (seat, seat.game, seat.player)]
    return [row and {f.attname: getattr(row, f.attname) for f in row._meta.fields} for row in rows]


def test_a_lookup_gives_what_its_queryset_would(anna, boris):
    games = [start_game(anna, boris, bots=["easy"]), anna.create(), "none"]
    seats = Seat.objects.select_related("game", "player").order_by("number")
    lookup = Lookup(seats, by="game_id")

    for game in games:
        assert contents(lookup(game)) == contents(seats.filter(game_id=game))
    assert len(statements(lambda: contents(lookup(games[0])))) == 1


def test_a_second_parameter_is_refused(db):
    with pytest.raises(ValueError, match="one text parameter"):
        Lookup(Seat.objects.filter(number=1), by="game_id")("game")
