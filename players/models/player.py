import unicodedata
from datetime import datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Exists, F, Q, Value
from django.db.models.functions import Coalesce, Lower, Replace
from django.utils import timezone
from django.utils.translation import gettext as _

from players import names, wall_clock
from players.models.fields import CodePointTextField
from turtlerace.core.search import words_beginning
from turtlerace.core.text import fold

# The columns that follow from the name.
NAME_KEYS = ("folded_name", "skeleton", "folded_skeleton", "search_name")
LISTED = Q(is_listed=True, is_active=True, is_guest=False)
NO_PUPILS = Q(pupil_of=None)


def known_in(club_id: str | None) -> Q:
    """The condition on a player that a club's members can know of them."""
    return NO_PUPILS | Q(pupil_of=club_id) if club_id else NO_PUPILS


def known_to(viewer: "Player | None") -> Q:
    """The condition on a player that the viewer can know of them."""
    if viewer is None:
        return NO_PUPILS
    if viewer.is_pupil:
        return Q(pk__in=Player.objects.filter(memberships__club=viewer.pupil_of_id).values("pk"))
    return NO_PUPILS | Q(pupil_of__in=viewer.memberships.values("club"))


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str, among: Q = NO_PUPILS) -> models.QuerySet["Player"]:
        """The player of that name, however it was typed. An exact spelling comes first.

        A pupil's name is unique only in their club, where it hides any other player's.
        """
        name = name.replace("\0", "\ufffd")
        exact, spelling = Q(folded_name=names.folded(name)), names.spelling(name)
        stored: F | Replace = F("folded_name")
        for variant, plain in names.VARIANTS.items():
            stored = Replace(stored, Value(variant), Value(plain), output_field=models.TextField())
        # The skeleton is there for its index.
        respelled = Q(folded_skeleton=names.skeleton(spelling), spelling=spelling)
        known = self.filter(among).order_by(F("pupil_of_id").asc(nulls_last=True))
        return known.alias(spelling=stored).filter(exact | respelled & ~Exists(known.filter(exact)))

    def twins(self, name: str, among: Q) -> models.QuerySet["Player"]:
        """The players whose names are that one, or look like it."""
        alike = Q(skeleton=names.skeleton(name))
        return self.filter(among, alike | Q(folded_skeleton=names.skeleton(names.folded(name))))

    def matching(self, query: str) -> models.QuerySet["Player"]:
        """The players with a word in their name that begins with each word of the query."""
        return self.filter(words_beginning("search_name", query))

    def search(self, query: str, viewer: "Player") -> models.QuerySet["Player"]:
        shown = known_to(viewer) & Q(is_active=True) if viewer.is_pupil else LISTED
        return self.matching(query).filter(shown)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=names.normalized(username), **fields)
        player.set_password(password)
        player.save_unless_name_taken()
        return player

    def create_superuser(self, username: str, password: str | None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    class MailMode(models.TextChoices):
        INSTANT = "instant"
        DIGEST = "digest"
        OFF = "off"

    username = models.CharField(max_length=names.MAX_LENGTH, validators=[names.validate_name])
    folded_name = models.TextField(db_index=True, editable=False)
    # Two skeletons, because capitals have other look-alikes than small letters do.
    skeleton = models.TextField(editable=False)
    folded_skeleton = models.TextField(editable=False)
    search_name = CodePointTextField(default="", editable=False)

    is_active = models.BooleanField(default=True, help_text="Off for a suspended player.")
    is_staff = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False, editable=False, help_text="Has no password yet.")
    seen_at = models.DateTimeField(
        "last seen", null=True, editable=False, help_text="To the nearest ten minutes."
    )
    # The hashed address that a guest came from, or who made a pupil. Players with the same one
    # share the bots' time.
    guest_network = models.BigIntegerField(null=True, editable=False)
    pupil_of = models.ForeignKey(
        "clubs.Club", models.PROTECT, null=True, editable=False, related_name="pupils"
    )
    code_digest = models.CharField(max_length=64, default="", editable=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    birth_year = models.PositiveSmallIntegerField(null=True, blank=True)
    is_bot = models.BooleanField(default=False, help_text="Declared a program, for good.")
    online_until = models.DateTimeField(null=True, editable=False, help_text="Only of a bot.")
    allows_bots = models.BooleanField(default=False, help_text="May be matched with bot accounts.")
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    time_zone_chosen = models.BooleanField(default=False, editable=False)
    night_starts = models.PositiveSmallIntegerField(default=23, help_text="In their time zone.")
    is_listed = models.BooleanField(default=True, help_text="In search and on leaderboards.")
    accepts_strangers = models.BooleanField(
        default=False, help_text="May be typed to at a table that is not among friends."
    )
    muted_until = models.DateTimeField(null=True, blank=True, help_text="By a moderator.")

    # Not unique: a family may share an address, and a refusal would tell who is registered.
    email = models.EmailField(blank=True)
    email_verified = models.BooleanField(default=False)
    mail_mode = models.CharField(max_length=8, choices=MailMode, default=MailMode.INSTANT)
    muted_notices = models.JSONField(default=list, blank=True)
    extra_notices = models.JSONField(default=list, blank=True, help_text="Mailed by choice.")
    digest_hour = models.PositiveSmallIntegerField(default=7, help_text="In their time zone.")
    # Kept by their services, so that a move need not ask for everyone's webhooks and devices.
    has_webhooks = models.BooleanField(default=False, editable=False)
    has_push = models.BooleanField(default=False, editable=False)
    # Names their latest login at the consent page. Clearing it ends that login.
    consent_key = models.CharField(max_length=32, default="", editable=False)

    # The latest vacation, which may lie ahead. A cancelled one ends where it starts.
    vacation_from = models.DateTimeField(null=True, blank=True)
    vacation_until = models.DateTimeField(null=True, blank=True)
    # How much was booked in the year in which it starts, and in the year before.
    vacation_booked = models.DurationField(default=timedelta)
    vacation_booked_before = models.DurationField(default=timedelta)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            # Pupils are apart, or a refused name would tell an outsider of one.
            models.UniqueConstraint(
                "skeleton", Coalesce("pupil_of", Value("")), name="player_no_twin"
            ),
            models.UniqueConstraint(
                "folded_skeleton", Coalesce("pupil_of", Value("")), name="player_no_folded_twin"
            ),
            models.UniqueConstraint(
                name="player_code_once", fields=["code_digest"], condition=~Q(code_digest="")
            ),
            models.CheckConstraint(
                name="player_pupil_is_private",
                condition=NO_PUPILS | Q(email="", is_listed=False, accepts_strangers=False),
            ),
            models.CheckConstraint(
                condition=Q(email_verified=False) | ~Q(email=""), name="player_verified_an_address"
            ),
            models.CheckConstraint(condition=Q(digest_hour__lt=24), name="player_digest_hour"),
            models.CheckConstraint(condition=Q(night_starts__lt=24), name="player_night_starts"),
        ]
        indexes = [
            models.Index(Lower("email"), name="player_by_email"),
            models.Index(name="player_search", fields=["search_name", "id"], condition=LISTED),
            models.Index(
                name="player_bots", fields=["search_name", "id"], condition=LISTED & Q(is_bot=True)
            ),
            models.Index(name="player_staff", fields=["id"], condition=Q(is_staff=True)),
            models.Index(name="player_guest_seen", fields=["seen_at"], condition=Q(is_guest=True)),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self._derive_name_keys()
            kwargs["update_fields"] = fields and {*fields, *NAME_KEYS}
        super().save(*args, **kwargs)

    def save_unless_name_taken(self) -> None:
        try:
            with transaction.atomic():
                self.save()
        except IntegrityError:
            self.clean()  # says that the name is taken, if that was the cause
            raise

    def clean(self) -> None:
        self.username = names.normalized(self.username)
        if names.folded(self.username) != self.folded_name:
            names.validate_new_name(self.username)
        self._derive_name_keys()
        among = known_to(self if self.pk else None)
        if Player.objects.twins(self.username, among).exclude(pk=self.pk).exists():
            taken = _("That name, or one that looks like it, is taken. Choose another.")
            raise ValidationError({"username": taken})

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and _as_typed_anywhere(raw_password))
        if raw_password is not None:
            self.is_guest, self.guest_network, self.code_digest = False, None, ""

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password and _as_typed_anywhere(raw_password))

    @property
    def is_pupil(self) -> bool:
        return self.pupil_of_id is not None

    @property
    def has_code(self) -> bool:
        return bool(self.code_digest)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def night_ends(self, moment: datetime) -> datetime | None:
        """The end of the player's night, or None if that moment is not in it."""
        return wall_clock.night_ends(moment, self.zone, self.night_starts)

    @property
    def label(self) -> str:
        """The name as a sentence shows it."""
        return _("%(name)s (bot)") % {"name": self.username} if self.is_bot else self.username

    @property
    def is_online(self) -> bool:
        return self.online_until is not None and self.online_until > timezone.now()

    @property
    def meets_bots(self) -> bool:
        return self.is_bot or self.allows_bots

    @property
    def vacation(self) -> wall_clock.Span | None:
        start, end = self.vacation_from, self.vacation_until
        return wall_clock.Span(start, end) if start and end and start < end else None

    def unfinished_vacation(self) -> wall_clock.Span | None:
        """The one that they are on, or have booked."""
        vacation = self.vacation
        return vacation if vacation and vacation.end > timezone.now() else None

    def on_vacation_until(self) -> datetime | None:
        vacation = self.unfinished_vacation()
        return vacation.end if vacation and vacation.start <= timezone.now() else None

    def mute_ends_at(self) -> datetime | None:
        until = self.muted_until
        return until if until and until > timezone.now() else None

    def wants_mail(self, notice: str) -> bool:
        subscribed = self.email_verified and self.mail_mode != self.MailMode.OFF
        return subscribed and notice not in self.muted_notices

    def _derive_name_keys(self) -> None:
        self.folded_name = names.folded(self.username)
        self.skeleton = names.skeleton(self.username)
        self.folded_skeleton = names.skeleton(self.folded_name)
        self.search_name = fold(self.username) or self.folded_name


def _as_typed_anywhere(password: str) -> str:
    """Keyboards disagree on whether й or é is one character or two."""
    return unicodedata.normalize("NFC", password)
