"""Listing and making tournaments, and what their organisers may do."""

from itertools import accumulate
from typing import Unpack

from django.db.models import Count
from rest_framework.request import Request
from rest_framework.response import Response

from games.core.api.base import IDEMPOTENCY_KEY
from games.core.problems import IdempotencyMismatch, NotMember, TooFewPlayers
from games.features.clubs.api.base import READING
from games.features.clubs.problems import NotOrganiser
from games.features.tournaments import problems, selectors
from games.features.tournaments.api import requests
from games.features.tournaments.api.reading import TournamentApiView
from games.features.tournaments.api.serializers import TournamentSerializer
from games.features.tournaments.models import TournamentEntry
from games.features.tournaments.services import bans, organising
from players.api.endpoint import endpoint
from players.api.people import PersonPageSerializer
from players.problems import GuestNotAllowed, LimitReached, Muted
from players.scopes import ORGANISING
from turtlerace.core.api.pagination import Page, PageQuery, Paging, page_of, paginate
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed, NotFound, RateLimited

STANDINGS_A_PAGE = 2000


class TournamentsView(TournamentApiView):
    @endpoint(
        "listTournaments",
        "List tournaments",
        scopes=READING,
        anonymous=True,
        query=requests.TournamentsQuery,
        answers={200: page_of(TournamentSerializer)},
    )
    def get(self, request: Request, paging: Paging, mine: bool, **lookups: str) -> Response:
        """Those that I may see, newest first. A page holds at most 2,000 players in all."""
        found = selectors.visible_tournaments(self.viewer).filter(**lookups)
        if mine:
            found = found.filter(selectors.of_player(self.player))
        page = paginate(request, found, paging, by="-created_at")
        if (limit := _fitting(page)) < len(page.results):
            page = paginate(request, found, paging._replace(limit=limit), by="-created_at")
        return self.answer(Page(self.overviews(page.results), page.next))

    @endpoint(
        "createTournament",
        "Open a tournament",
        scopes=ORGANISING,
        pupils=False,
        body=requests.NewTournamentSerializer,
        example={"name": "Class cup", "format": "swiss", "rounds": 4, "options": {"seats": 4}},
        headers=[IDEMPOTENCY_KEY],
        answers={201: TournamentSerializer},
        problems=[
            problems.TooManyTournaments,
            GuestNotAllowed,
            Muted,
            NotMember,
            NotOrganiser,
            NotFound,
            IdempotencyMismatch,
            RateLimited,
        ],
    )
    def post(self, request: Request, **wishes: Unpack[requests.NewTournament]) -> Response:
        """You organise it. To play in it too, join it."""
        return self.answer_with_location(
            lambda: self.overview(organising.create_tournament(organiser=self.player, **wishes))
        )


def _fitting(page: Page) -> int:
    """How many of its tournaments one answer can hold."""
    entered = TournamentEntry.objects.filter(tournament__in=page.results)
    sizes = dict(entered.values_list("tournament").annotate(Count("pk")))
    totals = accumulate(sizes.get(each.pk, 0) for each in page.results)
    return sum(total <= STANDINGS_A_PAGE for total in totals)


class StartView(TournamentApiView):
    @endpoint(
        "startTournament",
        "Start a tournament now",
        scopes=ORGANISING,
        answers={200: TournamentSerializer},
        problems=[NotOrganiser, problems.TournamentNotWaiting, TooFewPlayers],
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """With more than 50 players, the first round begins a few seconds after the answer."""
        started = organising.start(tournament_id=tournament_id, organiser=self.player)
        return self.answer(self.overview(started))


class CancelView(TournamentApiView):
    @endpoint(
        "cancelTournament",
        "Cancel a tournament",
        scopes=ORGANISING,
        body=requests.TournamentActSerializer,
        answers={200: TournamentSerializer},
        problems=[NotOrganiser, problems.TournamentOver, Changed],
    )
    def post(self, request: Request, tournament_id: str, expected: Expected = None) -> Response:
        """Its unrated games are aborted, and rated ones go on. A waiting one repeats no more."""
        cancelled = organising.cancel(
            tournament_id=tournament_id, organiser=self.player, expected=expected
        )
        return self.answer(self.overview(cancelled))


class EntryView(TournamentApiView):
    @endpoint(
        "removeFromTournament",
        "Remove a player",
        scopes=ORGANISING,
        body=requests.TournamentActSerializer,
        answers={200: TournamentSerializer},
        problems=[
            NotOrganiser,
            problems.NotEntered,
            problems.TournamentOver,
            problems.RivalAtTable,
            LimitReached,
            Changed,
        ],
    )
    def delete(
        self, request: Request, tournament_id: str, username: str, expected: Expected = None
    ) -> Response:
        """They resign, rank last, and are banned. A private tournament gets a new `invite`."""
        left = bans.remove(
            tournament_id=tournament_id, organiser=self.player, username=username, expected=expected
        )
        return self.answer(self.overview(left))


class BansView(TournamentApiView):
    @endpoint(
        "listTournamentBans",
        "The players who are banned from a tournament",
        scopes=ORGANISING,
        query=PageQuery,
        answers={200: PersonPageSerializer},
        problems=[NotOrganiser],
    )
    def get(self, request: Request, tournament_id: str, paging: Paging) -> Response:
        banned = bans.banned_from(tournament_id, self.player)
        return self.answer(paginate(request, banned, paging, by="search_name"))


class BanView(TournamentApiView):
    @endpoint(
        "banFromTournament",
        "Keep a player out of a tournament and its repeats",
        scopes=ORGANISING,
        answers={204: None},
        problems=[NotOrganiser, problems.RivalAtTable, LimitReached],
    )
    def put(self, request: Request, tournament_id: str, username: str) -> None:
        """If they have entered, they are removed too."""
        bans.ban(tournament_id=tournament_id, organiser=self.player, username=username)

    @endpoint(
        "unbanFromTournament",
        "Let a player enter a tournament and its repeats again",
        scopes=ORGANISING,
        answers={204: None},
        problems=[NotOrganiser],
    )
    def delete(self, request: Request, tournament_id: str, username: str) -> None:
        bans.unban(tournament_id=tournament_id, organiser=self.player, username=username)
