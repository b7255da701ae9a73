"""Celery's names for the jobs. Each is safe to run twice, late, or by two workers at once."""

from games.notifications import mail, webhooks
from games.services import bots, heartbeats, pruning, reviews, sweep
from turtlerace.celery import app


@app.task(name="games.sweep")
def sweep_due_games() -> None:
    sweep.sweep()


@app.task(name="games.play_bot")
def play_bot(game_id: str, turn: int) -> None:
    bots.play_bot_turn(game_id=game_id, turn=turn)


@app.task(name="games.send_mail")
def send_mail() -> None:
    mail.send_due_mail()


@app.task(name="games.send_webhooks")
def send_webhooks() -> None:
    webhooks.send_due_webhooks()


@app.task(name="games.continue_reviews")
def continue_reviews() -> None:
    reviews.continue_reviews()


@app.task(name="games.prune")
def prune() -> None:
    pruning.prune()


@app.task(name="games.pulse")
def pulse(queue: str) -> None:
    heartbeats.beat(queue)
