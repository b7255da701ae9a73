"""What to say of a move: facts about the board or the hand that anyone can check."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple, Self

from games.bots.simple import View
from games.rules.cards import Card, Colour
from games.rules.moves import Move
from games.rules.state import SeatState
from games.rules.track import FINISH, StartTowers, Track

NEAR_FINISH = FINISH - 2


class Kind(Enum):
    FIRST = auto()  # `turtle` ends the race ahead of all
    WINS = auto()  # the race ends, and the seat has first place
    MAY_WIN = auto()  # the race ends with only `others` as far as the seat's turtle
    LOSES = auto()  # the race ends with `turtle` ahead of the other
    ENDS = auto()
    GOES_ON = auto()
    FORWARD = auto()
    BACK = auto()
    CARRIES = auto()  # `turtle` takes the other forward
    CLIMBS = auto()  # `turtle` lands on the other's back
    IN_FRONT = auto()  # `turtle` lands on the space in front of the other
    STAYS = auto()
    KEEPS_CARD = auto()


class Fact(NamedTuple):
    kind: Kind
    turtle: Colour | None = None
    others: tuple[Colour, ...] = ()
    space: int | None = None
    card: Card | None = None


class Reason(NamedTuple):
    played: list[Fact]  # empty for a hint, and for a missed turn
    suggested: list[Fact]
    is_simple: bool  # whether one of the facts speaks for the suggestion


class Position(NamedTuple):
    track: Track
    start_towers: StartTowers
    own: Colour
    rivals: Collection[Colour]  # of those who still play, since the others rank last anyway
    knows_rivals: bool  # if not, they are only suspected
    is_playing: bool
    rival_count: int

    @classmethod
    def of(cls, view: View, rivals: Collection[Colour] = (), *, knows_rivals: bool = False) -> Self:
        """With open turtles, the view's own rivals take the place of those given."""
        own = Colour(view["you"]["turtle"])
        playing = [seat for seat in view["seats"] if seat["state"] == SeatState.PLAYING]
        theirs = [seat["turtle"] for seat in playing if seat["seat"] != view["you"]["seat"]]
        if all(theirs):
            rivals, knows_rivals = list(map(Colour, theirs)), True
        track, start_towers = Track.from_json(view["towers"]), view["options"]["start_towers"]
        is_playing = len(playing) > len(theirs)
        return cls(
            track, StartTowers(start_towers), own, rivals, knows_rivals, is_playing, len(theirs)
        )

    def after(self, move: Move) -> Track:
        return self.track.move(move.turtle, move.card.steps, self.start_towers)

    def ending(self, move: Move) -> Fact | None:
        if not (track := self.after(move)).finished:
            return None
        own, standing = self.own, track.standing
        as_far = [each for each in Colour if each != own and standing(each) <= standing(own)]
        as_far.sort(key=standing)
        rivals = [each for each in as_far if each in self.rivals]
        if not self.is_playing:
            return Fact(Kind.ENDS)
        if not as_far:
            return Fact(Kind.FIRST, own)
        if not self.knows_rivals:
            if len(Colour) - 1 - len(as_far) < self.rival_count:  # too few are behind to be theirs
                return Fact(Kind.LOSES, as_far[0], (own,))
            return Fact(Kind.MAY_WIN, others=tuple(as_far))
        if not rivals:
            return Fact(Kind.WINS)
        if standing(rivals[0]) < standing(own):
            return Fact(Kind.LOSES, rivals[0], (own,))
        return Fact(Kind.ENDS)

    def wins(self, move: Move) -> bool:
        ending = self.ending(move)
        return ending is not None and ending.kind in (Kind.FIRST, Kind.WINS)


def reason_for(suggested: Move, position: Position, *, played: Move | None = None) -> Reason:
    """The best thing that only the suggested move does, and the worst that only the other does."""
    merits, faults = list(_merits(suggested, position)), list(_faults(suggested, position))
    played_merits = list(_merits(played, position)) if played else []
    played_faults = list(_faults(played, position)) if played else []
    own = position.own
    if played and _step(own, played, position) >= _step(own, suggested, position):
        merits = [each for each in merits if each.kind not in (Kind.FORWARD, Kind.CARRIES)]
    merit = next((each for each in merits if each not in played_merits), None)
    fault = next((each for each in played_faults if each not in faults), None)

    said = _described(suggested, position, merit)
    if played is None:
        return Reason([], said, is_simple=merit is not None)
    of_played = _described(played, position, fault)
    of_played += _also_done(said, played, of_played, position)
    said += _also_done(of_played, suggested, said, position)
    is_running = not position.after(suggested).finished
    if position.after(played).finished and is_running:
        said.append(Fact(Kind.GOES_ON))
    elif merit and not fault and is_running and _step(own, suggested, position) > 0:
        of_played += [Fact(Kind.STAYS, own)] if _step(own, played, position) == 0 else []
    elif not (merit or fault) and is_running and _keeps_card(suggested, played, position):
        return Reason(of_played, [*said, Fact(Kind.KEEPS_CARD, card=played.card)], is_simple=True)
    return Reason(of_played, said, is_simple=bool(merit or fault))


def _described(move: Move, position: Position, chosen: Fact | None) -> list[Fact]:
    """The end of the race, and a step back of the seat's own turtle, are never left unsaid."""
    if ending := position.ending(move):
        return [ending]
    fact = chosen or _advance(move, position) or _motion(move.turtle, move, position)
    setback = _motion(position.own, move, position)
    return [setback, fact] if setback.kind is Kind.BACK and setback != fact else [fact]


def _also_done(
    of_other: list[Fact], move: Move, said: list[Fact], position: Position
) -> list[Fact]:
    """A step that both moves make is said of both, or it would seem to set them apart."""
    if position.after(move).finished:
        return []
    named = {turtle for fact in said for turtle in (fact.turtle, *fact.others)}
    return [
        fact
        for fact in of_other
        if fact.turtle and fact.turtle not in named and fact == _motion(fact.turtle, move, position)
    ]


def _merits(move: Move, position: Position) -> Iterator[Fact]:
    """The best first."""
    if ending := position.ending(move):
        yield from [ending] if ending.kind not in (Kind.LOSES, Kind.ENDS) else []
        return
    own, before, after = position.own, position.track, position.after(move)
    set_back = [each for each in Colour if each != own and _step(each, move, position) < 0]
    for turtle in set_back:
        if before.space_of(turtle) >= NEAR_FINISH and before.standing(turtle) < before.standing(
            own
        ):
            yield _motion(turtle, move, position)
    if climb := _climb(own, move, position):
        yield climb
    if advance := _advance(move, position):
        yield advance
    yield from (_motion(each, move, position) for each in set_back if each in position.rivals)
    in_front = after.space_of(own) + 1
    was_empty = all(tower.space != in_front for tower in before.towers)
    if was_empty and after.space_of(move.turtle) == in_front and move.turtle not in position.rivals:
        yield Fact(Kind.IN_FRONT, move.turtle, (own,))


def _faults(move: Move, position: Position) -> Iterator[Fact]:
    """The worst first."""
    if ending := position.ending(move):
        yield from [ending] if not position.wins(move) else []
        return
    if _step(position.own, move, position) < 0:
        yield _motion(position.own, move, position)
    for rival in position.rivals:
        if (climb := _climb(rival, move, position)) and climb.others == (position.own,):
            yield climb
    helped = [rival for rival in position.rivals if _step(rival, move, position) > 0]
    for rival in sorted(helped, key=position.track.standing):
        yield _motion(rival, move, position)


def _step(turtle: Colour, move: Move, position: Position) -> int:
    return position.after(move).space_of(turtle) - position.track.space_of(turtle)


def _motion(turtle: Colour, move: Move, position: Position) -> Fact:
    if not (step := _step(turtle, move, position)):
        return Fact(Kind.STAYS, turtle)
    space = position.track.space_of(turtle) + step
    return Fact(Kind.FORWARD if step > 0 else Kind.BACK, turtle, space=space)


def _advance(move: Move, position: Position) -> Fact | None:
    """Of the seat's own turtle."""
    motion = _motion(position.own, move, position)
    if motion.kind is not Kind.FORWARD:
        return None
    carried = Fact(Kind.CARRIES, move.turtle, (position.own,), motion.space)
    return motion if move.turtle == position.own else carried


def _climb(turtle: Colour, move: Move, position: Position) -> Fact | None:
    space, turtles = position.after(move).tower_of(turtle)
    if turtle != move.turtle or turtles[0] == turtle:
        return None
    return Fact(Kind.CLIMBS, turtle, (turtles[turtles.index(turtle) - 1],), space)


def _keeps_card(suggested: Move, played: Move, position: Position) -> bool:
    """Whether the played card is all that sets the moves apart, or is one that the seat needs."""

    def can_advance(card: Card) -> bool:
        return card.steps > 0 and card.colour in (position.own, None) and not card.rearmost_only

    if position.after(played) == position.after(suggested):
        return played.card != suggested.card
    return can_advance(played.card) and not can_advance(suggested.card)
