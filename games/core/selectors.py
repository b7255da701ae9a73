"""Reading games."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum, TextField
from django.db.models.functions import Cast

from games.bots.levels import Level
from games.core import audiences
from games.core.models import Event, Game, Seat
from games.core.table import Table
from games.rules.absence import STRIKES_UNTIL_AWAY
from games.rules.events import CALLED_OFF, AbortReason
from games.rules.state import SeatState
from players import blocks
from players.models import Player
from players.models.player import known_to
from turtlerace.core.problems import NotFound
from turtlerace.core.statements.lookups import Lookup

RECENT_GAMES = 50
HISTORY_BATCH = 20  # small, because a download reads it beside other people's moves

# Only an admin can make a seat away with fewer strikes.
_SENT_AWAY = Q(state=SeatState.AWAY, strikes__lt=STRIKES_UNTIL_AWAY)

# One statement, hence one snapshot: never one turn's board with another turn's hand.
_WHOLE_SEATS = Seat.objects.select_related("game", "player").order_by("number")
_seats_of_game = Lookup(_WHOLE_SEATS, by="game_id")
_SHOWN_OF_PLAYER = {"id", "username", "is_bot", "vacation_from", "vacation_until"}
_seats_to_view = Lookup(
    _WHOLE_SEATS.defer(
        *(f"player__{f.name}" for f in Player._meta.fields if f.name not in _SHOWN_OF_PLAYER)
    ),
    by="game_id",
)
_events_of_game = Lookup(Event.objects.order_by("seq"), by="game_id")


def find_table(game_id: str) -> Table:
    for table in tables_by_id([game_id]).values():
        return table
    raise NotFound


def visible_table(game_id: str, viewer: Player | None) -> Table:
    table = find_table(game_id)
    table.require_visible(viewer)
    return table


def tables_by_id(game_ids: Collection[str]) -> dict[str, Table]:
    return _tables(_seats_of_game(*game_ids))


def tables_to_view(game_ids: Collection[str]) -> dict[str, Table]:
    """The same, with only what a view shows of each player."""
    return _tables(_seats_to_view(*game_ids))


def series_tables(series_id: str) -> list[Table]:
    return tables_by_series([series_id]).get(series_id, [])


def tables_by_series(series_ids: Collection[str]) -> dict[str, list[Table]]:
    """Fetch the races of each series, in the order of play."""
    tables = _tables(_WHOLE_SEATS.filter(game__series_id__in=series_ids)).values()
    found: dict[str, list[Table]] = {}
    for table in sorted(tables, key=lambda table: table.game.series_number):
        found.setdefault(table.game.series_id or "", []).append(table)
    return found


def log(game_id: str, *, after: int = 0, limit: int | None = None) -> list[dict[str, Any]]:
    events = Event.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    return [event.to_json() for event in events[:limit]]


def visible_games(viewer: Player | None) -> QuerySet[Game]:
    if viewer and viewer.is_pupil:
        return Game.objects.filter(club=viewer.pupil_of_id)
    return _visible_to(viewer.pk if viewer else None).all()


@lru_cache(maxsize=100)
def _visible_to(player_id: int | None) -> QuerySet[Game]:
    """Cache the unevaluated queryset, since building it takes a fifth of a list's time."""
    visible = Q(visibility=Game.Visibility.PUBLIC)
    if player_id:
        visible |= Q(Exists(Seat.objects.filter(game=OuterRef("pk"), player=player_id)))
        visible |= audiences.games_open_to(player_id)
    return Game.objects.filter(visible)


def joinable(
    games: QuerySet[Game], viewer: Player | None, *avoided: Q, if_unrated: bool = False
) -> QuerySet[Game]:
    """Keep the games that have a free seat which the viewer may take uninvited.

    A table is left out too if any of its seats meets a condition in `avoided`. With `if_unrated`,
    it is judged as if it were not rated.
    """
    games = games.filter(status=Game.Status.WAITING)
    open_to_all = Q(visibility=Game.Visibility.PUBLIC, club=None)
    if viewer is None:
        return _with_free_seat(games.filter(open_to_all), avoided)
    if viewer.is_pupil:
        games = games.filter(club=viewer.pupil_of_id)
    else:
        games = games.filter(open_to_all | audiences.games_open_to(viewer.pk))
    if (viewer.is_guest or viewer.is_pupil) and not if_unrated:
        games = games.filter(rated=False)
    # As text, because SQLite has no `contains` for JSON.
    games = games.alias(removed=Cast("removed_players", TextField()))
    games = games.exclude(removed__regex=rf"\D{viewer.pk}\D")
    in_the_way = Q(player=viewer) | Q(player__in=blocks.blocked_either_way(viewer))
    return _with_free_seat(games, [in_the_way, *avoided])


def _with_free_seat(games: QuerySet[Game], avoided: Iterable[Q]) -> QuerySet[Game]:
    """Filter by one subquery. Given Exists, Postgres expects few rows to pass, and reads all."""
    free = Seat.objects.filter(game=OuterRef("pk"), player=None, bot="")
    for condition in avoided:
        free = free.exclude(Exists(Seat.objects.filter(condition, game=OuterRef(OuterRef("pk")))))
    return games.alias(free_seat=Subquery(free.values("pk")[:1])).filter(free_seat__isnull=False)


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(seats__player=player, seats__is_invitation=False)


def with_players(games: QuerySet[Game], *players: Player | None) -> QuerySet[Game]:
    """Keep the games in which every player has a seat. None stands for an unknown name."""
    if None in players or len(set(players)) < len(players):
        return games.none()
    for player in players:
        games = games.filter(seats__player=player, seats__is_invitation=False)
    return games


def may_see_vacation(player: Player, viewer: Player) -> bool:
    shared = with_players(Game.objects.filter(status=Game.Status.ACTIVE), player, viewer)
    return player == viewer or shared.exists()


def recent_opponents(player: Player) -> list[Player]:
    """List rivals, latest first. Leaving out those who blocked the player would reveal it."""
    latest = games_of(player).filter(turn__gt=0).order_by("-created_at", "-pk")[:RECENT_GAMES]
    known = Player.objects.filter(known_to(player), is_active=True, pk=OuterRef("player"))
    seats = Seat.objects.filter(Exists(known), game__in=latest.values("pk"))
    seats = seats.exclude(player=player).exclude(player__in=blocks.blocked_by(player))
    seats = seats.select_related("player").order_by("-game__created_at", "-game", "number")
    return list(dict.fromkeys(seat.player for seat in seats if seat.player))


def games_with_events_since(moment: datetime) -> QuerySet[Event, Any]:
    """A subquery of their ids."""
    return Event.objects.filter(at__gte=moment).values("game")


def seats_with_events_since(moment: datetime, player_ids: Iterable[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(
        player__in=list(player_ids), game__in=games_with_events_since(moment)
    )


def history_of(player: Player) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    """Every game of theirs with its log, oldest first."""
    return with_logs(games_of(player))


def with_logs(games: QuerySet[Game]) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    """Yield each game with its log, oldest first, reading a few at a time."""
    game_ids = list(games.order_by("created_at", "pk").values_list("pk", flat=True))
    for first in range(0, len(game_ids), HISTORY_BATCH):
        batch = game_ids[first : first + HISTORY_BATCH]
        tables, logs = tables_to_view(batch), defaultdict(list)
        for event in _events_of_game(*batch):
            logs[event.game_id].append(event.to_json())
        yield from ((tables[game_id], logs[game_id]) for game_id in batch)


def counted(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """An aborted game is a loss for those who gave it up, and counts for nobody else."""
    played = seats.filter(game__ended_at__isnull=False, game__turn__gt=0, game__is_annulled=False)
    played = played.exclude(game__abort_reason__in=CALLED_OFF)
    return played.exclude(_SENT_AWAY & Q(game__abort_reason=AbortReason.ABANDONED))


def record_of(player: Player) -> dict[str, int]:
    left = ~Q(state=SeatState.PLAYING) & ~_SENT_AWAY
    totals = counted(player.seats.all()).aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        total=Sum("leaves", default=0),
        missed=Sum("timeouts", default=0),
        no_shows=Count("pk", filter=left & Q(has_moved=False)),
    )
    return {
        "games": totals["games"],
        "wins": totals["wins"],
        "losses": totals["games"] - totals["wins"],
        "leaves": totals["total"],
        "timeouts": totals["missed"],
        "no_shows": totals["no_shows"],
    }


def record_against_bots(player: Player) -> list[dict[str, Any]]:
    """Count games and first places against each level of bot, weakest first."""
    finished = counted(player.seats.all())
    totals = finished.values(level=F("game__seats__bot")).annotate(
        games=Count("pk", distinct=True), wins=Count("pk", distinct=True, filter=Q(place=1))
    )
    met = {row["level"]: dict(row) for row in totals}
    return [met.get(level, {"level": level, "games": 0, "wins": 0}) for level in Level]


def _tables(seats: Iterable[Seat]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for seat in seats:
        if seat.game_id not in tables:
            tables[seat.game_id] = Table(seat.game, [])
        tables[seat.game_id].seats.append(seat)
    return tables
