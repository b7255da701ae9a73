import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from games.core import problems
from games.features.puzzles import selectors, services
from games.features.puzzles.api import serializers
from games.features.puzzles.rules.attempts import AlreadyDecided, Attempt, State, judge
from games.features.puzzles.rules.finder import Puzzle
from games.rules.errors import RuleError
from players.api.endpoint import ApiView, endpoint
from players.limits import DAY, HOUR, Limit
from players.scopes import Scope
from turtlerace.core.lanes import Lane
from turtlerace.core.problems import Invalid, NotFound

RECENT = 30 * DAY
OLD_PUZZLES = Limit("old-puzzle", 300, HOUR)  # by player, or else by address


class PuzzleApiView(ApiView):
    tag = "puzzles"
    shows_players = False

    def day(self, text: str) -> datetime.date:
        if text == "today":
            return selectors.today_of(self.viewer)
        try:
            return datetime.date.fromisoformat(text)
        except ValueError:
            raise NotFound(_("Name a day as 2027-01-31, or as today.")) from None

    def puzzle(self, day: datetime.date) -> Puzzle:
        if day < selectors.today_of(None) - RECENT and selectors.needs_search(day):
            OLD_PUZZLES.spend(self.viewer.pk if self.viewer else self.client)
        return selectors.puzzle_of(day)

    def show(self, day: datetime.date, attempt: Attempt) -> Response:
        state, duel, moves_left, reply = attempt
        moves = duel.moves if state is State.CONTINUE else []
        may_read = self.has_scope(Scope.READ, Scope.PLAY)
        return self.answer(
            {
                "date": day,
                "moves_left": moves_left,
                "towers": duel.track.to_json(),
                "you": {"turtle": duel.turtle, "hand": duel.hand, "legal_moves": moves},
                "rival": {"turtle": duel.rival_turtle, "hand": duel.rival_hand},
                "streak": selectors.streak_of(self.player) if may_read else None,
                "state": state,
                "reply": reply,
                "legal_moves": moves,
            }
        )


class PuzzleView(PuzzleApiView):
    @endpoint(
        "getPuzzle",
        "The puzzle of a day",
        scopes=list(Scope),
        anonymous=True,
        answers={200: serializers.PuzzleSerializer},
        lane=Lane.PUZZLES,
    )
    def get(self, request: Request, date: str) -> Response:
        """`date` may be `today`, by my time zone or else UTC. A day not begun anywhere is 404.

        Exactly one first move wins. Puzzles grow harder from Monday to Sunday.
        """
        day = self.day(date)
        return self.show(day, judge(self.puzzle(day), []))


class AttemptsView(PuzzleApiView):
    reports_changes = False

    @endpoint(
        "attemptPuzzle",
        "Try moves in a puzzle",
        scopes=list(Scope),
        anonymous=True,
        body=serializers.NewAttemptSerializer,
        example={"moves": [{"card": "red+1"}]},
        answers={200: serializers.PuzzleAttemptSerializer},
        problems=problems.MOVE_REFUSALS,
        lane=Lane.PUZZLES,
    )
    def post(self, request: Request, date: str, moves: list[dict[str, Any]]) -> Response:
        """Solving it on its own day adds to my streak, with the scope `play`."""
        day = self.day(date)
        try:
            attempt = judge(self.puzzle(day), [(m["card"], m.get("turtle")) for m in moves])
        except RuleError as error:
            raise problems.problem_for(error) from None
        except AlreadyDecided:
            raise Invalid.field("moves", _("An earlier move has decided the puzzle.")) from None
        if attempt.state is State.SOLVED and self.has_scope(Scope.PLAY):
            services.note_solved(player=self.player, day=day)
        return self.show(day, attempt)
