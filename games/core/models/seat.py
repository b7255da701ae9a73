from django.conf import settings
from django.db import models
from django.db.models import Q

from games.bots.levels import Level
from games.core.models.base import choices
from games.rules.cards import Colour
from games.rules.plans import Stop
from games.rules.state import MAX_SEATS, SeatState
from turtlerace.core.statements.tracking import ChangeTrackingModel


class Seat(ChangeTrackingModel):
    """A place at a table, with its hand. Every seat has a row from the start, taken or not."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    is_invitation = models.BooleanField(default=False, help_text="Held for them, not yet taken.")
    bot = models.CharField(max_length=8, choices=choices(Level), blank=True)
    is_matched = models.BooleanField(
        default=False, help_text="Taken by asking for a match, or at a table opened that way."
    )
    came_by_link = models.BooleanField(
        default=False, help_text="Its player made the table or had its link."
    )
    hides_name = models.BooleanField(
        default=False, help_text="Its player was brought to a table that a stranger named."
    )
    seen_at = models.DateTimeField(
        null=True, blank=True, help_text="When its player was last at a waiting live table."
    )

    turtle = models.CharField(max_length=8, choices=choices(Colour), blank=True, editable=False)
    hand = models.JSONField(default=list, editable=False)
    state = models.CharField(max_length=8, choices=choices(SeatState), default="playing")
    strikes = models.PositiveSmallIntegerField(default=0)
    timeouts = models.PositiveSmallIntegerField(default=0)
    has_moved = models.BooleanField(default=False, help_text="By its player's own choice.")
    bank_seconds = models.PositiveIntegerField(default=0, help_text="What is left of the bank.")

    # As secret as the hand. The last two tell its player what came of a plan.
    plan = models.JSONField(null=True, blank=True, editable=False)
    plan_stopped = models.CharField(
        max_length=12, choices=choices(Stop), blank=True, editable=False
    )
    planned_turns = models.JSONField(null=True, blank=True, editable=False)

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    leaves = models.PositiveSmallIntegerField(default=0)
    series_leaves = models.PositiveSmallIntegerField(default=0, help_text="From earlier races.")

    # Copies that `games.features.ratings` keeps here, so that a view needs no other row.
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="seat_number_once", fields=["game", "number"]),
            models.UniqueConstraint(name="seat_player_once", fields=["player", "game"]),
            models.CheckConstraint(name="seat_number", condition=Q(number__lt=MAX_SEATS)),
            models.CheckConstraint(
                name="seat_human_or_bot", condition=Q(bot="") | Q(player=None, state="playing")
            ),
        ]
        indexes = [
            models.Index(name="seat_given_up", fields=["player"], condition=~Q(state="playing"))
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.game_id}"

    def forget_last_plan(self) -> None:
        self.plan_stopped, self.planned_turns = "", None

    @property
    def is_free(self) -> bool:
        """Whether a waiting table's seat is empty. Later, that means a deleted account."""
        return self.player_id is None and not self.bot

    @property
    def is_taken(self) -> bool:
        return bool(self.bot) or (self.player_id is not None and not self.is_invitation)

    @property
    def played_by_human(self) -> bool:
        return not self.bot and self.state == SeatState.PLAYING

    @property
    def is_bot_account(self) -> bool:
        return self.player is not None and self.player.is_bot

    @property
    def player_name(self) -> str | None:
        return self.player.username if self.player else None

    @property
    def seated_name(self) -> str | None:
        return None if self.is_invitation else self.player_name

    @property
    def invited_name(self) -> str | None:
        return self.player_name if self.is_invitation else None
