"""The coach's reasons in words, for one reader, in the active language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.bots.coach.reasons import Fact, Kind, Reason
from games.core.sentences import describe_card
from games.rules.cards import Colour
from games.rules.track import START

# A turtle is always the object of its phrase, so a translation needs only that case.
_COLOURS = {
    Colour.RED: pgettext_lazy("object", "red"),
    Colour.YELLOW: pgettext_lazy("object", "yellow"),
    Colour.GREEN: pgettext_lazy("object", "green"),
    Colour.BLUE: pgettext_lazy("object", "blue"),
    Colour.PURPLE: pgettext_lazy("object", "purple"),
}
_PHRASES = {
    Kind.FIRST: gettext_lazy("brings %(turtle)s to the cabbage first"),
    Kind.WINS: gettext_lazy("ends the race and wins it"),
    Kind.MAY_WIN: gettext_lazy("ends the race, and wins it if nobody plays for %(others)s"),
    Kind.LOSES: gettext_lazy("ends the race with %(turtle)s ahead of %(others)s"),
    Kind.ENDS: gettext_lazy("ends the race"),
    Kind.GOES_ON: gettext_lazy("keeps the race going"),
    Kind.FORWARD: gettext_lazy("takes %(turtle)s forward to %(space)s"),
    Kind.BACK: gettext_lazy("sends %(turtle)s back to %(space)s"),
    Kind.CARRIES: gettext_lazy("lets %(turtle)s carry %(others)s forward to %(space)s"),
    Kind.CLIMBS: gettext_lazy("lands %(turtle)s on %(space)s, on top of %(others)s"),
    Kind.IN_FRONT: gettext_lazy("puts %(turtle)s on the space in front of %(others)s, as a ride"),
    Kind.STAYS: gettext_lazy("leaves %(turtle)s where it is"),
    Kind.KEEPS_CARD: gettext_lazy("keeps the card %(card)s for later"),
}


class Voice(NamedTuple):
    """To whom the coach speaks, and what that reader knows."""

    owners: Mapping[Colour, str]  # the names of those whose turtles are no secret
    yours: Colour | None  # only if the move is the reader's own

    def hint(self, reason: Reason) -> str:
        return self._ended([_("It %(does)s.") % {"does": self._does(reason.suggested)}], reason)

    def verdict(self, reason: Reason, *, mover: str | None, missed_win: bool) -> str:
        """There is no `mover` if a bot moved in a person's place."""
        values = {"name": mover, "does": self._does(reason.played)}
        if not reason.played:
            first = _("You missed the turn.") if self.yours else _("%(name)s missed the turn.")
        elif mover is None:
            first = _("The bot that stood in made a move that %(does)s.")
        elif missed_win and self.yours:
            first = _("Your move misses a win: it %(does)s.")
        elif missed_win:
            first = _("The move of %(name)s misses a win: it %(does)s.")
        else:
            first = _("Your move %(does)s.") if self.yours else _("The move of %(name)s %(does)s.")
        second = _("The suggested move %(does)s.") % {"does": self._does(reason.suggested)}
        return self._ended([first % values, second], reason)

    def _ended(self, sentences: list[str], reason: Reason) -> str:
        if not reason.is_simple:
            sentences.append(_("The bot has no simple reason: that move did best in its trials."))
        return " ".join(sentences)

    def _does(self, facts: Sequence[Fact]) -> str:
        return get_text_list([self._phrase(fact) for fact in facts], _("and"))

    def _phrase(self, fact: Fact) -> str:
        # That phrase is about what the seat could not know.
        voice = self._replace(owners={}) if fact.kind is Kind.MAY_WIN else self
        space = _("the start") if fact.space == START else _("space %(space)s") % fact._asdict()
        return str(_PHRASES[fact.kind]) % {
            "turtle": fact.turtle and self._turtle(fact.turtle),
            "others": get_text_list([voice._turtle(each) for each in fact.others], _("or")),
            "space": space,
            "card": fact.card and describe_card(fact.card),
        }

    def _turtle(self, turtle: Colour) -> str:
        if turtle == self.yours:
            return _("your turtle")  # with no colour, since others may see the screen
        values = {"colour": _COLOURS[turtle], "name": self.owners.get(turtle)}
        owned, unowned = _("the %(colour)s turtle of %(name)s"), _("the %(colour)s turtle")
        return (owned if turtle in self.owners else unowned) % values
