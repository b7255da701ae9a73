from rest_framework.request import Request
from rest_framework.response import Response

from games.core.selectors import visible_games
from games.features.ratings import selectors
from games.features.ratings.api.serializers import (
    HeadToHeadSerializer,
    RatingChangeSerializer,
    rating_change,
)
from players.api.endpoint import ApiView, endpoint
from players.api.profiles import player_named
from players.scopes import Scope
from turtlerace.core.api.pagination import Page, PageQuery, Paging, page_of, paginate


class RatingChangesView(ApiView):
    tag = "players"

    @endpoint(
        "listRatingChanges",
        "A player's rating, game by game",
        scopes=[Scope.READ],
        anonymous=True,
        query=PageQuery,
        answers={200: page_of(RatingChangeSerializer)},
    )
    def get(self, request: Request, username: str, paging: Paging) -> Response:
        """Newest first. Each game starts from the rating that the one before it left."""
        entries = selectors.changes_of(player_named(username, self.viewer))
        page = paginate(request, entries, paging, by="-id")
        game_ids = [entry.rated_game.game_id for entry in page.results]
        visible = set(
            visible_games(self.viewer).filter(pk__in=game_ids).values_list("pk", flat=True)
        )
        changes = [
            rating_change(e, is_visible=e.rated_game.game_id in visible) for e in page.results
        ]
        return self.answer(Page(changes, page.next))


class HeadToHeadView(ApiView):
    tag = "players"

    @endpoint(
        "getHeadToHead",
        "A player's record against me",
        scopes=[Scope.READ],
        answers={200: HeadToHeadSerializer},
    )
    def get(self, request: Request, username: str) -> Response:
        """`GET /games?opponent=` lists those games."""
        return self.answer(selectors.head_to_head(player_named(username, self.viewer), self.player))
