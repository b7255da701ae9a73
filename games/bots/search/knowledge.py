"""All that a seat or an onlooker knows, read from a view and the public log."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from games.bots.kernel.encoding import (
    CARD_CODES,
    TURTLE_CODES,
    Ints,
    encode_cards,
    encode_track,
)
from games.bots.kernel.playout import Position
from games.bots.simple import Log, View
from games.rules.cards import DECK, HAND_SIZE, Card, Colour
from games.rules.events import EventType
from games.rules.moves import movable_turtles
from games.rules.state import SeatState
from games.rules.track import StartTowers, Track

_HANDICAPS = {SeatState.PLAYING: 0, SeatState.AWAY: 1, SeatState.RESIGNED: 2}


class SeenMove(NamedTuple):
    seat: int
    track: int  # before the move
    front: int  # the leading turtle's space, before the move
    card: int
    turtle: int


@dataclass(frozen=True)
class Knowledge:
    position: Position
    front: int
    moves: list[SeenMove]
    discard: Ints
    turtles: dict[int, int] = field(repr=False)  # of the seats whose turtle is known
    hand: Ints = field(repr=False)  # empty for an onlooker
    unseen: Ints = field(repr=False)  # the other hands and the deck

    @classmethod
    def of(cls, view: View, events: Log) -> Self:
        you = view["you"]
        hand = [Card(card) for card in you["hand"]] if you else []
        discard = [Card(card) for card in view["discard"]]
        unseen = Counter(DECK) - Counter(hand + discard)
        # The kernel checks no bounds, so it must never get hands that cannot be dealt.
        if you and (
            len(hand) != HAND_SIZE or unseen.total() < (len(view["seats"]) - 1) * HAND_SIZE
        ):
            raise ValueError("the view's cards do not add up")
        shown = [*view["seats"], you] if you else view["seats"]
        return cls(
            position=position_in(view),
            front=max(tower["space"] for tower in view["towers"]),
            moves=_seen_moves(events, StartTowers(view["options"]["start_towers"])),
            discard=encode_cards(discard),
            turtles={s["seat"]: TURTLE_CODES[Colour(s["turtle"])] for s in shown if s["turtle"]},
            hand=encode_cards(hand),
            unseen=encode_cards(unseen.elements()),
        )

    @property
    def seats(self) -> range:
        return range(len(self.position.handicaps))


def position_in(view: View) -> Position:
    return Position(
        track=encode_track(Track.from_json(view["towers"])),
        split=view["options"]["start_towers"] == StartTowers.SPLIT,
        seat=view["current_seat"] or 0,  # nobody is to move once the race is over
        top=len(view["seats"]) * HAND_SIZE + len(view["discard"]),
        handicaps=np.array([_HANDICAPS[SeatState(seat["state"])] for seat in view["seats"]]),
    )


def _seen_moves(events: Log, start_towers: StartTowers) -> list[SeenMove]:
    track = Track()
    moves = []
    for event in events:
        if event["type"] == EventType.MOVED:
            card, turtle = Card(event["card"]), Colour(event["turtle"])
            if track.finished or turtle not in movable_turtles(track, card):
                return []  # not a log from the start, so there is no telling what was meant
            before = encode_track(track), track.towers[-1].space
            moves.append(SeenMove(event["seat"], *before, CARD_CODES[card], TURTLE_CODES[turtle]))
            track = track.move(turtle, card.steps, start_towers)
    return moves
