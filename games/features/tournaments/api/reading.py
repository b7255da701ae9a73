"""Looking at tournaments."""

from collections.abc import Sequence
from typing import Any, Unpack

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.core.api.base import GameApiView
from games.core.api.games import IF_NONE_MATCH
from games.core.selectors import tables_to_view
from games.core.serializers.game import GameSerializer
from games.features.clubs.api.base import READING, ClubApiView
from games.features.clubs.problems import NotOrganiser
from games.features.tournaments import problems, selectors
from games.features.tournaments.api import requests, serializers
from games.features.tournaments.api.spreadsheet import SEPARATORS, standings_csv, usual_separator
from games.features.tournaments.api.viewpoints import Viewpoint, viewpoints
from games.features.tournaments.models import Tournament
from games.features.tournaments.selectors.league import league
from games.features.tournaments.selectors.scoreboards import scoreboard
from games.features.tournaments.services import editing
from players.api.endpoint import endpoint
from players.problems import Muted
from players.scopes import ORGANISING, Scope
from turtlerace.core.api.conditional import conditional_json
from turtlerace.core.api.pagination import Page, PageQuery, Paging, page_of, paginate, paginate_list
from turtlerace.core.api.qr_codes import qr_rows, url_for_others
from turtlerace.core.problems import Changed, NotFound, RateLimited


class TournamentApiView(GameApiView):
    tag = "tournaments"
    reports_changes = True

    def overview(self, tournament: Tournament) -> Viewpoint:
        return self.overviews([tournament])[0]

    def overviews(self, tournaments: Sequence[Tournament]) -> list[Viewpoint]:
        return viewpoints(tournaments, self.viewer, may_see_link=self.has_scope(*ORGANISING))

    def visible(self, tournament_id: str, invite: str | None = None) -> Tournament:
        return selectors.visible_tournament(tournament_id, self.viewer, invite)

    def check_access(self, **path: Any) -> None:
        if self.request.method == "GET" and "tournament_id" in path:
            self.visible(path["tournament_id"])


class TournamentView(TournamentApiView):
    @endpoint(
        "getTournament",
        "See a tournament",
        scopes=READING,
        anonymous=True,
        query=requests.TournamentQuery,
        headers=[IF_NONE_MATCH],
        answers={200: serializers.TournamentSerializer, 304: None},
    )
    def get(self, request: Request, tournament_id: str, invite: str = "") -> HttpResponse:
        """To outsiders a private one does not exist."""
        overview = self.overview(self.visible(tournament_id, invite))
        return conditional_json(request, self.render(overview))

    @endpoint(
        "updateTournament",
        "Change a tournament before it starts",
        scopes=ORGANISING,
        body=requests.TournamentChangeSerializer,
        example={"rounds": 5, "options": {"turn_seconds": 120}},
        answers={200: serializers.TournamentSerializer},
        problems=[NotOrganiser, problems.TournamentNotWaiting, Muted, RateLimited, Changed],
    )
    def patch(
        self, request: Request, tournament_id: str, **changes: Unpack[requests.TournamentChange]
    ) -> Response:
        """Those who have entered are told. Ending `allows_bots` withdraws the bot accounts."""
        changed = editing.change(tournament_id=tournament_id, organiser=self.player, **changes)
        return self.answer(self.overview(changed))


class RoundView(TournamentApiView):
    @endpoint(
        "listRoundGames",
        "The tables of a round",
        scopes=[Scope.READ],
        anonymous=True,
        query=PageQuery,
        answers={200: page_of(GameSerializer)},
    )
    def get(self, request: Request, tournament_id: str, number: int, paging: Paging) -> Response:
        """Each as a whole view, the leaders' table first."""
        tournament = self.visible(tournament_id)
        if not 1 <= number <= tournament.round:
            raise NotFound
        dealt = tournament.pairings.filter(round=number).exclude(game=None)
        page = paginate(request, dealt, paging, by="number")
        tables = tables_to_view([pairing.game_id for pairing in page.results])
        return self.answer(
            Page([self.viewpoint(tables[p.game_id]) for p in page.results], page.next)
        )


class StandingsFileView(TournamentApiView):
    @endpoint(
        "downloadStandings",
        "The standings as CSV",
        scopes=READING,
        anonymous=True,
        query=requests.StandingsFileQuery,
        answers={(200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, tournament_id: str, separator: str = "") -> HttpResponse:
        """A name that a spreadsheet would take for a formula or a number has `'` before it."""
        tournament = self.visible(tournament_id)
        separator = separator or usual_separator(request)
        file = standings_csv(scoreboard(tournament), SEPARATORS[separator])
        headers = {"Content-Disposition": f'attachment; filename="standings-{tournament.pk}.csv"'}
        return HttpResponse(file, content_type="text/csv; charset=utf-8", headers=headers)


class QrCodeView(TournamentApiView):
    @endpoint(
        "getTournamentQrCode",
        "A QR code of a tournament's page",
        scopes=READING,
        anonymous=True,
        answers={200: serializers.QrCodeSerializer},
    )
    def get(self, request: Request, tournament_id: str) -> Response:
        """It holds the invite, for those who may see that."""
        tournament = self.visible(tournament_id)
        url = url_for_others(request, f"tournaments/{tournament.pk}")
        if invite := self.overview(tournament).invite:
            url = replace_query_param(url, "invite", invite)
        return self.answer({"url": url, "rows": qr_rows(url)})


class LeagueView(ClubApiView):
    tag = "tournaments"

    @endpoint(
        "getClubLeague",
        "A club's league table",
        scopes=READING,
        anonymous=True,
        query=PageQuery,
        answers={200: page_of(serializers.LeagueStandingSerializer)},
    )
    def get(self, request: Request, club_id: str, paging: Paging) -> Response:
        """Its members, best first, over its finished tournaments."""
        lines = league(club_id, self.reader_of_members(club_id))
        return self.answer(paginate_list(request, lines, paging))
