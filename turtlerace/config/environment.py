"""Reading settings from the environment. A wrong one stops start-up, and is named."""

import difflib
import os
import sys
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import TypeVar

T = TypeVar("T")
PREFIX = "TURTLERACE_"

_known: set[str] = set()


class SettingError(SystemExit):
    """An ordinary exception would be swallowed by some of Django's commands, and by Celery."""


def setting(name: str, parse: Callable[[str], T], default: str = "", *, raw: bool = False) -> T:
    """An empty variable counts as unset. Errors never repeat the value, which may be a secret.

    Quotes around the value are taken off, unless it is `raw`.
    """
    _known.add(name)
    value = os.environ.get(name, "").strip()
    # `docker run --env-file` and Compose's lists leave on the quotes that a shell takes off.
    if not raw and value[:1] + value[1:][-1:] in ('""', "''", "“”"):
        value = value[1:-1].strip()
    try:
        return parse(value or default)
    except ValueError as error:
        raise SettingError(f"{name} is wrong: {error}") from None


def warn_of_unknown_settings() -> None:
    """Warn, and do not refuse: container platforms add variables named after a service."""
    for name in sorted(os.environ.keys() - _known):
        if name.startswith(PREFIX):
            similar = difflib.get_close_matches(name, _known, n=1, cutoff=0.85)
            hint = f" Did you mean {similar[0]}?" if similar else ""
            print(f"turtlerace: {name} is not a setting, and is ignored.{hint}", file=sys.stderr)


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(value: str) -> str:
        if value.lower() not in choices:
            raise ValueError(f"use one of {', '.join(choices)}")
        return value.lower()

    return parse


def switch(value: str) -> bool:
    if value.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("use on or off")
    return value.lower() in ("on", "true", "yes", "1")


def registration(value: str) -> str:
    if value.lower() == "invite":
        return "invite"
    try:
        return "on" if switch(value) else "off"
    except ValueError:
        raise ValueError("use on, invite or off") from None


def words(value: str) -> list[str]:
    return value.replace(",", " ").split()


def count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ValueError("use a whole number from 1")
    return int(value)


def networks(value: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(value)]
    except ValueError:
        raise ValueError("list addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None


def secret(value: str) -> str:
    if 0 < len(value) < 32:
        raise ValueError("use at least 32 random characters")
    return value
