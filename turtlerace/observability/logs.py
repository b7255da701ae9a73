"""Log lines that carry the request's id, and no secrets."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from turtlerace.api.fields import rfc3339

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Postgres quotes the row that broke a constraint, with its hand or seed.
_ROW_DETAIL = re.compile(r"^(DETAIL|CONTEXT): .*$", re.MULTILINE)


def _entry(formatter: logging.Formatter, record: logging.LogRecord) -> dict[str, Any]:
    entry = {
        "time": rfc3339(datetime.fromtimestamp(record.created, UTC)),
        "level": record.levelname,
        "logger": record.name,
        "message": _ROW_DETAIL.sub("", record.getMessage()),
        "request_id": request_id.get(),
        **getattr(record, "fields", {}),
    }
    if record.exc_info:
        entry["exception"] = _ROW_DETAIL.sub("", formatter.formatException(record.exc_info))
    return entry


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(self, record))


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(self, record)
        # Escaped, so that nothing a user sent can forge a line or steer a terminal.
        message = repr(entry["message"])[1:-1]
        request = f" [{entry['request_id']}]" if entry["request_id"] else ""
        exception = f"\n{entry['exception']}" if "exception" in entry else ""
        return f"{entry['time']} {entry['level']} {message}{request}{exception}"
