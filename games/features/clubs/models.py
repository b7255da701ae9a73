from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.core.models import Game
from players.models.inbox import actor_field
from turtlerace.core.ids import ID_LENGTH, new_id
from turtlerace.core.text import fold

MAX_NAME_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000


class Club(models.Model):
    """A closed club keeps its row for the admin. It has no members, and nobody else can see it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    # Not unique: a refusal would tell of a private club.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    folded_name = models.TextField(editable=False)  # SQLite folds the case of ASCII only
    description = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who last wrote the name or description, and answers for them in a report.",
    )
    named_by = actor_field()
    # It never changes, so what was played or said in private stays so.
    visibility = models.CharField(
        max_length=8, choices=Game.Visibility, default=Game.Visibility.PUBLIC
    )
    chat = models.CharField(
        max_length=7,
        choices=Game.Chat,
        default=Game.Chat.FREE,
        help_text="The most that any of its tables allows.",
    )
    invite = models.CharField(max_length=ID_LENGTH, default=new_id, editable=False, db_index=True)
    removed_players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    # Unlike the removed, they cannot come back by a link.
    banned_players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        permissions = [("close_club", "Can close a club")]
        indexes = [models.Index(name="club_newest", fields=["created_at", "id"])]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.name)
        super().save(*args, **kwargs)

    @property
    def is_private(self) -> bool:
        return self.visibility == Game.Visibility.PRIVATE

    @property
    def words(self) -> str:
        """What its organisers wrote."""
        return f"{self.name}\n{self.description}".strip()

    def invite_fits(self, invite: str | None) -> bool:
        return constant_time_compare(invite or "", self.invite)


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"
        ORGANISER = "organiser"
        MEMBER = "member"

    ORGANISING = (Role.OWNER, Role.ORGANISER)

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="membership_once", fields=["club", "player"]),
            models.UniqueConstraint(
                name="club_one_owner", fields=["club"], condition=Q(role="owner")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def organises(self) -> bool:
        return self.role in self.ORGANISING
