"""Following and blocking. Each act may be repeated, and the other player learns nothing of it."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from players import signals
from players.locking import lock_all
from players.models import Block, Follow, Player
from players.models.player import known_to
from players.models.relations import Relation
from players.notifications.notify import notices_written_last
from players.problems import LimitReached
from turtlerace.core.problems import Invalid, NotFound

MAX_RELATIONS = 1000  # of each kind


def relations_of(kind: type[Relation], player: Player) -> QuerySet[Relation]:
    """A pupil and someone who has left their club no longer see each other, even here."""
    known = Player.objects.filter(known_to(player), pk=OuterRef("other"))
    return kind._default_manager.filter(Exists(known), player=player).select_related("other")


@transaction.atomic
def add(kind: type[Relation], *, player: Player, other: Player) -> None:
    if other == player:
        raise Invalid(_("That is your own name. Choose another player."))
    # Whoever sits down or speaks is locked too, so that act comes wholly before or after a block.
    if len(lock_all([player.pk, other.pk])) < 2:
        raise NotFound
    if relations_of(kind, player).exclude(other=other).count() >= MAX_RELATIONS:
        raise LimitReached
    with notices_written_last():
        kind._default_manager.get_or_create(player=player, other=other)
        signals.relation_added.send(kind, player=player, other=other)
        if kind is Block:
            # Their follow of the player stays, or its loss would reveal the block.
            remove(Follow, player=player, other=other)


@transaction.atomic
def remove(kind: type[Relation], *, player: Player, other: Player) -> None:
    lock_all([player.pk, other.pk])
    if kind._default_manager.filter(player=player, other=other).delete()[0]:
        signals.relation_removed.send(kind, player=player, other=other)
