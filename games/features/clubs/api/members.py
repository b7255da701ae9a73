from rest_framework.request import Request
from rest_framework.response import Response

from games.core.problems import NotMember
from games.features.clubs import problems, selectors
from games.features.clubs.api import serializers
from games.features.clubs.api.base import ORGANISERS_ONLY, OWNER_ONLY, READING, ClubApiView
from games.features.clubs.api.serializers import ClubSerializer, MemberSerializer
from games.features.clubs.services import members
from players.api.endpoint import endpoint
from players.api.people import PersonPageSerializer
from players.problems import GuestNotAllowed, LimitReached
from players.scopes import ORGANISING, Scope
from turtlerace.core.api.pagination import PageQuery, Paging, page_of, paginate
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed

REMOVING = [*ORGANISERS_ONLY, problems.NotOwner, problems.OwnerNeeded, problems.MemberIsPupil]


class JoinView(ClubApiView):
    @endpoint(
        "joinClub",
        "Join a club",
        scopes=[Scope.PLAY],
        pupils=False,
        body=serializers.ClubJoinSerializer,
        example={"invite": "w6c2hqy4tn7zkd3xm5ra"},
        answers={200: ClubSerializer},
        problems=[
            problems.AlreadyMember,
            problems.RemovedFromClub,
            problems.ClubFull,
            problems.TooManyClubs,
            problems.NameTakenInClub,
            GuestNotAllowed,
        ],
    )
    def post(self, request: Request, club_id: str, invite: str | None = None) -> Response:
        members.join(club_id=club_id, player=self.player, invite=invite)
        return self.show_club(club_id)


class LeaveView(ClubApiView):
    @endpoint(
        "leaveClub",
        "Leave a club",
        scopes=[Scope.PLAY],
        pupils=False,
        body=serializers.ClubLeavingSerializer,
        answers={204: None},
        problems=[NotMember, problems.OwnerNeeded, Changed],
    )
    def post(self, request: Request, club_id: str, expected: Expected = None) -> None:
        """You leave its waiting tables and its tournaments too, and resign against its pupils.

        If the owner leaves, the longest-standing organiser, or else member, becomes the owner.
        So an owner also needs the scope `organise`.
        """
        if selectors.require_member(club_id, self.player).is_owner:
            self.require_scope(*ORGANISING)
        members.leave(club_id=club_id, player=self.player, expected=expected)


class MembersView(ClubApiView):
    @endpoint(
        "listClubMembers",
        "A club's members",
        scopes=READING,
        anonymous=True,
        query=PageQuery,
        answers={200: page_of(MemberSerializer)},
    )
    def get(self, request: Request, club_id: str, paging: Paging) -> Response:
        """In the order of joining. Those who keep out of search are shown only to members.

        Reading those, or a private club's members, needs the scope `organise`.
        """
        shown = selectors.visible_members(club_id, self.reader_of_members(club_id))
        return self.answer(paginate(request, shown, paging, by="joined_at"))


class MemberView(ClubApiView):
    @endpoint(
        "setClubRole",
        "Change a member's role, or hand the club over",
        scopes=ORGANISING,
        body=serializers.RoleChangeSerializer,
        example={"role": "organiser"},
        answers={200: MemberSerializer},
        problems=[*OWNER_ONLY, problems.OwnerNeeded, problems.MemberIsPupil, GuestNotAllowed],
    )
    def patch(self, request: Request, club_id: str, username: str, role: str) -> Response:
        """An owner who hands the club over becomes an organiser."""
        return self.answer(
            members.set_role(club_id=club_id, player=self.player, username=username, role=role)
        )

    @endpoint(
        "removeClubMember",
        "Remove a member",
        scopes=ORGANISING,
        answers={204: None},
        problems=REMOVING,
    )
    def delete(self, request: Request, club_id: str, username: str) -> None:
        """Only the owner removes an organiser. The club gets a new `invite`, their one way back."""
        members.remove(club_id=club_id, player=self.player, username=username)


class BansView(ClubApiView):
    @endpoint(
        "listClubBans",
        "The players who are banned from a club",
        scopes=ORGANISING,
        query=PageQuery,
        answers={200: PersonPageSerializer},
        problems=ORGANISERS_ONLY,
    )
    def get(self, request: Request, club_id: str, paging: Paging) -> Response:
        banned = selectors.require_organiser(club_id, self.player).club.banned_players.all()
        return self.answer(paginate(request, banned, paging, by="search_name"))


class BanView(ClubApiView):
    @endpoint(
        "banFromClub",
        "Keep a player out of a club",
        scopes=ORGANISING,
        answers={204: None},
        problems=[*REMOVING, LimitReached],
    )
    def put(self, request: Request, club_id: str, username: str) -> None:
        """A member is removed too. No link lets them in until the ban is lifted."""
        members.ban(club_id=club_id, player=self.player, username=username)

    @endpoint(
        "unbanFromClub",
        "Let a player join a club again",
        scopes=ORGANISING,
        answers={204: None},
        problems=ORGANISERS_ONLY,
    )
    def delete(self, request: Request, club_id: str, username: str) -> None:
        members.unban(club_id=club_id, player=self.player, username=username)
