from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.core.models import Game
from games.core.models.options import MAX_NAME_LENGTH
from games.features.clubs.models import Club
from turtlerace.core.ids import ID_LENGTH, new_id
from turtlerace.core.jobs.claims import Claimable
from turtlerace.core.text import fold

MIN_PLAYERS = 2
MAX_PLAYERS = 500
MAX_ROUND_ROBIN_PLAYERS = 30
MAX_ROUNDS = 15
MAX_BANS = 1000
MAX_REPEAT_DAYS = 366

Status = Game.Status


class Tournament(Claimable):
    """Rounds of tables, whose standings follow from their games. Only the services write it."""

    class Format(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round_robin"

    class AbortReason(models.TextChoices):
        CANCELLED = "cancelled"
        ADMIN = "admin"
        TOO_FEW_PLAYERS = "too_few_players"
        NOT_STARTED = "not_started"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    folded_name = models.TextField(default="", editable=False)  # for the admin's search
    format = models.CharField(max_length=12, choices=Format)
    round_count = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="A round robin's is known once it starts."
    )
    options = models.JSONField(help_text="Of every table, with `seats`.")
    max_players = models.PositiveSmallIntegerField()
    allows_bots = models.BooleanField(default=False, help_text="Bot accounts may enter.")

    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    visibility = models.CharField(max_length=8, choices=Game.Visibility)
    invite = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    removed_players = models.JSONField(default=list, blank=True, help_text="Banned ones too.")

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    abort_reason = models.CharField(max_length=16, choices=AbortReason, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    final_standings = models.JSONField(
        null=True, editable=False, help_text="Kept from its end, whatever is ruled later."
    )

    # Repeating
    repeat_days = models.PositiveSmallIntegerField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    repeats_from = models.DateTimeField(null=True, blank=True, help_text="The first one's start.")
    repeats_at = models.TimeField(
        null=True, blank=True, help_text="The time asked for, which summer time may have skipped."
    )
    missed_starts = models.PositiveSmallIntegerField(default=0, help_text="In a row, before it.")
    next = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="+")

    # Seating
    seed = models.CharField(max_length=ID_LENGTH, default=new_id, editable=False)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest to be seated.")
    later_rounds = models.JSONField(default=list, editable=False)

    # The job
    due_at = models.DateTimeField(null=True, blank=True, help_text="From when it may need work.")

    class Meta:
        permissions = [("cancel_tournament", "Can cancel a tournament")]
        constraints = [
            # None can get stuck: while it is open, the job has a time to look at it.
            models.CheckConstraint(
                name="tournament_due_while_open",
                condition=Q(status__in=["waiting", "active"], due_at__isnull=False, ended_at=None)
                | Q(status__in=["finished", "aborted"], ended_at__isnull=False),
            ),
        ]
        indexes = [
            models.Index(
                name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)
            ),
            models.Index(name="tournament_newest", fields=["created_at", "id"]),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        super().save(*args, **kwargs)

    @property
    def is_over(self) -> bool:
        return self.status not in Game.OPEN

    @property
    def is_by_link(self) -> bool:
        """Whether its players all had a link, to it or to its club."""
        return self.club.is_private if self.club else self.visibility == Game.Visibility.PRIVATE

    @property
    def seats(self) -> int:
        return int(self.options["seats"])

    def game_columns(self) -> dict[str, Any]:
        options = {name: value for name, value in self.options.items() if name != "seats"}
        own = {"name": self.name, "visibility": self.visibility, "club_id": self.club_id}
        return options | own | {"tournament_id": self.pk, "maker_id": self.organiser_id}


class TournamentEntry(models.Model):
    """A player in a tournament. Their player's lock guards it. It outlives their account."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    joined_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    is_disqualified = models.BooleanField(
        default=False, help_text="Removed or suspended, and so ranked after all the others."
    )
    is_winner = models.BooleanField(default=False, help_text="Set at the end, for the league.")

    class Meta:
        verbose_name_plural = "tournament entries"
        constraints = [
            models.UniqueConstraint(name="tournament_entry_once", fields=["tournament", "player"])
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"


class Pairing(models.Model):
    """One table of a round. A round's are stored together, and then dealt a few at a time."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(help_text="From 1, the leaders' table first.")
    entry_ids = models.JSONField(help_text="By seat. Bots take the seats after them.")
    first_seat = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="pairing_once", fields=["tournament", "round", "number"])
        ]
        indexes = [
            models.Index(name="pairing_undealt", fields=["tournament"], condition=Q(game=None))
        ]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round}"
