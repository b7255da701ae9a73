"""A bot that joins open tables and plays. It needs only Python's standard library.

python examples/bot.py http://127.0.0.1:8000 TOKEN
"""

import json
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


def choose(view: Json, events: list[Json]) -> Json:
    """Push my own turtle on, or hold another back. It plays in the arena too, as `bot:choose`."""

    def gain(move: Json) -> int:
        steps = int(move["card"][-2:])
        return 2 * steps if move["turtle"] == view["you"]["turtle"] else -steps

    return max(view["you"]["legal_moves"], key=gain)


class Bot:
    def __init__(self, server: str, token: str) -> None:
        self.api = f"{server.rstrip('/')}/api/v1"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.last_event_id = ""

    def run(self) -> None:
        while True:
            try:
                self.follow_stream()
            except (OSError, HTTPException) as error:
                if isinstance(error, HTTPError) and error.code in (401, 403):
                    sys.exit(json.load(error)["detail"])
                print(f"Reconnecting: {error}", flush=True)
            time.sleep(2)

    def follow_stream(self) -> None:
        headers = self.headers | {"Last-Event-ID": self.last_event_id}
        # A keep-alive comes every 10 seconds, so a longer silence means a dead connection.
        with urlopen(Request(f"{self.api}/me/stream", headers=headers), timeout=30) as stream:
            for line in map(bytes.decode, stream):
                if line.startswith("id: "):
                    self.last_event_id = line.removeprefix("id: ").strip()
                elif line.startswith("data: "):
                    self.play_my_turns()
                elif line.startswith(":"):  # on connecting, and as a keep-alive
                    self.join_tables()
                    self.play_my_turns()

    def join_tables(self) -> None:
        for game in self.get("/games?joinable=true"):
            self.post(f"/games/{game['id']}/join", {})

    def play_my_turns(self) -> None:
        for view in self.get("/games?my_turn=true"):
            if view["you"]["legal_moves"]:
                move = choose(view, self.get(f"/games/{view['id']}/events"))
                self.post(f"/games/{view['id']}/moves", {"turn": view["turn"], **move})

    def get(self, path: str) -> list[Json]:
        with urlopen(Request(self.api + path, headers=self.headers), timeout=30) as response:
            return json.load(response)["results"]

    def post(self, path: str, body: Json) -> None:
        try:
            urlopen(Request(self.api + path, json.dumps(body).encode(), self.headers), timeout=30)
        except HTTPError as error:
            if error.code != 409:  # someone was quicker: the table filled, or the turn moved on
                raise


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Bot(*sys.argv[1:]).run()
