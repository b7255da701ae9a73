from games.core.models import Game
from tests.games.tournaments.support import Cup
from tests.support.classes import add_pupils
from tests.support.clients import ok
from tests.support.clubs import make_club
from tests.support.local import LocalClient
from tests.support.staff import Staff, game_url


def found(staff, query):
    kinds = staff.get("/admin/search/", {"q": query}).context["kinds"]
    return {str(kind["title"]): [label for label, _url in kind["rows"]] for kind in kinds}


def test_a_word_of_a_name_finds_each_kind_of_thing(root, anna):
    LocalClient.of_new_player("Синие Ёжики")
    game = anna.create(name="Стол: ёжики!")
    add_pupils(make_club(anna, name="Клуб «Ежики»"), anna, "Ежики Петя")
    cup = Cup(anna, name="Old name")
    ok(anna.patch(cup.path, {"name": "Кубок, ЁЖИКИ"}))
    anna.create(name="Another")

    assert found(root, " ежики ") == {
        "players": ["Ежики Петя, a pupil of Клуб «Ежики»", "Синие Ёжики"],
        "games": ["Стол: ёжики! (waiting, 2027-03-01)"],
        "clubs": ["Клуб «Ежики»"],
        "tournaments": ["Кубок, ЁЖИКИ"],
    }
    assert game_url(game) in root.get("/admin/search/?q=стол").content.decode()
    assert root.listed("/admin/games/game/?q=ежики") == [game]
    assert root.listed("/admin/tournaments/tournament/?q=кубок") == [cup.id]
    assert found(root, "") == found(root, "old") == found(root, "?!") == {}


def test_staff_find_only_what_they_may_see(anna):
    anna.create(name="Anna's table")

    assert found(Staff("observer", "view_game"), "anna").keys() == {"games"}


def test_a_long_list_leads_on_to_the_whole_of_it(root, anna):
    for number in range(21):
        anna.create(name=f"Table {number}")

    [kind] = root.get("/admin/search/?q=table").context["kinds"]

    assert len(kind["rows"]) == 20
    assert len(root.listed(kind["more"])) == Game.objects.count()
