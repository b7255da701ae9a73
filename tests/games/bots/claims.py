"""Checks the coach's English against the board. It imports nothing of the product."""

import re
from typing import NamedTuple

FINISH = 9
TURTLE = r"(?:your turtle|the \w+ turtle(?: of \w+)?)"
SPACE = r"(the start|space \d)"


class Scene(NamedTuple):
    towers: list  # as the API gives them
    splits_on_start: bool
    hand: list  # of the seat to move
    mover: str
    turtles: dict  # by name, for every seat
    known: set  # the names of those whose turtles the reader may know
    reader: str | None
    absent: set  # the names of those who rank last, having resigned or gone away


def places_of(towers):
    """{colour: (space, the turtles under it)}"""
    return {
        colour: (tower["space"], tower["turtles"][:height])
        for tower in towers
        for height, colour in enumerate(tower["turtles"])
    }


def after(scene, move):
    places, lifted = places_of(scene.towers), move["turtle"]
    space, under = places[lifted]
    target = min(space + int(move["card"][-2:]), FINISH)
    below = [each for each in places if target and places[each][0] == target]
    below.sort(key=lambda each: len(places[each][1]))
    for colour, (_, beneath) in list(places.items()):
        if colour == lifted or lifted in beneath:
            is_apart = target == 0 and scene.splits_on_start
            places[colour] = (target, [] if is_apart else below + beneath[len(under) :])
    return places


class Effect:
    """One move in one scene. Each method says whether one kind of phrase is true of it."""

    def __init__(self, scene, move):
        self.scene, self.move = scene, move
        self.before, self.after = places_of(scene.towers), after(scene, move)
        self.own = scene.turtles[scene.mover]
        self.rivals = {scene.turtles[name] for name in {*scene.turtles} - scene.absent} - {self.own}
        self.ends = any(space == FINISH for space, _ in self.after.values())

    def colour(self, words):
        if words == "your turtle":
            assert self.scene.reader == self.scene.mover
            return self.own
        colour, name = re.fullmatch(r"the (\w+) turtle(?: of (\w+))?", words).groups()
        if name:
            assert name in self.scene.known
            assert self.scene.turtles[name] == colour
        return colour

    def step(self, colour):
        return self.after[colour][0] - self.before[colour][0]

    def is_ahead(self, one, other):
        (space, under), (other_space, other_under) = self.after[one], self.after[other]
        return (space, -len(under)) > (other_space, -len(other_under))

    def wins(self):
        can_win = self.ends and self.scene.mover not in self.scene.absent
        return can_win and all(self.is_ahead(self.own, rival) for rival in self.rivals)

    def arrives(self, turtle, space):
        return self.after[self.colour(turtle)][0] == (0 if space == "the start" else int(space[-1]))

    def first(self, turtle):
        return self.colour(turtle) == self.own and self.after[self.own] == (FINISH, [])

    def ahead_of(self, turtle, other):
        return self.ends and self.is_ahead(self.colour(turtle), self.colour(other))

    def wins_unless(self, turtles):
        not_behind = {each for each in self.after if not self.is_ahead(self.own, each)}
        named = {self.colour(each) for each in re.findall(TURTLE, turtles)}
        return (
            self.ends
            and self.scene.mover not in self.scene.absent
            and named == not_behind - {self.own}
            and len(self.after) - len(not_behind) >= len(self.rivals)  # or it cannot be so
        )

    def forward(self, turtle, space):
        return self.step(self.colour(turtle)) > 0 and self.arrives(turtle, space)

    def back(self, turtle, space):
        return self.step(self.colour(turtle)) < 0 and self.arrives(turtle, space)

    def carries(self, turtle, rider, space):
        is_on_top = self.colour(turtle) in self.before[self.colour(rider)][1]
        return is_on_top and self.forward(turtle, space) and self.forward(rider, space)

    def climbs(self, turtle, space, other):
        colour = self.colour(turtle)
        is_on_top = self.after[colour][1][-1:] == [self.colour(other)]
        return self.step(colour) != 0 and is_on_top and self.arrives(turtle, space)

    def in_front(self, turtle, other):
        colour = self.colour(turtle)
        is_next = self.after[colour][0] == self.after[self.colour(other)][0] + 1
        return self.step(colour) != 0 and is_next

    def stays(self, turtle):
        return self.step(self.colour(turtle)) == 0

    def keeps(self, colour, sign, steps):
        card = f"{colour}{'+' if sign == '+' else '-'}{steps}"
        return card in self.scene.hand and card != self.move["card"]


CLAIMS = {
    rf"brings ({TURTLE}) to the cabbage first": Effect.first,
    r"ends the race and wins it": Effect.wins,
    rf"ends the race with ({TURTLE}) ahead of ({TURTLE})": Effect.ahead_of,
    rf"ends the race, and wins it if nobody plays for ((?:(?:, | or )?{TURTLE})+)": (
        Effect.wins_unless
    ),
    r"ends the race": lambda effect: effect.ends,
    r"keeps the race going": lambda effect: not effect.ends,
    rf"takes ({TURTLE}) forward to {SPACE}": Effect.forward,
    rf"sends ({TURTLE}) back to {SPACE}": Effect.back,
    rf"lets ({TURTLE}) carry ({TURTLE}) forward to {SPACE}": Effect.carries,
    rf"lands ({TURTLE}) on {SPACE}, on top of ({TURTLE})": Effect.climbs,
    rf"puts ({TURTLE}) on the space in front of ({TURTLE}), as a ride": Effect.in_front,
    rf"leaves ({TURTLE}) where it is": Effect.stays,
    r"keeps the card “(\w+)\s(\W)(\d)” for later": Effect.keeps,
}
NO_SIMPLE_REASON = " The bot has no simple reason: that move did best in its trials."


def check_phrases(text, effect):
    """Every word must belong to a true claim. It gives the patterns that were met."""
    met = []
    while text:
        pattern, found = next((p, m) for p in CLAIMS if (m := re.match(p, text)))
        assert CLAIMS[pattern](effect, *found.groups()), found[0]
        met.append(pattern)
        text = re.sub(r"^(, | and )", "", text[found.end() :])
    if effect.ends:
        assert "cabbage" in met[0] or "ends" in met[0]
    elif effect.step(effect.own) < 0:
        assert any("back" in each for each in met)
    return met


def check_shared_steps(text, other_text, effect, other):
    """If one move is said to take a turtle where both take it, the other names that turtle too."""
    for turtle in re.findall(rf"(?:takes|sends) ({TURTLE})", text):
        colour = effect.colour(turtle)
        assert effect.step(colour) != other.step(colour) or turtle in other_text


def check_hint(text, scene, move):
    [does] = re.fullmatch(r"It ([^.]+)\.", text.removesuffix(NO_SIMPLE_REASON)).groups()
    return check_phrases(does, Effect(scene, move))


def check_verdict(text, scene, played, suggested):
    is_own = scene.reader == scene.mover
    assert is_own or not re.search(r"\byou", text, re.IGNORECASE)
    first, second = text.removesuffix(NO_SIMPLE_REASON).removesuffix(".").split(". ")
    better = Effect(scene, suggested)
    met = check_phrases(re.fullmatch("The suggested move (.+)", second)[1], better)
    if played is None:
        assert first == f"{'You' if is_own else scene.mover} missed the turn"
        return met
    subject = "Your move" if is_own else f"The move of {scene.mover}"
    misses, does = re.fullmatch(f"{subject} (misses a win: it )?(.+)", first).groups()
    worse = Effect(scene, played)
    assert not misses or (better.wins() and not worse.wins())
    if not (better.ends or worse.ends):
        assert does != second.removeprefix("The suggested move ")
        check_shared_steps(does, second, worse, better)
        check_shared_steps(second, does, better, worse)
    return met + check_phrases(does, worse)
