"""Why a request about a game is refused, in words for players."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules import errors
from turtlerace.core.problems import Problem


class NotSeated(Problem):
    status = 403
    code = "not_seated"
    detail = _("You are not playing this game.")


class NotHost(Problem):
    status = 403
    code = "not_host"
    detail = _("Only the table's host may do that.")


class NotMember(Problem):
    status = 403
    code = "not_member"
    detail = _("That is only for the members of the club.")


class GameNotActive(Problem):
    code = "game_not_active"
    detail = _("The game has not started, or is over.")


class GameNotWaiting(Problem):
    code = "game_not_waiting"
    detail = _("That is possible only before the game starts.")


class GameNotOver(Problem):
    code = "game_not_over"
    detail = _("The game is not over. Ask again when it is.")


class GameAborted(Problem):
    code = "game_aborted"
    detail = _("The game was aborted, so it has no review.")


class SeatAway(Problem):
    code = "seat_away"
    detail = _("A bot plays this seat while its player is away. Reclaim the seat first.")


class SeatResigned(Problem):
    code = "seat_resigned"
    detail = _("This seat has resigned for good, and a bot plays it.")


class SeatNotAway(Problem):
    code = "seat_not_away"
    detail = _("Your seat is not away, so there is nothing to reclaim.")


class SeatIsBot(Problem):
    code = "seat_is_bot"
    detail = _("This seat belongs to a bot.")


class SeatNotRemovable(Problem):
    code = "seat_not_removable"
    detail = _("That seat is empty, or is your own. To give up your own, leave the table.")


class StaleTurn(Problem):
    code = "stale_turn"
    detail = _("That is not the current turn. Fetch the game, and choose again.")


class NotYourTurn(Problem):
    code = "not_your_turn"
    detail = _("Another seat is to move. Wait for your turn.")


class AlreadyYourTurn(Problem):
    code = "already_your_turn"
    detail = _("It is your turn already. Make your move.")


class HintNotAllowed(Problem):
    code = "hint_not_allowed"
    detail = _("Hints are given only in unrated games in which all your rivals are our bots.")


class CardNotInHand(Problem):
    status = 422
    code = "card_not_in_hand"
    detail = _("You do not hold that card. Play one from your hand.")


class TurtleRequired(Problem):
    status = 422
    code = "turtle_required"
    detail = _("That card can move several turtles. Name one as 'turtle'.")


class IllegalMove(Problem):
    status = 422
    code = "illegal_move"
    detail = _("The rules forbid that move.")


class IdempotencyMismatch(Problem):
    status = 422
    code = "idempotency_mismatch"
    detail = _("That Idempotency-Key was used with another body. Use a new key for a new request.")


class TableFull(Problem):
    code = "table_full"
    detail = _("Every seat is taken, or is held for someone who was invited.")


class AlreadySeated(Problem):
    code = "already_seated"
    detail = _("That player already has a seat at this table, or an invitation to it.")


class RemovedFromTable(Problem):
    code = "removed_from_table"
    detail = _("The host removed you from this table. Only an invitation can bring you back.")


class SeatUnavailable(Problem):
    code = "seat_unavailable"
    detail = _("That seat cannot be taken or offered just now. Try another table or player.")


class BotsNotAllowed(Problem):
    code = "bots_not_allowed"
    detail = _("Someone at this table asked for a match with people only.")


class TurtleTaken(Problem):
    code = "turtle_taken"
    detail = _("Someone has chosen that turtle. Choose another.")


class NotInvited(Problem):
    code = "not_invited"
    detail = _("You have no open invitation to this table.")


class TooFewPlayers(Problem):
    code = "too_few_players"
    detail = _("A game needs two seats taken. Wait for a player, or add a bot.")


class TooManyGames(Problem):
    code = "too_many_games"
    detail = _("You have as many open games as one player may. Finish or leave one first.")


class RematchImpossible(Problem):
    code = "rematch_impossible"
    detail = _("This game was never played, or one of its players has gone. Make a new table.")


class AlreadyOnVacation(Problem):
    code = "already_on_vacation"
    detail = _("You are on vacation already. End it before you begin another.")


class NotOnVacation(Problem):
    code = "not_on_vacation"
    detail = _("You are not on vacation.")


class GuessesClosed(Problem):
    code = "guesses_closed"
    detail = _("The game is over, so your guesses can no longer change.")


class VacationUsedUp(Problem):
    code = "vacation_used_up"
    detail = _("That is more vacation than you have left this year.")


MOVE_REFUSALS = [CardNotInHand, TurtleRequired, IllegalMove]

_PLAIN: dict[type[errors.RuleError], type[Problem]] = {
    errors.RaceOver: GameNotActive,
    errors.SeatAway: SeatAway,
    errors.SeatResigned: SeatResigned,
    errors.SeatNotAway: SeatNotAway,
    errors.SeatIsBot: SeatIsBot,
    errors.NotYourTurn: NotYourTurn,
    errors.AlreadyYourTurn: AlreadyYourTurn,
    errors.CardNotInHand: CardNotInHand,
    errors.TurtleRequired: TurtleRequired,
}

_BROKEN_RULES: dict[type[errors.RuleError], StrOrPromise] = {
    errors.WrongColour: _("A coloured card moves only the turtle of its own colour."),
    errors.NotRearmost: _("A 'last' card moves only a turtle on the rearmost occupied space."),
    errors.BackFromStart: _("A turtle on the start cannot be moved back."),
}


def problem_for(error: errors.RuleError) -> Problem:
    if isinstance(error, errors.StaleTurn):
        return StaleTurn(turn=error.turn)
    if type(error) in _PLAIN:
        return _PLAIN[type(error)]()
    return IllegalMove(_BROKEN_RULES[type(error)])
