"""What one stream has sent so far, and what it is still owed."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from django.db.models import Q
from django.utils import timezone

from games import selectors
from games.models import Game, Seat
from games.rules.events import EventType

Event = Mapping[str, Any]

CLOSING = (EventType.FINISHED, EventType.ABORTED)
GAMES_AT_ONCE = 20


class Feed(ABC):
    topic: str | int  # the id of the game, or of the player, whose announcements it wants
    behind = True  # the database may hold events that it has not sent
    over = False

    @abstractmethod
    def position(self, game_id: str) -> int:
        """The last `seq` that was sent of this game."""

    @abstractmethod
    def frame(self, game_id: str, event: Event) -> str:
        """The event as a message. It now counts as sent."""

    @abstractmethod
    def read_missed(self) -> str:
        """Messages for what the database holds beyond what was sent. It blocks."""

    def opening(self) -> str:
        return ": connected\nretry: 2000\n\n"

    def hear(self, announcement: Mapping[str, Any]) -> str:
        return self.take(announcement["game"], announcement["events"])

    def take(self, game_id: str, events: Iterable[Event]) -> str:
        """Messages for those of the events that come next. A gap sends us to the database."""
        frames = []
        for event in events:
            if event["seq"] == self.position(game_id) + 1:
                frames.append(self.frame(game_id, event))
            elif event["seq"] > self.position(game_id):
                self.behind = True
        return "".join(frames)


class GameFeed(Feed):
    def __init__(self, game_id: str, after: int, member: int | None) -> None:
        self.topic = self.game_id = game_id
        self.sent = after
        self.member = member  # the player whose seat lets them follow a private game

    def position(self, game_id: str) -> int:
        return self.sent

    def frame(self, game_id: str, event: Event) -> str:
        self.sent, self.over = event["seq"], event["type"] in CLOSING
        return _message(str(self.sent), event)

    def hear(self, announcement: Mapping[str, Any]) -> str:
        if self.member and self.member not in announcement["players"]:
            self.behind = True  # gone from the table, or only invited: the database knows which
            return ""
        return super().hear(announcement)

    def read_missed(self) -> str:
        # The log before the seat, or a removal between the two reads would let later events out.
        log = selectors.log(self.game_id, after=self.sent)
        if self.member and not Seat.objects.filter(game=self.game_id, player=self.member).exists():
            self.over = True
            return ""
        return self.take(self.game_id, log)


class PlayerFeed(Feed):
    """All of one player's games.

    Events of different games commit in no fixed order, so no single number could say what was sent.
    The id of a message therefore lists the position in each game, and a move has nothing extra to
    write. A game leaves the list once it ended before `since`, by when all of it had been sent.
    """

    PREFIX = 8  # of a game's id: 40 bits tell one player's games apart
    # Longer than any transaction, or any difference between two servers' clocks.
    MARGIN = timedelta(minutes=2)
    _CURSOR = re.compile(rf"\d{{1,10}}(\.[a-z2-7]{{{PREFIX}}}\d{{1,9}})*", re.ASCII)

    def __init__(self, player_id: int, since: datetime, sent: dict[str, int]) -> None:
        self.topic = self.player_id = player_id
        self.since = since
        self.sent = sent

    @classmethod
    def from_now(cls, player_id: int) -> Self:
        feed = cls(player_id, timezone.now() - cls.MARGIN, {})
        feed.sent = {game_id[: cls.PREFIX]: last for game_id, last, _ in feed._games()}
        return feed

    @classmethod
    def resumed(cls, player_id: int, cursor: str) -> Self:
        if not cls._CURSOR.fullmatch(cursor):
            raise ValueError("not a cursor")
        since, *games = cursor.split(".")
        sent = {game[: cls.PREFIX]: int(game[cls.PREFIX :]) for game in games}
        return cls(player_id, datetime.fromtimestamp(int(since), UTC), sent)

    @property
    def cursor(self) -> str:
        positions = (f"{prefix}{seq}" for prefix, seq in self.sent.items())
        return ".".join([str(int(self.since.timestamp())), *positions])

    def opening(self) -> str:
        # With an id, so that a client that is cut off before any event can resume as well.
        return f": connected\nretry: 2000\nid: {self.cursor}\n\n"

    def position(self, game_id: str) -> int:
        return self.sent.get(game_id[: self.PREFIX], 0)

    def frame(self, game_id: str, event: Event) -> str:
        self.sent[game_id[: self.PREFIX]] = event["seq"]
        if event["type"] in CLOSING:
            self.behind = True  # reading the database is also what shortens the list
        return _message(self.cursor, {"game": game_id, **event})

    def read_missed(self) -> str:
        since = timezone.now() - self.MARGIN
        games = self._games()
        owed = [game_id for game_id, last, _ in games if last > self.position(game_id)]
        # Read before any counts as sent, so that a failure half-way loses nothing.
        logs = {g: selectors.log(g, after=self.position(g)) for g in owed[:GAMES_AT_ONCE]}
        frames = "".join(self.take(game_id, log) for game_id, log in logs.items())
        if len(owed) > GAMES_AT_ONCE:
            self.behind = True
        else:
            self._forget_ended(games, since)
        return frames

    def _forget_ended(self, games: list[tuple[str, int, datetime | None]], since: datetime) -> None:
        self.since = max(self.since, since.replace(microsecond=0))
        kept = {game[: self.PREFIX] for game, _, ended in games if not ended or ended >= self.since}
        self.sent = {prefix: seq for prefix, seq in self.sent.items() if prefix in kept}

    def _games(self) -> list[tuple[str, int, datetime | None]]:
        games = Game.objects.filter(
            Q(ended_at=None) | Q(ended_at__gte=self.since.replace(microsecond=0)),
            seats__player=self.player_id,
            seats__is_invitation=False,
            last_event__gt=0,
        )
        return list(games.order_by("created_at").values_list("pk", "last_event", "ended_at"))


def _message(event_id: str, data: Event) -> str:
    return f"id: {event_id}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n"
