"""Reviews of finished games, computed once and a turn at a time."""

from random import choice

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.bots import children
from games.bots.review import review_turn
from games.core import problems, selectors
from games.core.models import Game, Review
from games.core.table import Table
from players.limits import network_number
from players.models import Player
from turtlerace.core.jobs import claims
from turtlerace.core.jobs.queueing import enqueue


def ask_for_review(*, table: Table, viewer: Player | None, client: str) -> Review:
    """Anyone who may see the game may read its review. Only its players can start it."""
    require_finished(table.game)
    if review := Review.objects.filter(game=table.game).first():
        return review
    if not viewer or not table.seat_of(viewer):
        raise problems.NotSeated
    asker = {"asked_by": viewer.pk, "asked_from": network_number(client)}
    review, _ = Review.objects.get_or_create(game=table.game, defaults=asker)
    enqueue("games.continue_reviews")
    return review


def require_finished(game: Game) -> None:
    if not game.is_over:
        raise problems.GameNotOver
    if game.status == Game.Status.ABORTED:
        raise problems.GameAborted


def due() -> QuerySet[Review]:
    return Review.objects.filter(claims.available(), due_at__isnull=False)


def continue_reviews() -> bool:
    """Add a turn to one review. Reviews take one worker at a time."""
    if Review.objects.filter(claims.in_progress(), due_at__isnull=False).exists():
        return False
    review = _claim_next()
    if review is None:
        return False
    row = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    with claims.retrying(row, str(review)):
        game, turns = review.game, review.turns
        if len(turns) < game.turn - 1:
            seed, log = bytes.fromhex(game.seed), selectors.log(game.id)
            turns = [*turns, children.call(review_turn, seed, log, len(turns) + 1)]
        if len(turns) < game.turn - 1:
            claims.release(row, turns=turns, due_at=timezone.now())
        else:
            claims.release(row, turns=turns, due_at=None, asked_from=0)
    return True


def _claim_next() -> Review | None:
    """Each address has an equal share, in which reviews finish one after another.

    The next one to begin there is of a player chosen by lot.
    """
    rows = due().annotate(is_begun=~Q(turns=[]))
    waiting = list(rows.values_list("asked_from", "asked_by", "is_begun").distinct())
    if not waiting:
        return None
    address = choice(sorted({each for each, _, _ in waiting}))
    from_there = due().filter(asked_from=address).order_by("due_at")
    askers = {(asker, is_begun) for each, asker, is_begun in waiting if each == address}
    if any(is_begun for _, is_begun in askers):
        return claims.claim_next(from_there.exclude(turns=[]))
    return claims.claim_next(from_there.filter(asked_by=choice(sorted(askers))[0]))
