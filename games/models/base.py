from collections.abc import Collection, Iterable
from typing import Any, Self

from django.db import models

from turtlerace.statements.writes import Batch


def choices(words: Iterable[str]) -> list[tuple[str, str]]:
    """Field choices from one of the pure core's enumerations."""
    return [(str(word), str(word)) for word in words]


class ChangeTrackingModel(models.Model):
    """Lets a move write only the rows and columns that it changed.

    Replace a list to change it: an edit in place goes unnoticed.
    """

    _stored: dict[str, Any]

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **kwargs)
        row._stored = dict(zip(field_names, values, strict=True))
        return row

    def save_changes(self, batch: Batch) -> None:
        """A new row is inserted at once, because others may need its id."""
        if self._state.adding:
            self.save(force_insert=True)
            self._stored = {
                field.attname: getattr(self, field.attname) for field in self._meta.fields
            }
            return
        now = vars(self)
        if changed := {name: now[name] for name, was in self._stored.items() if now[name] != was}:
            batch.update(self, changed)
            self._stored |= changed
