from dataclasses import dataclass
from typing import Any, Self

from django.db.models import QuerySet

from turtlerace.admin.lists import COUNT_UP_TO


@dataclass(frozen=True)
class Concern:
    """A line of the first page."""

    subject: str
    state: str
    url: str
    is_urgent: bool

    @classmethod
    def about(cls, subject: str, rows: QuerySet[Any], url: str) -> Self:
        count = rows[:COUNT_UP_TO].count()
        state = f"{count}+" if count == COUNT_UP_TO else str(count or "none")
        return cls(subject, state, url, is_urgent=count > 0)
