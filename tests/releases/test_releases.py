"""What each release made must stay usable. The tokens in these folders open nothing else."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.deploy import club, manual

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def test_the_first_release_is_kept():
    assert "1.0.0" in [release.name for release in RELEASES]


def test_its_sqlite_database_is_opened_and_played_on(site, release):
    (site.folder / "backup").mkdir()
    database = gzip.decompress((release / "turtlerace.sqlite3.gz").read_bytes())
    (site.folder / "backup" / "turtlerace.sqlite3").write_bytes(database)

    manual.follow(site, "Restore SQLite")

    club.play_on(site.web().url, json.loads((release / "sqlite.json").read_text()))


def test_its_postgres_database_is_opened_and_played_on(site, postgres, release):
    shutil.copy(release / "turtlerace.dump", site.folder)
    site.environment["DATABASE_URL"] = postgres.new_database()

    manual.follow(site, "Restore Postgres")

    club.play_on(site.web().url, json.loads((release / "postgres.json").read_text()))


def test_its_export_is_still_genuine(site, release):
    assert site.run("verify", release / "export.json", check=False).returncode == 0
