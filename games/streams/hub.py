"""The open streams of this process. One that waits holds no thread and no database connection."""

import asyncio
import json
import logging
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

import redis.asyncio
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.streams.checkup import check_up
from games.streams.feeds import Feed, GameFeed
from players.credentials import Credential
from turtlerace.database import fresh_connection
from turtlerace.jobs import doorbell
from turtlerace.problems import RateLimited

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_STREAMS = 50  # a player, or an address without a token
KEEP_ALIVE_SECONDS = 10
CHECK_UP_SECONDS = 2
MAX_UNSENT = 100


@dataclass(eq=False)
class Listener:
    feed: Feed
    holder: int | str
    token: str | None  # its digest
    # A slow reader's oldest announcements fall out. The gap then sends it to the database.
    inbox: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=MAX_UNSENT))
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    lagging: bool = False
    dismissed: bool = False

    @property
    def membership(self) -> tuple[str, int] | None:
        if isinstance(self.feed, GameFeed) and self.feed.member:
            return self.feed.game_id, self.feed.member
        return None


class Hub:
    def __init__(self) -> None:
        self._by_topic: dict[str | int, set[Listener]] = {}
        # Weak, so that a stream that is admitted and then never begins gives its place back.
        self._admitted: WeakSet[Listener] = WeakSet()
        self._admitting = threading.Lock()
        self._readers = ThreadPoolExecutor(2, thread_name_prefix="streams")
        self._tasks: list[asyncio.Task[None]] = []

    def admit(self, feed: Feed, credential: Credential | None, address: str) -> Listener:
        """Called on the request's thread. Everything else here runs on the event loop."""
        holder = credential.player.pk if credential else address
        listener = Listener(feed, holder, credential.digest if credential else None)
        if settings.RATE_LIMITS:
            with self._admitting:
                if sum(other.holder == holder for other in self._admitted) >= MAX_STREAMS:
                    detail = _("You hold too many streams. Close some: /me/stream has every game.")
                    raise RateLimited(detail, retry_after=5)
                self._admitted.add(listener)
        return listener

    async def follow(self, listener: Listener) -> AsyncIterator[str]:
        feed = listener.feed
        self._start()
        self._by_topic.setdefault(feed.topic, set()).add(listener)
        try:
            yield feed.opening()
            while not feed.over and not listener.dismissed:
                if frames := await self._next_frames(listener):
                    yield frames
        finally:
            self._by_topic[feed.topic].discard(listener)
            if not self._by_topic[feed.topic]:
                del self._by_topic[feed.topic]
            with self._admitting:
                self._admitted.discard(listener)

    async def _next_frames(self, listener: Listener) -> str:
        feed = listener.feed
        if listener.inbox:
            return feed.hear(listener.inbox.popleft())
        if feed.behind or listener.lagging:
            feed.behind = listener.lagging = False
            try:
                return await self._read(feed.read_missed)
            except (InterfaceError, OperationalError):
                feed.behind = True
                await asyncio.sleep(CHECK_UP_SECONDS)
                return ": waiting for the database\n\n"
        listener.woken.clear()
        try:
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await listener.woken.wait()
        except TimeoutError:
            return ": keep-alive\n\n"
        return ""

    def _start(self) -> None:
        if self._tasks:
            return
        self._tasks.append(asyncio.create_task(self._check_up_forever()))
        if settings.REDIS_URL:
            self._tasks.append(asyncio.create_task(self._hear_redis_forever()))
        else:
            loop = asyncio.get_running_loop()
            doorbell.local_listeners.append(
                lambda news: loop.call_soon_threadsafe(self._pass_on, news)
            )

    def _pass_on(self, announcement: dict[str, Any]) -> None:
        for topic in (announcement["game"], *announcement["players"]):
            for listener in self._by_topic.get(topic, ()):
                listener.lagging |= len(listener.inbox) == MAX_UNSENT
                listener.inbox.append(announcement)
                listener.woken.set()

    async def _hear_redis_forever(self) -> None:
        while True:
            client = redis.asyncio.Redis.from_url(
                settings.REDIS_URL, socket_connect_timeout=2, socket_keepalive=True
            )
            with suppress(redis.RedisError, OSError):
                async with client, client.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(doorbell.CHANNEL)
                    while True:
                        if message := await channel.get_message(timeout=KEEP_ALIVE_SECONDS):
                            self._pass_on(json.loads(message["data"]))
            await asyncio.sleep(1)

    async def _check_up_forever(self) -> None:
        since = timezone.now()
        while True:
            await asyncio.sleep(CHECK_UP_SECONDS)
            now = timezone.now()
            try:
                await self._check_up(since)
                since = now
            except (InterfaceError, OperationalError) as error:
                logger.warning("The database is unavailable: %s", error)
            except Exception:
                logger.exception("The streams' check-up failed")

    async def _check_up(self, since: datetime) -> None:
        """Find the announcements that were lost, and the streams that may no longer be read."""
        listeners = [listener for group in self._by_topic.values() for listener in group]
        if not listeners:
            return
        findings = await self._read(
            partial(
                check_up,
                topics=list(self._by_topic),
                tokens={each.token for each in listeners if each.token},
                private_games={each.membership[0] for each in listeners if each.membership},
                since=since,
            )
        )
        for listener in listeners:
            revoked = listener.token and listener.token not in findings.valid_tokens
            if revoked or (listener.membership and listener.membership not in findings.members):
                listener.dismissed = True
                listener.woken.set()
        for topic, game_id, last_event in findings.heads:
            for listener in self._by_topic.get(topic, ()):
                if last_event > listener.feed.position(game_id):
                    listener.lagging = True
                    listener.woken.set()

    async def _read(self, query: Callable[[], T]) -> T:
        def run() -> T:
            with fresh_connection():
                return query()

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)


hub = Hub()
