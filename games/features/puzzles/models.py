from datetime import date, timedelta

from django.conf import settings
from django.db import models


class Streak(models.Model):
    """The days in a row on which a player solved that day's puzzle."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    last_solved = models.DateField()
    days = models.PositiveIntegerField(default=1, help_text="Up to the last that was solved.")
    best = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"streak of player {self.player_id}"

    def current(self, today: date) -> int:
        return self.days if self.last_solved >= today - timedelta(days=1) else 0
