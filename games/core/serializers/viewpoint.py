"""A game as one viewer may see it. Hands and turtles come from `rules.view`."""

from datetime import datetime
from typing import Any, NamedTuple, Self

from games.core.models import Game, Seat
from games.core.serializers.clock import NO_PAUSES, pauses_of
from games.core.table import Table
from games.rules.cards import DECK
from games.rules.chance import seed_hash
from games.rules.state import MIN_SEATS
from games.rules.track import Track
from games.rules.view import view
from players.models import Player
from turtlerace.core.api.serializers import rfc3339
from turtlerace.core.links import page_url


class Viewpoint(NamedTuple):
    table: Table
    own: Seat | None  # None for a spectator
    hides_name: bool = False

    @classmethod
    def of(cls, table: Table, viewer: Player | None, *, with_secrets: bool = True) -> Self:
        seat = table.seat_or_invitation(viewer)
        own = table.seat_of(viewer) if with_secrets else None
        return cls(table, own, hides_name=seat is not None and seat.hides_name)

    def to_json(self) -> dict[str, Any]:
        table, own, hides_name = self
        game, series = table.game, table.game.series_position
        race = (
            view(table.race, own.number if own else None) if game.is_dealt else _undealt(table, own)
        )
        bots = [seat.bot for seat in table.seats if seat.bot]
        options = game.options() | ({"name": ""} if hides_name else {})
        shown = {
            "id": game.id,
            **race,
            "options": {"seats": game.seat_count, "bots": bots, **options},
            "seats": [
                in_race | _occupant(game, seat, own)
                for seat, in_race in zip(table.seats, race["seats"], strict=True)
            ],
            "you": own and race["you"] | _plan(own),
            "deadline": rfc3339(game.deadline),
            **(pauses_of(game, own.player_id) if own else NO_PAUSES),
            "last_event": game.last_event,
            "series": series and series._asdict(),
            "tournament": game.tournament_id,
            "abort_reason": game.abort_reason or None,
            "annulled": game.is_annulled,
            "allows_hints": table.allows_hints,
            "host_seat": game.host_seat,
            "waiting": _waiting(table, own) if game.status == Game.Status.WAITING else None,
            "rematch": game.rematch_id or None,
            "is_rematch": game.is_rematch,
            "created_at": rfc3339(game.created_at),
            "expires_at": rfc3339(table.expires_at),
            "fills_at": rfc3339(table.fills_at),
            "seat_expires_at": own and rfc3339(table.seat_expires_at(own)),
            "ended_at": rfc3339(game.ended_at),
            "seed_hash": seed_hash(bytes.fromhex(game.seed)),
        }
        if game.is_over:
            shown["seed"] = game.seed
        if own and game.is_private:
            shown["invite"] = game.invite
            shown["invite_url"] = page_url(f"games/{game.id}", invite=game.invite)
        return shown


def _plan(own: Seat) -> dict[str, Any]:
    return {
        "plan": own.plan,
        "plan_stopped": own.plan_stopped or None,
        "planned_turns": own.planned_turns or [],
    }


def _waiting(table: Table, own: Seat | None) -> dict[str, Any]:
    game, seats = table.game, table.seats
    has_room, taken = any(seat.is_free for seat in seats), sum(seat.is_taken for seat in seats)
    host = own and table.host_without(own)
    return {
        "can_start": taken >= MIN_SEATS and len(table.seated) >= game.fewest_players,
        "can_add_bot": has_room and sum(not seat.bot for seat in seats) > game.fewest_players,
        "admits_new_guest": has_room and not (game.rated or game.club_id),
        "host_if_left": host and host.seated_name,
    }


def _occupant(game: Game, seat: Seat, own: Seat | None) -> dict[str, Any]:
    return {
        "player": seat.seated_name,
        "bot": seat.bot or None,
        "bot_account": seat.is_bot_account,
        "invited": seat.invited_name,
        "bank_seconds": seat.bank_seconds,
        "vacation_until": rfc3339(_vacation_until(game, seat, own)),
        "series_leaves": seat.series_leaves,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
    }


def _vacation_until(game: Game, seat: Seat, own: Seat | None) -> datetime | None:
    is_shown = own is not None and (game.is_dealt or seat is own)
    clock_stops = game.pauses_for_vacations and not game.is_over
    return seat.player.on_vacation_until() if seat.player and is_shown and clock_stops else None


def _undealt(table: Table, own: Seat | None) -> dict[str, Any]:
    """The view before the deal. A turtle is set only if turtles are open, so it is no secret."""
    return {
        "status": table.game.status,
        "turn": 0,
        "current_seat": None,
        "towers": Track().to_json(),
        "deck_count": len(DECK),
        "discard": [],
        "seats": [
            {
                "seat": seat.number,
                "state": seat.state,
                "strikes": 0,
                "hand_count": 0,
                "turtle": seat.turtle or None,
            }
            for seat in table.seats
        ],
        "you": own
        and {
            "seat": own.number,
            "turtle": own.turtle or None,
            "hand": [],
            "legal_moves": [],
            "move_effects": [],
            "if_resigned": None,
            "if_timed_out": None,
        },
        "result": None,
        "explanation": None,
    }
