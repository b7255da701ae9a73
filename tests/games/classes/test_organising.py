from datetime import timedelta

import pytest

from games.core.models import Seat
from games.features.clubs import limits
from players import tasks
from players.models import Player
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.classes import add_pupils, by_card, pupils_of, seat, status_of
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.clubs import club_news, invite_of, make_club, roles, set_role
from tests.support.local import LocalClient, first_move_for, play_out
from tests.support.staff import Staff, player_url


def usernames(cards):
    return [each["username"] for each in cards]


def pupil_names():
    return list(Player.objects.exclude(pupil_of=None).values_list("username", flat=True))


def test_the_preview_is_what_is_then_made_and_makes_nobody(club, anna, masha, vera):
    lines = ["1. Ivan", "", "2. ivan", "3. Masha", "4. Vera", "5. Ivan"]

    preview = ok(anna.post(f"/clubs/{club}/pupil-names", {"names": lines}))["results"]

    assert pupil_names() == ["Masha"]
    assert [each["in_club"] for each in preview] == [False, False, True, False, False]
    made = usernames(add_pupils(club, anna, *lines))
    assert made == usernames(preview) == ["Ivan", "ivan 2", "Masha 2", "Vera 2", "Ivan 3"]


@pytest.mark.parametrize("bad", ["A", "<b>Ivan</b>", "turtles.com", "Easy bot", "x" * 31])
def test_one_bad_name_is_named_and_nobody_is_made(club, anna, bad):
    response = anna.post(f"/clubs/{club}/pupils", {"names": ["Ivan", bad]})

    assert bad in response.json()["errors"]["names"][0]
    assert pupil_names() == []


def test_limits(club, anna, monkeypatch):
    def add(count):
        return anna.post(f"/clubs/{club}/pupils", {"names": ["Ivan"] * count})

    assert refusal(add(0)) == refusal(add(101)) == (400, "invalid")
    monkeypatch.setattr(limits, "MAX_PUPILS", 3)
    ok(add(2))
    assert refusal(add(2)) == (409, "limit_reached")


def test_an_open_club_has_no_pupils(anna):
    club = make_club(anna, visibility="public")

    response = anna.post(f"/clubs/{club}/pupils", {"names": ["Ivan"]})

    assert refusal(response) == (409, "club_not_private")


def test_nobody_joins_or_signs_up_in_a_class_under_a_pupils_name(club, anna, masha):
    namesake, guest = LocalClient().sign_up("masha"), LocalClient().enter_as_guest()
    join = f"/clubs/{club}/join", {"invite": invite_of(club, anna)}

    assert refusal(namesake.post(*join)) == (409, "name_taken_in_club")
    ok(guest.post(*join))
    assert ok(anna.get("/players/masha"))["pupil_of"] == club
    ok(anna.patch(f"/clubs/{club}/pupils/Masha", {"new_name": "Maria"}))
    ok(namesake.post(*join))
    assert guest.post("/me/claim", {"username": "Maria", "password": PASSWORD}).status_code == 400


def test_renaming_keeps_the_code_and_tells_those_concerned(club, anna, boris, masha, petya):
    ok(set_role(club, anna, boris, "organiser"))
    path = f"/clubs/{club}/pupils/Masha"

    for taken in "PETYA", "anna", "Hard bot":
        assert "new_name" in anna.patch(path, {"new_name": taken}).json()["errors"]
    ok(anna.patch(path, {"new_name": "Maria"}))

    assert ok(by_card(masha.card).get("/me"))["username"] == "Maria"
    assert club_news(masha) == ["Class 3B: anna changed your name"]
    assert club_news(boris)[-1] == "Class 3B: anna added, changed or removed pupils"


def test_only_a_clubs_own_pupils_are_its_organisers_to_change(club, anna, boris, vera):
    pupils_of(make_club(vera), vera, "Ivan")

    for name in "boris", "Ivan":
        path = f"/clubs/{club}/pupils/{name}"
        tries = anna.post(f"{path}/code"), anna.post(f"{path}/release"), anna.delete(path)
        assert {each.status_code for each in tries} == {404}


def test_a_pupil_is_never_left_outside_the_club_or_in_charge_of_it(club, anna, boris, masha):
    path = f"/clubs/{club}"

    tries = anna.delete(f"{path}/members/Masha"), anna.put(f"{path}/bans/Masha")
    assert {*map(refusal, tries), refusal(set_role(club, anna, masha, "owner"))} == {
        (409, "member_is_pupil")
    }
    assert refusal(anna.post(f"{path}/leave")) == (409, "owner_needed")
    ok(set_role(club, anna, boris, "organiser"))
    ok(anna.post(f"{path}/leave"))
    assert roles(club, masha) == {"boris": "owner", "Masha": "member"}


def test_the_overview(clock, club, anna, masha, petya):
    add_pupils(club, anna, "Absent")
    won = masha.create(seats=3, bots=["easy", "medium"])
    play_out(won, masha)
    Seat.objects.filter(game=won, bot="").update(place=1)
    with first_move_for(petya):
        waiting = seat(club, anna, masha, petya)
    clock.advance(timedelta(minutes=15))
    masha.view(waiting)

    absent, hers, his = ok(anna.get(f"/clubs/{club}/pupils"))["results"]

    assert (absent["seen_at"], absent["games"], absent["beaten"]) == (None, 0, None)
    assert (hers["games"], hers["wins"], hers["beaten"], hers["turns"]) == (1, 1, "medium", [])
    assert his["seen_at"] == his["turns"][0]["since"] < hers["seen_at"]
    assert [turn["game"] for turn in his["turns"]] == [waiting]


def test_a_clubs_chat_is_a_ceiling_and_pupils_lower_it(club, anna, boris):
    game = seat(club, anna, anna, boris)

    def allowed():
        return ok(boris.get(f"/games/{game}/messages"))["allowed"]

    assert allowed() == "free"
    add_pupils(club, anna, "Masha")
    assert refusal(boris.act(game, "messages", text="Hi")) == (403, "phrases_only")
    for chat in "off", "free":
        assert ok(anna.patch(f"/clubs/{club}", {"chat": chat}))["chat"] == allowed() == chat
    add_pupils(club, anna, "Petya")
    assert allowed() == "free"
    game = seat(club, anna, anna, boris, chat="phrases")
    assert allowed() == "phrases"


def test_organisers_read_a_pupils_talk_once_the_race_is_over(club, anna, boris, masha, petya):
    ok(anna.patch(f"/clubs/{club}", {"chat": "free"}))
    game = seat(club, anna, masha, petya)
    path = f"/games/{game}/messages"
    ok(masha.put("/me/blocks/Petya"))
    say(petya, game, "You are slow")

    assert ok(masha.get(path))["supervised"]
    assert refusal(anna.get(path)) == (403, "not_seated")
    assert ok(anna.get(f"/clubs/{club}/talk"))["results"] == []
    ok(masha.act(game, "resign"))
    assert [each["text"] for each in ok(anna.get(path))["results"]] == ["You are slow"]
    [talk] = ok(anna.get(f"/clubs/{club}/talk"))["results"]
    assert (talk["game"], talk["players"], talk["typed"]) == (game, ["Masha", "Petya"], 1)
    app = LocalClient.of(anna.player, scopes=["read", "play"])
    for refused in boris.get(path), app.get(path), anna.act(game, "messages", text="Stop"):
        assert refusal(refused) == (403, "not_seated")


def test_organisers_read_nothing_that_was_said_with_no_pupil_there(club, anna, boris, masha):
    ok(anna.patch(f"/clubs/{club}", {"chat": "free"}))
    games = [boris.create(club=club) for _ in range(2)]
    for game in games:
        say(boris, game, "Between adults")
    ok(masha.act(games[0], "join"))
    ok(masha.act(games[0], "resign"))
    ok(boris.act(games[1], "cancel"))

    assert ok(anna.get(f"/games/{games[0]}/messages"))["results"] == []
    assert anna.get(f"/games/{games[1]}/messages").status_code == 403


def test_a_released_pupil_is_an_ordinary_player_whose_code_is_their_password(club, anna, masha):
    game = masha.create(bots=["easy"])
    LocalClient().sign_up("Masha")

    assert ok(anna.post(f"/clubs/{club}/pupils/Masha/release"))["username"] == "Masha 2"

    me = ok(masha.get("/me"))
    assert (me["pupil_of"], me["listed"], me["has_code"]) == (None, False, True)
    assert masha.view(game)["you"]
    assert ok(masha.post("/games", {"rated": True}))["options"]["club"] is None
    ok(masha.post("/me/password", {"password": masha.card["code"], "new_password": PASSWORD}))
    assert LocalClient().post("/tokens", {"code": masha.card["code"]}).status_code == 401
    ok(LocalClient().post("/tokens", {"username": "Masha 2", "password": PASSWORD}))


def test_deleting_a_pupil_ends_their_games(club, anna, masha, petya):
    game = seat(club, anna, masha, petya)

    ok(anna.delete(f"/clubs/{club}/pupils/Masha"), 204)

    assert (pupil_names(), status_of(game)) == (["Petya"], "finished")


def test_closing_asks_what_becomes_of_the_pupils(club, anna, masha):
    assert refusal(anna.delete(f"/clubs/{club}")) == (409, "club_has_pupils")

    ok(anna.delete(f"/clubs/{club}", {"pupils": "release"}))

    assert ok(by_card(masha.card).get("/me"))["pupil_of"] is None
    assert "ordinary account" in club_news(masha)[0]


@pytest.mark.parametrize("way", ["owner", "admin", "deletion of the owner"])
def test_no_pupil_outlives_their_club(club, anna, masha, petya, way):
    cup = Cup(anna, [masha, petya], club=club, options={"seats": 2}).start()
    [game] = cup.running()

    if way == "owner":
        ok(anna.delete(f"/clubs/{club}", {"pupils": "delete"}))
    elif way == "admin":
        Staff("root", is_superuser=True).confirm(f"/admin/clubs/club/{club}/close/")
    else:
        ok(anna.delete("/me", {"password": PASSWORD}))

    assert masha.get("/me").status_code == 401
    assert LocalClient().post("/tokens", {"code": masha.card["code"]}).status_code == 401
    for _ in range(2):
        tasks.delete_closed_accounts()
    assert pupil_names() == []
    assert status_of(game) != "active"


def test_the_admin_shows_a_pupils_club_and_sets_no_password(masha):
    root = Staff("root", is_superuser=True)

    assert "Pupil of: Class 3B" in root.read(player_url(masha.player))
    assert root.get(player_url(masha.player, "password")).status_code == 403
