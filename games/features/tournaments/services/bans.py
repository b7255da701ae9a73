"""Removing players from a tournament, and keeping them out of it and its repeats."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.features.tournaments import problems, selectors
from games.features.tournaments.models import MAX_BANS, Status, Tournament
from games.features.tournaments.notifications import Withdrawn
from games.features.tournaments.services import entries
from games.features.tournaments.services.locking import locked_tournament
from players.models import Player
from players.models.player import known_in
from players.problems import LimitReached
from turtlerace.core.expectations import Expected, require_as_expected
from turtlerace.core.ids import new_id
from turtlerace.core.problems import Invalid, NotFound


def banned_from(tournament_id: str, organiser: Player) -> QuerySet[Player]:
    selectors.require_organiser(tournament_id, organiser)
    return Player.objects.filter(pk__in=Tournament.objects.get(pk=tournament_id).removed_players)


def remove(
    *, tournament_id: str, organiser: Player, username: str, expected: Expected = None
) -> Tournament:
    """Ban a player who has entered. An organiser who names themselves only withdraws."""
    with _locked(tournament_id, organiser, username) as (tournament, player):
        entry = entries.entry_of(tournament, player)
        require_as_expected(expected, status=tournament.status)
        if player == organiser:
            entries.leave(entry)
        else:
            _ban(tournament, player, organiser)
    return tournament


def ban(*, tournament_id: str, organiser: Player, username: str) -> None:
    with _locked(tournament_id, organiser, username) as (tournament, player):
        if player == organiser:
            raise Invalid(_("That is your own name. Choose another player."))
        _ban(tournament, player, organiser)


def unban(*, tournament_id: str, organiser: Player, username: str) -> None:
    with _locked(tournament_id, organiser, username) as (tournament, player):
        for each in _with_repeats(tournament):
            each.removed_players = [pk for pk in each.removed_players if pk != player.pk]
            each.save(update_fields=["removed_players"])


@contextmanager
def _locked(
    tournament_id: str, organiser: Player, username: str
) -> Iterator[tuple[Tournament, Player]]:
    selectors.require_organiser(tournament_id, organiser)
    club_id = Tournament.objects.get(pk=tournament_id).club_id
    if (player := Player.objects.named(username, known_in(club_id)).first()) is None:
        raise NotFound
    with locked_tournament(tournament_id, [player.pk]) as tournament:
        yield tournament, player


def _with_repeats(tournament: Tournament) -> list[Tournament]:
    """The tournament and its later repeats, all locked."""
    chain = [tournament]
    while next_id := chain[-1].next_id:
        chain.append(Tournament.objects.select_for_update(no_key=True).get(pk=next_id))
    return chain


def _ban(tournament: Tournament, player: Player, organiser: Player) -> None:
    chain = _with_repeats(tournament)
    # An earlier one's link also opens the repeats, so they may know it without being in them.
    knows_link = any(each.entries.filter(player=player).exists() for each in chain)
    invite = new_id()
    for each in chain:
        if not each.is_over:
            _withdraw(each, player, organiser)
        each.removed_players = sorted({*each.removed_players, player.pk})
        if len(each.removed_players) > MAX_BANS:
            raise LimitReached(
                _("A tournament bans at most %(most)d players.") % {"most": MAX_BANS}
            )
        if knows_link and each.invite:
            each.invite = invite
        each.save(update_fields=["removed_players", "invite"])


def _withdraw(tournament: Tournament, player: Player, organiser: Player) -> None:
    theirs = tournament.entries.filter(player=player)
    if entry := theirs.filter(withdrawn_at=None).first():
        running = tournament.games.filter(status=Status.ACTIVE, seats__player=player)
        if running.filter(seats__player=organiser).exists():
            raise problems.RivalAtTable
        entries.leave(entry, Withdrawn.Reason.REMOVED)
    entries.disqualify(theirs)
