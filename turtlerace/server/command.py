"""Parse the flags, take the port, migrate, and run one web process or several."""

import argparse
import logging
import os
import shlex
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

import django
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections

from turtlerace.config.environment import SettingError
from turtlerace.core.database import is_migrated, migrate, set_up_pooled_sessions
from turtlerace.core.links import is_loopback

logger = logging.getLogger(__name__)

DATABASE_WAIT_SECONDS = 20
# For each wildcard address, one that is reserved for documentation, and so has the default route.
ELSEWHERE = {"0.0.0.0": "192.0.2.1", "::": "2001:db8::1"}
WAYS_IN = {
    "on": "sign up",
    "invite": "log in. The site is by invitation, so begin with the admin's account",
    "off": "log in. The site is closed: only admins and a club's organisers make accounts",
}


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    try:
        listeners = _listen(options.host, options.port, options.workers)
    except OSError as error:
        reason = error.strerror or error
        sys.exit(
            f"turtlerace: cannot listen on {options.host}, port {options.port}: {reason}. "
            "Choose another with --host or --port."
        )

    url = _local_url(listeners[0])
    if options.data_dir:
        os.environ["TURTLERACE_DATA_DIR"] = options.data_dir
    if not os.environ.get("TURTLERACE_PUBLIC_URL"):
        os.environ["TURTLERACE_PUBLIC_URL"] = _url_for_others(listeners[0])
    if options.workers > 1:
        # Where the processes add up their metrics. It is removed when this function returns.
        metrics_dir = tempfile.TemporaryDirectory(prefix="turtlerace-metrics-")
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_dir.name
    django.setup()
    if settings.PRINTS_MAIL and not is_loopback(listeners[0].getsockname()[0]):
        settings.PRINTS_MAIL = settings.SENDS_MAIL = False  # others can reach this port

    _require_proxy_for_https()
    _retry_while_database_starts(migrate if options.migrate else _require_migrated)
    _retry_while_database_starts(set_up_pooled_sessions)
    if settings.LOG_FORMAT == "json":
        logger.info("Turtle Race is running at %s", url)
        logger.info("Mail: %s", _about_mail())
    else:
        print(_welcome(url), flush=True)

    # Importing it reads the settings, which the flags have only now completed.
    import_module("turtlerace.server.processes").run(listeners)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="turtlerace serve",
        description="Migrate the database and serve everything on one port.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    parser.add_argument("--data-dir", help="where the SQLite database and the secret key are kept")
    parser.add_argument(
        "--workers",
        type=int,
        default=1,
        choices=range(1, 65),
        metavar="N",
        help="web processes; default: 1",
    )
    parser.add_argument(
        "--no-migrate", dest="migrate", action="store_false", help="leave the database as it is"
    )
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def _listen(host: str, port: int, workers: int) -> list[socket.socket]:
    """A socket for each web process.

    Given one to share, whichever process wakes first takes a whole burst of connections. Linux
    deals them out evenly among sockets that reuse a port.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listen = partial(socket.create_server, family=family, backlog=2048)
    # Not reusing the port at first, so that this fails if another server has it.
    with listen((host, port)) as alone:
        if workers == 1 or sys.platform != "linux":
            return [alone.dup() for _ in range(workers)]
        port = alone.getsockname()[1]
    return [listen((host, port), reuse_port=True) for _ in range(workers)]


def _local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def _url_for_others(listener: socket.socket) -> str:
    """The address at which other machines reach a server that listens on every interface."""
    host, port = listener.getsockname()[:2]
    if host in ELSEWHERE:
        with suppress(OSError), socket.socket(listener.family, socket.SOCK_DGRAM) as probe:
            probe.connect((ELSEWHERE[host], port))  # this chooses a route, and sends nothing
            return _url(probe.getsockname()[0], port)
    return _local_url(listener)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _require_proxy_for_https() -> None:
    """Refuse https with no trusted proxy: every request would be redirected to itself."""
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        raise SettingError(
            "TURTLERACE_TRUSTED_PROXIES is not set. An https TURTLERACE_PUBLIC_URL needs the "
            "address of the proxy that ends TLS, such as 127.0.0.1"
        )


def _require_migrated() -> None:
    if not is_migrated(connections[DEFAULT_DB_ALIAS]):
        sys.exit("turtlerace: the database is not up to date. Run: turtlerace migrate")


def _retry_while_database_starts(prepare_database: Callable[[], None]) -> None:
    """Postgres may be starting alongside us, or restart half-way."""
    give_up = time.monotonic() + DATABASE_WAIT_SECONDS
    while True:
        try:
            return prepare_database()
        except CommandError as error:
            sys.exit(f"turtlerace: {error}")
        except DatabaseError as error:
            if time.monotonic() > give_up or not _is_temporary(error):
                reason = str(error).splitlines()[0]
                sys.exit(f"turtlerace: cannot use the database (see DATABASE_URL): {reason}")
            time.sleep(0.5)
        finally:
            connection.close()


def _is_temporary(error: DatabaseError) -> bool:
    refused = "does not exist" in str(error) or "authentication failed" in str(error)
    return isinstance(error, OperationalError) and not refused


def _about_mail() -> str:
    if not settings.SENDS_MAIL:
        return "none is sent, until TURTLERACE_EMAIL_URL names a mail server"
    return "printed here, and not sent" if settings.PRINTS_MAIL else f"by {settings.EMAIL_HOST}"


def _welcome(url: str) -> str:
    database = connection.settings_dict["NAME"]
    jobs = "Celery workers, over Redis" if settings.REDIS_URL else "this process"
    data_dir = os.environ.get("TURTLERACE_DATA_DIR")
    prefix = f"TURTLERACE_DATA_DIR={shlex.quote(data_dir)} " if data_dir else ""
    # `make run` does not put its environment on the PATH.
    program = shlex.quote(sys.executable) + " -m turtlerace"
    return f"""\
Turtle Race is running at {url}

  Play          open {settings.PUBLIC_URL}/ and {WAYS_IN[settings.REGISTRATION]}
  API           {settings.PUBLIC_URL}/api/v1/docs
  Admin         {url}/admin/, after: {prefix}{program} createsuperuser
  Database      {connection.display_name}, {database}
  Clocks, bots  {jobs}
  Mail          {_about_mail()}

Press Ctrl-C to stop."""
