"""Clients that play on through faults, and write down all that the server promised them."""

import time
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import httpx

from tests.support.clients import API, ok

TURN_SECONDS = 5
TIMEOUT = 180  # for an answer, or for a game to move on
SEND_AGAIN_AFTER = 10  # seconds, when the server may still be at work on the request

# Chances: of a game, three times, and of a move.
AMONG_PUPILS = 0.25
SITS_OUT_A_TURN = 0.2
WALKS_AWAY = 0.03
SENT_AGAIN = 0.05
# Of a move, and of a plan.
PLANS_THE_NEXT = 0.2
WITHDRAWN = 0.3


@dataclass
class Plan:
    seat: int
    move: dict
    made_at: int  # the turn
    withdrawn_by: int | None = None  # a turn that was shown after the withdrawal's answer


@dataclass
class Record:
    """One game, as its players saw it."""

    game: str
    people: int  # the other seats are bots
    token: str | None = None  # of one who may read it
    acknowledged: list = field(default_factory=list)  # of (turn, seat, card, turtle)
    plans: list = field(default_factory=list)
    deadlines: dict = field(default_factory=dict)  # the latest one shown, by turn


def hastiest_move(view):
    """Pushing the leader keeps games short, so that more of them begin and end amid faults."""
    spaces = {turtle: tower["space"] for tower in view["towers"] for turtle in tower["turtles"]}

    def reach(move):
        steps = int(move["card"][-2:])
        return steps > 0, spaces[move["turtle"]] + steps

    return max(view["you"]["legal_moves"], key=reach)


class Party:
    """Plays one game after another, each request through either server."""

    def __init__(self, urls, tokens):
        self.urls, self.tokens = urls, tokens
        self.http = httpx.Client(timeout=SEND_AGAIN_AFTER, trust_env=False, verify=False)
        self.records = []
        self.tally = Counter()
        self.timeout = TIMEOUT
        self.release = None  # which is running, if not today's code
        self.pupils = []  # their tokens
        self.first_requests = {}

    def play_a_game(self, chance):
        self.chance = chance
        self._play(*self._sit_down())

    def forgotten_requests(self):
        """A sentence for each of its first requests that is not replayed when it is sent again."""
        for what, request in self.first_requests.items():
            if "Idempotent-Replayed" not in (answer := self._send(*request)).headers:
                yield f"the key of a {what} is forgotten: {answer.status_code} {answer.text}"

    def _play(self, seated, view):
        chance = self.chance
        sit_out = chance.randint(1, 15) if chance.random() < SITS_OUT_A_TURN else None
        walk_away = chance.randint(1, 15) if chance.random() < WALKS_AWAY else None
        record = Record(view["id"], len(seated), seated[0])
        self.records.append(record)

        while not view["ended_at"]:
            turn, seat = view["turn"], view["current_seat"]
            record.deadlines[turn] = view["deadline"]
            if walk_away and turn >= walk_away:
                return  # the server has to end this one by itself
            if seat >= len(seated) or turn == sit_out or view["seats"][seat]["state"] != "playing":
                view = self._wait_for_next_turn(record, seated[0], turn)
            elif view["you"]["seat"] != seat:
                view = self._look(record, seated[seat])
            else:
                view = self._move(record, seated[seat], view)

    def _sit_down(self):
        """The tokens of the people at a new table, by seat, and its view."""
        people, bots = self.chance.choice(
            [(2, []), (2, []), (3, []), (1, ["easy"]), (2, ["medium"])]
        )
        in_class = bool(self.pupils) and self.chance.random() < AMONG_PUPILS
        self.tally["games of pupils"] += in_class
        seated = self.chance.sample(self.pupils if in_class else self.tokens, people)
        options = {"seats": people + len(bots), "bots": bots, "turn_seconds": TURN_SECONDS}
        if self.release != "1.0.0" and not in_class:
            options["rated"] = people > 1  # the same few people, so their ratings are contended
        request = ("POST", "/games", seated[0], options, uuid.uuid4().hex)
        game = ok(self._send(*request), 201)["id"]
        self.first_requests.setdefault("new game", request)
        for token in seated[1:]:
            answer = self._send("POST", f"/games/{game}/join", token, {})
            assert answer.is_success or answer.json()["code"] == "already_seated", answer.text
        return seated, ok(self._send("GET", f"/games/{game}", seated[0]))

    def _move(self, record, token, view):
        move = {"turn": view["turn"], **hastiest_move(view)}
        request = ("POST", f"/games/{record.game}/moves", token, move, uuid.uuid4().hex)
        answer = self._send(*request)
        if answer.status_code == 409:  # the clock was faster
            self.tally["moves refused as too late"] += 1
            return self._look(record, token)
        after = ok(answer, 201)
        self.first_requests.setdefault("move", request)
        record.acknowledged.append(
            (move["turn"], view["you"]["seat"], move["card"], move["turtle"])
        )
        if "Idempotent-Replayed" in answer.headers:
            self.tally["moves whose first answer was lost"] += 1
        if self.chance.random() < SENT_AGAIN:
            assert ok(self._send(*request), 201) == after
            self.tally["moves sent again on purpose"] += 1
        if not self.release and self.chance.random() < PLANS_THE_NEXT:
            self._plan(record, token, after["you"])
            return self._look(record, token)
        return after

    def _plan(self, record, token, you):
        """A coloured card that goes forward, since that is legal on any board."""
        cards = [each for each in you["hand"] if "+" in each and each[:-2] not in ("any", "last")]
        if not cards:
            return
        path, move = f"/games/{record.game}/plan", {"card": cards[0], "turtle": cards[0][:-2]}
        answer = self._send("PUT", path, token, {"moves": [move]})
        if answer.status_code in (409, 422):  # the game has moved on
            return
        record.plans.append(plan := Plan(you["seat"], move, ok(answer, 200)["turn"]))
        self.tally["plans made"] += 1
        if self.chance.random() < WITHDRAWN:
            ok(self._send("DELETE", path, token), 204)
            plan.withdrawn_by = self._look(record, token)["turn"]
            self.tally["plans withdrawn"] += 1

    def _wait_for_next_turn(self, record, token, turn):
        began = time.monotonic()
        while (waited := time.monotonic() - began) < self.timeout:
            time.sleep(min(0.1 + waited / 2, 2))
            view = self._look(record, token)
            if view["ended_at"] or view["turn"] > turn:
                return view
            record.deadlines[turn] = view["deadline"]
        raise AssertionError(f"game {record.game} is stuck at turn {turn}")

    def _look(self, record, token):
        return ok(self._send("GET", f"/games/{record.game}", token))

    def _send(self, method, path, token, body=None, key=None):
        """The first definite answer. Until it comes, the request is repeated under one key."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key or uuid.uuid4().hex}
        began = time.monotonic()
        while time.monotonic() - began < self.timeout:
            url = self.chance.choice(self.urls) + API + path
            with suppress(httpx.TransportError):
                answer = self.http.request(method, url, json=body, headers=headers)
                if answer.status_code != 503:
                    return answer
                assert answer.headers["Retry-After"]
            self.tally["requests retried"] += 1
            time.sleep(0.3)
        raise AssertionError(f"no answer to {method} {path}")
