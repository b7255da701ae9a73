"""One look at the database for all the streams of a process, however many there are."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Event, Game, Seat
from players import credentials

# An event is stamped a moment before it commits.
OVERLAP = timedelta(seconds=15)


class Findings(NamedTuple):
    heads: list[tuple[str | int, str, int]]  # topic, game, its last event
    valid_tokens: set[str]
    members: set[tuple[str, int | None]]  # game, player


def check_up(
    *,
    topics: Collection[str | int],
    tokens: Collection[str],
    private_games: Collection[str],
    since: datetime,
) -> Findings:
    followed = Game.objects.filter(pk__in=[topic for topic in topics if isinstance(topic, str)])
    changed = Seat.objects.filter(
        player__in=[topic for topic in topics if isinstance(topic, int)],
        is_invitation=False,
        game__in=Event.objects.filter(at__gte=since - OVERLAP).values("game"),
    )
    return Findings(
        heads=[
            *((game, game, last) for game, last in followed.values_list("pk", "last_event")),
            *changed.values_list("player", "game", "game__last_event"),
        ],
        valid_tokens=credentials.still_valid(tokens),
        members=set(Seat.objects.filter(game__in=private_games).values_list("game", "player")),
    )
