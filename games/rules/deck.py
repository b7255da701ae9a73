"""Dealing and drawing."""

from dataclasses import replace

from games.rules.cards import DECK, HAND_SIZE, Card
from games.rules.chance import shuffled
from games.rules.events import EventType, event
from games.rules.state import Race, Step


def deal_hands(race: Race) -> Race:
    """Shuffle all 52 cards. Seat 0 gets the first five, seat 1 the next five, and so on."""
    race = _new_deck(race, DECK)
    for number in range(len(race.seats)):
        race = race.with_seat(number, hand=race.deck[:HAND_SIZE])
        race = replace(race, deck=race.deck[HAND_SIZE:])
    return race


def draw(step: Step, number: int) -> Step:
    if not step.race.deck:
        step = step.to(_new_deck(step.race, step.race.discard), event(EventType.RESHUFFLED))
    race = step.race
    race = race.with_seat(number, hand=(*race.seats[number].hand, race.deck[0]))
    return step.to(replace(race, deck=race.deck[1:]))


def _new_deck(race: Race, cards: tuple[Card, ...]) -> Race:
    deck = shuffled(cards, race.seed, f"deck-{race.shuffles}")
    return replace(race, deck=deck, discard=(), shuffles=race.shuffles + 1)
