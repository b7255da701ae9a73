"""Checking a tournament's settings, and changing them before it starts."""

from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.models import Game
from games.core.serializers.options import OptionsSerializer
from games.features.tournaments import problems, selectors
from games.features.tournaments.models import (
    MAX_PLAYERS,
    MAX_ROUND_ROBIN_PLAYERS,
    Status,
    Tournament,
)
from games.features.tournaments.notifications import TournamentChanged
from games.features.tournaments.services import entries
from games.features.tournaments.services.locking import everyone_in, locked_tournament
from players import limits, naming
from players.models import Player
from players.notifications.notify import notify
from turtlerace.core.expectations import Expected, require_unedited
from turtlerace.core.problems import Invalid

CHANGES_BY_PLAYER = limits.Limit("tournament-change", 100, limits.DAY)
# How long one with no time of its own waits for its organiser's word.
LIFETIME = timedelta(days=30)
FURTHEST_AHEAD = timedelta(days=366)


def change(
    *, tournament_id: str, organiser: Player, expected: Expected = None, **wishes: Any
) -> Tournament:
    selectors.require_organiser(tournament_id, organiser)
    with locked_tournament(tournament_id, everyone_in(tournament_id)) as tournament:
        if tournament.status != Status.WAITING:
            raise problems.TournamentNotWaiting
        require_unedited(expected, wishes, name=tournament.name)
        columns = _checked(tournament, organiser, wishes)
        if all(getattr(tournament, name) == columns[name] for name in wishes):
            return tournament
        CHANGES_BY_PLAYER.spend(organiser.pk)
        for name, value in columns.items():
            setattr(tournament, name, value)
        tournament.save()
        entries.withdraw_unwanted_bots(tournament)
        told = Player.objects.filter(pk__in=everyone_in(tournament_id)).exclude(pk=organiser.pk)
        notify(TournamentChanged(player, {"tournament": tournament_id}) for player in told)
    return tournament


def _checked(
    tournament: Tournament, organiser: Player, wishes: Mapping[str, Any]
) -> dict[str, Any]:
    """The columns that these wishes change, judged together with those that stay."""
    columns = {**wishes, "options": tournament.options | wishes["options"]}
    if wishes.get("name", tournament.name) != tournament.name:
        # Notices show the name to those who know its maker.
        if organiser.pk != tournament.organiser_id:
            raise Invalid.field("name", _("Only whoever made the tournament can rename it."))
        naming.require_may_name(organiser, wishes["name"])
    if "starts_at" in wishes:
        columns |= timing(wishes["starts_at"], organiser)

    format = wishes.get("format", tournament.format)
    if format == tournament.format:
        columns.setdefault("round_count", tournament.round_count)
        columns.setdefault("max_players", tournament.max_players)
    columns["max_players"] = checked_size(
        format, columns.setdefault("round_count", None), columns.get("max_players")
    )
    if (entered := tournament.entries.count()) > columns["max_players"]:
        message = _("More players have entered already: %(count)d.") % {"count": entered}
        raise Invalid.field("max_players", message)

    options = OptionsSerializer().validate(Game().options() | {"bots": []} | columns["options"])
    unrated = Q(player__is_guest=True) | Q(player__pupil_of__isnull=False)
    if options["rated"] and tournament.entries.filter(unrated).exists():
        message = _("Guests or pupils have entered, and they play only unrated games.")
        raise Invalid.field("rated", message)
    return columns


def checked_size(format: str, round_count: int | None, max_players: int | None) -> int:
    """Check the number of rounds, and return how many players may enter."""
    is_swiss = format == Tournament.Format.SWISS
    if is_swiss and not round_count:
        raise Invalid.field("rounds", _("A Swiss tournament needs a number of rounds."))
    if not is_swiss and round_count:
        message = _("A round robin has as many rounds as it needs. Leave this out.")
        raise Invalid.field("rounds", message)
    most = MAX_PLAYERS if is_swiss else MAX_ROUND_ROBIN_PLAYERS
    if max_players and max_players > most:
        message = _("A round robin takes at most %(most)d players.") % {"most": most}
        raise Invalid.field("max_players", message)
    return max_players or most


def timing(wanted: datetime | None, organiser: Player) -> dict[str, Any]:
    """The columns that follow from the time of the start."""
    starts_at = wanted and _future_time(wanted, organiser)
    return {
        "starts_at": starts_at,
        "due_at": starts_at or timezone.now() + LIFETIME,
        "repeats_at": wanted and _wall_time(wanted, organiser),
        "repeats_from": None,
        "time_zone": organiser.time_zone,
    }


def _wall_time(wanted: datetime, organiser: Player) -> time | None:
    """The time as it was written, if it was written by the organiser's wall clock."""
    offset = wanted.replace(tzinfo=organiser.zone).utcoffset()
    return wanted.time() if wanted.utcoffset() in (None, offset) else None


def _future_time(wanted: datetime, organiser: Player) -> datetime:
    if timezone.is_naive(wanted):
        wanted = wanted.replace(tzinfo=organiser.zone)
    if not timezone.now() < wanted <= timezone.now() + FURTHEST_AHEAD:
        raise Invalid.field("starts_at", _("Choose a time in the future, at most a year ahead."))
    return wanted.astimezone(UTC)
