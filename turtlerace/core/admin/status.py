from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from turtlerace.core.admin.lists import COUNT_UP_TO


class Panel(NamedTuple):
    """A part of the admin's overview."""

    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class StatusLine:
    """A line of the admin's overview."""

    subject: str
    state: str
    url: str
    is_urgent: bool

    @classmethod
    def count(cls, subject: str, rows: QuerySet[Any], url: str) -> Self:
        count = rows[:COUNT_UP_TO].count()
        state = f"{count}+" if count == COUNT_UP_TO else str(count or "none")
        return cls(subject, state, url, is_urgent=count > 0)
