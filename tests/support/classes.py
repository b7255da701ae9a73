"""Setting a class up through the API."""

from games.core.models import Game
from tests.support.clients import ok
from tests.support.local import LocalClient


def add_pupils(club, organiser, *names):
    """Their cards."""
    return ok(organiser.post(f"/clubs/{club}/pupils", {"names": names}), 201)["results"]


def by_card(card, client=None):
    pupil = client or LocalClient()
    token = ok(pupil.post("/tokens", {"code": card["code"]}), 201)
    pupil.token, pupil.token_id = token["token"], token["id"]
    pupil.name, pupil.card = card["username"], card
    return pupil


def pupils_of(club, organiser, *names):
    return [by_card(card) for card in add_pupils(club, organiser, *names)]


def seat(club, organiser, *players, **options):
    table = {"players": [each.name for each in players], **options}
    return ok(organiser.post(f"/clubs/{club}/tables", table), 201)["id"]


def status_of(game):
    return Game.objects.get(pk=game).status
