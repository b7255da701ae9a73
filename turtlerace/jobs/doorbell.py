"""Telling workers and streams that something was committed.

A ring may be lost, because sweeps find the same work in the database. So it goes out from a thread
of its own, and a Redis that is down or hanging can neither fail nor stall a request.
"""

import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import Full, Queue
from typing import Any

import redis
from django.conf import settings
from django.db import transaction

from turtlerace.celery import app
from turtlerace.jobs import embedded

logger = logging.getLogger(__name__)

CHANNEL = "turtlerace:events"
MAX_WAITING = 5000
PAUSE_AFTER_FAILURE = 1

# Streams of this process, which hear of its changes directly when there is no Redis.
local_listeners: list[Callable[[dict[str, Any]], object]] = []


def call(task: str, *args: str | int) -> None:
    """Have a task run once the current transaction has committed."""
    if settings.REDIS_URL:
        transaction.on_commit(partial(_hand_over, partial(_send_task, task, args)))
    else:
        transaction.on_commit(partial(embedded.submit, task, args))


def announce(message: dict[str, Any]) -> None:
    """Tell the streams of every web process, once the current transaction has committed."""
    if settings.REDIS_URL:
        transaction.on_commit(partial(_hand_over, partial(_publish, message)))
    else:
        transaction.on_commit(partial(_tell_local_listeners, message))


def _tell_local_listeners(message: dict[str, Any]) -> None:
    for listener in local_listeners:
        with suppress(RuntimeError):  # at shutdown, a job can outlast the streams' event loop
            listener(message)


def _send_task(task: str, args: tuple[str | int, ...]) -> None:
    app.tasks[task].apply_async(args)


def _publish(message: dict[str, Any]) -> None:
    _redis().publish(CHANNEL, json.dumps(message))


@cache
def _redis() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)


def _hand_over(ring: Callable[[], None]) -> None:
    with suppress(Full):
        _waiting().put_nowait(ring)


@cache
def _waiting() -> Queue[Callable[[], None]]:
    # Started on first use, which in a Celery worker is after the fork.
    waiting: Queue[Callable[[], None]] = Queue(MAX_WAITING)
    threading.Thread(target=_ring_forever, args=[waiting], name="doorbell", daemon=True).start()
    return waiting


def _ring_forever(waiting: Queue[Callable[[], None]]) -> None:
    while True:
        ring = waiting.get()
        try:
            ring()
        except Exception as error:
            logger.warning("Redis is unavailable, so sweeps will do the work: %s", error)
            time.sleep(PAUSE_AFTER_FAILURE)
            while not waiting.empty():
                waiting.get()
