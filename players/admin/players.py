from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.forms import BaseUserCreationForm
from django.db import transaction
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode

from players import names
from players.admin.operations import THEIR_DATA, Reinstate, Suspend, Unmute, outranks, refuse_rival
from players.admin.probes import SendTestLetter, SendTestPush
from players.admin.staff import is_superuser
from players.models import Player
from players.notifications.moderation import Renamed
from players.notifications.notify import notify
from players.problems import LastSuperuser
from players.services import deletions, superusers
from turtlerace.core.admin.damage import refusing_damaged
from turtlerace.core.admin.pages import BaseAdmin
from turtlerace.core.lanes import Lane, in_lane
from turtlerace.core.problems import Invalid
from turtlerace.core.registry import Registry

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")
ABOUT_ROLES = (
    "Tick “Is staff” and a role. An observer sees games and the audit trail. A moderator also "
    "referees games, handles reports, renames and suspends players, and revokes their tokens. An "
    "operator referees games, retries deliveries and stops apps."
)
RELATED_LISTS = {
    "Clubs": "clubs_membership",
    "Deliveries": "players_delivery",
    "Games": "games_game",
    "Inbox": "players_inboxentry",
    "Push subscriptions": "players_pushsubscription",
    "Puzzle streak": "puzzles_streak",
    "Rated games": "ratings_entry",
    "Reports": "players_report",
    "Tokens": "players_token",
    "Tournaments": "tournaments_tournamententry",
    "Webhooks": "players_webhook",
}
TIMES = ("time_zone", "night_starts", "vacation_from", "vacation_until")


class PlayerForm(forms.ModelForm[Player]):
    def clean_username(self) -> str:
        return names.cleaned(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any] | None:
        if not all(self.cleaned_data.get(power, True) for power in ("is_staff", "is_superuser")):
            try:
                superusers.require_another([self.instance])
            except LastSuperuser as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return super().clean()


class NewPlayerForm(PlayerForm, BaseUserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ["username"]


@admin.register(Player)
class PlayerAdmin(BaseAdmin[Player]):
    list_display = [
        "username",
        "email",
        "is_active",
        "is_staff",
        "is_guest",
        "joined_at",
        "seen_at",
    ]
    list_filter = ["is_active", "is_staff", "is_guest"]
    ordering = ["-id"]
    search_by_player = "pk"
    search_help_text = "A player's name."
    operations = Registry(Suspend, Reinstate, Unmute, SendTestLetter, SendTestPush)

    form = PlayerForm
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    fieldsets = [
        (
            None,
            {"fields": ["username", "language", "is_active", "joined_at", "seen_at", "see_also"]},
        ),
        ("Notices", {"fields": ["email", "email_verified", "mail_mode"]}),
        ("Time", {"fields": TIMES}),
        ("Among other players", {"fields": ["is_listed", "accepts_strangers", "muted_until"]}),
        ("Kind of account", {"fields": ["is_guest", "pupil_of"]}),
        ("Powers", {"fields": ["is_staff", "groups", "is_superuser"], "description": ABOUT_ROLES}),
        ("Single permissions", {"fields": ["user_permissions"], "classes": ["collapse"]}),
    ]
    # Whoever could change the address could reset the password through it.
    readonly_fields = [
        "is_active",
        "joined_at",
        "is_guest",
        "seen_at",
        "pupil_of",
        "see_also",
        "is_listed",
        "accepts_strangers",
        "muted_until",
        "email",
        "email_verified",
        "mail_mode",
        *TIMES,
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset & Player.objects.matching(search_term), False

    def named_like(self, term: str) -> QuerySet[Player]:
        return Player.objects.matching(term).select_related("pupil_of")

    def describe(self, player: Player) -> str:
        return f"{player}, a pupil of {player.pupil_of}" if player.pupil_of else str(player)

    def see_also(self, player: Player) -> str:
        search = urlencode({"q": player.username})
        links = [
            (reverse(f"admin:{model}_changelist"), search, label)
            for label, model in RELATED_LISTS.items()
        ]
        return format_html_join(" · ", '<a href="{}?{}">{}</a>', links)

    @in_lane(Lane.PASSWORDS)
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return super().add_view(request, form_url, extra_context)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["username", "password1", "password2"]})]
        return self.fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return [*self.readonly_fields, *(() if is_superuser(request) else POWERS)]

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kwargs) if obj else NewPlayerForm

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":
            kwargs["queryset"] = db_field.related_model.objects.select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request) and (not obj or outranks(request.user, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        spared = obj and (obj.pk == request.user.pk or not outranks(request.user, obj))
        return super().has_delete_permission(request) and not spared

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Save only the form's columns, so as not to undo the player's own changes."""
        columns = {field.name for field in self.opts.fields} & set(form.changed_data)
        obj.save(update_fields=columns if change else None)
        if change and "username" in columns and obj != request.user:
            notify([Renamed(obj)])
        if not obj.is_staff and any(form.cleaned_data.get(power) for power in POWERS):
            messages.warning(request, f"{obj} cannot use the admin until “Is staff” is ticked too.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every related row, and ask for the permission to delete each."""
        listed = [f"{player}, whose seats resign and lose the name" for player in objs]
        allowed = all(self.has_delete_permission(request, player) for player in objs)
        return listed, {"players": len(listed)}, set() if allowed else {"staff account"}, []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        refuse_rival(request.user, obj)
        with refusing_damaged(THEIR_DATA):
            deletions.delete_account(player=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            refuse_rival(request.user, player)
        with refusing_damaged(THEIR_DATA):
            deletions.delete_accounts(players=queryset)

    @transaction.atomic
    def response_action(self, request: HttpRequest, queryset: Any, *args: Any, **kw: Any) -> Any:
        """Act only on the rows that were ticked, never on all that match."""
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        return super().response_action(request, queryset.filter(pk__in=ticked), *args, **kw)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(pk.isdecimal() and len(pk) < 19 for pk in ticked):
            raise Invalid
        return super().changelist_view(request, extra_context)
