"""Who may read and say what."""

from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from games.core import audiences, friends
from games.core.models import Game, Seat
from games.core.table import Table
from games.features.chat.models import Message, Reader
from players import blocks
from players.models import Follow, Player


def allowed_chat(table: Table) -> str:
    """The table's option, as it holds for those who sit there now."""
    if friends.exposes_pupil(table):
        return Game.Chat.OFF
    mode = mode_within_club(table.game)
    if mode == Game.Chat.FREE and not friends.allows_typed_text(table):
        return Game.Chat.PHRASES
    return mode


def mode_within_club(game: Game) -> str:
    ceiling = game.club.chat if game.club else Game.Chat.FREE
    return max(game.chat_mode, ceiling, key=Game.Chat.values.index)


def may_supervise(table: Table, player: Player) -> bool:
    """Not before the race is over, or an organiser could pass a secret on."""
    game = table.game
    return game.is_over and game.club_id is not None and audiences.supervises(player.pk, game)


def supervised_messages() -> QuerySet[Message]:
    return Message.objects.filter(is_supervised=True, game__ended_at__isnull=False)


def unknown_hosts(table: Table, player: Player) -> list[Player]:
    """Whom the player has yet to follow, for their own part in allowing typed text."""
    can_be_free = table.game.is_private and mode_within_club(table.game) == Game.Chat.FREE
    return friends.strangers(table).get(player, []) if can_be_free else []


def messages_for(player: Player, *, with_earlier_texts: bool = False) -> QuerySet[Message]:
    """The messages that no block hides from the player. The caller checks their seat.

    What was typed before the player sat down is left out, unless they follow its author.
    """
    messages = Message.objects.exclude(withheld_from=player).select_related("author")
    messages = messages.exclude(author__in=blocks.blocked_by(player))
    if with_earlier_texts:
        return messages
    typed_to = Message.typed_to.through.objects.filter(message=OuterRef("pk"), player=player)
    followed = Follow.objects.filter(player=player).values("other")
    return messages.filter(
        Q(text="") | Q(author=player) | Q(author__in=followed) | Exists(typed_to)
    )


def reader_at(game_id: str, player: Player) -> Reader:
    """A player to whom nobody has written has no row."""
    found = Reader.objects.filter(game=game_id, player=player).first()
    return found or Reader(game_id=game_id, player=player)


def unread_messages(player: Player) -> QuerySet[Message]:
    """The player's unread messages, at the tables at which they sit."""
    readers = Reader.objects.filter(player=player, unread_from__isnull=False)
    seated = Seat.objects.filter(game=OuterRef("game"), player=player, is_invitation=False)
    return (
        messages_for(player)
        .filter(game__in=readers.filter(Exists(seated)).values("game"))
        .filter(Exists(readers.filter(game=OuterRef("game"), unread_from__lte=OuterRef("pk"))))
        .exclude(author=player)
    )


def unread_counts(player: Player) -> QuerySet[Message, Any]:
    """The table of the latest message comes first."""
    by_table = unread_messages(player).values("game")
    return by_table.annotate(unread=Count("pk"), latest=Max("pk")).order_by("-latest")
