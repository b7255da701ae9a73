"""Generated requests for every route. FUZZ_EXAMPLES=500 makes it a long run."""

import json
import os
import subprocess
from collections import defaultdict
from urllib.parse import urlsplit

from tests.games.tournaments.support import Cup
from tests.support.clients import API, PASSWORD, Client, ok
from tests.support.clubs import make_club
from tests.support.contract import template_of
from tests.support.push import Device
from tests.support.puzzles import DAY_WITH_RED_FORWARD

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
GRANT_EVERY_APP = """
from oauth2_provider.models import AccessToken, Application
for app in Application.objects.all():
    AccessToken.objects.create(
        user=app.user, application=app, token=app.client_id, expires="2100-01-01T00:00Z"
    )
"""


def add_app(anna):
    return ok(anna.post("/apps", {"name": "App", "device": True, "confidential": True}))[
        "client_id"
    ]


def add_webhook(anna):
    return ok(anna.post("/webhooks", {"url": "https://bot.example"}))["id"]


def known_values(anna, boris):
    """Real values for most requests, by the name of the parameter."""
    finished = anna.create(series_length=2)
    ok(boris.act(finished, "join"))
    ok(boris.act(finished, "resign"))
    running = [anna.create(bots=["easy"]) for _ in range(3)]
    return {
        "game_id": [finished, *running, anna.create(seats=5), boris.create(seats=5)],
        "series_id": [anna.view(finished)["series"]["id"]],
        "webhook_id": [add_webhook(anna)],
        "client_id": [add_app(anna)],
        "club_id": [make_club(anna, boris) for _ in range(3)] + [make_club(boris, anna)],
        "tournament_id": [Cup(anna, [anna, boris]).id, Cup(anna, [anna, boris]).start().id],
        "username": ["anna", "boris"],
        "date": [DAY_WITH_RED_FORWARD],
    }


def fixed_values(anna, vera, known):
    """By operation, for one that uses its subject up, or needs two values that belong together."""
    club, cup = make_club(anna, vera), Cup(anna, [anna, vera]).start().id
    on_pupils = ["renamePupil", "renewPupilCode", "releasePupil", "deletePupil"]
    ok(anna.post(f"/clubs/{club}/pupils", {"names": on_pupils}))
    device = Device("https://push.example/1", None).json()
    login = {"username": "anna", "password": PASSWORD}
    paths = {
        **{name: {"club_id": club, "username": name} for name in on_pupils},
        "setClubRole": {"club_id": club, "username": "vera"},
        "removeClubMember": {"club_id": make_club(anna, vera), "username": "vera"},
        "removeFromTournament": {"tournament_id": cup, "username": "vera"},
        "listRoundGames": {"tournament_id": cup, "number": 1},
        "seatClubMembers": {"club_id": make_club(anna, vera)},
        "streamTournament": {"tournament_id": cup},
        "clearSeat": {"game_id": anna.create(seats=3, bots=["easy"]), "number": 1},
        "revokeGrant": {"client_id": add_app(anna)},
        "deleteApp": {"client_id": add_app(anna)},
        "removeWebhook": {"webhook_id": add_webhook(anna)},
        "removePushSubscription": {
            "subscription_id": ok(anna.post("/me/push-subscriptions", device))["id"]
        },
        # Or it would list the tokens and revoke its own.
        "revokeToken": {"token_id": ok(anna.post("/tokens", login))["id"]},
        # A stream must end for its answer to be checked: a game's by being over.
        "streamGame": {"game_id": known["game_id"][0]},
    }
    fixed = {name: {f"path.{k}": v for k, v in values.items()} for name, values in paths.items()}
    for endless in "streamMyGames", "streamInbox", "streamTournament":
        fixed.setdefault(endless, {})["query.ticket"] = "lapsed"
    fixed["seatClubMembers"]["body.players"] = ["anna", "vera"]
    return fixed


def configuration(known, fixed):
    lines = [f"dictionaries.{name}.values = {json.dumps(each)}" for name, each in known.items()]
    lines += [f'parameters."path.{n}" = {{dictionary = "{n}", probability = 0.7}}' for n in known]
    for operation, values in fixed.items():
        lines += ["[[operations]]", f'include-operation-id = "{operation}"']
        lines += [f'parameters."{name}" = {json.dumps(value)}' for name, value in values.items()]
    return "\n".join(lines)


def never_found(archive):
    """The operations that got 404, and no answer which shows that their subject was looked at."""
    statuses = defaultdict(set)
    for each in json.loads(archive.read_text())["log"]["entries"]:
        request = each["request"]
        operation = request["method"], template_of(urlsplit(request["url"]).path)
        statuses[operation].add(each["response"]["status"])
    return {name for name, seen in statuses.items() if 404 in seen and seen <= {400, 401, 404}}


def test_no_route_fails_or_departs_from_the_schema(celery_site):
    # With no worker nothing is delivered, so generated webhook addresses are never connected to.
    web = celery_site.web()
    anna, boris, vera = (Client(web.url).sign_up(name) for name in ("anna", "boris", "vera"))
    known = known_values(anna, boris)
    settings = configuration(known, fixed_values(anna, vera, known))
    celery_site.run("shell", "--command", GRANT_EVERY_APP)
    (celery_site.folder / "schemathesis.toml").write_text(settings)
    examples, archive = os.environ.get("FUZZ_EXAMPLES"), celery_site.folder / "requests.har"

    done = subprocess.run(
        [
            *("schemathesis", "run", f"{web.url}{API}/schema", "--seed", "1"),
            *("--header", f"Authorization: Bearer {anna.token}", "--checks", ",".join(CHECKS)),
            *("--phases", "examples,coverage,fuzzing" if examples else "examples,fuzzing"),
            *("--max-examples", examples or "10", "--generation-database", "none"),
            *("--suppress-health-check", "all", "--request-timeout", "60", "--no-color"),
            *("--report-har-path", archive),
        ],
        env=celery_site.environment,
        cwd=celery_site.folder,
        capture_output=True,
        text=True,
    )

    print(done.stdout)
    assert done.returncode == 0, done.stderr
    assert anna.get("/me").status_code == 200  # so its requests were not all turned away
    assert "Traceback" not in web.output()
    if examples:  # ten requests may all miss the real ids
        assert never_found(archive) == set()
