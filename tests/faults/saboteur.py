"""Faults in a seeded order, at seeded moments."""

import time
from collections import Counter
from functools import partial


class Saboteur:
    def __init__(self, stack, chance):
        self.stack, self.chance = stack, chance
        self.done = Counter()
        self.faults = {f"kill -9 {name}": partial(self._kill, name) for name in stack.services} | {
            "restart Redis empty": self._restart_redis,
            "restart Postgres": partial(self._restart_postgres, stack.postgres.stop),
            "kill -9 Postgres": partial(self._restart_postgres, stack.postgres.process.kill),
        }

    def strike(self, times, *, ready):
        """Dealt like cards, so that every eight faults include each kind."""
        deck = []
        for number in range(times):
            deck = deck or self.chance.sample(sorted(self.faults), len(self.faults))
            if not ready(number):
                return
            time.sleep(self.chance.uniform(0, 2))
            fault = deck.pop()
            self.faults[fault]()
            self.done[fault] += 1

    def _kill(self, name):
        # The victim is at work. Others may still be coming back, so faults overlap.
        self.stack.wait_until_working(name)
        self.stack.services[name].kill()
        self._stay_down()
        self.stack.start(name)

    def _restart_redis(self):
        self.stack.redis.stop()
        self._stay_down()
        self.stack.redis.start()

    def _restart_postgres(self, stop):
        stop()
        self._stay_down()
        self.stack.postgres.start()

    def _stay_down(self):
        time.sleep(self.chance.uniform(0, 1))
