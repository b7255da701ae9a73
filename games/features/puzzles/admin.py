from django.contrib import admin

from games.features.puzzles.models import Streak
from turtlerace.core.admin.pages import ReadOnlyAdmin


@admin.register(Streak)
class StreakAdmin(ReadOnlyAdmin[Streak]):
    list_display = ["player", "last_solved", "days", "best"]
    list_select_related = ["player"]
    ordering = ["-player_id"]
    search_by_player = "player"
    search_help_text = "A player's name."
