"""Entering a tournament, and every way of leaving one."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.models import Game
from games.core.problems import BotsNotAllowed
from games.core.selectors import games_of
from games.core.services import lobby, races
from games.core.services.locking import game_transaction, locked_table
from games.features.clubs import selectors as clubs
from games.features.clubs.models import Club
from games.features.tournaments import problems, selectors
from games.features.tournaments.models import Status, Tournament, TournamentEntry
from games.features.tournaments.notifications import Withdrawn
from games.features.tournaments.services.locking import locked_tournament
from games.rules import absence
from games.rules.state import SeatState
from players.locking import lock_all, locked
from players.models import Block, Player
from players.notifications.notify import notify
from players.problems import GuestNotAllowed, PupilNotAllowed
from turtlerace.core.expectations import Expected, require_as_expected

MAX_OPEN_ENTRIES = 50


def join(*, tournament_id: str, player: Player, invite: str | None = None) -> Tournament:
    selectors.visible_tournament(tournament_id, player, invite)
    with locked_tournament(tournament_id, [player.pk]) as tournament:
        player = lobby.lock_entrant(player)
        if tournament.status != Status.WAITING:
            raise problems.TournamentNotWaiting
        if tournament.entries.filter(player=player).exists():
            raise problems.AlreadyEntered
        _require_eligible(tournament, player)
        if tournament.entries.count() >= tournament.max_players:
            raise problems.TournamentFull
        if settings.RATE_LIMITS and _open_entries(player).count() >= MAX_OPEN_ENTRIES:
            raise problems.TooManyTournaments
        TournamentEntry.objects.create(tournament=tournament, player=player)
    return tournament


def withdraw(*, tournament_id: str, player: Player, expected: Expected = None) -> Tournament:
    with game_transaction():
        locked(player)
        tournament = selectors.visible_tournament(tournament_id, player)
        entry = entry_of(tournament, player)
        require_as_expected(expected, status=tournament.status)
        leave(entry)
    return tournament


def leave_on_deletion(players: Sequence[Player]) -> None:
    for player in players:
        _leave_all(player, _open_entries(player))


def leave_on_suspension(player: Player, **kwargs: Any) -> None:
    _leave_all(player, _open_entries(player), Withdrawn.Reason.SUSPENDED)
    disqualify(TournamentEntry.objects.filter(player=player))


def leave_with_club(club: Club, player: Player, removed_by: Player | None, **kwargs: Any) -> None:
    entries = _open_entries(player).filter(tournament__club=club)
    _leave_all(player, entries, Withdrawn.Reason.LEFT_CLUB, removed_by)
    if removed_by:
        disqualify(TournamentEntry.objects.filter(player=player, tournament__club=club))


def withdraw_unwanted_bots(tournament: Tournament) -> None:
    """Before the start, with everyone locked. An account may have become a bot since it entered."""
    if not tournament.allows_bots:
        for entry in tournament.entries.filter(player__is_bot=True).select_related("player"):
            leave(entry, Withdrawn.Reason.BOT)


def disqualify(entries: QuerySet[TournamentEntry]) -> None:
    """Rank these entries last, even if they had withdrawn. Their player must be locked."""
    entries.filter(tournament__status=Status.ACTIVE).update(is_disqualified=True)


def leave(
    entry: TournamentEntry, reason: Withdrawn.Reason | None = None, by: Player | None = None
) -> None:
    """Withdraw an entry, with its player locked. They are told if there is a `reason`.

    They resign their game, unless it is against `by`, the organiser who is removing them.
    """
    tournament, player = entry.tournament, entry.player
    if tournament.status == Status.WAITING:
        entry.delete()
    else:
        entry.withdrawn_at = timezone.now()
        entry.save(update_fields=["withdrawn_at"])
    if player is None:
        return
    running = tournament.games.filter(status=Status.ACTIVE, seats__player=player)
    if by:
        running = running.exclude(seats__player=by)
    for game_id in running.values_list("pk", flat=True):
        with locked_table(game_id) as table:
            seat = table.require_seat(player)
            if not table.game.is_over and seat.state != SeatState.RESIGNED:
                races.advance(table, absence.resign(table.race, seat.number))
    if reason:
        notify([Withdrawn(player, {"tournament": tournament.pk, "reason": reason.value})])


def _leave_all(
    player: Player,
    entries: QuerySet[TournamentEntry],
    reason: Withdrawn.Reason | None = None,
    by: Player | None = None,
) -> None:
    with game_transaction():
        lock_all([player.pk])
        if not entries.exists():
            return
        # All at once and by id, because the caller may go on to lock others of them.
        games = games_of(player).filter(status__in=Game.OPEN).order_by("pk")
        list(games.select_for_update(no_key=True, of=["self"]).values_list("pk"))
        for entry in entries.select_related("tournament", "player"):
            leave(entry, reason, by)


def _open_entries(player: Player) -> QuerySet[TournamentEntry]:
    return TournamentEntry.objects.filter(
        player=player, withdrawn_at=None, tournament__status__in=Game.OPEN
    )


def entry_of(tournament: Tournament, player: Player) -> TournamentEntry:
    if tournament.is_over:
        raise problems.TournamentOver
    if entry := tournament.entries.filter(player=player, withdrawn_at=None).first():
        return entry
    raise problems.NotEntered


def _require_eligible(tournament: Tournament, player: Player) -> None:
    # One refusal for both, so that it does not tell of the block.
    blocks = Block.objects.filter(player__in=selectors.organisers_of(tournament), other=player)
    if player.pk in tournament.removed_players or blocks.exists():
        raise problems.RemovedFromTournament
    if player.is_bot and not tournament.allows_bots:
        raise BotsNotAllowed(_("This tournament is for people only."))
    is_public = tournament.visibility == Game.Visibility.PUBLIC
    if player.is_guest and (is_public or tournament.options.get("rated")):
        raise GuestNotAllowed(_("A guest may enter only a private, unrated tournament."))
    if player.is_pupil and tournament.options.get("rated"):
        raise PupilNotAllowed(_("A pupil plays only unrated games, at their club's tables."))
    if tournament.club_id:
        clubs.require_member(tournament.club_id, player)
