"""The periodic tasks, as Celery's beat schedule."""

import time
from datetime import UTC, datetime
from typing import Any

from celery.schedules import schedule


def _monotonic_now() -> datetime:
    """Ignore the wall clock. After that was set back an hour, nothing would run for an hour."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def every(seconds: float, task: str, *args: str, **options: str) -> dict[str, Any]:
    return {
        "task": task,
        "args": args,
        "schedule": schedule(seconds, nowfun=_monotonic_now),
        "last_run_at": datetime(1900, 1, 1, tzinfo=UTC),  # so that it runs at start-up
        "options": {"expires": max(seconds, 5), **options},  # by then a later run does its work
    }


SCHEDULE = {
    "deadlines": every(0.5, "games.sweep"),
    "bots": every(4, "games.play_next_bot"),
    "searches": every(4, "games.play_next_searching_bot"),
    "deletions": every(30, "players.delete_closed_accounts"),
    "reviews": every(5, "games.continue_reviews"),
    "tournaments": every(2, "tournaments.advance"),
    "ratings": every(30, "ratings.continue_rebuild"),
    "turns": every(1, "games.announce_turns"),
    "webhooks": every(2, "players.send_webhooks"),
    "pushes": every(1, "players.send_pushes"),
    "mail": every(2, "players.send_mail"),
    "usage": every(10, "games.count_usage"),
    "pruning": every(600, "games.prune"),
    # One goes through each queue, so that a queue which has stalled records no heartbeat.
    **{
        f"heartbeat of {queue}": every(10, "games.heartbeat", queue, queue=queue)
        for queue in ("clocks", "deliveries", "bots", "reviews")
    },
}
