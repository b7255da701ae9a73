"""Django's settings. docs/deployment.md describes each environment variable read here."""

import zoneinfo
from pathlib import Path

import django_stubs_ext

from games.bots.children import MAX_CHILDREN
from turtlerace.config import addresses, databases, keepalive, openapi, services
from turtlerace.config import environment as env
from turtlerace.config.data_dir import folder, stored_secret_key
from turtlerace.config.schedule import SCHEDULE
from turtlerace.core.ids import new_user_code
from turtlerace.core.links import is_loopback

django_stubs_ext.monkeypatch()
zoneinfo.reset_tzpath([])  # the pinned tzdata, and never the system's files, which may be older

# What the operator sets

DATA_DIR = env.setting("TURTLERACE_DATA_DIR", folder)
PUBLIC_URL = env.setting("TURTLERACE_PUBLIC_URL", addresses.origin, "http://127.0.0.1:8000")
REDIS_URL = env.setting("REDIS_URL", services.redis_url)
RATE_LIMITS = env.setting("TURTLERACE_RATE_LIMITS", env.switch, "on")
REGISTRATION = env.setting("TURTLERACE_REGISTRATION", env.registration, "on")
TRUSTED_PROXIES = env.setting("TURTLERACE_TRUSTED_PROXIES", env.networks)
WEBHOOK_ALLOWED_NETWORKS = env.setting("TURTLERACE_WEBHOOK_ALLOW", env.networks)
VAPID_KEY = env.setting("TURTLERACE_VAPID_KEY", services.vapid_key)
METRICS_TOKEN = env.setting("TURTLERACE_METRICS_TOKEN", env.secret)
WEB_THREADS = env.setting("TURTLERACE_WEB_THREADS", env.count, "4")
LOG_FORMAT = env.setting("TURTLERACE_LOG_FORMAT", env.one_of("text", "json"), "text")
LOG_LEVEL = env.setting("TURTLERACE_LOG_LEVEL", env.one_of("info", "warning", "error"), "info")
DEFAULT_FROM_EMAIL = env.setting(
    "TURTLERACE_EMAIL_FROM", services.mailbox, "Turtle Race <turtlerace@localhost>"
)
CONTACT = env.setting("TURTLERACE_CONTACT", str)
_email = env.setting("TURTLERACE_EMAIL_URL", services.email_url, "consolemail://")
_postgres = env.setting("DATABASE_URL", services.postgres_url)
_hosts = env.setting("TURTLERACE_ALLOWED_HOSTS", addresses.hosts)
# Any quotes are part of the key: taking them off would void the links in mail already sent.
_key = env.setting("TURTLERACE_SECRET_KEY", env.secret, raw=True)
SECRET_KEY = _key or stored_secret_key(DATA_DIR)
env.warn_of_unknown_settings()

PUBLIC_HOST, PUBLIC_PORT = addresses.host_of(PUBLIC_URL), addresses.unusual_port(PUBLIC_URL)
REDIS_CHANNEL = services.events_channel(REDIS_URL)
POSTGRES_SESSION = databases.SESSION
SEARCH_PROCESSES = MAX_CHILDREN

# Django

DEBUG = False  # its error pages would show hands and seeds
ROOT_URLCONF = "turtlerace.urls"
WSGI_APPLICATION = "turtlerace.wsgi.application"
DATABASES = {"default": databases.postgres(_postgres) if _postgres else databases.sqlite(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

INSTALLED_APPS = [
    "turtlerace",
    "turtlerace.core",
    "players",
    "games.core",
    "games.features.ratings",
    "games.features.clubs",
    "games.features.chat",
    "games.features.tournaments",
    "games.features.puzzles",
    "games.art",
    "games.web",
    "turtlerace.core.admin.apps.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "oauth2_provider",
    "rest_framework",
]

MIDDLEWARE = [
    "turtlerace.core.observability.middleware.observe",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "turtlerace.core.api.middleware.ConventionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

# What deleting accounts does first, in the order in which locks are taken. Each step gets the
# players, and runs twice: in small transactions, and then in the one that deletes them.
ACCOUNT_DELETION_STEPS = [
    "games.features.clubs.services.members.leave_all",
    "games.core.services.departures.resign_everywhere",
    "games.features.ratings.services.rating.lock_before_deletion",
    "games.features.tournaments.services.entries.leave_on_deletion",
    "games.features.chat.services.messages.withdraw_entries_of_deleted",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the installed packages, with no collectstatic step
WHITENOISE_MAX_AGE = 0  # the names carry no hash, so browsers revalidate them

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.RateLimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}"}
    for validator in (
        "UserAttributeSimilarityValidator",
        "MinimumLengthValidator",
        "CommonPasswordValidator",
        "NumericPasswordValidator",
    )
]
PASSWORD_RESET_TIMEOUT = 3 * 3600
LOGIN_URL = "oauth:login"

EMAIL_BACKEND = _email["EMAIL_BACKEND"]
# A printed letter can hold a link that resets a password, so a site for others prints none.
PRINTS_MAIL = ".console." in EMAIL_BACKEND and is_loopback(PUBLIC_HOST)
SENDS_MAIL = PRINTS_MAIL or ".smtp." in EMAIL_BACKEND
EMAIL_HOST = _email.get("EMAIL_HOST", "localhost")
EMAIL_PORT = _email["EMAIL_PORT"]
EMAIL_HOST_USER = _email.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = _email.get("EMAIL_HOST_PASSWORD", "")
EMAIL_USE_TLS = _email.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _email.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10

# An https address means production, behind a proxy that ends TLS. Without one any host name is
# served, which is safe because links in mail come from PUBLIC_URL and never from a request.
_https = PUBLIC_URL.startswith("https://")
_own_hosts = [PUBLIC_HOST, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*_hosts, *_own_hosts] if _https or _hosts else ["*"]
# Also without the port, which `turtlerace.wsgi` adds to a Host that has none.
CSRF_TRUSTED_ORIGINS = sorted({PUBLIC_URL, addresses.without_port(PUBLIC_URL)})
SECURE_SSL_HOST = f"{PUBLIC_HOST}:{PUBLIC_PORT}" if _https and PUBLIC_PORT else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|statusz|metrics)$"]
SECURE_HSTS_SECONDS = 365 * 86400 if _https else 0
# On plain http browsers ignore it, and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CSRF_FAILURE_VIEW = "turtlerace.core.api.errors.csrf_failed"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"class": "turtlerace.core.observability.logs.TextFormatter"},
        "json": {"class": "turtlerace.core.observability.logs.JsonFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # refusals are in the access log already
        "oauth2_provider": {"level": "WARNING"},  # it would report each pruning, in eight lines
        "uvicorn": {"level": "WARNING"},
        "httpx": {"level": "WARNING"},  # it would log webhook URLs, which can be secrets
        # These would write several lines a second about the sweeps.
        "celery.app.trace": {"level": "WARNING"},
        "celery.beat": {"level": "WARNING"},
        "celery.worker.request": {"level": "WARNING"},
        "celery.worker.strategy": {"level": "WARNING"},
    },
}

# Celery

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    # A periodic task finds lost work again. Restoring a task to a dead Redis would crash a worker.
    "ack_emulation": False,
    "polling_interval": 4,  # the longest wait for a task before asking again
    "socket_connect_timeout": 2,
    "socket_keepalive": True,
    "socket_keepalive_options": keepalive.SOCKET_OPTIONS,
    "socket_timeout": 5,
}
CELERY_DB_REUSE_MAX = 10_000  # or Celery reconnects to Postgres for every task
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_TIME_LIMIT = 300
# Each kind of task holds only so many threads at once, and this is their sum. Few are ever used.
CELERY_WORKER_CONCURRENCY = 16 + SEARCH_PROCESSES
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BEAT_SCHEDULER = "turtlerace.core.jobs.scheduler:Scheduler"
CELERY_BEAT_SCHEDULE = SCHEDULE
CELERY_TASK_DEFAULT_QUEUE = "reviews"  # the least urgent, where a task can delay no turn
CELERY_TASK_ROUTES = {
    "games.sweep": {"queue": "clocks"},
    "games.play_next_*": {"queue": "bots"},
    "games.announce_turns": {"queue": "deliveries"},
    "games.prune": {"queue": "deliveries"},
    "players.send_*": {"queue": "deliveries"},
}

# The API

REST_FRAMEWORK = {
    # Every route is a `players.api.endpoint.ApiView`. Any other would admit nobody.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["turtlerace.core.api.parsing.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["turtlerace.core.api.rendering.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "turtlerace.core.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "players.api.schema.EndpointSchema",
    "EXCEPTION_HANDLER": "turtlerace.core.api.errors.exception_handler",
    "UNAUTHENTICATED_USER": None,
    "DATETIME_FORMAT": "%Y-%m-%dT%H:%M:%S.%fZ",
}

SPECTACULAR_SETTINGS = openapi.settings(PUBLIC_URL)
OPENAPI_ENUMS = openapi.ENUMS
OPENAPI_DESCRIPTIONS = openapi.DESCRIPTIONS

# Any origin may call the API: it takes tokens, never cookies.
CORS_URLS_REGEX = r"^/(api/|oauth/(token|revoke|device-authorization)/?$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [
    "accept",
    "accept-language",
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "x-request-id",
    "x-requested-with",
]
CORS_EXPOSE_HEADERS = [
    "Allow",
    "Content-Disposition",
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-ID",
]

# The default, which our migrations need to find here.
OAUTH2_PROVIDER_APPLICATION_MODEL = "oauth2_provider.Application"
OAUTH2_PROVIDER = {
    "SCOPES_BACKEND_CLASS": "players.oauth.scopes.Scopes",
    "OAUTH2_VALIDATOR_CLASS": "players.oauth.validator.Validator",
    "ACCESS_TOKEN_EXPIRE_SECONDS": 30 * 86400,
    "REFRESH_TOKEN_REUSE_PROTECTION": True,
    "ALLOWED_REDIRECT_URI_SCHEMES": ["https", "http"],
    "ALLOW_LOCALHOST_LOOPBACK": True,
    "OAUTH2_GRANT_TYPES_SUPPORTED": [
        "authorization_code",
        "refresh_token",
        "urn:ietf:params:oauth:grant-type:device_code",
    ],
    "OAUTH_DEVICE_VERIFICATION_URI": f"{PUBLIC_URL}/oauth/device",
    "OAUTH_DEVICE_VERIFICATION_URI_COMPLETE": f"{PUBLIC_URL}/oauth/device?user_code={{user_code}}",
    "OAUTH_DEVICE_USER_CODE_GENERATOR": new_user_code,
    "OAUTH2_TOKEN_ENDPOINT_AUTH_METHODS_SUPPORTED": [
        "none",
        "client_secret_basic",
        "client_secret_post",
    ],
    "COMPLIANT_BCP_RFC9700_ACCESS_TOKEN_TRANSPORT": True,
    "COMPLIANT_BCP_RFC9700_AUTHZ_RESPONSE_ISS": True,
    "COMPLIANT_BCP_RFC9700_IMPLICIT_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PASSWORD_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PKCE_METHOD": True,
    "COMPLIANT_BCP_RFC9700_TOKEN_STORAGE": True,
    "OIDC_ISS_ENDPOINT": PUBLIC_URL,
}

SILENCED_SYSTEM_CHECKS = [
    "auth.W004",  # only pupils can share a name, and they never log in by it
    "oauth2_provider.W008",  # http redirects, which `players.redirects` accepts for loopback alone
    # HSTS for subdomains, and preloading. Both would bind the other sites of the operator's domain.
    "security.W005",
    "security.W021",
]
