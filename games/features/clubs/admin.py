"""The operators' pages about clubs."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.core.admin.records import game_link
from games.core.models import Game
from games.features.clubs import selectors
from games.features.clubs.models import Club, Membership
from games.features.clubs.services import clubs
from turtlerace.core.admin.operations import Operation
from turtlerace.core.admin.pages import ReadOnlyAdmin
from turtlerace.core.registry import Registry

GAMES_SHOWN = 20
SUMMARY = ("name", "id", "visibility", "owner", "members", "created_at", "closed_at")


class CloseClub(Operation):
    slug = "close"
    label = "Close the club"
    effect = (
        "This cannot be undone. Its waiting tables and unfinished tournaments are cancelled, its"
        " pupils' accounts are deleted, and its other members are told."
    )
    permissions = ["clubs.close_club"]

    def applies(self) -> bool:
        return self.target.closed_at is None

    def perform(self) -> str:
        clubs.close_by_admin(club_id=self.target.pk)
        return f"Closed the club {self.target}."


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin[Club]):
    list_display = SUMMARY
    fields = [
        *SUMMARY,
        "description",
        "pupil_accounts",
        "chat",
        "author",
        "banned_players",
        "newest_games",
    ]
    list_filter = ["visibility"]
    ordering = ["-created_at", "-id"]
    search_by_id, search_by_player = "id", "memberships__player"
    search_by_name = "folded_name"
    search_help_text = "A club's id, a member's name, or a part of a club's name."
    operations = Registry(CloseClub)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return selectors.described(Club.objects.all(), None)

    def owner(self, club: Any) -> str | None:
        return club.owner_name  # type: ignore[no-any-return]

    def pupil_accounts(self, club: Any) -> int:
        return club.pupil_count or 0

    def members(self, club: Any) -> str:
        url = reverse("admin:clubs_membership_changelist", query={"q": club.pk})
        return format_html('<a href="{}">{}</a>', url, club.member_count or 0)

    def newest_games(self, club: Club) -> str:
        games = Game.objects.filter(club=club.pk).order_by("-created_at", "-pk")[:GAMES_SHOWN]
        rows = [(game_link(pk), status) for pk, status in games.values_list("pk", "status")]
        return format_html_join("", "<div>{} ({})</div>", rows)


@admin.register(Membership)
class MembershipAdmin(ReadOnlyAdmin[Membership]):
    list_display = ["id", "club", "player", "role", "joined_at"]
    list_select_related = ["club", "player"]
    ordering = ["-id"]
    search_by_id, search_by_player = "club_id", "player"
    search_help_text = "A club's id, or a player's name."
