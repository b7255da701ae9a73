from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.features.ratings import selectors
from games.features.ratings.api.serializers import LeaderSerializer
from players.api.endpoint import ApiView, endpoint
from players.scopes import Scope
from turtlerace.core.api.pagination import Page, PageQuery, Paging, page_of, paginate
from turtlerace.core.api.serializers import Count


class LeaderboardQuery(PageQuery):
    bots = serializers.BooleanField(default=False, help_text="Bot accounts in place of people.")
    after_rank = Count(default=0, help_text="Taken from `next`.")


class LeaderboardView(ApiView):
    tag = "players"

    @endpoint(
        "getLeaderboard",
        "The leaderboard",
        scopes=list(Scope),
        anonymous=True,
        pupils=False,
        query=LeaderboardQuery,
        answers={200: page_of(LeaderSerializer)},
    )
    def get(self, request: Request, paging: Paging, bots: bool, after_rank: int) -> Response:
        """Best first: those with ten rated games, one of them in the last 90 days."""
        page = paginate(request, selectors.leaderboard(bots=bots), paging, by="-mu")
        # Ranks are carried from page to page, because counting those above would read them all.
        above = after_rank if paging.cursor else 0
        lines = [{"rank": n, "rating": each} for n, each in enumerate(page.results, above + 1)]
        next_url = page.next and replace_query_param(page.next, "after_rank", above + len(lines))
        return self.answer(Page(lines, next_url))
