from rest_framework.request import Request
from rest_framework.response import Response

from games.core.problems import BotsNotAllowed, NotMember, TooManyGames
from games.features.tournaments import problems
from games.features.tournaments.api.reading import TournamentApiView
from games.features.tournaments.api.requests import NewEntrySerializer, TournamentActSerializer
from games.features.tournaments.api.serializers import TournamentSerializer
from games.features.tournaments.services import entries
from players.api.endpoint import endpoint
from players.problems import GuestNotAllowed, PupilNotAllowed
from players.scopes import Scope
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed


class JoinView(TournamentApiView):
    @endpoint(
        "joinTournament",
        "Enter a tournament",
        scopes=[Scope.PLAY],
        body=NewEntrySerializer,
        example={"invite": "w6c2hqy4tn7zkd3xm5ra"},
        answers={200: TournamentSerializer},
        problems=[
            problems.AlreadyEntered,
            problems.TournamentNotWaiting,
            problems.TournamentFull,
            BotsNotAllowed,
            problems.RemovedFromTournament,
            problems.TooManyTournaments,
            GuestNotAllowed,
            PupilNotAllowed,
            NotMember,
            TooManyGames,
        ],
    )
    def post(self, request: Request, tournament_id: str, invite: str | None = None) -> Response:
        joined = entries.join(tournament_id=tournament_id, player=self.player, invite=invite)
        return self.answer(self.overview(joined))


class WithdrawView(TournamentApiView):
    @endpoint(
        "withdrawFromTournament",
        "Withdraw from a tournament",
        scopes=[Scope.PLAY],
        body=TournamentActSerializer,
        answers={200: TournamentSerializer},
        problems=[problems.NotEntered, problems.TournamentOver, Changed],
    )
    def post(self, request: Request, tournament_id: str, expected: Expected = None) -> Response:
        """Once it has started, you resign your open game, keep your leaves, and cannot return."""
        left = entries.withdraw(tournament_id=tournament_id, player=self.player, expected=expected)
        return self.answer(self.overview(left))
