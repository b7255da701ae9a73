"""What each release made must stay usable. The tokens in these folders open nothing else."""

import json
import re
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.deploy import club
from tests.e2e.releases import community
from tests.e2e.releases.stored import RELEASES, give_postgres, give_sqlite
from tests.support.site import SQLITE_FILE, migrated_database


@pytest.fixture(params=RELEASES)
def release(request):
    return RELEASES[request.param]


def play_on(site, file):
    url, notes = site.web().url, json.loads(file.read_text())
    club.play_on(url, notes)
    if file.parent.name != "1.0.0":
        community.play_on(url, notes["community"])


def test_every_release_is_kept():
    assert {"1.0.0", "1.1.0", "1.2.0"} <= RELEASES.keys()


def test_its_sqlite_database_is_opened_and_played_on(site, release):
    give_sqlite(site, release)

    play_on(site, release / "sqlite.json")

    site.run("replaygames")


def test_its_postgres_database_is_opened_and_played_on(site, postgres, release):
    give_postgres(site, release, postgres)

    play_on(site, release / "postgres.json")

    site.run("replaygames")


def test_a_backup_made_before_the_upgrade_is_restored_and_played_on(site, postgres, release):
    give_sqlite(site, release)
    site.environment["TURTLERACE_SECRET_KEY"] = "k" * 50
    site.run("backup", "site.zip")
    site.environment["DATABASE_URL"] = migrated_database(postgres)

    site.run("restore", "site.zip")

    play_on(site, release / "sqlite.json")


def test_a_sqlite_database_is_copied_once_before_it_is_upgraded(site):
    def contents(file):
        with closing(sqlite3.connect(file)) as database:
            return list(database.iterdump())

    give_sqlite(site, RELEASES["1.1.0"])
    before = contents(site.folder / "data" / SQLITE_FILE)

    site.web().kill()
    site.web().kill()

    [copy] = map(Path, re.findall(r"copied it to (\S+)", site.output()))
    assert list(copy.parent.glob("before-upgrade-*.sqlite3")) == [copy]
    assert contents(copy) == before != contents(copy.with_name(SQLITE_FILE))
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_its_export_is_still_genuine(site, release):
    assert site.run("verify", release / "export.json", check=False).returncode == 0
