"""Running the peer in benchmarks/boardgame, and playing scripted games on it."""

import asyncio
import json
import os
import re
import struct
import subprocess
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.support.client import TIMEOUT, Connection, connected, request
from benchmarks.support.deployment import Deployment
from benchmarks.support.load import Sender
from benchmarks.support.report import require
from benchmarks.support.scripts import SEATS, Move, Script
from tests.support.programs import Process, free_port, wait_for
from tests.support.site import answers

FOLDER = Path(__file__).parents[1] / "boardgame"
GAME = "turtlerace"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
# Engine.IO's packets, and those of Socket.IO that travel in its messages.
PING, PONG, CONNECT, EVENT = b"2", b"3", f"40/{GAME},".encode(), f"42/{GAME},".encode()
STATE_ID = re.compile(rb'"_stateID":(\d+)')


class Socket:
    """Just enough Socket.IO, over a WebSocket."""

    def __init__(self, connection: Connection) -> None:
        self.reader, self.writer = connection.reader, connection.writer

    def write(self, packet: bytes) -> None:
        size = len(packet)
        length = bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0x80 | 126, size)
        self.writer.write(b"\x81" + length + bytes(4) + packet)  # a text frame, masked with zeros

    async def wait_for(self, beginning: bytes) -> bytes:
        async with asyncio.timeout(TIMEOUT):
            while not (packet := await self._read()).startswith(beginning):
                if packet == PING:
                    self.write(PONG)
        return packet

    async def _read(self) -> bytes:
        _, size = await self.reader.readexactly(2)
        if size >= 126:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        return await self.reader.readexactly(size)


class Match:
    """One socket carries both seats' moves, so a move costs the peer one view, as it does us."""

    def __init__(self, match_id: str, credentials: list[str], socket: Socket) -> None:
        self.id, self.credentials, self.socket = match_id, credentials, socket

    def packet(self, move: Move) -> bytes:
        seat, credentials = str(move.seat), self.credentials[move.seat]
        payload = {"type": "play", "args": [move.card, move.turtle], "playerID": seat}
        action = {"type": "MAKE_MOVE", "payload": payload | {"credentials": credentials}}
        return _event("update", action, move.number, self.id, seat)


class Peer:
    def __init__(self, process: Process, port: int, database: psycopg.Connection) -> None:
        self.process, self.port, self.database = process, port, database
        self.matches: dict[str, Match] = {}  # by the id of our game with the same deal

    @asynccontextmanager
    async def sender(self, scripts: list[Script], moves: Sequence[Move]) -> AsyncIterator[Sender]:
        """Make a match for each script, connect to it, and write the packets out."""
        async with AsyncExitStack() as stack:
            for script in scripts:
                connection = await stack.enter_async_context(connected(self.port))
                self.matches[script.game_id] = await _start_match(connection, script)
            packets = {move: self.matches[move.game_id].packet(move) for move in moves}

            async def send(move: Move) -> None:
                socket = self.matches[move.game_id].socket
                socket.write(packets[move])
                update = await socket.wait_for(EVENT + b'["update"')
                require(int(STATE_ID.search(update)[1]) > move.number, "the peer refused a move")

            yield send

    def finish_writing(self, scripts: list[Script]) -> None:
        """It announces a move first, and stores it afterwards."""
        moves = sum(len(script.moves) for script in scripts)
        query = """SELECT sum((state ->> '_stateID')::int) FROM "Games" WHERE id = ANY(%s)"""
        match_ids = [self.matches[script.game_id].id for script in scripts]

        def all_written() -> bool:
            return self.database.execute(query, [match_ids]).fetchone() == (moves,)

        with suppress(AssertionError):  # the report says how many were lost
            wait_for(all_written, "the peer's writes", seconds=5)

    def stored_moves(self, scripts: list[Script]) -> int:
        """The moves in the logs of those matches that ended as their scripts do."""
        query = """
            SELECT id, state -> 'G' -> 'towers', (
                SELECT count(*) FROM json_array_elements(log) AS entry
                WHERE entry -> 'action' ->> 'type' = 'MAKE_MOVE'
            ) FROM "Games" WHERE id = ANY(%s)
        """
        ends = {self.matches[s.game_id].id: s.end.track.to_json() for s in scripts}
        rows = self.database.execute(query, [list(ends)])
        return sum(moves for match_id, towers, moves in rows if towers == ends[match_id])


@contextmanager
def running_beside(site: Deployment) -> Iterator[Peer]:
    """In a database of its own on the same Postgres."""
    if not (FOLDER / "node_modules").exists():
        install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(install, cwd=FOLDER, check=True, timeout=300)
    port, url = free_port(), site.postgres.new_database()
    environment = os.environ | {"NODE_ENV": "production", "PORT": str(port), "DATABASE_URL": url}
    process = Process(["node", "server.js"], site.folder / "peer.log", cwd=FOLDER, env=environment)
    try:
        process.start().require(lambda: answers(f"http://127.0.0.1:{port}/games"), "the peer")
        with psycopg.connect(url, autocommit=True) as database:
            yield Peer(process, port, database)
    finally:
        process.kill()


def versions() -> str:
    packages = json.loads((FOLDER / "package.json").read_text())["dependencies"]
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    return ", ".join([*(f"{name} {number}" for name, number in packages.items()), f"Node {node}"])


async def _start_match(connection: Connection, script: Script) -> Match:
    async def post(path: str, **body: Any) -> Any:
        return await connection.json(request("POST", f"/games/{GAME}/{path}", body=body))

    deal = {"seed": script.seed, "firstSeat": script.first_seat}
    match_id = (await post("create", numPlayers=SEATS, setupData=deal))["matchID"]
    seats = [await post(f"{match_id}/join", playerID=str(n), playerName="a") for n in range(SEATS)]
    credentials = [seat["playerCredentials"] for seat in seats]

    upgrade = request("GET", "/socket.io/?EIO=4&transport=websocket", headers=UPGRADE)
    await connection.begin(upgrade, 101)
    socket = Socket(connection)
    socket.write(CONNECT)
    await socket.wait_for(CONNECT)
    socket.write(_event("sync", match_id, "0", credentials[0], SEATS))
    await socket.wait_for(EVENT + b'["matchData"')
    return Match(match_id, credentials, socket)


def _event(*arguments: Any) -> bytes:
    return EVENT + json.dumps(arguments).encode()
