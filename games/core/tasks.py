from games.bots.children import MAX_CHILDREN
from games.core.services import announcing, bots, heartbeats, pruning, reviews, sweep, usage
from turtlerace.core.jobs.app import app
from turtlerace.core.jobs.backlogs import WORK, Work
from turtlerace.core.jobs.steps import stepped_task

WORK.register(Work("clocks", sweep.due, since="due_at"))
WORK.register(Work("turn_notices", announcing.due, since="notice_at"))
WORK.register(Work("bots", bots.due, since="clock_from"))
WORK.register(Work("reviews", reviews.due, since="due_at"))


@stepped_task("games.sweep", threads=2)
def sweep_due_games() -> bool:
    return sweep.sweep()


@stepped_task("games.announce_turns")
def announce_turns() -> bool:
    return announcing.announce_due_turns()


@stepped_task("games.play_next_bot", threads=2)
def play_next_bot() -> bool:
    return bots.play_next_bot_turn(searching=False)


@stepped_task("games.play_next_searching_bot", threads=MAX_CHILDREN)
def play_next_searching_bot() -> bool:
    return bots.play_next_bot_turn(searching=True)


@stepped_task("games.continue_reviews")
def continue_reviews() -> bool:
    return reviews.continue_reviews()


@stepped_task("games.count_usage")
def count_usage() -> bool:
    return usage.count_next_day()


@app.task(name="games.prune")
def prune() -> None:
    pruning.prune()


@app.task(name="games.heartbeat")
def record_heartbeat(queue: str) -> None:
    heartbeats.beat(queue)
