from django.db import models


class RateCounter(models.Model):
    """In the database, so that every process counts together and a restart forgets nothing."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
