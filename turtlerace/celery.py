"""The Celery application. Without Redis, `turtlerace.jobs.embedded` runs the same schedule."""

import logging
import os
from enum import StrEnum
from typing import Any

from celery import Celery, Task, signals
from django.conf import settings
from kombu import Queue as BrokerQueue

from turtlerace.config.environment import SettingError
from turtlerace.database import drop_dead_connection, outage_as_warning

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turtlerace.settings")


class Queue(StrEnum):
    """Separate, so that slow work never delays urgent work. Most urgent first."""

    CLOCKS = "clocks"
    BOTS = "bots"
    DELIVERIES = "deliveries"
    REVIEWS = "reviews"


QUEUE_OF = {
    "games.sweep": Queue.CLOCKS,
    "games.play_bot": Queue.BOTS,
    "games.send_mail": Queue.DELIVERIES,
    "games.send_webhooks": Queue.DELIVERIES,
    "games.prune": Queue.DELIVERIES,
    "games.continue_reviews": Queue.REVIEWS,
}


class Job(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> None:
        drop_dead_connection()
        with outage_as_warning():
            super().__call__(*args, **kwargs)


def every(seconds: float, task: str, *args: str, queue: Queue | None = None) -> dict[str, Any]:
    # A run that waited too long is dropped: a later one does its work.
    options = {"queue": (queue or QUEUE_OF[task]).value, "expires": max(seconds, 5)}
    return {"task": task, "schedule": seconds, "args": args, "options": options}


app = Celery("turtlerace", task_cls=Job)
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_connection_max_retries=None,
    broker_transport_options={
        # A lost task is found again by a sweep. Trying to put one back into a Redis that has
        # just died would crash the worker.
        "ack_emulation": False,
        "queue_order_strategy": "priority",
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
    },
    task_queues=[BrokerQueue(queue.value, routing_key=queue.value) for queue in Queue],
    task_default_queue=Queue.CLOCKS.value,
    task_routes={task: {"queue": queue.value} for task, queue in QUEUE_OF.items()},
    task_ignore_result=True,
    task_publish_retry=False,
    task_time_limit=300,
    # Mail and webhooks each keep at most one process waiting, which leaves two for the games.
    worker_concurrency=max(4, os.cpu_count() or 1),
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
    beat_scheduler="turtlerace.jobs.scheduler:Scheduler",
    beat_schedule={
        "sweep": every(0.5, "games.sweep"),
        "mail": every(1, "games.send_mail"),
        "webhooks": every(1, "games.send_webhooks"),
        "reviews": every(2, "games.continue_reviews"),
        "prune": every(600, "games.prune"),
        **{f"pulse-{queue}": every(5, "games.pulse", queue.value, queue=queue) for queue in Queue},
    },
    CELERY_DB_REUSE_MAX=10_000,  # or Celery reconnects to Postgres for every task
)
app.autodiscover_tasks(["games"])


@signals.setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.celeryd_init.connect
def log_warnings(**kwargs: Any) -> None:
    logging.captureWarnings(True)


@signals.celeryd_init.connect
@signals.beat_init.connect
def require_redis(**kwargs: Any) -> None:
    if not settings.REDIS_URL:
        raise SettingError("REDIS_URL is not set. Without it, `turtlerace serve` runs the jobs.")
