"""Keep what this release makes, for every later one to open: python -m tests.e2e.releases.make

Once a version is released, its folder must never be made again.
"""

import gzip
import json
import sqlite3
import subprocess
import tempfile
import tomllib
from contextlib import closing
from importlib import import_module
from pathlib import Path

from tests.e2e.deploy import club
from tests.support.clients import Client, ok
from tests.support.contract import document
from tests.support.programs import Postgres, postgres_bin
from tests.support.site import ROOT, SQLITE_FILE, Site

LOOPBACK = {"TURTLERACE_WEBHOOK_ALLOW": "127.0.0.1"}
EMPTY_TABLES = """
from django.apps import apps
for model in apps.get_models():
    is_ours = model.__module__.startswith(("games", "players", "turtlerace"))
    if is_ours and not model.objects.exists():
        print(model.__name__)
"""
# Rows that last only a while, or would set a later release to work or to call an address.
MAY_BE_EMPTY = {
    "Authorization",
    "Deletion",
    "Delivery",
    "IdempotencyKey",
    "RateCounter",
    "Rebuild",
    "Review",
    "Webhook",
}


def main():
    import_module("turtlerace.wsgi")  # sets Django up
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release = ROOT / "tests" / "releases" / version
    release.mkdir(exist_ok=True)

    with tempfile.TemporaryDirectory() as folder, Site(folder, **LOOPBACK) as site:
        url = site.web().url
        notes = _populate(site, url)
        export = ok(Client(url).get(f"/games/{notes['views']['finished']['id']}/export"))
        with closing(sqlite3.connect(Path(folder, "data", SQLITE_FILE))) as running:
            running.execute("VACUUM INTO ?", [f"{folder}/copy"])
        database = Path(folder, "copy").read_bytes()
    (release / "turtlerace.sqlite3.gz").write_bytes(gzip.compress(database))
    _write(release / "sqlite.json", notes)
    _write(release / "export.json", export)

    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Site(folder, DATABASE_URL=postgres.new_database(), **LOOPBACK) as site,
    ):
        notes = _populate(site, site.web().url)
        dump = [postgres_bin() / "pg_dump", "--format=custom", site.environment["DATABASE_URL"]]
        subprocess.run([*dump, "--file", release / "turtlerace.dump"], check=True)
    _write(release / "postgres.json", notes)

    _write(release.with_name("interfaces") / f"openapi-{version}.json", document())


def _populate(site, url):
    from tests.e2e.releases import community  # noqa: PLC0415 (it needs Django set up)

    notes = club.populate(url) | {"community": community.populate(site, url)}
    empty = site.run("shell", "--verbosity", "0", "--command", EMPTY_TABLES).stdout.split()
    if missing := set(empty) - MAY_BE_EMPTY:
        raise SystemExit(f"Give these tables a row, in community.py: {sorted(missing)}")
    return notes


def _write(path, value):
    path.write_text(json.dumps(value) + "\n")


if __name__ == "__main__":
    main()
