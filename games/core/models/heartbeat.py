from django.db import models


class Heartbeat(models.Model):
    """When a part of the server was last known to be working."""

    CUTOFF = "horizon"  # see `services.outages`
    BACKUP = "backup"

    name = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
