"""How we connect to each kind of database."""

from pathlib import Path
from typing import Any

from turtlerace.config.data_dir import prepared


def postgres(config: dict[str, Any]) -> dict[str, Any]:
    options = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        # A process that freezes with a game locked must not hold that game, or its rivals, forever.
        "options": "-c lock_timeout=10s -c idle_in_transaction_session_timeout=60s",
        "server_side_binding": True,
        "prepare_threshold": 2,
    }
    return {**config, "CONN_MAX_AGE": None, "OPTIONS": options | config.get("OPTIONS", {})}


def sqlite(data_dir: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": prepared(data_dir) / "turtlerace.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores select_for_update, so each transaction takes the write lock up front.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
