"""Rows in every table that came after 1.0.0, and what must still hold once they are upgraded."""

from games.rules.cards import Card
from tests.e2e.deploy.club import assert_kept
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.clients import PASSWORD, Client, ok
from tests.support.clubs import make_club
from tests.support.programs import wait_for
from tests.support.push import Device
from tests.support.puzzles import solve

STOP_AN_APP = """
from players.services import apps
from turtlerace.core.admin import audit
app = Application.objects.get(name="Stopped")
apps.stop_app(app=app)
audit.record(Player.objects.get(username="vera"), app, "Stopped the app.")
"""
# With the port, and with the downtime.
MAY_CHANGE = {"invite_url", "url", "deadline"}


def populate(site, url):
    """Notes of what its players have seen. The site must allow pushes to loopback."""
    vera, gleb, dasha = (Client(url).sign_up(name) for name in ("vera", "gleb", "dasha"))
    guest = Client(url).enter_as_guest("Гость")

    rated = vera.create(rated=True)
    ok(gleb.act(rated, "join"))
    for _ in range(4):
        (vera if vera.next_move(rated) else gleb).move(rated)
    ok(gleb.act(rated, "resign"))
    ok(gleb.post("/matches", {"pace": "daily", "rated": None}))

    club = make_club(vera, gleb, guest, description="Третий класс")
    game = vera.create(club=club, name="Friday", pause_nights=True)
    ok(guest.act(game, "join"))
    ok(vera.put(f"/games/{game}/notes", {"text": "Helps blue", "guesses": {"1": "blue"}}))
    message = say(guest, game, "Привет!")
    ok(vera.act(game, "messages/read", up_to=message))
    ok(vera.act(game, "messages", phrase="i_am_red"))
    ok(vera.post("/reports", {"message": message, "reason": "spam"}))
    ok(vera.put("/me/follows/gleb"))
    ok(vera.put("/me/blocks/dasha"))

    cup = Cup(vera, [vera, gleb], club=club).start()
    _concede(cup.path, gleb)
    wait_for(lambda: len(cup.view()["rounds"]) == 2, "the second round")

    # Nothing ever happens to Dasha, so nothing is pushed.
    phone = Device(f"{url}/push", ok(dasha.get("/push-key"))["public_key"])
    ok(dasha.post("/me/push-subscriptions", phone.json()))
    ok(vera.post("/apps", {"name": "Stopped", "device": True}))
    site.run("shell", "--command", STOP_AN_APP)
    ok(vera.post("/me/inbox/read", {"up_to": 2}))

    classroom = make_club(vera, name="Otters")
    [card] = ok(vera.post(f"/clubs/{classroom}/pupils", {"names": ["Маша"]}))["results"]
    ok(vera.put(f"/clubs/{club}/bans/dasha"))
    ok(vera.put(f"{cup.path}/bans/dasha"))
    solve(gleb, "today")
    planner = guest if vera.next_move(game) else vera
    planned = next(each for each in planner.view(game)["you"]["hand"] if Card(each).colour)
    ok(planner.put(f"/games/{game}/plan", {"moves": [{"card": planned}]}))

    paths = {
        vera: [
            *(f"/games/{game}/notes", f"/games/{game}/messages", "/reports", "/apps"),
            *("/me/follows", "/me/blocks", "/players/vera/ratings", cup.path),
            *(f"/clubs/{club}", f"/clubs/{club}/members"),
            *(f"/clubs/{club}/bans", f"{cup.path}/bans", f"/clubs/{classroom}/members"),
        ],
        dasha: ["/push-key", "/me/push-subscriptions"],
        guest: ["/me/unread-chats"],
    }
    return {
        "tokens": [vera.token, gleb.token, guest.token],
        "answers": [
            [client.token, path, _lasting(ok(client.get(path)))]
            for client, own in paths.items()
            for path in own
        ],
        "inbox": _lasting(ok(vera.get("/me/inbox"))["results"]),
        "game": game,
        "tournament": cup.path,
        "code": card["code"],
        "plan": [planner.token, planner.view(game)["you"]["plan"]],
    }


def play_on(url, notes):
    vera, gleb, guest = (Client(url, token) for token in notes["tokens"])
    for token, path, answer in notes["answers"]:
        assert_kept(answer, ok(Client(url, token).get(path)))

    if "code" in notes:  # since 1.2.0
        ok(Client(url).post("/tokens", {"code": notes["code"]}))
        planner, plan = notes["plan"]
        assert_kept(plan, Client(url, planner).view(notes["game"])["you"]["plan"])
        assert ok(gleb.get("/me/data"))["puzzle_streak"]["best"] == 1

    say(guest, notes["game"], "Ещё раз")
    newest, *older = ok(vera.get("/me/inbox"))["results"]
    before = {entry["id"]: entry for entry in notes["inbox"]}
    assert newest["id"] > max(before)
    for entry in older:  # all are pruned once they are 90 days old
        if entry["id"] in before:
            assert_kept(before[entry["id"]] | {"text": entry["text"]}, entry)

    _concede(notes["tournament"], gleb)
    wait_for(lambda: ok(vera.get(notes["tournament"]))["status"] == "finished", "the podium")
    assert ok(vera.get(notes["tournament"]))["standings"][0]["player"] == "vera"
    ok(guest.post("/me/claim", {"password": PASSWORD}))


def _concede(tournament, player):
    ok(player.act(ok(player.get(tournament))["you"]["game"], "resign"))


def _lasting(value):
    if isinstance(value, dict):
        return {name: _lasting(each) for name, each in value.items() if name not in MAY_CHANGE}
    return list(map(_lasting, value)) if isinstance(value, list) else value
