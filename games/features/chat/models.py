from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.features.chat.phrases import PHRASES

MAX_TEXT_LENGTH = 500


class Message(models.Model):
    """Something said at a table. It names its author, because seats change until the deal."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    phrase = models.CharField(max_length=32, blank=True)
    turn = models.PositiveIntegerField(null=True, blank=True, help_text="When it was said.")
    is_supervised = models.BooleanField(default=False, help_text="Said at a pupil's table.")
    at = models.DateTimeField(default=timezone.now)
    # Those who had a block with the author at the time. They never see it, even once that is
    # lifted, and a later block takes nothing from the blocked player's screen.
    withheld_from = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # Those who were seated when a text was typed. See `selectors.messages_for`.
    typed_to = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="message_text_or_phrase", condition=Q(text="") ^ Q(phrase="")
            )
        ]
        indexes = [models.Index(name="message_by_game", fields=["game", "id"])]

    def __str__(self) -> str:
        return f"message {self.pk}"

    @property
    def wording(self) -> str:
        """A phrase is in the active language."""
        return str(PHRASES[self.phrase].text) if self.phrase else self.text


class Reader(models.Model):
    """A player's own state at one table's chat."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    unread_from = models.BigIntegerField(
        null=True, help_text="A message's id. Null if all is read."
    )
    has_muted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="reader_once", fields=["player", "game"])]
        indexes = [
            models.Index(
                name="reader_unread", fields=["player"], condition=Q(unread_from__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} at {self.game_id}"
