"""Reading and filling whole tables, on either kind of database."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]  # an app's label, and a name
Models = Mapping[str, type[Model]]  # by the name of their table

_POSTGRES_SEQUENCES = """
    SELECT tablename, pg_sequence_last_value(pg_get_serial_sequence(tablename, 'id'))
    FROM pg_tables JOIN information_schema.columns
        ON (table_schema, table_name) = (schemaname, tablename)
    WHERE schemaname = current_schema() AND column_name = 'id' AND tablename = ANY(%s)
"""


def models_after(migrations: Collection[Migration]) -> Models:
    """The models as those migrations leave them."""
    state = MigrationLoader(None).project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that sees one moment, and keeps no writer waiting."""
    connection.ensure_connection()
    database: Any = connection
    database.transaction_mode = "DEFERRED"  # SQLite's
    # Even behind a pooler, a cursor lasts as long as its transaction.
    database.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    with transaction.atomic():
        database.transaction_mode = "IMMEDIATE"  # or a later write would not wait for its lock
        if connection.vendor == "postgresql":
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        lift_time_limits()
        yield


def lift_time_limits() -> None:
    """Lift Postgres's timeouts for the current transaction."""
    if connection.vendor == "postgresql":
        _execute("SET LOCAL statement_timeout = 0")
        _execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def read_rows(model: type[Model], using: str = DEFAULT_DB_ALIAS) -> Iterator[tuple[Any, ...]]:
    return model._base_manager.using(using).values_list(*columns(model)).iterator()


def columns(model: type[Model]) -> list[str]:
    return sorted(field.attname for field in model._meta.concrete_fields)


def empty(tables: Iterable[str]) -> None:
    for statement in connection.ops.sql_flush(no_style(), list(tables), allow_cascade=False):
        _execute(statement)


def write_rows(model: type[Model], rows: Iterable[Sequence[Any]]) -> None:
    """Tables can be filled in any order, since foreign keys are checked only at the commit."""
    fields: list[Any] = [model._meta.get_field(name) for name in columns(model)]
    quoted = connection.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(quoted(f.column) for f in fields)})"
    prepared: Any = (
        [f.get_db_prep_save(f.to_python(v), connection) for f, v in zip(fields, row, strict=True)]
        for row in rows
    )
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            values = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {target} VALUES ({values})", prepared)
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in prepared:
                copy.write_row(row)


def read_last_ids(database: BaseDatabaseWrapper, tables: Collection[str]) -> dict[str, int]:
    """Links in mail name a player by id, so a deleted player's must never be given out again."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(_POSTGRES_SEQUENCES, [list(tables)])
        return {table: last for table, last in cursor.fetchall() if table in tables and last}


def write_last_ids(last_ids: Mapping[str, int]) -> None:
    for table, last in last_ids.items():
        if connection.vendor == "sqlite":
            _execute("DELETE FROM sqlite_sequence WHERE name = %s", table)
            _execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last)
        else:
            _execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", table, last)


def _execute(statement: str, *values: str | int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
