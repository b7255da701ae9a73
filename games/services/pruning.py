"""Forgetting what is no longer needed. Games are kept for good."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from oauth2_provider.models import clear_expired

from games.models import IdempotencyKey
from players.models import Delivery, RateCounter

KEEP_IDEMPOTENCY_KEYS = timedelta(days=2)
KEEP_DELIVERIES = timedelta(days=30)
BATCH = 2000


def prune() -> None:
    now = timezone.now()
    _delete(IdempotencyKey.objects.filter(created_at__lt=now - KEEP_IDEMPOTENCY_KEYS))
    _delete(Delivery.objects.filter(created_at__lt=now - KEEP_DELIVERIES, due_at=None))
    _delete(RateCounter.objects.filter(expires_at__lt=now))
    _delete(Session.objects.filter(expire_date__lt=now))
    clear_expired()


def _delete(rows: QuerySet[Any]) -> None:
    """In batches, since on SQLite one long delete would keep every move waiting."""
    while rows.filter(pk__in=rows.values("pk")[:BATCH]).delete()[0]:
        pass
