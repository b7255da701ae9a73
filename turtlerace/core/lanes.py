"""Lanes for requests, so that slow ones never hold the threads that quick ones need."""

import multiprocessing
import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from enum import StrEnum
from multiprocessing.synchronize import Semaphore
from typing import Any, NamedTuple, TypeVar

from django.conf import settings

from turtlerace.core.preemption import interruptible
from turtlerace.core.problems import Busy

T = TypeVar("T")


class Lane(StrEnum):
    PLAY = "play"  # a few milliseconds, always: moves, views, health
    GENERAL = "general"  # lists and settings, and any route that names no lane
    PASSWORDS = "passwords"  # hashing takes a quarter of a second
    BULK = "bulk"  # downloads, the schema, the admin
    HINTS = "hints"  # a bot thinks for a tenth of a second
    PUZZLES = "puzzles"  # finding a day's takes up to two seconds, once
    FILES = "files"  # static files


def in_lane(lane: Lane) -> Callable[[T], T]:
    """Put a view function, a view class or one of its handlers in a lane."""

    def declare(view: T) -> T:
        view.lane = lane  # type: ignore[attr-defined]
        return view

    return declare


class Backlog(NamedTuple):
    waiting: int
    oldest_seconds: float


class _Work(NamedTuple):
    function: Callable[[], Any]
    future: Future[Any]
    queued_at: float


class FairPool:
    """Threads that serve the owners of waiting work in turn, and take only so many requests."""

    def __init__(self, name: str, *, threads: int, per_owner: int, capacity: int) -> None:
        self.name, self.threads, self.per_owner, self.capacity = name, threads, per_owner, capacity
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._shared_slots: Semaphore | None = None
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, deque[_Work]] = {}  # in the order of their turns
        self._admitted: Counter[Hashable] = Counter()
        self._total = 0

    @contextmanager
    def admitted(self, owner: Hashable) -> Iterator[None]:
        """Hold a place for one request, or raise Busy. Call it from one thread only."""
        if self._admitted[owner] >= self.per_owner or self._total >= self.capacity:
            raise Busy
        self._admitted[owner] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._admitted[owner] -= 1
            if not self._admitted[owner]:
                del self._admitted[owner]

    def submit(self, owner: Hashable, function: Callable[[], T]) -> Future[T]:
        if self.name != Lane.PLAY:
            function = interruptible()(function)
        work = _Work(function, Future(), time.monotonic())
        with self._lock:
            self._waiting.setdefault(owner, deque()).append(work)
        self._threads.submit(self._run_next_when_allowed)
        return work.future

    def backlog(self) -> Backlog:
        with self._lock:
            waiting = [w for queue in self._waiting.values() for w in queue if not w.future.done()]
        now = time.monotonic()
        return Backlog(
            len(waiting), round(now - min((w.queued_at for w in waiting), default=now), 1)
        )

    def share_threads_with_forks(self) -> None:
        """Make the number of threads a bound on this process and its later forks together."""
        self._shared_slots = multiprocessing.get_context("fork").Semaphore(self.threads)

    def _run_next_when_allowed(self) -> None:
        if self._shared_slots is None:
            self._run_next()
            return
        with self._shared_slots:
            self._run_next()
        time.sleep(0.002)  # or this thread would take the slot again before another process wakes

    def _run_next(self) -> None:
        with self._lock:
            owner = next(iter(self._waiting))
            queue = self._waiting.pop(owner)
            work = queue.popleft()
            if queue:
                self._waiting[owner] = queue  # at the back
        if work.future.set_running_or_notify_cancel():
            try:
                work.future.set_result(work.function())
            except BaseException as error:
                work.future.set_exception(error)


def _pools() -> dict[Lane, FairPool]:
    hashers = max(1, (os.cpu_count() or 1) // 2)  # the other cores are left for moves
    return {
        lane: FairPool(lane, threads=threads, per_owner=per_owner, capacity=capacity)
        for lane, threads, per_owner, capacity in [
            (Lane.PLAY, settings.WEB_THREADS, 500, 5000),
            (Lane.GENERAL, max(2, settings.WEB_THREADS // 2), 200, 2000),
            (Lane.PASSWORDS, hashers, 40 * hashers, 120 * hashers),
            (Lane.BULK, 1, 10, 100),
            (Lane.HINTS, 1, 5, 100),
            (Lane.PUZZLES, 1, 100, 1000),
            (Lane.FILES, 1, 2500, 5000),  # a class behind one address loads the pages at once
        ]
    }


POOLS = _pools()
