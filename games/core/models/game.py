import secrets
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games.core.models.base import choices
from games.core.models.clock import ClockColumns
from games.core.models.options import (
    LIVE_TURN_SECONDS,
    MAX_SERIES_LENGTH,
    MAX_TURN_SECONDS,
    MIN_RATED_ACCOUNTS,
    MIN_TURN_SECONDS,
    MIN_VACATION_TURN_SECONDS,
    TableOptions,
)
from games.rules.chance import SEED_BYTES
from games.rules.events import AbortReason
from games.rules.state import MAX_SEATS, MIN_SEATS, Ending
from turtlerace.core.ids import ID_LENGTH, new_id
from turtlerace.core.jobs.claims import Claimable
from turtlerace.core.statements.tracking import ChangeTrackingModel
from turtlerace.core.text import fold

BOT_TO_MOVE = Q(status="active", current_player__isnull=True)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class SeriesPosition(NamedTuple):
    id: str
    number: int
    length: int


class Game(TableOptions, ClockColumns, Claimable, ChangeTrackingModel):
    """A race, from its waiting table to its result. Only the services write it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACTIVE = "active"
        FINISHED = "finished"
        ABORTED = "aborted"

    OPEN = (Status.WAITING, Status.ACTIVE)
    OPTIONS = tuple(field.name for field in TableOptions._meta.fields)

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    seat_count = models.PositiveSmallIntegerField()
    folded_name = models.TextField(default="", editable=False)  # for the admin's search

    # The lobby
    host_seat = models.PositiveSmallIntegerField(default=0)
    # No constraint, so that deleting an account need not lock every table that it made.
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
        help_text="Who chose its name.",
    )
    invite = models.CharField(max_length=ID_LENGTH, blank=True)
    removed_players = models.JSONField(default=list, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True, help_text="If it is still waiting.")
    series = models.ForeignKey(
        "Series", models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    series_number = models.PositiveSmallIntegerField(default=1)
    is_rematch = models.BooleanField(default=False)
    rematch_id = models.CharField(max_length=ID_LENGTH, blank=True)
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, related_name="games", db_index=False
    )

    # The race. The seed and the deck are secret until it is over.
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed, editable=False)
    deck = models.JSONField(default=list, editable=False)
    discard = models.JSONField(default=list)
    towers = models.JSONField(default=list)
    shuffles = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0, help_text="0 until the deal.")
    first_seat = models.PositiveSmallIntegerField(default=0)
    current_seat = models.PositiveSmallIntegerField(default=0)
    ending = models.CharField(max_length=12, choices=choices(Ending), blank=True)
    abort_reason = models.CharField(max_length=12, choices=choices(AbortReason), blank=True)
    last_event = models.PositiveIntegerField(default=0)
    is_annulled = models.BooleanField(default=False, help_text="It counts for nobody.")

    current_player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Empty on a bot's turn.",
    )

    # The sweep
    due_at = models.DateTimeField(null=True, blank=True, help_text="When to look at it next.")

    # The next notice of this turn that has no deliveries yet
    next_notice = models.CharField(max_length=32, blank=True)
    notice_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        permissions = [
            ("operate_game", "Can extend, skip, hand over and abort"),
            ("reveal_secrets", "Can see the hands, tokens, deck and seed of a running game"),
        ]
        constraints = [
            # No game can get stuck: while it is open, the sweep has a time to look at it.
            models.CheckConstraint(
                name="game_due_while_open",
                condition=Q(status__in=["waiting", "active"], due_at__isnull=False)
                | Q(status__in=["finished", "aborted"], due_at=None, ended_at__isnull=False),
            ),
            models.CheckConstraint(
                name="game_deadline_while_active",
                condition=Q(status="active", deadline__isnull=False)
                | (~Q(status="active") & Q(deadline=None, current_player=None)),
            ),
            models.CheckConstraint(
                name="game_seats",
                condition=Q(seat_count__range=(MIN_SEATS, MAX_SEATS))
                & Q(current_seat__lt=F("seat_count"), host_seat__lt=F("seat_count")),
            ),
            models.CheckConstraint(
                name="game_turn_seconds",
                condition=Q(turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS)),
            ),
            models.CheckConstraint(
                name="game_within_series",
                condition=Q(series_number__range=(1, F("series_length")))
                & Q(series_length__lte=MAX_SERIES_LENGTH),
            ),
            models.UniqueConstraint(
                name="game_once_in_series",
                fields=["series", "series_number"],
                condition=Q(series__isnull=False),
            ),
        ]
        indexes = [
            models.Index(name="game_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                name="game_notice", fields=["notice_at"], condition=Q(notice_at__isnull=False)
            ),
            models.Index(
                name="game_waiting_by_pace",
                fields=["rated", "turn_seconds", "created_at"],
                condition=Q(status="waiting"),
            ),
            models.Index(
                name="game_my_turn",
                fields=["current_player", "deadline"],
                condition=Q(current_player__isnull=False),
            ),
            models.Index(name="game_bot_turn", fields=["clock_from"], condition=BOT_TO_MOVE),
            models.Index(
                name="game_in_tournament",
                fields=["tournament", "status"],
                condition=Q(tournament__isnull=False),
            ),
            models.Index(name="game_newest", fields=["created_at", "id"]),
            models.Index(name="game_newest_by_status", fields=["status", "created_at", "id"]),
            # For filters on options. Most tables have the defaults, and their moves write none.
            *(
                models.Index(name=f"game_by_{name}", fields=[name, "created_at"], condition=unusual)
                for name, unusual in {
                    "seat_count": Q(seat_count__gt=MIN_SEATS),
                    "turn_seconds": ~Q(turn_seconds=86400),
                    "start_towers": Q(start_towers="split"),
                    "open_turtles": Q(open_turtles=True),
                    "rated": Q(rated=True),
                }.items()
            ),
            models.Index(name="game_named", fields=["folded_name"], condition=~Q(folded_name="")),
            models.Index(name="game_failing", fields=["failures"], condition=Q(failures__gt=0)),
            models.Index(
                name="game_newest_in_club",
                fields=["club", "status", "created_at", "id"],
                condition=Q(club__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        super().save(*args, **kwargs)

    @property
    def is_over(self) -> bool:
        return self.status not in self.OPEN

    @property
    def is_private(self) -> bool:
        return self.visibility == self.Visibility.PRIVATE

    @property
    def chat_mode(self) -> str:
        """The option. `games.core.friends` may still allow only phrases."""
        return self.chat or (self.Chat.FREE if self.is_private else self.Chat.PHRASES).value

    @property
    def is_dealt(self) -> bool:
        return self.turn > 0

    @property
    def turns_played(self) -> int:
        return max(self.turn - 1, 0)

    @property
    def fewest_players(self) -> int:
        """How many of its seats must not be bots."""
        return MIN_RATED_ACCOUNTS if self.rated else 1

    @property
    def is_live(self) -> bool:
        shortest, longest = LIVE_TURN_SECONDS
        return shortest <= self.turn_seconds <= longest

    @property
    def pauses_for_vacations(self) -> bool:
        return self.turn_seconds >= MIN_VACATION_TURN_SECONDS

    @property
    def series_position(self) -> SeriesPosition | None:
        if self.series_id is None:
            return None
        return SeriesPosition(self.series_id, self.series_number, self.series_length)

    @property
    def ends_series(self) -> bool:
        """A series goes on only after a race that was played to the finish."""
        goes_on = self.ending == Ending.FINISH and self.series_number < self.series_length
        return self.series_id is not None and self.is_dealt and self.is_over and not goes_on

    @property
    def expires_at(self) -> datetime | None:
        # Until `closes_at` is set, closing is the only thing that can be due.
        return (self.closes_at or self.due_at) if self.status == self.Status.WAITING else None

    def options(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.attname) for field in TableOptions._meta.fields}
        return values | {"chat": self.chat_mode}
