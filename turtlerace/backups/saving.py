"""Writing a backup while the server runs."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.core.models import Heartbeat
from turtlerace.backups import archive, tables
from turtlerace.backups.archive import BackupError, Manifest

PLAYERS, GAMES = "players_player", "games_game"


def save(path: Path) -> Manifest:
    """An earlier backup at that path is replaced only once the new one has been checked."""
    if path.exists() and not archive.is_backup(path) and (path.is_dir() or path.stat().st_size):
        raise BackupError(f"{path} exists, and is not a backup. Choose another name")
    if not path.parent.is_dir():
        raise BackupError(f"there is no folder {path.parent}")
    with TemporaryDirectory(dir=path.parent, prefix=".turtlerace-") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # it holds every hand, and the keys
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped, tables.snapshot():
                _write(zipped)
            file.flush()
            os.fsync(file.fileno())
        manifest = archive.checked_manifest(draft)
        draft.replace(path)
    Heartbeat.objects.update_or_create(name=Heartbeat.BACKUP, defaults={"at": timezone.now()})
    return manifest


def has_players() -> bool:
    """Ask in SQL, because the tables may be missing, or be those of an earlier release."""
    if PLAYERS not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {PLAYERS} LIMIT 1")
        return cursor.fetchone() is not None


def _write(zipped: ZipFile) -> None:
    if not has_players():
        raise BackupError(
            f"there is nothing to back up: {connection.settings_dict['NAME']} has no players. "
            "Give this command the server's --data-dir, or its DATABASE_URL"
        )
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not loader.disk_migrations.keys() >= set(applied):
        raise BackupError("the database is from a later release. Back it up with that release")
    models = tables.models_after(applied)
    manifest = Manifest(
        format=archive.FORMAT,
        version=archive.VERSION,
        made_at=timezone.now().isoformat(timespec="seconds"),
        migrations=list(map(list, applied)),
        rows={
            table: archive.write_table(zipped, table, tables.read_rows(model))
            for table, model in models.items()
        },
        last_ids=tables.read_last_ids(connection, models),
        vapid_key=settings.VAPID_KEY or None,
    )
    zipped.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
    zipped.writestr(archive.MANIFEST, json.dumps(manifest, indent=1))
