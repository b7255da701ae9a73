import asyncio
import threading

import httpx

from tests.support.clients import refusal
from turtlerace.server import bridge


def test_when_django_hangs_requests_get_503_and_those_still_waiting_never_run(monkeypatch):
    monkeypatch.setattr(bridge, "ANSWER_TIMEOUT", 0.5)
    begun, release = [], threading.Event()

    def hanging(environ, start_response):
        begun.append(environ["PATH_INFO"])
        release.wait()

    server = bridge.Bridge(hanging, threads=1)

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(server)) as client:
            return [await client.get(f"http://testserver/{name}") for name in ("first", "second")]

    responses = asyncio.run(ask())
    release.set()
    server.threads.shutdown()

    assert [refusal(response) for response in responses] == [(503, "unavailable")] * 2
    assert responses[0].headers["Retry-After"]
    assert begun == ["/first"]
