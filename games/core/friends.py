"""Who may reach whom at a table. Chat, names, notices and the first move all ask this module."""

from collections.abc import Collection

from games.core import audiences
from games.core.models import Game, Seat
from games.core.table import Table
from players.models import Follow, Player


def is_among_friends(table: Table) -> bool:
    return table.game.is_private and not strangers(table)


def allows_typed_text(table: Table) -> bool:
    """Whether the people seated allow it. The table's `chat` option must allow it too."""
    return all(each.accepts_strangers for each in table.seated) or is_among_friends(table)


def exposes_pupil(table: Table) -> bool:
    """Whether a pupil sits with someone who is no longer in their club."""
    return table.has_pupil and len(_members(table, table.seated)) < len(table.seated)


def strangers(table: Table) -> dict[Player, list[Player]]:
    """The people who keep a private table from being among friends, with whom each must follow."""
    people = [s.player for s in table.seats if s.player and s.is_taken and not s.came_by_link]
    members = _members(table, people)
    people = [each for each in people if each.pk not in members]
    if not people:
        return {}
    follows = _follows([each.pk for each in people], [each.pk for each in table.seated])
    unfollowed = {
        player: [each for each in _hosts_of(table, player) if (player.pk, each.pk) not in follows]
        for player in people
    }
    return {player: hosts for player, hosts in unfollowed.items() if hosts}


def carry_over(last: Table, successor: Table) -> None:
    """Keep a rematch, or the next race of a series, as friendly as the last race was."""
    unknown = strangers(last) if last.game.is_private else last.seated
    members = _members(last, last.seated)  # they stay friends only for as long as they are members
    for seat, before in zip(successor.seats, last.seats, strict=True):
        is_friend = before.player is not None and before.player not in unknown
        is_member = before.player_id in members
        seat.came_by_link = before.came_by_link or (is_friend and not is_member)


def known_authors(
    reader_ids: Collection[int], author_ids: Collection[int | None]
) -> set[tuple[int, int | None]]:
    """The pairs of a reader and an author who is the reader, or whom the reader follows."""
    return {*((pk, pk) for pk in reader_ids), *_follows(reader_ids, set(filter(None, author_ids)))}


def told_of_name(pairs: Collection[tuple[Game, Player]]) -> set[tuple[str, int]]:
    """The ids of those pairs in which the game's name may be brought to the player."""
    named = [(game, player.pk) for game, player in pairs if game.name]
    if not named:
        return set()
    games, readers = {game for game, _ in named}, {reader for _, reader in named}
    known = known_authors(readers, {game.maker_id for game in games})
    by_link = Seat.objects.filter(
        game__in=[game.pk for game in games], player__in=readers, came_by_link=True
    )
    return {
        *((game.pk, reader) for game, reader in named if (reader, game.maker_id) in known),
        *by_link.values_list("game", "player"),
        *audiences.in_private_group(games, readers),
    }


def hide_name_if_stranger(table: Table, seat: Seat) -> None:
    """Hide a stranger's table name from a player who was invited, matched or seated."""
    if seat.player and table.game.name:
        seat.hides_name = not told_of_name([(table.game, seat.player)])


def _hosts_of(table: Table, player: Player) -> list[Player]:
    """Inheriting a table or offering a rematch shows no trust, so there everyone counts as host."""
    host = table.seats[table.game.host_seat].player
    if host is None or host == player or table.game.is_rematch:
        return [each for each in table.seated if each != player]
    return [host]


def _members(table: Table, players: Collection[Player]) -> set[int]:
    """The ids of the players who are in the table's private club or tournament."""
    if not (table.game.club_id or table.game.tournament_id):
        return set()
    return {pk for _, pk in audiences.in_private_group([table.game], [p.pk for p in players])}


def _follows(player_ids: Collection[int], other_ids: Collection[int]) -> set[tuple[int, int]]:
    rows = Follow.objects.filter(player__in=player_ids, other__in=other_ids)
    return set(rows.values_list("player", "other"))
