"""A site with every kind of table, and a story in which Anna gets every notice about games."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

from games.core.models import Game, Seat
from games.core.services import interventions
from games.features.clubs.models import Club
from games.features.ratings.models import RatedGame
from games.features.ratings.services import rebuilding
from games.features.tournaments.models import Tournament
from games.features.tournaments.services import endings
from games.rules.cards import Card
from players.models import Player, Report
from players.services import reports
from tests.games.chat.talk import say
from tests.games.tournaments.support import Cup
from tests.support.classes import add_pupils
from tests.support.clients import ok
from tests.support.clubs import make_club, set_role
from tests.support.local import LocalClient, first_move_for, play_turn

# At a table of three, these two give seat 0 the same hand, turtle and first draw.
SEED, SEED_ALIKE_FOR_SEAT_0 = f"{24389:064x}", f"{45142:064x}"
UNLIKE_SEED = f"{11:064x}"
CARD = "red+1"  # seats 0 and 1 hold it with all three


@dataclass(frozen=True)
class Secrets:
    seed: str = SEED  # of every open game
    personal: str = "one"  # in the rivals' notes, plans, addresses and reports
    birth_year: int = 1980
    talk: str = "one"
    private: str = "one"  # in the names and invites of what is private


def cast():
    """Anna has seat 0 and the first move. Vera organises and watches. Oleg is a stranger."""
    people = {
        name: LocalClient.of_new_player(name, birth_year=1970)
        for name in ("boris", "gleb", "vera", "oleg")
    }
    anna = LocalClient.of_new_player(
        "anna", birth_year=2015, email="anna@example.org", email_verified=True
    )
    return SimpleNamespace(anna=anna, nobody=LocalClient(), **people)


class Scene:
    def __init__(self, people, secrets):
        self.people, self.secrets = people, secrets
        Player.objects.filter(username="boris").update(
            birth_year=secrets.birth_year, email=f"{secrets.personal}@example.org"
        )
        self._make_clubs()
        with first_move_for(people.anna):
            self._make_tables()
        self._make_tournaments()
        self._write()
        for model in Game, Club, Tournament:
            for number, row in enumerate(model.objects.exclude(invite="").order_by("pk")):
                model.objects.filter(pk=row.pk).update(invite=f"{secrets.private}{number}")

    def _make_clubs(self):
        anna, boris, gleb, vera = self._players()
        name = f"Class {self.secrets.private}"
        self.club = make_club(vera, anna, boris, gleb, name=name, description=name)
        self.annas_club = make_club(anna, boris, gleb, name="Family", visibility="public")
        self.boris_club = make_club(boris, name="Open", visibility="public")
        self.annas_class = make_club(anna, name="Little ones")
        add_pupils(self.annas_class, anna, "Masha")

    def _make_tables(self):
        anna, boris, *_ = self._players()
        self.finished = _to_be_revealed(anna.create(rated=True))
        ok(boris.act(self.finished, "join"))
        for _ in range(2):  # or they are no-shows, and it is not rated
            play_turn(self.finished, anna, boris)
        ok(boris.act(self.finished, "resign"))

        self.public = self._deal(seats=3, series_length=2, rated=True, turn_seconds=3600)
        self.in_club = self._deal(seats=3, club=self.club, name=self.secrets.private)
        self.annas_away = self._deal(seats=4, bots=["easy"], visibility="private")
        interventions.hand_to_bot(game_id=self.annas_away, seat=0)
        with first_move_for(boris):
            self.boris_turn = self._deal(seats=3)
        self.against_bots = anna.create(seats=3, bots=["easy", "easy"])

        self.annas_table = _to_be_revealed(anna.create(seats=4, visibility="private"))
        ok(boris.act(self.annas_table, "join", invite=anna.view(self.annas_table)["invite"]))
        ok(anna.act(self.annas_table, "bots", level="easy"))
        self.boris_table = boris.create(seats=3)
        ok(boris.act(self.boris_table, "invitations", username="anna"))

    def _deal(self, **options):
        anna, *rivals, _ = self._players()
        game = anna.create(**options)
        for rival in rivals:
            ok(rival.act(game, "join", invite=anna.view(game).get("invite")))
        return game

    def _make_tournaments(self):
        anna, boris, gleb, vera = self._players()
        name = f"Cup {self.secrets.private}"
        self.cup = Cup(vera, [anna, boris, gleb], name=name, club=self.club, options={"seats": 3})
        self.cup.start()
        self.annas_cup = Cup(anna, [boris, gleb], visibility="private", name=name)
        self.next_cup = Cup(vera, [anna])

        # She is seated by lot, so she exchanges her secrets with seat 0.
        seats = Seat.objects.filter(game=self.cup.game_of(anna))
        pair = [seats.get(number=0), seats.get(player=anna.player)]
        for seat, other in zip(pair, reversed(pair), strict=True):
            seats.filter(pk=seat.pk).update(hand=other.hand, turtle=other.turtle)

    def _write(self):
        anna, boris, gleb, _ = self._players()
        guess = "red" if self.secrets.personal == "one" else "blue"
        for game in self.public, self.in_club:
            notes = {"text": self.secrets.personal, "guesses": {"0": guess}}
            ok(boris.put(f"/games/{game}/notes", notes))
        ok(boris.put(f"/games/{self.finished}/notes", {"text": self.secrets.personal}))
        ok(anna.put(f"/games/{self.public}/notes", {"guesses": {"1": "red", "2": "blue"}}))
        self._plan()
        self.message = say(boris, self.in_club, self.secrets.talk)
        phrase = "i_am_red" if self.secrets.talk == "one" else "i_am_blue"
        ok(boris.act(self.public, "messages", phrase=phrase))
        ok(gleb.post("/reports", {"player": "anna", "reason": self.secrets.personal}))
        ok(anna.post("/reports", {"message": self.message, "reason": "abuse"}))

    def _plan(self):
        """For a turn that the story does not reach. Both sites get as many requests."""
        gleb, path = self.people.gleb, f"/games/{self.in_club}/plan"
        card = gleb.view(self.in_club)["you"]["hand"][0]
        plan = {"moves": [{"card": card, "turtle": Card(card).colour or "red"}]}
        ok(gleb.put(path, plan) if self.secrets.personal == "one" else gleb.delete(path))

    def story(self, clock):
        """Steps, after each of which notices must go out before they are stale."""
        return [
            partial(clock.advance, timedelta()),
            partial(clock.advance, timedelta(minutes=50)),
            partial(self._play, clock),
            self._plan,
            self._part,
        ]

    def _play(self, clock):
        anna, boris, gleb, _ = self._players()
        clock.pass_deadline(self.public)
        ok(boris.act(self.public, "moves", turn=2, card=CARD))
        ok(anna.act(self.in_club, "moves", turn=1, card=CARD))
        ok(anna.get(f"/games/{self.against_bots}/hint"))
        interventions.extend_deadline(game_id=self.in_club, turn=2, by=timedelta(hours=1))
        say(gleb, self.in_club, self.secrets.talk)
        reports.remove_subject(report=Report.objects.get(kind="message"))
        rebuilding.annul(RatedGame.objects.filter(game=self.finished))
        rebuilding.do_next_batch()
        ok(self.people.vera.patch(self.next_cup.path, {"allows_bots": True}))
        ok(boris.act(self.finished, "rematch"))
        ok(boris.act(self.annas_table, "leave"))
        ok(anna.act(self.annas_table, "invitations", username="gleb"))
        ok(gleb.act(self.annas_table, "decline"))

    def _part(self):
        anna, boris, gleb, vera = self._players()
        ok(boris.delete(f"/games/{self.boris_table}/seats/1"))
        table = _to_be_revealed(gleb.create(seats=3))
        ok(anna.act(table, "join"))
        ok(gleb.act(table, "cancel"))
        ok(self.next_cup.act(vera, "cancel"))
        endings.cancel(self.annas_cup.id, Tournament.AbortReason.ADMIN)
        ok(gleb.post(f"/clubs/{self.annas_club}/leave"))
        ok(anna.post(f"/clubs/{self.boris_club}/join"))
        ok(boris.delete(f"/clubs/{self.boris_club}"))
        ok(set_role(self.club, vera, anna, "organiser"))
        ok(vera.post(f"/clubs/{self.club}/renew-invite"))
        ok(vera.delete(f"/clubs/{self.club}/members/anna"))

    def _players(self):
        return self.people.anna, self.people.boris, self.people.gleb, self.people.vera


def _to_be_revealed(game):
    """A game that ends shows its seed, so it has the same one whatever the secrets."""
    Game.objects.filter(pk=game).update(seed=SEED)
    return game
