"""A game with its seats, and the mapping between those rows and the rules' state."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property

from games.core import audiences
from games.core.models import Event, Game, Seat
from games.core.problems import GameNotActive, NotSeated
from games.rules import view
from games.rules.cards import Card, Colour
from games.rules.state import Ending, Race, RaceSeat, SeatState
from games.rules.track import StartTowers, Track
from players.models import Player
from turtlerace.core.problems import NotFound
from turtlerace.core.statements.tracking import save_changes

# A player who has not been seen at a waiting live table for this long has gone.
GONE_AFTER = timedelta(seconds=45)

_card = cache(Card)  # calling an enum is slow, and a race has 52 cards


@dataclass
class Table:
    game: Game
    seats: list[Seat]  # in order
    lost_rating: bool = False  # it has just been dealt with too few people to stay rated

    @property
    def allows_hints(self) -> bool:
        """A tournament's players compete across tables, so its bots are not their only rivals."""
        is_alone = sum(not seat.bot for seat in self.seats) == 1
        return is_alone and not (self.game.rated or self.game.tournament_id)

    @property
    def seat_to_move(self) -> Seat:
        return self.seats[self.game.current_seat]

    @property
    def waits_for_bot(self) -> bool:
        return self.game.status == Game.Status.ACTIVE and not self.seat_to_move.played_by_human

    @property
    def seated(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player and seat.is_taken]

    @property
    def seated_or_invited(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def has_pupil(self) -> bool:
        return any(each.is_pupil for each in self.seated)

    @property
    def expires_at(self) -> datetime | None:
        """When a waiting table closes, if nobody comes and its players are not seen again."""
        closes_at = self.game.expires_at
        if closes_at is None:
            return None
        taken = [seat for seat in self.seats if seat.player_id and seat.is_taken]
        held_until = [self.seat_expires_at(seat) or closes_at for seat in taken]
        return min(closes_at, max(held_until, default=closes_at))

    @property
    def fills_at(self) -> datetime | None:
        game = self.game
        if game.status != Game.Status.WAITING or game.fill_after_seconds is None:
            return None
        has_room = any(seat.is_free for seat in self.seats)
        return game.created_at + timedelta(seconds=game.fill_after_seconds) if has_room else None

    def seat_expires_at(self, seat: Seat) -> datetime | None:
        """A matched seat at a waiting live table is kept only while its player is there."""
        if seat.is_matched and seat.seen_at and self.game.status == Game.Status.WAITING:
            return seat.seen_at + GONE_AFTER
        return None

    def host_without(self, leaving: Seat) -> Seat | None:
        """The host once that seat is freed. None if the table would close."""
        if self.game.is_rematch:  # it needs all of the same players
            return None
        in_line = [self.seats[self.game.host_seat], *self.seats]
        return next((s for s in in_line if s is not leaving and s.player and s.is_taken), None)

    def seat_or_invitation(self, player: Player | None) -> Seat | None:
        return next((s for s in self.seats if player and s.player_id == player.pk), None)

    def seat_of(self, player: Player | None) -> Seat | None:
        seat = self.seat_or_invitation(player)
        return None if seat is None or seat.is_invitation else seat

    def require_visible(self, viewer: Player | None) -> None:
        if viewer and viewer.is_pupil and self.game.club_id != viewer.pupil_of_id:
            raise NotFound
        if not self.game.is_private or self.seat_or_invitation(viewer):
            return
        if viewer is None or not audiences.includes(self.game.id, viewer.pk):
            raise NotFound

    def require_seat(self, player: Player) -> Seat:
        self.require_visible(player)
        if seat := self.seat_of(player):
            return seat
        raise NotSeated

    @cached_property
    def race(self) -> Race:
        game = self.game
        if not game.is_dealt:
            raise GameNotActive
        return Race(
            seed=bytes.fromhex(game.seed),
            deck=_cards(game.deck),
            seats=tuple(map(_seat_state, self.seats)),
            current_seat=game.current_seat,
            start_towers=StartTowers(game.start_towers),
            open_turtles=game.open_turtles,
            track=Track.from_json(game.towers),
            discard=_cards(game.discard),
            shuffles=game.shuffles,
            turn=game.turn,
            ending=Ending(game.ending) if game.ending else None,
        )

    def put(self, race: Race) -> None:
        """Copy the race into the rows, without saving them."""
        self.race = race
        game = self.game
        game.status = view.status(race)
        game.deck = list(map(str, race.deck))
        game.discard = list(map(str, race.discard))
        game.towers = race.track.to_json()
        game.shuffles = race.shuffles
        game.turn = race.turn
        game.current_seat = race.current_seat
        game.ending = race.ending or ""
        for row, seat in zip(self.seats, race.seats, strict=True):
            row.turtle = seat.turtle
            row.hand = list(map(str, seat.hand))
            row.state = seat.state
            row.strikes = seat.strikes
            row.timeouts = seat.timeouts

    def forget_race(self) -> None:
        """Drop the cached race, after a change to the rows that did not go through `put`."""
        vars(self).pop("race", None)

    def successor(self, **details: object) -> "Table":
        """An unsaved table with the same options, the same occupants, and any open turtles."""
        last = self.game
        options = last.options()
        options["club_id"] = options.pop("club")
        game = Game(seat_count=last.seat_count, maker_id=last.maker_id, **options, **details)
        seats = [
            Seat(
                game=game,
                number=seat.number,
                player=seat.player,
                bot=seat.bot,
                hides_name=seat.hides_name,
                turtle=seat.turtle if game.open_turtles else "",
            )
            for seat in self.seats
        ]
        return Table(game, seats)

    def save(self, new_events: Iterable[Event] = ()) -> None:
        save_changes(self.game, *self.seats, new_rows=new_events)


def _cards(names: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(_card, names))


def _seat_state(row: Seat) -> RaceSeat:
    return RaceSeat(
        turtle=Colour(row.turtle),
        hand=_cards(row.hand),
        is_bot=bool(row.bot),
        state=SeatState(row.state),
        strikes=row.strikes,
        timeouts=row.timeouts,
    )
