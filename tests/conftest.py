import os
import shutil
from datetime import UTC, datetime
from functools import partial
from random import Random
from types import SimpleNamespace

import hypothesis
import pytest
import time_machine
from django.conf import settings
from django.utils import translation

from tests.support.local import Clock, LocalClient, playable_seed
from tests.support.programs import Postgres, Redis, database_for_tests, postgres_bin
from tests.support.site import Site, migrated_database

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


def need(program, found=None):
    """Skip, and so say what was left out. In CI nothing may be left out."""
    if not (found or shutil.which(program)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {program}")


def pytest_xdist_auto_num_workers():
    """More than the cores, because many tests wait for a server or a clock."""
    return min(os.cpu_count() + 1, 12)


def pytest_terminal_summary(terminalreporter):
    note = "" if postgres_bin() else " (Postgres is not installed, so its locking went untested)"
    terminalreporter.write_line(f"The database was {database_for_tests()}{note}.")


def pytest_collection_modifyitems(items):
    for item in items:
        if "_django_db_helper" not in item.fixturenames and not item.get_closest_marker(
            "django_db"
        ):
            item.add_marker(pytest.mark.standalone)


@pytest.fixture(autouse=True)
def repeatable_luck(request, monkeypatch):
    """Deals and bots' choices in this process are the same on every run. TEST_SEED picks others."""
    rng = Random(f"{os.environ.get('TEST_SEED', 0)}:{request.node.nodeid}")
    dealer = SimpleNamespace(token_hex=partial(playable_seed, rng))
    monkeypatch.setattr("games.core.models.game.secrets", dealer)
    monkeypatch.setattr("games.core.services.bots.Random", lambda: Random(rng.random()))


@pytest.fixture(autouse=True)
def default_language():
    """Django leaves the language of a thread's last request active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def postgres():
    need("Postgres", postgres_bin())
    with Postgres() as server:
        yield server


@pytest.fixture
def redis_server():
    need("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if database_for_tests() == "postgres":
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture
def site(tmp_path):
    """No processes yet, and no settings: so SQLite, and jobs inside the server."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def celery_site(tmp_path, postgres, redis_server):
    """No processes yet, on a new Postgres database and a Redis."""
    with Site(
        tmp_path, DATABASE_URL=migrated_database(postgres), REDIS_URL=redis_server.url
    ) as site:
        yield site


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def anonymous(db):
    return LocalClient()


@pytest.fixture
def anna(db):
    return LocalClient.of_new_player("anna")


@pytest.fixture
def boris(db):
    return LocalClient.of_new_player("boris")


@pytest.fixture
def vera(db):
    return LocalClient.of_new_player("vera")
