"""What an organiser sees of a class, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q

from games.bots.levels import Level
from games.core.models import Game, Seat
from games.core.selectors import counted
from games.features.chat.selectors import supervised_messages
from players.models import Player

MOST_TALKS = 100


class Progress(NamedTuple):
    player: Player
    games: int
    wins: int
    beaten: Level | None
    turns: list[Game]  # which wait for them, longest first


def progress_of(pupils: Sequence[Player]) -> list[Progress]:
    seats = counted(Seat.objects.filter(player__in=pupils))
    totals = seats.values_list("player").annotate(Count("pk"), wins=Count("pk", filter=Q(place=1)))
    records = {player: (games, wins) for player, games, wins in totals}
    beaten = set(seats.filter(place=1).values_list("player", F("game__seats__bot")).distinct())
    turns = defaultdict(list)
    waiting = Game.objects.filter(current_player__in=pupils).order_by("clock_from")
    for game in waiting.only("current_player", "clock_from", "deadline"):
        turns[game.current_player_id].append(game)
    return [
        Progress(
            pupil,
            *records.get(pupil.pk, (0, 0)),
            next((level for level in reversed(Level) if (pupil.pk, level) in beaten), None),
            turns[pupil.pk],
        )
        for pupil in pupils
    ]


def talks_in(club_id: str) -> list[dict[str, Any]]:
    """The tables whose talk the organisers can read, latest first."""
    by_table = supervised_messages().filter(game__club=club_id).values("game")
    latest = by_table.annotate(
        messages=Count("pk"), typed=Count("pk", filter=~Q(text="")), at=Max("at")
    )
    talks = list(latest.order_by("-at", "game")[:MOST_TALKS])
    seats = Seat.objects.filter(game__in=[each["game"] for each in talks], is_invitation=False)
    names = defaultdict(list)
    for game, name in (
        seats.exclude(player=None).order_by("number").values_list("game", "player__username")
    ):
        names[game].append(name)
    return [{**each, "players": names[each["game"]]} for each in talks]
