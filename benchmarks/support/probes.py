"""Requests to time, each for a random player or game, with the check of its answer."""

import base64
import json
import random
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.support.client import request
from benchmarks.support.cloning import FIRST_PLAYER, token_of
from benchmarks.support.deployment import Deployment
from benchmarks.support.playing import move_request
from benchmarks.support.report import require
from benchmarks.support.scripts import write_script

LOBBY_PAGE = 50
SEARCH_PAGE = 20
LEADERBOARD_PAGE = 50
PAST_GAMES_PAGE = 6


class Probe(NamedTuple):
    requests: list[bytes]
    status: int
    is_right: Callable[[bytes], bool]


def moves(site: Deployment, count: int) -> Probe:
    """The next move in each of as many games."""
    query = """
        SELECT id, seed, first_seat, turn, current_player_id FROM games_game
        WHERE current_player_id >= %s ORDER BY random() LIMIT %s
    """
    requests = []
    for game_id, seed, first_seat, turn, player in site.rows(query, FIRST_PLAYER, count):
        move = next(m for m in write_script(game_id, seed, first_seat).moves if m.turn == turn)
        requests.append(move_request(move, token_of(player)))
    require(len(requests) == count, "there are fewer active games than samples")
    return Probe(requests, 201, lambda body: json.loads(body)["last_event"] > 1)


def my_turn_lists(site: Deployment, count: int) -> Probe:
    """Of players with two games waiting for them, so that the answers are equally long."""
    query = """
        SELECT current_player_id FROM games_game WHERE current_player_id >= %s
        GROUP BY 1 HAVING count(*) = 2
    """
    requests = _as_random_players(site, query, "/api/v1/games?my_turn=true", count)
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) == 2)


def lobbies(site: Deployment, count: int) -> Probe:
    query = "SELECT id FROM players_player WHERE id >= %s"
    requests = _as_random_players(site, query, "/api/v1/games?joinable=true", count)
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) == LOBBY_PAGE)


def empty_filters(site: Deployment, count: int) -> Probe:
    filters = ["seats=5", "open_turtles=true", "start_towers=split", "min_turn_seconds=100000"]
    paths = [f"/api/v1/games?status=finished&{each}" for each in random.choices(filters, k=count)]
    return Probe([request("GET", path) for path in paths], 200, lambda body: b"[]" in body[:20])


def searches(site: Deployment, count: int) -> Probe:
    """For the beginning of a name that a hundred players share."""
    return _searches(site, [name[:-2] for _, name in random.choices(_players(site), k=count)])


def broad_searches(site: Deployment, count: int) -> Probe:
    """For the letter with which every copied player's name begins."""
    return _searches(site, ["p"] * count)


def _searches(site: Deployment, beginnings: list[str]) -> Probe:
    askers = random.sample(_players(site), len(beginnings))
    requests = [
        request("GET", f"/api/v1/players?limit={SEARCH_PAGE}&q={q}", token_of(asker))
        for q, (asker, _) in zip(beginnings, askers, strict=True)
    ]
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) == SEARCH_PAGE)


def matches(site: Deployment, count: int) -> Probe:
    """Each takes the last seat of a waiting table, and so deals a game."""
    requests = [
        request("POST", "/api/v1/matches", token_of(player), {"pace": "daily"})
        for player, _ in random.sample(_players(site), count)
    ]
    return Probe(requests, 200, lambda body: json.loads(body)["status"] == "active")


def profiles(site: Deployment, count: int) -> Probe:
    requests = _about_random_players(site, "/api/v1/players/{}", count)
    return Probe(requests, 200, lambda body: json.loads(body)["rating"] is not None)


def rating_charts(site: Deployment, count: int) -> Probe:
    requests = _about_random_players(site, "/api/v1/players/{}/ratings?limit=100", count)
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) > 10)


def past_games(site: Deployment, count: int) -> Probe:
    path = f"/api/v1/games?player={{}}&status=finished&limit={PAST_GAMES_PAGE}"
    requests = _about_random_players(site, path, count)
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) == PAST_GAMES_PAGE)


def deep_leaderboards(site: Deployment, count: int) -> Probe:
    """Full pages in its lower half, by the cursors that `next` would give."""
    positions = site.rows("SELECT r.mu::text, id::text FROM ratings_rating r ORDER BY r.mu DESC")
    chosen = random.choices(positions[len(positions) // 2 : -LEADERBOARD_PAGE], k=count)
    cursors = [base64.urlsafe_b64encode(json.dumps(each).encode()).decode() for each in chosen]
    requests = [request("GET", f"/api/v1/leaderboard?cursor={cursor}") for cursor in cursors]
    return Probe(requests, 200, lambda body: len(json.loads(body)["results"]) == LEADERBOARD_PAGE)


def _players(site: Deployment) -> list[tuple[int, str]]:
    return site.rows("SELECT id, username FROM players_player WHERE id >= %s", FIRST_PLAYER)


def _about_random_players(site: Deployment, path: str, count: int) -> list[bytes]:
    """Each is asked by one random player, about another."""
    players = _players(site)
    pairs = [random.sample(players, 2) for _ in range(count)]
    return [request("GET", path.format(name), token_of(asker)) for (asker, _), (_, name) in pairs]


def admin_lists(site: Deployment, count: int) -> Probe:
    newest = site.value("SELECT id FROM games_game ORDER BY created_at DESC LIMIT 1")
    page = request(
        "GET", "/admin/games/game/", headers={"Cookie": site.inside("inside.admin_cookie")}
    )
    return Probe([page] * count, 200, lambda body: newest.encode() in body)


def admin_first_pages(site: Deployment, count: int) -> Probe:
    page = request("GET", "/admin/", headers={"Cookie": site.inside("inside.admin_cookie")})
    return Probe([page] * count, 200, lambda body: b"Games finished" in body)


def _as_random_players(site: Deployment, query: str, path: str, count: int) -> list[bytes]:
    players = random.choices(site.rows(query, FIRST_PLAYER), k=count)
    return [request("GET", path, token_of(player)) for (player,) in players]
