"""Writing, reading, muting and removing messages.

These lock the table's players and not its game, so talk never keeps a move waiting. Any two
writers lock each other, so a table's messages commit in the order of their ids.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Min, QuerySet

from games.core.models import Game
from games.core.problems import AlreadyYourTurn, GameNotActive
from games.core.selectors import find_table, tables_by_id
from games.core.table import Table
from games.features.chat import problems, selectors
from games.features.chat.models import Message, Reader
from games.features.chat.notifications import ChatChanged, NewMessage
from games.features.chat.phrases import YOUR_MOVE
from players import blocks, naming
from players.limits import DAY, Limit
from players.locking import lock_all, locked
from players.models import InboxEntry, Player
from players.notifications import inbox
from players.notifications.notify import notify

MESSAGES_A_MINUTE = Limit("message", 20, timedelta(minutes=1))
MESSAGES_A_DAY = Limit("message-day", 1000, DAY)
MAX_ENTRIES_A_TABLE = 5  # in one inbox
MAX_TABLES_TOLD = 50  # of a change in who may type. The page of an older one needs a reload.


@transaction.atomic
def send(*, game_id: str, author: Player, text: str = "", phrase: str = "") -> Message:
    table = find_table(game_id)
    table.require_seat(author)
    others = [each for each in lock_all(each.pk for each in table.seated) if each != author]
    author = locked(author)
    for seat in table.seats:  # as they are now that they are locked
        seat.player = next((each for each in (author, *others) if each == seat.player), None)
    _require_allowed(table, author, is_phrase=bool(phrase))
    if phrase == YOUR_MOVE:
        _require_first_reminder(table, author)
    MESSAGES_A_MINUTE.spend(author.pk)
    MESSAGES_A_DAY.spend(author.pk)

    message = Message.objects.create(
        game=table.game,
        author=author,
        text=text,
        phrase=phrase,
        turn=table.game.turn,
        is_supervised=table.has_pupil,
    )
    if blocked := blocks.blocked_among(author, others):
        message.withheld_from.set(blocked)
    readers = [each for each in others if each.pk not in blocked]
    if text:
        message.typed_to.add(*readers)
    told = _mark_unread(message, readers)
    if settings.RATE_LIMITS:
        for player in told:
            older = _entries(game_id, [player]).order_by("-number")[MAX_ENTRIES_A_TABLE - 1 :]
            inbox.withdraw(older)
    notify(NewMessage(each, {"game": game_id, "message": message.pk}, author) for each in told)
    _notify_of_change(game_id, [author, *readers])
    return message


def _require_allowed(table: Table, author: Player, *, is_phrase: bool) -> None:
    allowed = selectors.allowed_chat(table)
    if allowed == Game.Chat.OFF:
        raise problems.ChatOff
    naming.require_unmuted(author)
    if allowed == Game.Chat.PHRASES and not is_phrase:
        raise problems.PhrasesOnly


def _require_first_reminder(table: Table, author: Player) -> None:
    game = table.game
    if game.status != Game.Status.ACTIVE:
        raise GameNotActive
    if table.seat_to_move.player == author:
        raise AlreadyYourTurn
    if Message.objects.filter(game=game, author=author, phrase=YOUR_MOVE, turn=game.turn).exists():
        raise problems.AlreadyReminded


def _mark_unread(message: Message, players: Sequence[Player]) -> list[Player]:
    """Mark a message as unread, and return the players who have not muted the table."""
    rows = (Reader(game_id=message.game_id, player=player) for player in players)
    Reader.objects.bulk_create(rows, ignore_conflicts=True)
    listening = Reader.objects.filter(game=message.game_id, player__in=players, has_muted=False)
    listening.filter(unread_from=None).update(unread_from=message.pk)
    ids = set(listening.values_list("player", flat=True))
    return [player for player in players if player.pk in ids]


@transaction.atomic
def mark_read(*, game_id: str, player: Player, up_to: int) -> None:
    """Mark messages as read, and take their entries out of the inbox."""
    player = locked(player)
    later = selectors.unread_messages(player).filter(game=game_id, pk__gt=up_to)
    first_unread = later.aggregate(first=Min("pk"))["first"]
    reader = Reader.objects.filter(game=game_id, player=player, unread_from__lte=up_to)
    inbox.withdraw(_entries(game_id, [player]).filter(data__message__lte=up_to))
    if reader.update(unread_from=first_unread):
        _notify_of_change(game_id, [player])


@transaction.atomic
def set_muted(*, game_id: str, player: Player, is_muted: bool) -> None:
    player = locked(player)
    changes = {"has_muted": True, "unread_from": None} if is_muted else {"has_muted": False}
    Reader.objects.update_or_create(game_id=game_id, player=player, defaults=changes)
    if is_muted:
        inbox.withdraw(_entries(game_id, [player]))
    _notify_of_change(game_id, [player])


@transaction.atomic
def remove(*, message_id: int) -> bool:
    """Delete a message from its table and every inbox. Return False if it was gone already."""
    message = Message.objects.filter(pk=message_id).first()
    if message is None:
        return False
    # Some of its readers may have left the table since.
    reader_ids = Reader.objects.filter(game=message.game_id).values_list("player", flat=True)
    seated_ids = [player.pk for player in find_table(message.game_id).seated]
    players = lock_all([message.author_id, *reader_ids, *seated_ids])
    inbox.withdraw(_entries(message.game_id, players).filter(data__message=message_id))
    _notify_of_change(message.game_id, players)
    return message.delete()[0] > 0


def withdraw_entries(*, reader: Player, author: Player) -> None:
    inbox.withdraw(InboxEntry.objects.filter(player=reader, type=NewMessage.type, actor=author))


def withdraw_entries_of_deleted(authors: Sequence[Player]) -> None:
    tables = Message.objects.filter(author__in=authors).values("game")
    readers = Reader.objects.filter(game__in=tables).values("player")
    entries = InboxEntry.objects.filter(player__in=readers, type=NewMessage.type)
    inbox.withdraw(entries.filter(actor__in=authors))


def notify_of_new_rule(games: QuerySet[Game]) -> None:
    latest = games.order_by("-created_at").values_list("pk", flat=True)[:MAX_TABLES_TOLD]
    for game_id, table in tables_by_id(list(latest)).items():
        _notify_of_change(game_id, table.seated)


def _entries(game_id: str, players: Sequence[Player]) -> QuerySet[InboxEntry]:
    return InboxEntry.objects.filter(player__in=players, type=NewMessage.type, data__game=game_id)


def _notify_of_change(game_id: str, players: Sequence[Player]) -> None:
    notify(ChatChanged(player, {"game": game_id}) for player in players)
