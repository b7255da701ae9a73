"""From a release to today's code in mid-play, with work left in the queues and the outbox."""

import json

from tests.support.clients import API, Client, ok
from tests.support.programs import wait_for
from tests.support.receivers import webhook_receiver
from tests.support.site import ROOT

QUEUES = ["clocks", "deliveries", "bots", "reviews"]
IN_PLAY = "SELECT count(*) FROM games_game WHERE status = 'active'"
ENDED = "SELECT 1 FROM games_game WHERE status = 'finished'"


def upgrade(stack, token):
    """How many games were in play, and the names of the tasks that were queued."""
    owner = Client(stack.urls[0]).http  # unchecked, since today's OpenAPI is not the release's
    owner.headers["Authorization"] = f"Bearer {token}"
    wait_for(lambda: stack.execute(ENDED), "the release to finish a game")

    with webhook_receiver(address=stack.own_address) as receiver:
        _stop(stack, "bots", "worker")
        url = f"http://{stack.own_address}:{receiver.port}/"
        hook = f"{API}/webhooks/{ok(owner.post(f'{API}/webhooks', json={'url': url}))['id']}"
        ok(owner.post(f"{hook}/ping"))
        beat = {"beat"} & stack.services.keys()  # later, the worker does that job
        expected = {"games.sweep", "games.play_bot"} if beat else {"games.play_next_bot"}
        wait_for(lambda: expected <= set(_queued(stack)), "tasks")
        _stop(stack, *beat, *stack.webs)
        [(in_play,)], queued = stack.execute(IN_PLAY), _queued(stack)
        assert not receiver.calls

        stack.deploy(ROOT)
        wait_for(lambda: any(b'"ping"' in call.body for call in receiver.calls), "the old ping")
        ok(Client(stack.urls[0], token).delete(hook))
    return in_play, queued


def _stop(stack, *names):
    for name in names:
        assert stack.services[name].stop() == 0, stack.services[name].output()[-20_000:]


def _queued(stack):
    """The names of the tasks that wait in Redis."""
    with stack.redis.client() as redis:
        messages = [message for queue in QUEUES for message in redis.lrange(queue, 0, -1)]
    return [json.loads(message)["headers"]["task"] for message in messages]
