from datetime import timedelta

import pytest
from django.utils import timezone

from turtlerace.core.jobs import embedded
from turtlerace.core.jobs.app import Queue, app
from turtlerace.core.jobs.scheduler import Scheduler
from turtlerace.core.jobs.steps import stepped_task


@pytest.fixture
def sent(monkeypatch):
    """The queue and the name of each task that is sent."""
    sent = []
    monkeypatch.setattr(embedded, "submit", lambda queue, task, args: sent.append((queue, task)))
    return sent


def run_due_entries(scheduler):
    for _ in range(3 * len(scheduler.schedule)):
        scheduler.tick()


def test_every_task_runs_at_start_up_in_its_queue(sent):
    run_due_entries(Scheduler(app))

    assert set(sent) == {
        ("clocks", "games.sweep"),
        ("bots", "games.play_next_bot"),
        ("bots", "games.play_next_searching_bot"),
        ("deliveries", "games.announce_turns"),
        ("reviews", "players.delete_closed_accounts"),
        ("deliveries", "players.send_mail"),
        ("deliveries", "players.send_pushes"),
        ("deliveries", "players.send_webhooks"),
        ("deliveries", "games.prune"),
        ("reviews", "games.continue_reviews"),
        ("reviews", "games.count_usage"),
        ("reviews", "ratings.continue_rebuild"),
        ("reviews", "tournaments.advance"),
        *((queue, "games.heartbeat") for queue in Queue),
    }
    assert {task for _, task in sent} == {name for name in app.tasks if "celery" not in name}


def test_the_schedule_goes_on_after_the_clock_is_set_back(sent, clock, monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 1000)
    run_due_entries(scheduler := Scheduler(app))
    sent.clear()

    clock.traveller.move_to(timezone.now() - timedelta(hours=1))
    monkeypatch.setattr("time.monotonic", lambda: 1000.6)
    run_due_entries(scheduler)

    assert sent == [("clocks", "games.sweep")]


def test_a_call_that_finds_its_threads_busy_is_made_up_for(sent, db):
    steps = []

    @stepped_task("test.step")
    def task():
        steps.append(len(sent))
        if len(steps) == 1:
            task()
        return False

    try:
        task()
        assert (steps, sent) == ([0], [("reviews", "test.step")])
        task()
        assert (steps, len(sent)) == ([0, 1], 1)
    finally:
        del app.tasks["test.step"]
