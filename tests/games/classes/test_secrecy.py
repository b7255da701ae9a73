"""An outsider can tell nothing of a pupil, and a pupil reaches no outsider, by any route."""

import json
from types import SimpleNamespace

import pytest

from games.core.models import Game
from players.api.streams import hub
from players.models import Report
from tests.games.api.test_secrets import caught_up, whole
from tests.games.api.twins import routes
from tests.games.api.twins.repeating import repeatable, undone
from tests.games.api.twins.scene import SEED, Scene, Secrets, cast
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.classes import pupils_of, seat, status_of
from tests.support.clients import PASSWORD, ok, refusal
from tests.support.clubs import invite_of, make_club
from tests.support.local import LocalClient, play_out, start_game
from tests.support.push import Device

REFUSED = 403, "pupil_not_allowed"


@pytest.fixture
def site(clock, monkeypatch):
    """The scene with every kind of table, and in it a class that has played."""
    people = cast()
    ok(people.anna.post("/webhooks", {"url": "https://bot.example"}))
    people.phone = Device("https://push.example/anna", None)
    ok(people.anna.post("/me/push-subscriptions", people.phone.json()))
    scene, feeds = Scene(people, Secrets()), []
    monkeypatch.setattr(hub, "admit", lambda stream: feeds.append(stream.feed))

    teacher = LocalClient.of_new_player("Teacher")
    club = make_club(teacher, name="Otters")
    pupils = pupils_of(club, teacher, "Xenia", "Yasha")
    play_out(seat(club, teacher, *pupils, series_length=2), *pupils)
    pupils[0].create(visibility="public")
    pupils[0].create(bots=["easy"], visibility="public")
    Cup(teacher, pupils, club=club, visibility="public").start()
    return SimpleNamespace(scene=scene, feeds=feeds, club=club, pupil=pupils[0], **vars(people))


def naming(name, scene):
    """The requests that name a player in a query or a body."""
    game, club = scene.annas_table, scene.annas_club
    for query in "player", "opponent":
        yield "GET", f"/games?{query}={name}", None
    yield "GET", f"/players?q={name}", None
    yield "GET", f"/me/follows?player={name}", None
    yield "POST", "/games", {"invitees": [name]}
    yield "POST", f"/games/{game}/invitations", {"username": name}
    yield "POST", f"/clubs/{club}/tables", {"players": ["anna", name]}
    yield "POST", f"/clubs/{scene.annas_class}/pupil-names", {"names": [name]}
    yield "POST", "/reports", {"player": name, "reason": "name"}
    yield "POST", "/tokens", {"username": name, "password": PASSWORD}
    yield "POST", "/accounts", {"username": name, "password": PASSWORD}
    yield "POST", "/guests", {"username": name}


def answers(site, client, requests):
    for method, path, body in requests:
        with undone():
            answer = whole(client.request(method, path, body))
            yield method, path, answer, caught_up(site.feeds.pop()) if site.feeds else ""


def every_request(site, **values):
    known = routes.parameters(site.scene) | values
    return [request for _name, *request in routes.operations(site.scene, known)]


@pytest.mark.parametrize("outsider", ["anna", "nobody"])
def test_to_an_outsider_a_pupils_name_is_as_free_as_any(site, clock, outsider):
    client = getattr(site, outsider)
    requests = [each for each in every_request(site, username=["Xenia"]) if "Xenia" in each[1]]
    requests += naming("Xenia", site.scene)

    def seen():
        with repeatable(clock, SEED):
            return list(answers(site, client, requests))

    with_her = seen()
    pupil = site.pupil.player
    pupil.username = "Someone else"
    pupil.save()

    assert len(with_her) > 40
    assert with_her == seen()


@pytest.mark.parametrize("outsider", ["anna", "nobody"])
def test_no_answer_or_page_tells_an_outsider_of_the_class(site, outsider):
    client, theirs = getattr(site, outsider), Game.objects.filter(club=site.club)
    series = list(theirs.exclude(series=None).values_list("series", flat=True))
    requests = every_request(site, club_id=[site.club], series_id=series, username=["Teacher"])
    ids = [*theirs.values_list("pk", flat=True), site.club, *series]

    for method, path, (status, _headers, content), stream in answers(site, client, requests):
        text = content.decode(errors="replace") + stream
        assert not [word for word in ("Xenia", "Yasha", "Otters", *ids) if word in text], path
        if any(f"/{each}" in path for each in ids):
            assert status in (401, 404), (method, path)
    for path in routes.pages(routes.parameters(site.scene)):
        assert b"Xenia" not in client.send("GET", path, b"", {}).content


def test_no_answer_tells_a_pupil_of_anyone_or_anything_outside(site):
    outside = Game.objects.exclude(club=site.club)
    known = routes.parameters(site.scene)
    ids = [*outside.values_list("pk", flat=True), *known["club_id"], site.scene.next_cup.id]
    requests = [*every_request(site), *naming("boris", site.scene)]
    requests = [each for each in requests if each[1].split("/")[-1] not in ("accounts", "tokens")]
    for kind, pk in ("games", site.scene.annas_table), ("clubs", site.scene.club):
        invite = ok((site.anna if kind == "games" else site.vera).get(f"/{kind}/{pk}"))["invite"]
        requests += [("GET", f"/{kind}/{pk}?invite={invite}", None)]
        requests += [("POST", f"/{kind}/{pk}/join", {"invite": invite})]
    cup = site.scene.annas_cup
    requests += [("GET", f"{cup.path}?invite={ok(site.anna.get(cup.path))['invite']}", None)]

    for _method, path, (status, _headers, content), stream in answers(site, site.pupil, requests):
        if status < 300:
            text = f"{path.partition('?')[0]} {content.decode(errors='replace')} {stream}"
            found = [word for word in ('"anna"', "boris", "gleb", '"vera"', *ids) if word in text]
            assert not found, path


def test_what_a_pupil_is_refused_outright(site):
    refused = {
        name
        for name, method, path, body in routes.operations(site.scene, routes.parameters(site.scene))
        for *_, (_status, _headers, content), _ in answers(site, site.pupil, [(method, path, body)])
        if REFUSED[1].encode() in content
    }

    assert refused == {
        *("createClub", "joinClub", "leaveClub", "createTournament", "findMatch"),
        *("getLeaderboard", "addWebhook", "registerApp", "changePassword", "deleteMe"),
    }


@pytest.mark.parametrize(
    "change",
    [{"email": "m@example.org"}, {"listed": True}, {"accepts_strangers": True}, {"bot": True}],
    ids=json.dumps,
)
def test_no_setting_opens_a_pupil_to_strangers(masha, change):
    assert refusal(masha.patch("/me", change)) == REFUSED
    assert ok(masha.patch("/me", {"language": "ru"}))["language"] == "ru"


def test_every_table_of_a_pupil_is_the_clubs_and_unrated(club, anna, boris, masha, petya):
    for game in masha.create(visibility="public"), boris.create(invitees=["Masha"]):
        options = anna.view(game)["options"]
        assert (options["club"], options["visibility"]) == (club, "private")

    assert refusal(masha.post("/games", {"rated": True})) == REFUSED
    assert refusal(masha.act(boris.create(club=club, rated=True), "join")) == REFUSED
    assert refusal(boris.act(boris.create(), "invitations", username="Masha")) == REFUSED
    assert refusal(Cup(anna, club=club, options={"rated": True}).act(masha, "join")) == REFUSED
    entered = Cup(anna, [masha], club=club)
    assert anna.patch(entered.path, {"options": {"rated": True}}).status_code == 400
    assert len(petya.listed("joinable=true")) == 1


def test_a_pupil_finds_just_the_members(club, anna, masha, petya, vera):
    def found(client):
        return [each["username"] for each in ok(client.get("/players"))["results"]]

    assert found(masha) == ["anna", "boris", "Masha", "Petya"]
    assert found(vera) == ["anna", "boris", "vera"]
    by_link = ok(vera.get(f"/clubs/{club}?invite={invite_of(club, anna)}"))
    assert (by_link["member_count"], by_link["pupil_count"]) == (2, 0)


@pytest.mark.parametrize("way", ["removed", "left"])
def test_whoever_leaves_the_club_loses_its_pupils(club, anna, boris, masha, petya, way):
    ok(anna.patch(f"/clubs/{club}", {"chat": "free"}))
    game = boris.create(club=club, seats=3)
    for pupil in masha, petya:
        ok(pupil.act(game, "join"))
    say(boris, game, "Hello")
    ok(boris.put("/me/follows/Masha"))
    ok(masha.put("/me/follows/boris"))

    ok(
        anna.delete(f"/clubs/{club}/members/boris")
        if way == "removed"
        else boris.post(f"/clubs/{club}/leave")
    )

    assert (status_of(game), masha.view(game)["seats"][0]["state"]) == ("active", "resigned")
    assert refusal(boris.act(game, "messages", phrase="hello")) == (403, "chat_off")
    assert boris.get("/players/Masha").status_code == masha.get("/players/boris").status_code == 404
    assert ok(boris.get("/me/follows"))["results"] == ok(masha.get("/me/follows"))["results"] == []
    assert ok(boris.get("/me/opponents"))["results"] == []


def test_whoever_has_left_sees_no_more_of_the_classs_tournament(club, anna, boris, masha, petya):
    cup = Cup(anna, [boris, masha, petya], club=club).start()
    theirs = next(
        cup.game_of(each) for each in (masha, petya) if cup.game_of(each) != cup.game_of(boris)
    )
    ok(anna.delete(f"/clubs/{club}/members/boris"))
    ok(cup.act(anna, "cancel"))

    assert boris.get(cup.path).status_code == boris.get(f"/games/{theirs}").status_code == 404
    ok(masha.get(cup.path))


def test_a_pupil_can_report_a_member_who_has_left(club, anna, boris, masha):
    game = seat(club, anna, boris, masha)
    said = ok(boris.act(game, "messages", phrase="i_am_red"))["id"]
    ok(boris.post(f"/clubs/{club}/leave"))

    for where in {"message": said}, {"game": game}:
        ok(masha.post("/reports", {"player": "boris", "reason": "abuse", **where}))
    assert {each.player.username for each in Report.objects.all()} == {"boris"}


def test_a_report_at_a_table_is_of_the_namesake_who_sits_there(anna, masha):
    outsider = LocalClient.of_new_player("Masha")
    game = start_game(anna, outsider)

    ok(anna.post("/reports", {"player": "Masha", "game": game, "reason": "abuse"}))

    assert not Report.objects.get().player.is_pupil
