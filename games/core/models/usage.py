from typing import Any

from django.db import models


class DailyUsage(models.Model):
    """How much the site was used on one day, by UTC. It names nobody."""

    day = models.DateField(primary_key=True)
    players_seen = models.PositiveIntegerField(default=0)
    games_begun = models.PositiveIntegerField(default=0)
    games_finished = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    timeouts = models.PositiveIntegerField(default=0)
    median_game_seconds = models.PositiveIntegerField("median length of a game", default=0)
    counted_at = models.DateTimeField(null=True, help_text="When its events were last counted.")

    class Meta:
        verbose_name_plural = "daily usage"

    def __str__(self) -> str:
        return str(self.day)

    @classmethod
    def figures(cls) -> list[models.Field[Any, Any]]:
        return [each for each in cls._meta.fields if isinstance(each, models.IntegerField)]
