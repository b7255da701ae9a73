"""Choosing pupils' names, so that nobody who knows of two players can take one for the other."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from games.features.clubs import limits, roster
from players import names
from players.models import Player
from players.models.player import known_to
from turtlerace.core.problems import Invalid


class Proposal(NamedTuple):
    name: str  # as it was understood
    username: str | None
    problem: str | None = None
    is_in_club: bool = False


def propose(lines: Sequence[str], club_id: str, organiser: Player) -> list[Proposal]:
    wanted = roster.names_in(lines)
    if not 0 < len(wanted) <= limits.MAX_PUPILS_AT_ONCE:
        message = _("List from 1 to %(most)d names, one on a line.")
        raise Invalid.field("names", message % {"most": limits.MAX_PUPILS_AT_ONCE})
    present = set(Player.objects.filter(pupil_of=club_id).values_list("folded_name", flat=True))
    proposals: list[Proposal] = []
    chosen: set[str] = set()
    for name in wanted:
        try:
            names.validate_name(name)
            names.validate_new_name(name)
        except ValidationError as error:
            proposals.append(Proposal(name, None, error.messages[0]))
        else:
            username = first_free(name, known_to(organiser), chosen)
            proposals.append(Proposal(name, username, None, names.folded(name) in present))
    return proposals


def first_free(name: str, among: Q, chosen: set[str]) -> str:
    """The name, or else it with the lowest free number. `chosen` gains what that looks like."""
    for candidate in chain([name], (names.numbered(name, number) for number in count(2))):
        looks = {names.skeleton(candidate), names.skeleton(names.folded(candidate))}
        if not looks <= chosen:
            is_free = not looks & chosen and not Player.objects.twins(candidate, among).exists()
            chosen |= looks
            if is_free:
                break
    return candidate
