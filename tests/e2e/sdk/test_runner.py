"""`turtlerace-bot`, as its users run it."""

import json
import signal
import subprocess
from functools import partial

import pytest

from tests.games.tournaments.support import Cup
from tests.support.clients import ok
from tests.support.programs import wait_for

BOTS = """
import os, time

def play(view, events):
    assert len(events) == view["last_event"]
    return max(view["you"]["legal_moves"], key=lambda move: int(move["card"][-2:]))

def faulty(view, events):
    own = [e for e in events if e["type"] == "moved" and e["seat"] == view["you"]["seat"]]
    faults = [lambda: 1 / 0, lambda: time.sleep(600), lambda: {"card": "ace"}, lambda: os._exit(1)]
    return faults[len(own)]() if len(own) < len(faults) else play(view, events)
"""
STUCK = """
import time

def play(view, events):
    open("thinking", "w").close()
    time.sleep(600)
"""


@pytest.fixture
def robot(newcomer):
    return newcomer()


@pytest.fixture
def anna(newcomer):
    return newcomer()


@pytest.fixture
def run(site, server, robot):
    (site.folder / "mybot.py").write_text(BOTS)
    site.environment["TURTLERACE_TOKEN"] = robot.token
    return partial(site.spawn, "turtlerace-bot", "--server", server.url)


def online(viewer):
    return [each["username"] for each in ok(viewer.get("/players?online=true"))["results"]]


def test_it_plays_many_games_and_picks_up_after_ctrl_c(run, anna, robot, site):
    games = [anna.create(invitees=[robot.name]) for _ in range(3)]
    bot = run("mybot:play", "--declare-bot")
    for game in games:
        anna.wait_for_turn(game)
    wait_for(lambda: robot.name in online(anna), "the bot to be online")

    family = bot.family()
    bot.send(signal.SIGINT)  # to all of them, as a terminal does
    assert bot.popen.wait(30) == 0
    wait_for(
        lambda: not any(each.is_running() and each.status() != "zombie" for each in family),
        "its children to end",
    )
    for game in games:
        anna.move(game)
    wait_for(lambda: robot.name not in online(anna), "the bot to be offline")
    run("mybot:play")

    assert [anna.play_out(game)["status"] for game in games] == ["finished"] * 3
    assert "Traceback" not in site.output()
    assert not (site.folder / "bot-faults").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_signal_stops_it_when_it_is_a_background_job(run, number):
    ours = signal.signal(signal.SIGINT, signal.SIG_IGN)  # as a script's `&` leaves it
    try:
        bot = run("mybot:play")
    finally:
        signal.signal(signal.SIGINT, ours)
    wait_for(lambda: "Playing as" in bot.output(), "the bot to start")

    bot.popen.send_signal(number)

    assert bot.popen.wait(30) == 0
    assert "Traceback" not in bot.output()


def test_each_kind_of_fault_costs_one_move_and_can_be_replayed(run, anna, robot, site):
    run("mybot:faulty", "--time-limit", "2")

    view = anna.play_out(anna.create(invitees=[robot.name]))

    assert (view["status"], view["seats"][1]["strikes"]) == ("finished", 0)
    files = sorted(site.folder.glob("bot-faults/*"), key=lambda file: file.stat().st_mtime)
    problems = [json.loads(file.read_text())["problem"] for file in files]
    for problem, part in zip(problems, ["ZeroDivision", "2 seconds", "ace", "ended"], strict=True):
        assert part in problem
    replay = run("mybot:faulty", "--replay", files[0])
    assert replay.popen.wait(30) == 1
    assert "ZeroDivisionError" in replay.output()


def test_it_declines_with_a_reason(run, anna, robot, newcomer):
    filters = ["--only", "unrated", "--seats", "2", "--min-turn", "60", "--max-turn", "86400"]
    run("mybot:play", *filters, "--max-games", "1", "--from", anna.name.upper())

    for host, options, reason in [
        (newcomer(), {}, "friends_only"),
        (anna, {"rated": True}, "rated"),
        (anna, {"seats": 3}, "seats"),
        (anna, {"turn_seconds": 30}, "too_fast"),
        (anna, {"turn_seconds": 90000}, "too_slow"),
        (anna, {}, None),
        (anna, {}, "later"),
    ]:
        game = host.create(invitees=[robot.name], **options)
        inbox = partial(host.get, f"/me/inbox?game={game}")
        entries = wait_for(lambda inbox=inbox: ok(inbox())["results"], "its answer")
        assert entries[-1]["data"].get("reason") == reason


def test_it_asks_for_a_match_and_enters_a_tournament(run, anna, robot):
    cup = Cup(anna, [anna], visibility="private", allows_bots=True, options={"seats": 2})
    run("mybot:play", "--match", "daily", "--tournament", cup.view()["invite_url"])

    wait_for(lambda: len(cup.view()["standings"]) == 2, "its entry")
    (table,) = wait_for(lambda: robot.listed("open=true"), "its table")

    assert ok(anna.post("/matches", {"pace": "daily"}))["id"] == table
    assert anna.play_out(cup.start().game_of(anna))["status"] == "finished"


@pytest.mark.parametrize(
    ("function", "token", "message"),
    [
        ("mybot", "any", "MODULE:FUNCTION"),
        ("mybot:play", "", "TURTLERACE_TOKEN"),
        ("mybot:missing", "any", "cannot load mybot:missing"),
        ("mybot:play", "wrong", "not_authenticated"),
    ],
)
def test_a_mistake_is_named_at_once(run, site, server, function, token, message):
    done = subprocess.run(
        ["turtlerace-bot", function, "--server", server.url],
        env=site.environment | {"TURTLERACE_TOKEN": token},
        cwd=site.folder,
        capture_output=True,
        text=True,
        timeout=60,
    )

    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_game_does_not_wait_out_its_turn_behind_one_in_which_the_bot_hangs(
    run, anna, robot, site
):
    (site.folder / "stuck.py").write_text(STUCK)
    run("stuck:play", "--jobs", "1", "--time-limit", "600")
    slow = anna.create(invitees=[robot.name])
    make_it_move(anna, slow)
    wait_for((site.folder / "thinking").exists, "the bot to hang")

    make_it_move(anna, anna.create(invitees=[robot.name], turn_seconds=12))

    (file,) = wait_for(lambda: list(site.folder.glob("bot-faults/*")), "its fallback move")
    wait_for(lambda: "every process busy" in file.read_text(), "the reason")


def make_it_move(player, game):
    view = wait_for(lambda: (seen := player.view(game))["turn"] and seen, "the deal")
    if view["current_seat"] == 0:
        player.move(game)
