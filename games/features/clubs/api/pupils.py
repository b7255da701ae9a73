"""A club's pupils. Only its organisers use these routes."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from games.features.clubs import problems, selectors
from games.features.clubs.api import pupil_serializers as serializers
from games.features.clubs.api.base import ORGANISERS_ONLY, ClubApiView
from games.features.clubs.selectors.pupils import progress_of, talks_in
from games.features.clubs.services import pupils
from players.api.endpoint import endpoint
from players.api.people import PersonSerializer
from players.problems import GuestNotAllowed, LimitReached, Muted
from players.scopes import ORGANISING
from turtlerace.core.api.pagination import Page, PageQuery, Paging, page_of, paginate
from turtlerace.core.api.qr_codes import qr_rows, url_for_others
from turtlerace.core.lanes import Lane

NAMING = [*ORGANISERS_ONLY, problems.ClubNotPrivate, GuestNotAllowed, Muted]
EXAMPLE = {"names": ["Anna Lind", "Boris Orlov"]}


class ClassView(ClubApiView):
    def printed(self, card: pupils.Card) -> dict[str, Any]:
        url = url_for_others(self.request, "code", code=card.code)
        return card._asdict() | {"login_url": url, "qr_code": qr_rows(url)}


class NamesView(ClassView):
    reports_changes = False

    @endpoint(
        "previewPupils",
        "See how a list of names is understood",
        scopes=ORGANISING,
        body=serializers.ClassListSerializer,
        example=EXAMPLE,
        answers={200: page_of(serializers.ProposedNameSerializer)},
        problems=NAMING,
    )
    def post(self, request: Request, club_id: str, names: list[str]) -> Response:
        """It makes nobody."""
        return self.answer(
            Page(pupils.preview(club_id=club_id, organiser=self.player, lines=names))
        )


class PupilsView(ClassView):
    @endpoint(
        "listPupils",
        "A club's pupils",
        scopes=ORGANISING,
        query=PageQuery,
        answers={200: page_of(serializers.PupilSerializer)},
        problems=ORGANISERS_ONLY,
    )
    def get(self, request: Request, club_id: str, paging: Paging) -> Response:
        """In order of name."""
        club = selectors.require_organiser(club_id, self.player).club
        page = paginate(request, club.pupils.all(), paging, "search_name")
        return self.answer(Page(progress_of(page.results), page.next))

    @endpoint(
        "addPupils",
        "Make accounts for pupils",
        scopes=ORGANISING,
        body=serializers.ClassListSerializer,
        example=EXAMPLE,
        answers={201: page_of(serializers.LoginCardSerializer)},
        problems=[*NAMING, problems.ClubFull, LimitReached],
        lane=Lane.PASSWORDS,
    )
    def post(self, request: Request, club_id: str, names: list[str]) -> Response:
        """All of them or none, in that order. A name that is taken gets a number.

        The first pupils lower a club's `chat` to `phrases`. Codes are not kept, so there is no
        `Idempotency-Key`: after a lost answer, list the pupils and give them new codes.
        """
        cards = pupils.enrol(
            club_id=club_id, organiser=self.player, lines=names, client=self.client
        )
        return self.answer(Page(list(map(self.printed, cards))), 201)


class PupilView(ClassView):
    @endpoint(
        "renamePupil",
        "Rename a pupil",
        scopes=ORGANISING,
        body=serializers.PupilChangeSerializer,
        example={"new_name": "Anya Lind"},
        answers={204: None},
        problems=[*ORGANISERS_ONLY, Muted],
    )
    def patch(self, request: Request, club_id: str, username: str, new_name: str) -> None:
        """Their code stays."""
        pupils.rename(club_id=club_id, organiser=self.player, username=username, new_name=new_name)

    @endpoint(
        "deletePupil",
        "Delete a pupil's account",
        scopes=ORGANISING,
        answers={204: None},
        problems=ORGANISERS_ONLY,
    )
    def delete(self, request: Request, club_id: str, username: str) -> None:
        """Their seats resign and lose the name. It cannot be undone."""
        pupils.delete(club_id=club_id, organiser=self.player, username=username)


class CodeView(ClassView):
    @endpoint(
        "renewPupilCode",
        "Give a pupil a new code",
        scopes=ORGANISING,
        answers={201: serializers.LoginCardSerializer},
        problems=ORGANISERS_ONLY,
        lane=Lane.PASSWORDS,
    )
    def post(self, request: Request, club_id: str, username: str) -> Response:
        """The old code and all of the pupil's tokens end."""
        card = pupils.renew_code(
            club_id=club_id, organiser=self.player, username=username, client=self.client
        )
        return self.answer(self.printed(card), 201)


class ReleaseView(ClassView):
    @endpoint(
        "releasePupil",
        "Make a pupil's account an ordinary one",
        scopes=ORGANISING,
        answers={200: PersonSerializer},
        problems=ORGANISERS_ONLY,
    )
    def post(self, request: Request, club_id: str, username: str) -> Response:
        """They stay in the club and out of search. A name that the site has already gets a number.

        Their code still logs in, and is their password until they choose one.
        """
        return self.answer(
            pupils.release(club_id=club_id, organiser=self.player, username=username)
        )


class TalkView(ClassView):
    @endpoint(
        "listClubTalk",
        "The pupils' tables whose talk can be read",
        scopes=ORGANISING,
        answers={200: page_of(serializers.TalkSerializer)},
        problems=ORGANISERS_ONLY,
    )
    def get(self, request: Request, club_id: str) -> Response:
        """The latest 100. `GET /games/{game_id}/messages` has the messages."""
        selectors.require_organiser(club_id, self.player)
        return self.answer(Page(talks_in(club_id)))
