import sqlite3
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.e2e.deploy import club, manual
from tests.support.clients import PASSWORD, Client, ok
from tests.support.programs import wait_for
from tests.support.site import migrated_database

EVERY_ROW = """
from django.apps import apps
import json
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        print(model.__name__, json.dumps(row, sort_keys=True, default=str))
"""
MAKE_ANNA_AN_OPERATOR = """
group = Group.objects.create(name="Turtle keepers")
group.permissions.set(Permission.objects.filter(codename="view_game"))
Player.objects.filter(username="anna").update(is_staff=True)
Player.objects.get(username="anna").groups.add(group)
"""


def shell(site, code):
    return site.run("shell", "--verbosity", "0", "--command", code).stdout


def failure(site, *arguments, **settings):
    done = site.run(*arguments, check=False, **settings)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def move_to(site, folder, database_url):
    site.environment["TURTLERACE_DATA_DIR"] = str(site.folder / folder)
    site.environment["DATABASE_URL"] = database_url


@pytest.mark.parametrize(("old", "new"), [("sqlite", "sqlite"), ("sqlite", "pg"), ("pg", "sqlite")])
def test_a_backup_of_a_running_site_is_restored_elsewhere_and_played_on(site, postgres, old, new):
    move_to(site, "data", migrated_database(postgres) if old == "pg" else "")
    web = site.web()
    notes = club.populate(web.url)
    shell(site, MAKE_ANNA_AN_OPERATOR)
    visitor = Client(web.url)
    club.log_in(visitor.http, "anna", "/admin/login/")
    push_key = ok(visitor.get("/push-key"))
    ok(Client(web.url).sign_up("gone").delete("/me", {"password": PASSWORD}), 204)

    def rows_backed_up():
        """None if background work, such as a turn's notice, changed a row meanwhile."""
        before = lasting_rows(site)
        assert "2 players and 3 games" in manual.follow(site, "Back up")
        return before if lasting_rows(site) == before else None

    rows = wait_for(rows_backed_up, "a quiet moment", 300)
    web.kill()
    move_to(site, "elsewhere", postgres.new_database() if new == "pg" else "")
    assert "All 3 games replay" in manual.follow(site, "Restore")
    assert lasting_rows(site) == rows
    web = site.web()
    club.play_on(web.url, notes)
    assert visitor.http.get(f"{web.url}/admin/").status_code == 200  # signed with the old key
    assert ok(Client(web.url).get("/push-key")) == push_key
    assert shell(site, "print(Player.objects.create_user('vera').pk)") == "4\n"
    assert stat.S_IMODE((site.folder / "site.zip").stat().st_mode) == 0o600


def lasting_rows(site):
    """Without those that a running site rewrites every few seconds."""
    rows = shell(site, EVERY_ROW).splitlines()
    return sorted(row for row in rows if not row.startswith(("Heartbeat", "DailyUsage")))


@pytest.mark.parametrize("on_postgres", [False, True])
def test_a_backup_taken_amid_moves_holds_one_moment(site, postgres, on_postgres):
    move_to(site, "data", migrated_database(postgres) if on_postgres else "")
    anna, played = Client(site.web().url).sign_up("anna"), 0

    with ThreadPoolExecutor() as pool:
        backup = pool.submit(site.run, "backup", "site.zip")
        while not backup.done():
            anna.play_out(anna.create(bots=["easy"]))
            played += 1
    backup.result()

    move_to(site, "elsewhere", postgres.new_database() if on_postgres else "")
    assert "games replay" in manual.follow(site, "Restore")
    assert played


def test_a_backup_of_nothing_fails_and_leaves_nothing(site, postgres):
    assert "holds no site" in failure(site, "backup", "site.zip")
    assert list(site.folder.iterdir()) == []

    site.web()
    assert "has no players" in failure(site, "backup", "site.zip")
    assert "has no players" in failure(site, "backup", "x", DATABASE_URL=postgres.new_database())
    assert sorted(each.name for each in site.folder.iterdir()) == ["0.log", "data"]


def test_neither_command_overwrites_what_it_should_not(site):
    web = site.web()
    Client(web.url).sign_up("anna")
    site.run("backup", "site.zip")
    boris = Client(web.url).sign_up("boris")

    assert "already has players" in failure(site, "restore", "site.zip")
    assert "is not a backup" in failure(site, "backup", "data/secret-key")
    assert "there is no folder" in failure(site, "backup", "missing/site.zip")

    assert ok(boris.get("/me"))["username"] == "boris"
    assert "2 players" in site.run("backup", "site.zip").stdout


def test_a_damaged_backup_is_refused_before_anything_is_restored(site):
    Client(site.web().url).sign_up("anna")
    site.run("backup", "site.zip")
    whole = (site.folder / "site.zip").read_bytes()
    with zipfile.ZipFile(site.folder / "site.zip") as zipped:
        spoilt = zipped.getinfo("tables/players_player.jsonl").header_offset + 120
    (site.folder / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (site.folder / "spoilt.zip").write_bytes(whole[:spoilt] + b"turtle" + whole[spoilt + 6 :])
    move_to(site, "elsewhere", "")

    assert "there is no file" in failure(site, "restore", "missing.zip")
    assert "damaged" in failure(site, "restore", "cut.zip")
    assert "damaged" in failure(site, "restore", "spoilt.zip")
    assert "Restored 1 player" in site.run("restore", "site.zip").stdout


def test_a_site_moves_from_sqlite_to_postgres_with_games_in_play(site, postgres):
    web = site.web()
    notes = club.populate(web.url)
    shell(site, MAKE_ANNA_AN_OPERATOR)
    browser = Client(web.url).http
    club.log_in(browser, "anna", "/admin/login/")
    ok(Client(web.url).sign_up("gone").delete("/me", {"password": PASSWORD}), 204)
    file, url = site.folder / "data" / "turtlerace.sqlite3", postgres.new_database()

    too_early = site.run("loadsqlite", file, check=False, DATABASE_URL=url)
    assert "Is its server stopped?" in too_early.stderr

    web.kill()  # which leaves the latest moves in the write-ahead log
    rows = shell(site, EVERY_ROW).splitlines()
    site.environment["DATABASE_URL"] = url
    site.run("loadsqlite", file)
    assert "All 3 games replay" in site.run("replaygames").stdout
    assert sorted(shell(site, EVERY_ROW).splitlines()) == sorted(rows)
    assert "already has players" in site.run("loadsqlite", file, check=False).stderr

    web = site.web()
    club.play_on(web.url, notes)
    assert browser.get(f"{web.url}/admin/").status_code == 200  # signed with the old key
    # Links in mail name a player by id, so that of the deleted player must not be given out again.
    assert shell(site, "print(Player.objects.create_user('vera').pk)") == "4\n"


@pytest.mark.parametrize("on_postgres", [False, True])
def test_loadsqlite_says_what_it_lacks(site, postgres, on_postgres):
    url = postgres.new_database() if on_postgres else ""

    refused = site.run("loadsqlite", "missing.sqlite3", check=False, DATABASE_URL=url)

    assert refused.returncode == 1
    assert ("no file missing.sqlite3" if on_postgres else "Set DATABASE_URL") in refused.stderr


def test_replaygames_names_a_game_that_differs_from_its_log(site):
    web = site.web()
    game = Client(web.url).sign_up("anna").create(bots=["easy"])
    web.kill()
    with closing(sqlite3.connect(site.folder / "data" / "turtlerace.sqlite3")) as database:
        database.execute("UPDATE games_game SET deck = '[]'")
        database.commit()

    replayed = site.run("replaygames", check=False)

    assert replayed.returncode == 1
    assert f"{game}: the stored state differs in: deck" in replayed.stderr
