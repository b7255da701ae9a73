"""A setting as people paste it gives the clean result, or a refusal that says how to write it."""

import io

import kombu
import pytest
import redis
from django.core import checks

from tests.e2e.deploy.servers import read_settings
from turtlerace.config.environment import SettingError
from turtlerace.wsgi import Request

MAIL, FROM, PUBLIC = "TURTLERACE_EMAIL_URL", "TURTLERACE_EMAIL_FROM", "TURTLERACE_PUBLIC_URL"

PASSWORDS = {
    "2024#cd": "2024#cd",
    "#a@b#": "#a@b#",
    "p@ss:word": "p@ss:word",
    "a[b];c+d&e=f,g": "a[b];c+d&e=f,g",
    "abcd efgh ijkl": "abcd efgh ijkl",
    "100%sure": "100%sure",
    "007": "007",
    "a%2Fb%3Fc%23d%2541": "a/b?c#d%41",
}


def refusal(name, value):
    with pytest.raises(SettingError) as raised:
        read_settings(**{name: value})
    message = str(raised.value)
    assert message.startswith(f"{name} is wrong: ")
    assert "hunter2" not in message
    return message


@pytest.mark.parametrize(("written", "meant"), PASSWORDS.items())
def test_a_password_reaches_each_library_whole(written, meant):
    read = read_settings(
        TURTLERACE_EMAIL_URL=f"smtp+tls://anna@x.example:{written}@mail.example:587",
        DATABASE_URL=f"postgres://anna:{written}@db.example/turtles",
        REDIS_URL=f"redis://:{written}@redis.example/2",
    )
    database, broker = read.DATABASES["default"], kombu.Connection(read.REDIS_URL)
    streams = redis.connection.parse_url(read.REDIS_URL)

    assert ("anna@x.example", meant) == (read.EMAIL_HOST_USER, read.EMAIL_HOST_PASSWORD)
    assert (read.EMAIL_HOST, read.EMAIL_PORT) == ("mail.example", 587)
    assert (database["HOST"], database["PASSWORD"]) == ("db.example", meant)
    assert (broker.hostname, broker.password, broker.virtual_host) == ("redis.example", meant, "2")
    assert (streams["host"], streams["password"], streams["db"]) == ("redis.example", meant, 2)


@pytest.mark.parametrize(
    "password",
    ["2024/hunter2", "hunter2/x", "2024?hunter2", "1?a=hunter2", "a@hunter2/x", "a@hunter2?x",
     "1#hunter2/x", "[hunter2/x", "hunter2%de"],
)  # fmt: skip
@pytest.mark.parametrize(
    ("name", "url"),
    [
        (MAIL, "smtp://anna:{}@mail.example:25"),
        ("DATABASE_URL", "postgres://anna:{}@db.example/turtles"),
        ("REDIS_URL", "redis://:{}@redis.example/0"),
    ],
)
def test_a_password_whose_end_is_unclear_is_refused(name, url, password):
    assert "% as %25" in refusal(name, url.format(password))


@pytest.mark.parametrize("quotes", ['""', "''", "“”"])
@pytest.mark.parametrize(
    ("name", "value", "setting"),
    [
        (FROM, "Turtle Race <race@turtles.example>", "DEFAULT_FROM_EMAIL"),
        (MAIL, "smtp://mail.example", "EMAIL_HOST"),
        (PUBLIC, "https://turtles.example", "PUBLIC_URL"),
        ("DATABASE_URL", "postgres://db.example/turtles", "DATABASES"),
        ("REDIS_URL", "redis://redis.example/1", "REDIS_URL"),
        ("REDIS_URL", "", "REDIS_URL"),
        ("TURTLERACE_ALLOWED_HOSTS", "a.example, b.example", "ALLOWED_HOSTS"),
        ("TURTLERACE_METRICS_TOKEN", "m" * 32, "METRICS_TOKEN"),
        ("TURTLERACE_REGISTRATION", "invite", "REGISTRATION"),
    ],
)
def test_quotes_that_were_left_on_change_nothing(name, value, setting, quotes):
    quoted, plain = (read_settings(**{name: each}) for each in (value.join(quotes), value))

    assert getattr(quoted, setting) == getattr(plain, setting)


def test_a_secret_key_keeps_its_quotes_so_that_mailed_links_still_work():
    key = f'"{"k" * 50}"'

    assert key == read_settings(TURTLERACE_SECRET_KEY=key).SECRET_KEY


def test_a_data_dir_loses_its_quotes(tmp_path):
    assert tmp_path / "games" == read_settings(TURTLERACE_DATA_DIR=f'"{tmp_path}/games"').DATA_DIR


@pytest.mark.parametrize(
    "sender",
    ["race@turtles.example", '"Turtles, Inc." <race@turtles.example>', "Turtles Inc. <r@t.example>",
     "Черепашьи бега <race@черепахи.example>", "Anna's race <a@t.example>", "<r@t.example>",
     "race@turtles.example (Turtle Race)"],
)  # fmt: skip
def test_a_sender_that_mail_can_carry_is_kept(sender):
    assert sender == read_settings(TURTLERACE_EMAIL_FROM=sender).DEFAULT_FROM_EMAIL


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        (FROM, "Turtles, Inc. <race@turtles.example>", "Quote a name"),
        (FROM, "Turtle Race race@turtles.example", "one address"),
        (FROM, '"Turtle Race <race@turtles.example>', "one address"),
        (FROM, "Turtle Race <race@turtles.example", "one address"),
        (FROM, "race@turtles.example'", "one address"),
        (FROM, "a@turtles.example, b@turtles.example", "one address"),
        (FROM, "Turtle Race <race@turtles.example> # ours", "one address"),
        (FROM, "бега@turtles.example", "one address"),
        (FROM, "race@", "one address"),
        (FROM, ",race@turtles.example", "one address"),
        (MAIL, "smtps://anna:hunter2@mail.example", "smtp+ssl://"),
        (MAIL, "smtp+ssl://anna:hunter2@mail.example?tls=true", "takes no options"),
        (MAIL, "smtp://mail.example?EMAIL_USE_SSL=1", "smtp+ssl://"),
        (MAIL, "smtp://anna:hunter2ж@mail.example", "ASCII"),
        (MAIL, "smtp://anna:hunter2@mail.example # ask boris@work.example", "comment"),
        (PUBLIC, "turtles.example", "https://turtles.example"),
        (PUBLIC, "https://:hunter2@turtles.example", "only a scheme"),
        (PUBLIC, "https://turtles.example/race", "only a scheme"),
        (PUBLIC, "https://turtles.example:70000", "only a scheme"),
        (PUBLIC, "https://a.example,b.example", "no host name"),
        (PUBLIC, "https://🐢.example", "xn--"),
        ("DATABASE_URL", "postgres://anna:hunter2@db.example", "name the database"),
        ("DATABASE_URL", "postgres://anna:hunter2/turtles", "port"),
        ("DATABASE_URL", "postgres://anna:hunter2@/var/run/postgresql/turtles", "?host="),
        ("DATABASE_URL", "postgres:///turtles?password=a#hunter2", "%23"),
        ("REDIS_URL", "redis://:hunter2@redis.example/0?db=1", "no options"),
        ("REDIS_URL", "redis://:hunter2@redis.example/one", "one database"),
        ("DATABASE_URL", "postgres://anna:hunter2@db/turtles@home", "%40"),
        ("DATABASE_URL", "postgres://anna:hunter2@db/turtles?conn_health_checks=1", "libpq"),
        ("REDIS_URL", "redis://redis.example?ssl_cert_reqs=required", "rediss://"),
        ("REDIS_URL", "rediss://redis.example?socket_timeout=5", "only options"),
        ("REDIS_URL", "rediss://redis.example?ssl_cert_reqs=hunter2", "required"),
        ("REDIS_URL", "rediss://redis.example?ssl_ca_certs=/dev/null/ca", "cannot be read"),
        ("TURTLERACE_ALLOWED_HOSTS", "*.turtles.example", " .turtles.example"),
        ("TURTLERACE_DATA_DIR", "~hunter2/turtles", "whole path"),
    ],
)
def test_a_refusal_says_how_to_write_it(name, value, advice):
    assert advice in refusal(name, value)


@pytest.mark.parametrize(
    ("url", "port", "starttls", "implicit_tls"),
    [
        ("smtp://mail.example", 25, False, False),
        ("smtp+tls://mail.example", 25, True, False),
        ("smtp+ssl://mail.example", 465, False, True),
        ("smtp+ssl://mail.example:2465/", 2465, False, True),
    ],
)
def test_the_mail_url_chooses_the_port_and_the_kind_of_tls(url, port, starttls, implicit_tls):
    read = read_settings(TURTLERACE_EMAIL_URL=url)

    assert (port, starttls, implicit_tls) == (
        read.EMAIL_PORT,
        read.EMAIL_USE_TLS,
        read.EMAIL_USE_SSL,
    )


@pytest.mark.parametrize(
    ("variables", "warnings"),
    [
        ({}, ["turtlerace.W002"]),
        ({MAIL: "smtp://mail.example"}, ["turtlerace.W001"]),
        ({MAIL: "smtp://mail.example", FROM: "Race <race@turtles.example>"}, []),
        ({MAIL: "dummymail://"}, []),
        ({MAIL: "dummymail:"}, []),
    ],
)
def test_the_deployment_checks_find_mail_that_will_not_arrive(settings, variables, warnings):
    read = read_settings(**variables)
    settings.EMAIL_BACKEND, settings.DEFAULT_FROM_EMAIL = (
        read.EMAIL_BACKEND,
        read.DEFAULT_FROM_EMAIL,
    )

    found = [each.id for each in checks.run_checks(include_deployment_checks=True)]

    assert [each for each in found if each.startswith("turtlerace.")] == warnings


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://%2Frun%2FPg/turtles", {"HOST": "/run/Pg", "NAME": "turtles"}),
        ("postgresql:///turtles?host=/run/Pg&port=5433", {"HOST": "/run/Pg", "PORT": "5433"}),
        ("postgres://anna@localhost/turtles?host=/run/Pg", {"HOST": "/run/Pg", "USER": "anna"}),
        ("postgres:///turtles", {"HOST": "", "NAME": "turtles"}),
        ("postgres://?dbname=turtles&password=007", {"NAME": "turtles", "PASSWORD": "007"}),
        ("postgres://a:1,[::1]:2/turtles", {"HOST": "a,::1", "PORT": "1,2"}),
        ("postgres://db/turtles?user=anna%40db", {"USER": "anna@db"}),
        ("postgres://anna@db/turtles%40home", {"HOST": "db", "NAME": "turtles@home"}),
    ],
)
def test_the_database_url_is_read_as_libpq_reads_it(url, expected):
    database = read_settings(DATABASE_URL=url).DATABASES["default"]

    assert {name: database[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("ending", "database", "channel"),
    [
        ("", 0, "turtlerace:events"),
        ("/", 0, "turtlerace:events"),
        ("/00", 0, "turtlerace:events"),
        ("/1", 1, "turtlerace:events:1"),
    ],
)
def test_each_redis_database_has_a_channel_of_its_own(ending, database, channel):
    read = read_settings(REDIS_URL=f"redis://redis.example{ending}")

    assert kombu.Connection(read.REDIS_URL).virtual_host == str(database)
    assert channel == read.REDIS_CHANNEL


@pytest.mark.parametrize(
    ("public", "host", "seen_as"),
    [
        ("https://Черепахи.рф/", "xn--80ajan7ae2bk.xn--p1ai", "xn--80ajan7ae2bk.xn--p1ai"),
        ("https://straße.example", "xn--strae-oqa.example", "xn--strae-oqa.example"),
        ("https://[2001:DB8:0::1]", "[2001:db8::1]", "[2001:db8::1]"),
        ("https://turtles.example.", "turtles.example", "turtles.example"),
        ("HTTPS://turtles.example/#/", "turtles.example", "turtles.example"),
        ("https://turtles.example:443", "turtles.example", "turtles.example"),
        ("https://turtles.example:8443", "turtles.example", "turtles.example:8443"),
        ("https://turtles.example:8443", "turtles.example:443", "turtles.example:8443"),
        ("https://turtles.example:8443", "turtles.example:9000", "turtles.example:9000"),
        ("https://turtles.example:8443", "localhost", "localhost"),
        ("https://turtles.example", "xn--e1afmkfd.example", "xn--e1afmkfd.example"),
    ],
)
def test_the_site_knows_itself_by_the_host_that_a_browser_or_proxy_sends(
    settings, public, host, seen_as
):
    read = read_settings(TURTLERACE_PUBLIC_URL=public, TURTLERACE_ALLOWED_HOSTS="пример.example")
    for name in ("ALLOWED_HOSTS", "PUBLIC_URL", "PUBLIC_HOST", "PUBLIC_PORT"):
        setattr(settings, name, getattr(read, name))
    environ = {"REQUEST_METHOD": "GET", "wsgi.url_scheme": "https", "wsgi.input": io.BytesIO()}

    assert Request(environ | {"HTTP_HOST": host}).build_absolute_uri() == f"https://{seen_as}/"
    assert read.PUBLIC_URL.isascii()
