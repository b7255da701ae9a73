"""Holding many streams open, and noting when moves arrive on them."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.support.client import TIMEOUT, Connection, connected, request
from benchmarks.support.report import require
from benchmarks.support.scripts import Move


class Audience:
    """In each game, seat 0 follows that game's stream and seat 1 the stream of all their games."""

    def __init__(self) -> None:
        self.readers: list[asyncio.Task[None]] = []
        self._arrivals: dict[tuple[str, int], asyncio.Queue[float]] = defaultdict(asyncio.Queue)

    async def arrival(self, move: Move) -> float:
        """When the next of the game's streams got this move."""
        async with asyncio.timeout(TIMEOUT):
            return await self._arrivals[move.game_id, move.turn].get()

    async def follow(self, connection: Connection, path: str, token: str, game_id: str) -> None:
        await connection.begin(request("GET", f"/api/v1/{path}", token), 200)
        self.readers.append(asyncio.create_task(self._read(connection, game_id)))

    async def _read(self, connection: Connection, game_id: str) -> None:
        # No chunk ends within a line, so the chunks' sizes are just more lines to pass over.
        async for line in connection.reader:
            if line.startswith(b"data:"):
                arrived, event = time.perf_counter(), json.loads(line.removeprefix(b"data:"))
                if event["type"] == "moved":
                    self._arrivals[game_id, event["turn"]].put_nowait(arrived)
            elif line == b"0\r\n":
                return


@asynccontextmanager
async def watching(port: int, tokens: Mapping[str, tuple[str, str]]) -> AsyncIterator[Audience]:
    """Two streams for each game, given its players' tokens."""
    audience = Audience()
    async with AsyncExitStack() as stack:
        for game_id, pair in tokens.items():
            for path, token in zip([f"games/{game_id}/stream", "me/stream"], pair, strict=True):
                connection = await stack.enter_async_context(connected(port))
                await audience.follow(connection, path, token, game_id)
                stack.callback(audience.readers[-1].cancel)
        yield audience
        require(not any(reader.done() for reader in audience.readers), "a stream was closed")
