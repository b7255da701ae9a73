import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse, StreamingHttpResponse

from tests.support.clients import API, refusal
from turtlerace.core.lanes import FairPool, Lane
from turtlerace.server import bridge
from turtlerace.server.routing import lane_of


class Site:
    """A bridge with one thread a lane, before a Django whose answers wait to be released."""

    def __init__(self):
        self.begun, self.release = [], threading.Event()
        self.pools = {lane: FairPool(lane, threads=1, per_owner=3, capacity=5) for lane in Lane}
        self.bridge = bridge.Bridge(self.django, self.pools)

    def django(self, environ, start_response):
        self.begun.append(environ["QUERY_STRING"])
        if "quick" not in environ["QUERY_STRING"]:
            self.release.wait(60)
        start_response("200 OK", [])
        return HttpResponse()

    async def send(self, path, address="192.0.2.1", method="POST", **options):
        transport = httpx.ASGITransport(self.bridge, client=(address, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            return await client.request(method, API + path, **options)

    async def start(self, *arguments):
        """Send it, and return once it is refused, running, or queued behind one that runs."""
        taken = self.taken()
        task = asyncio.create_task(self.send(*arguments))
        while not self.begun or (not task.done() and self.taken() == taken):
            await asyncio.sleep(0.001)
        return task

    def taken(self):
        return len(self.begun) + sum(pool.backlog().waiting for pool in self.pools.values())


@pytest.fixture
def site():
    site = Site()
    yield site
    site.release.set()


def test_when_django_hangs_requests_get_503_and_those_still_waiting_never_run(site, monkeypatch):
    monkeypatch.setattr(bridge, "QUEUE_TIMEOUT", 0.4)
    monkeypatch.setattr(bridge, "ANSWER_TIMEOUT", 0.5)

    async def ask():
        responses = [await site.send(f"/games?{name}") for name in ("first", "second")]
        site.release.set()
        await site.send("/games?third")
        return responses

    responses = asyncio.run(ask())

    assert [refusal(response) for response in responses] == [(503, "unavailable")] * 2
    assert responses[0].headers["Retry-After"]
    assert site.begun == ["first", "third"]


def test_a_full_lane_sheds_takes_turns_and_holds_up_no_move(site, caplog):
    caplog.set_level("INFO", "turtlerace.access")

    async def crowd():
        tasks = [await site.start(f"/tokens?a{n}") for n in range(4)]
        tasks += [await site.start(f"/tokens?b{n}", "192.0.2.2") for n in range(3)]
        move = await site.send("/games/g/moves?quick")
        waiting = site.pools[Lane.PASSWORDS].backlog().waiting
        site.release.set()
        return move, waiting, await asyncio.gather(*tasks)

    move, waiting, logins = asyncio.run(crowd())

    assert (move.status_code, waiting) == (200, 4)
    assert [each.status_code for each in logins] == [200, 200, 200, 503, 200, 200, 503]
    assert logins[3].headers["Retry-After"] == "5"
    assert site.begun == ["a0", "quick", "a1", "b0", "a2", "b1"]
    assert caplog.text.count("POST /api/v1/tokens 503") == 2
    assert logins[3].headers["X-Request-ID"]


def test_a_players_tokens_share_one_turn(site):
    scopes = [
        {"client": ("192.0.2.1", 1), "headers": [(b"authorization", token)]}
        for token in (b"Bearer one", b"Bearer two", b"Bearer made-up")
    ]
    for scope in scopes[:2]:
        site.bridge.owners.learn(scope, 7)

    assert [site.bridge.owners.of(scope) for scope in scopes] == [7, 7, "192.0.2.1"]


def test_a_body_that_is_cut_short_or_too_long_never_reaches_a_view(site, monkeypatch):
    monkeypatch.setattr(bridge, "BODY_TIMEOUT", 0.1)

    async def half():
        yield b"{}"
        await asyncio.sleep(60)

    late = asyncio.run(site.send("/me/vacation?quick", content=half()))
    long = asyncio.run(
        site.send(
            "/me/vacation?quick",
            method="DELETE",
            content=b" " * 70_000,
            headers={"Accept-Language": "ru"},
        )
    )

    assert (refusal(late), late.headers["Connection"]) == ((408, "request_timeout"), "close")
    assert refusal(long) == (413, "too_large")
    assert not long.json()["detail"].isascii()
    assert site.begun == []


def test_long_downloads_take_turns_part_by_part(site):
    made = []

    def django(environ, start_response):
        def parts():
            site.release.wait(60)
            for _ in range(20):
                made.append(environ["QUERY_STRING"])
                yield b"x" * 40_000

        site.begun.append(environ["QUERY_STRING"])
        start_response("200 OK", [])
        return StreamingHttpResponse(parts())

    async def download():
        tasks = [await site.start(f"/me/data?{n}", f"192.0.2.{n}", "GET") for n in (1, 2)]
        site.release.set()
        return await asyncio.gather(*tasks)

    site.bridge.django = django

    assert [len(each.content) for each in asyncio.run(download())] == [800_000] * 2
    assert made[:2] == ["1", "2"]


@pytest.mark.parametrize(
    ("lane", "requests"),
    [
        ("play", "POST ~/games/g/moves/, GET ~/games/g, HEAD ~/games/g, GET /healthz"),
        (
            "passwords",
            "POST ~/tokens, POST ~/accounts, DELETE ~/me, POST ~/me/password",
        ),
        ("passwords", "POST ~/accounts/reset-password, POST /admin/login/"),
        ("passwords", "POST /oauth/login, POST /oauth/token, POST /oauth/revoke"),
        ("bulk", "GET ~/me/data, GET ~/schema, GET /admin/, GET /admin/games/game/"),
        ("puzzles", "GET ~/puzzles/today, POST ~/puzzles/today/attempts"),
        ("files", "GET /static/web/dist/main.js"),
        ("general", "GET ~/games, GET ~/tokens, GET /oauth/login, GET /unknown, PUT ~/games/g"),
    ],
)
def test_each_route_is_in_its_lane(lane, requests):
    lanes = {each: lane_of(*each.replace("~", API).split()) for each in requests.split(", ")}

    assert lanes == dict.fromkeys(lanes, lane)
