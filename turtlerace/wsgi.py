"""Django itself. `turtlerace.asgi` serves it, and adds the streams."""

import os
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest


class Request(WSGIRequest):
    """Django reads Content-Type before it can answer errors, so a bad one must not raise there."""

    def __init__(self, environ: dict[str, Any]) -> None:
        try:
            super().__init__(environ)
        except (LookupError, ValueError):
            super().__init__(environ | {"CONTENT_TYPE": ""})

    @property
    def encoding(self) -> str | None:
        return None

    @encoding.setter
    def encoding(self, charset: str | None) -> None:
        """Queries and forms are UTF-8, whatever the body's charset. The JSON parser reads that."""


class Handler(WSGIHandler):
    request_class = Request


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turtlerace.settings")
django.setup(set_prefix=False)
application = Handler()
