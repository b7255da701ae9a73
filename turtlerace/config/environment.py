"""Reading settings from the environment. A wrong one stops start-up, and is named."""

import difflib
import os
import re
import sys
from collections.abc import Callable
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ

T = TypeVar("T")
PREFIX = "TURTLERACE_"

_known: set[str] = set()


class SettingError(SystemExit):
    """An ordinary exception would be swallowed by some of Django's commands, and by Celery."""


def setting(name: str, parse: Callable[[str], T], default: str = "") -> T:
    """An empty variable counts as unset. Errors never repeat the value, which may be a secret."""
    _known.add(name)
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except ValueError as error:
        raise SettingError(f"{name} is wrong: {error}") from None


def warn_of_unknown_settings() -> None:
    """Only a warning: container platforms add variables with a service's name as their prefix."""
    for name in sorted(os.environ.keys() - _known):
        if name.startswith(PREFIX):
            similar = difflib.get_close_matches(name, _known, n=1, cutoff=0.85)
            hint = f" Did you mean {similar[0]}?" if similar else ""
            print(f"turtlerace: {name} is not a setting, and is ignored.{hint}", file=sys.stderr)


def switch(value: str) -> bool:
    if value.lower() in ("on", "true", "yes", "1", "open"):
        return True
    if value.lower() in ("off", "false", "no", "0", "closed"):
        return False
    raise ValueError("use on or off")


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(value: str) -> str:
        if value.lower() not in choices:
            raise ValueError(f"use one of {', '.join(choices)}")
        return value.lower()

    return parse


def count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ValueError("use a whole number from 1")
    return int(value)


def words(value: str) -> list[str]:
    return value.replace(",", " ").split()


def hosts(value: str) -> list[str]:
    if not all(re.fullmatch(r"\*|[a-z0-9_.-]+|\[[0-9a-f:.]+\]", w) for w in words(value.lower())):
        raise ValueError("list host names with no scheme or port, such as www.turtles.example")
    return words(value)


def networks(value: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(value)]
    except ValueError:
        raise ValueError("list addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None


def secret(value: str) -> str:
    if 0 < len(value) < 32:
        raise ValueError("use at least 32 random characters")
    return value


def origin(value: str) -> str:
    _check_url(value, "https://turtles.example", "http", "https")
    parts = urlsplit(value)
    extras = parts.username or parts.path.strip("/") or parts.query or parts.fragment
    if extras or not parts.hostname:
        raise ValueError("give only a scheme and a host, such as https://turtles.example")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def mailbox(value: str) -> str:
    if "@" not in parseaddr(value)[1] or not value.isprintable():
        raise ValueError("use an address, such as Turtle Race <race@turtles.example>")
    return value


def redis_url(value: str) -> str:
    if value:
        _check_url(value, "redis://localhost:6379/0", "redis", "rediss")
        if not re.fullmatch(r"/?\d*", urlsplit(value).path):
            raise ValueError("end it with the database's number, such as /0")
    return value


def postgres_url(value: str) -> dict[str, Any] | None:
    if not value:
        return None
    example = "postgres://user:password@host:5432/name"
    _check_url(value, example, "postgres", "postgresql")
    config: dict[str, Any] = environ.Env.db_url_config(value)
    if not config.get("NAME"):
        raise ValueError(f"name the database, as in {example}")
    return config


def email_url(value: str) -> dict[str, Any]:
    example = "smtp+tls://user:password@host:587"
    _check_url(value, example, "consolemail", "dummymail", "smtp", "smtp+tls", "smtp+ssl")
    return {key: each for key, each in environ.Env.email_url_config(value).items() if each}


def _check_url(value: str, example: str, *schemes: str) -> None:
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(f"use a URL like {example}")
