"""Keeping a fixed number of moves in flight, in the same way for every server."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from benchmarks.support.scripts import Move

IN_FLIGHT = 16

Sender = Callable[[Move], Awaitable[object]]


class Timing(NamedTuple):
    seconds: float
    latencies: list[float]

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


async def drive(moves: Sequence[Move], senders: Sequence[Sender]) -> Timing:
    """Each sender takes the next move as soon as its last was acknowledged."""
    remaining, latencies = iter(moves), []
    game_locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def keep_sending(send: Sender) -> None:
        for move in remaining:
            async with game_locks[move.game_id]:
                sent = time.perf_counter()
                await send(move)
                latencies.append(time.perf_counter() - sent)

    began = time.perf_counter()
    await asyncio.gather(*map(keep_sending, senders))
    return Timing(time.perf_counter() - began, latencies)
