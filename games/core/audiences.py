"""Who may see a private game without a seat in it. Feature apps register their audiences."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from games.core.models import Game
from turtlerace.core.registry import Registry


@dataclass(frozen=True)
class Audience:
    """The people of a group, such as a club, may watch its games and join its waiting tables."""

    name: str
    game_to_group: str  # the column of a game that holds the id of its one group
    people: QuerySet[Any]  # a row for each person in each group
    group_field: str  # the two columns of those rows
    player_field: str = "player"
    friends: Q | None = None  # those of the rows whose people came by a link
    kept_guests: Q | None = None  # those whose guests are not deleted for being away
    supervisors: Q | None = None  # those who may read what is said at a pupil's table

    def games_of(self, player_id: int) -> Q:
        groups = self.people.filter(**{self.player_field: player_id}).values(self.group_field)
        return Q(**{f"{self.game_to_group}__in": groups})

    def among(
        self, games: Collection[Game], pairs: Collection[tuple[str, int]], *conditions: Q
    ) -> set[tuple[str, int]]:
        group_of = {game.pk: getattr(game, self.game_to_group) for game in games}
        people = self.people.filter(
            *conditions,
            **{
                f"{self.group_field}__in": set(group_of.values()) - {None},
                f"{self.player_field}__in": {player for _, player in pairs},
            },
        )
        found = set(people.values_list(self.group_field, self.player_field))
        return {(game, player) for game, player in pairs if (group_of.get(game), player) in found}


AUDIENCES = Registry[Audience](key="name")


def games_open_to(player_id: int) -> Q:
    """The condition on a game that the player is in one of its audiences."""
    return Q(*(each.games_of(player_id) for each in AUDIENCES.values()), _connector=Q.OR)


def includes(game_id: str, player_id: int) -> bool:
    return Game.objects.filter(games_open_to(player_id), pk=game_id).exists()


def among(pairs: Collection[tuple[str, int]]) -> set[tuple[str, int]]:
    """The pairs of a game and a player that `includes` holds for, in a fixed number of queries."""
    games = Game.objects.filter(pk__in={game for game, _ in pairs}).only("club", "tournament")
    return {pair for each in AUDIENCES.values() for pair in each.among(games, pairs)}


def supervises(player_id: int, game: Game) -> bool:
    groups = [(each, each.supervisors) for each in AUDIENCES.values() if each.supervisors]
    return any(each.among([game], [(game.pk, player_id)], who) for each, who in groups)


def in_private_group(games: Collection[Game], player_ids: Collection[int]) -> set[tuple[str, int]]:
    """The ids of each game with each of the players who is in its private club or tournament."""
    pairs = [(game.pk, player_id) for game in games for player_id in player_ids]
    groups = [(each, each.friends) for each in AUDIENCES.values() if each.friends]
    return {pair for each, friends in groups for pair in each.among(games, pairs, friends)}
