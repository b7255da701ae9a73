from rest_framework.request import Request
from rest_framework.response import Response

from games.core.api.base import IDEMPOTENCY_KEY
from games.core.problems import IdempotencyMismatch
from games.features.clubs import problems, selectors
from games.features.clubs.api import serializers
from games.features.clubs.api.base import ORGANISERS_ONLY, OWNER_ONLY, READING, ClubApiView
from games.features.clubs.api.serializers import ClubSerializer
from games.features.clubs.services import clubs
from games.features.clubs.services.pupils import Fate, close_club
from players.api.endpoint import endpoint
from players.problems import GuestNotAllowed, Muted
from players.scopes import ORGANISING
from turtlerace.core.api.pagination import Paging, page_of, paginate
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed


class ClubsView(ClubApiView):
    @endpoint(
        "listClubs",
        "List clubs",
        scopes=READING,
        anonymous=True,
        query=serializers.ClubsQuery,
        answers={200: page_of(ClubSerializer)},
    )
    def get(self, request: Request, paging: Paging, mine: bool, q: str = "") -> Response:
        """Public clubs and my own, newest first."""
        found = selectors.named_like(selectors.visible_clubs(self.viewer), q)
        if mine:
            found = found.filter(pk__in=selectors.club_ids_of(self.player))
        page = paginate(request, selectors.described(found, self.viewer), paging, by="-created_at")
        return self.answer(page._replace(results=list(map(self.shown, page.results))))

    @endpoint(
        "createClub",
        "Make a club",
        scopes=ORGANISING,
        pupils=False,
        body=serializers.NewClubSerializer,
        example={"name": "Class 3B", "visibility": "private"},
        headers=[IDEMPOTENCY_KEY],
        answers={201: ClubSerializer},
        problems=[problems.TooManyClubs, GuestNotAllowed, Muted, IdempotencyMismatch],
    )
    def post(self, request: Request, name: str, visibility: str, description: str = "") -> Response:
        def create() -> object:
            club = clubs.create_club(
                player=self.player, name=name, visibility=visibility, description=description
            )
            return selectors.described_club(club.pk, self.player)

        return self.answer_with_location(create)


class ClubView(ClubApiView):
    @endpoint(
        "getClub",
        "See a club",
        scopes=READING,
        anonymous=True,
        query=serializers.ClubQuery,
        answers={200: ClubSerializer},
    )
    def get(self, request: Request, club_id: str, invite: str | None = None) -> Response:
        """To an outsider without its `invite`, a private club does not exist."""
        return self.show_club(club_id, invite)

    @endpoint(
        "updateClub",
        "Change a club's name, description or chat",
        scopes=ORGANISING,
        body=serializers.ClubChangeSerializer,
        example={"description": "We play on Fridays."},
        answers={200: ClubSerializer},
        problems=[*ORGANISERS_ONLY, Muted, Changed],
    )
    def patch(
        self, request: Request, club_id: str, expected: Expected = None, **changes: str
    ) -> Response:
        clubs.update_club(club_id=club_id, player=self.player, expected=expected, **changes)
        return self.show_club(club_id)

    @endpoint(
        "closeClub",
        "Close a club for good",
        scopes=ORGANISING,
        body=serializers.ClubClosingSerializer,
        answers={204: None},
        problems=[*OWNER_ONLY, problems.ClubHasPupils],
    )
    def delete(self, request: Request, club_id: str, pupils: Fate | None = None) -> None:
        """Its waiting tables and unfinished tournaments are cancelled.

        Players keep their own games, and the finished tournaments that they entered.
        """
        close_club(club_id=club_id, player=self.player, fate=pupils)


class InviteView(ClubApiView):
    @endpoint(
        "renewClubInvite",
        "Give a club a new link",
        scopes=ORGANISING,
        answers={200: ClubSerializer},
        problems=ORGANISERS_ONLY,
    )
    def post(self, request: Request, club_id: str) -> Response:
        """The old `invite` stops working. Members stay."""
        clubs.renew_invite(club_id=club_id, player=self.player)
        return self.show_club(club_id)
