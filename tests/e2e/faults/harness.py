"""Many games through two web servers, while every part of the deployment fails in turn.

python -m tests.e2e.faults.harness --faults 1000 --games 3000 --from-release 1.1.0
"""

import argparse
import math
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.support import release
from tests.e2e.faults import audit, inboxes, network, ratings, tournaments
from tests.e2e.faults.players import TIMEOUT, Party
from tests.e2e.faults.saboteur import Saboteur
from tests.e2e.faults.stack import Stack
from tests.e2e.faults.upgrade import IN_PLAY, upgrade
from tests.support.clients import API, PASSWORD, Client, ok
from tests.support.clubs import make_club
from tests.support.programs import wait_for
from tests.support.site import ROOT

NAMES = ["anna", "boris", "vera"]
# What Celery and our jobs log of a task that could not be run.
FAILED_TASK = ("Received unregistered task", "raised unexpected", "Background work on")


class Outcome(NamedTuple):
    faults: Counter
    tally: Counter
    breaches: list


class Pace:
    """Spreads the games over the faults, so that neither run out before the others."""

    def __init__(self, *, faults, games, parties, minutes):
        self.games_a_fault, self.parties = math.ceil(games / faults), parties
        self.stop_at = time.monotonic() + minutes * 60
        self.begun = self.allowed = 0
        self.over = False
        self.changed = threading.Condition()

    def ready_for_fault(self, number):
        """False if time is up, or if a party has failed and so ended the run."""
        with self.changed:
            self.allowed = (number + 1) * self.games_a_fault + self.parties
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.over or self.begun >= self.allowed - self.parties)
            return not self.over and time.monotonic() < self.stop_at

    @contextmanager
    def unlimited(self):
        """Games begin as fast as they end, so that the tables are full."""
        with self.changed:
            self.allowed = math.inf
            self.changed.notify_all()
        yield
        self.allowed = 0

    def next_game(self):
        """Its number, or None at the end."""
        with self.changed:
            self.changed.wait_for(lambda: self.over or self.begun < self.allowed)
            if self.over:
                return None
            self.begun += 1
            self.changed.notify_all()
            return self.begun

    def end(self):
        with self.changed:
            self.over = True
            self.changed.notify_all()


def run(folder, *, faults, games, parties, seed, minutes=math.inf, from_release=None):
    code = release.check_out(Path(folder, "release"), from_release) if from_release else ROOT
    with (
        network.Network() if network.is_allowed() else nullcontext() as hosts,
        Stack(folder, web_servers=2, durable=True, network=hosts, code=code) as stack,
    ):
        tokens = [_sign_up(stack, name) for name in NAMES]
        playing = [Party(stack.urls, tokens) for _ in range(parties)]
        organiser = tournaments.Organiser(stack.urls, dict(zip(NAMES, tokens, strict=True)))
        saboteur = Saboteur(stack, Random(seed))
        pace = Pace(faults=faults, games=games, parties=parties, minutes=minutes)
        tally, old_tasks, pupils, began = Counter(), [], [], stack.deployed_at

        def play(party):
            try:
                while number := pace.next_game():
                    party.release = None if stack.site.code == ROOT else from_release
                    party.pupils = pupils
                    party.play_a_game(Random(f"{seed} {number}"))
            finally:
                pace.end()

        def organise():
            try:
                while not pace.over:
                    organiser.play_a_tournament(Random(f"{seed} cup {len(organiser.made)}"))
            finally:
                pace.end()

        with ThreadPoolExecutor(parties + 1) as threads:
            results = [threads.submit(play, party) for party in playing]
            playing.append(organiser)
            try:
                if from_release:
                    with pace.unlimited():
                        in_play, old_tasks = upgrade(stack, tokens[0])
                    tally["games in play at the upgrade"] = in_play
                    tally["tasks queued at the upgrade"] = len(old_tasks)
                pupils += _make_a_class(stack, tokens[0])
                results.append(threads.submit(organise))
                saboteur.strike(faults, ready=pace.ready_for_fault)
            except BaseException:
                for party in playing:
                    party.timeout = 0  # what was killed may never come back
                raise
            finally:
                pace.end()
            for result in results:
                result.result()  # raises what a party raised

        stack.wait_until_healthy()
        records = [record for party in playing for record in party.records]
        breaches = [breach for party in playing for breach in party.forgotten_requests()]
        breaches += _inspect(stack, records, tally)
        breaches += tournaments.inspect(stack, organiser.made, tally)
        breaches += inboxes.inspect(
            stack, stack.deployed_at if from_release == "1.0.0" else began, tally
        )
        breaches += _failed_tasks(stack, old_tasks)
        return Outcome(saboteur.done, sum((party.tally for party in playing), tally), breaches)


def _sign_up(stack, name):
    """Their token. The answers are not checked against OpenAPI, which may be another release's."""
    http, credentials = Client(stack.urls[0]).http, {"username": name, "password": PASSWORD}
    ok(http.post(f"{API}/accounts", json=credentials), 201)
    return ok(http.post(f"{API}/tokens", json=credentials), 201)["token"]


def _make_a_class(stack, token):
    """The tokens of its pupils."""
    teacher = Client(stack.urls[0], token)
    names = {"names": ["Masha", "Petya", "Ivan"]}
    cards = ok(teacher.post(f"/clubs/{make_club(teacher)}/pupils", names))["results"]
    pupil = Client(stack.urls[0])
    return [ok(pupil.post("/tokens", {"code": card["code"]}))["token"] for card in cards]


def _failed_tasks(stack, old_tasks):
    """A worker drops what an older release queued by another name. The schedule does that work."""
    lines = stack.site.output().splitlines()
    for name in set(old_tasks):
        lines = [line for line in lines if f"unregistered task of type '{name}'" not in line]
    return [line[:500] for line in lines if any(words in line for words in FAILED_TASK)]


def _inspect(stack, records, tally):
    reader = Client(stack.urls[0])
    wait_for(lambda: stack.execute(IN_PLAY) == [(0,)], "every game to end", TIMEOUT)

    tally["games"], breaches = len(records), []
    for record in records:
        events = _whole_log(reader, record)
        breaches += audit.breaches(record, events)
        tally["acknowledged moves"] += len(record.acknowledged)
        tally.update(f"{event['type']} events" for event in events)

    [(stored,)] = stack.execute("SELECT count(*) FROM games_game")
    if stored != len(records):
        breaches.append(f"{len(records)} games were acknowledged, and {stored} are stored")
    breaches += stack.site.run("replaygames", check=False).stderr.splitlines()
    return breaches + ratings.inspect(stack, tally)


def _whole_log(reader, record):
    events, url = [], f"{API}/games/{record.game}/events"
    while url:
        # Past the client's check against OpenAPI, which would take longer than all the rest.
        page = ok(reader.http.get(url, headers={"Authorization": f"Bearer {record.token}"}))
        events, url = events + page["results"], page["next"]
    return events


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--games", type=int, default=1000, help="at least")
    parser.add_argument("--parties", type=int, default=32, help="games in play at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop the faults by then")
    parser.add_argument("--from-release", choices=release.COMMITS, help="begin on it, and upgrade")
    options = parser.parse_args()

    folder, began = tempfile.mkdtemp(prefix="turtlerace-faults-"), time.monotonic()
    print(f"The servers' logs are in {folder}", flush=True)
    if not network.is_allowed():
        print("No network is split and no host is lost: that takes Linux, root and iproute2.")
    outcome = run(folder, **vars(options))
    for name, count in [*sorted(outcome.faults.items()), *sorted(outcome.tally.items())]:
        print(f"{count:>8,}  {name}")
    print(f"{time.monotonic() - began:>8,.0f}  seconds")
    print("\n".join(outcome.breaches) or "Every promise was kept.")
    return 1 if outcome.breaches else 0


if __name__ == "__main__":
    sys.exit(main())
