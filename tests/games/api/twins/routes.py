"""A request for every operation and page, read from the OpenAPI document and the URLconf.

A new one is included by itself. If it needs a parameter or a body, its test fails until that is
added here.
"""

import re
from itertools import product

from django.contrib.admindocs.views import simplify_regex

from games.core.models import Game
from games.features.tournaments.models import Tournament
from games.web.bundle import client_version
from players import links
from tests.games.api.twins.scene import CARD
from tests.support.clients import PASSWORD, ok
from tests.support.contract import document
from tests.support.puzzles import DAY_WITH_RED_FORWARD
from tests.support.routes import patterns

LOGIN = {"username": "anna", "password": PASSWORD}
APP = {"name": "App", "redirect_uris": ["https://app.example/"], "confidential": True}
NOTES = {"guesses": {"1": "green", "2": "yellow"}}
BODIES = {
    "addBot": {"level": "easy"},
    "addPupils": {"names": ["Ivan"]},
    "addWebhook": {"url": "https://bot.example"},
    "attemptPuzzle": {"moves": [{"card": "red+1"}]},
    "changePassword": {"password": PASSWORD, "new_password": "quick and shaky"},
    "chooseNoticeKinds": {"mail": {"joined": False}},
    "createClub": {"name": "Club"},
    "createTournament": {"name": "League", "format": "round_robin"},
    "createToken": LOGIN,
    "deleteMe": {"password": PASSWORD},
    "findMatch": {"pace": "daily"},
    "invitePlayer": {"username": "oleg"},
    "makeMove": {"turn": 1, "card": CARD},
    "markEntrySeen": {"id": 1},
    "markInboxRead": {"up_to": 1},
    "markTurnSeen": {"turn": 1},
    "previewPupils": {"names": ["Ivan"]},
    "renamePupil": {"new_name": "Ivan"},
    "register": LOGIN | {"username": "dasha"},
    "registerApp": APP,
    "replaceNotes": NOTES,
    "requestPasswordReset": {"email": "anna@example.org"},
    "retryTurn": {"turn": 1, "card": CARD},
    "seatClubMembers": {"players": ["boris", "gleb"]},
    "sendMessage": {"phrase": "i_am_red"},
    "setClubRole": {"role": "organiser"},
    "setPlan": {"moves": [{"card": CARD}]},
    "switchWebhook": {"enabled": False},
    "updateTournament": {"allows_bots": True},
    "updateNotes": NOTES,
}
QUERIES = {
    "listGames": ["mine=true", "my_turn=true", "invited=true", "joinable=true", "player=boris"],
    "getBoardPng": ["turn=0"],
    "listEvents": ["text=true"],
    "streamGame": ["text=true"],
    "listClubs": ["mine=true", "q=one"],
    "listTournaments": ["mine=true"],
    "searchPlayers": ["q=bo", "online=true"],
    "streamInbox": ["after=0&changes=true"],
    "streamMyGames": ["after=1"],
}


def parameters(scene):
    """The values to try for each name in a path."""
    anna = scene.people.anna
    return {
        "game_id": list(Game.objects.order_by("pk").values_list("pk", flat=True)),
        "series_id": [anna.view(scene.public)["series"]["id"]],
        "club_id": [scene.club, scene.annas_club, scene.boris_club, scene.annas_class],
        "tournament_id": list(Tournament.objects.order_by("pk").values_list("pk", flat=True)),
        "username": ["anna", "boris", "Masha"],
        "number": [1],
        "date": [DAY_WITH_RED_FORWARD],
        "client_id": [ok(anna.post("/apps", APP))["client_id"]],
        "token_id": [anna.token_id],
        "webhook_id": [anna.player.webhooks.get().pk],
        "subscription_id": [anna.player.push_subscriptions.get().pk],
        "name": ["boris"],
        "section": ["privacy"],
        "token": [links.unsubscribe_url(anna.player).rpartition("/")[2]],
        "code": ["forged"],
        "version": [client_version()],
    }


def operations(scene, known):
    """(operation id, method, path, body) for every operation, with every value that fits."""
    bodies = BODIES | {
        "addPushSubscription": scene.people.phone.json(),
        "createReport": {"game": scene.public, "player": "boris", "reason": "cheating"},
        "markMessagesRead": {"up_to": scene.message},
    }
    queries = QUERIES | {"listGames": [*QUERIES["listGames"], f"club={scene.club}"]}
    for template, methods in document()["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            for path, query in product(_filled(template, known), ["", *queries.get(name, [])]):
                yield name, method.upper(), f"{path}?{query}".rstrip("?"), bodies.get(name)


def pages(known):
    """Every other address but the admin's, also as an invitation's link."""
    for pattern, _name in patterns():
        template = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(pattern))
        if template not in document()["paths"] and not template.startswith("/admin/"):
            for path in _filled(template, known):
                yield path
                if path != template:
                    yield f"{path}?invite=wrong"


def _filled(template, known):
    names = re.findall(r"\{(\w+)\}", template)
    for values in product(*(known[name] for name in names)):
        yield template.format(**dict(zip(names, values, strict=True)))
