from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from players.oauth.views import allowing_popups
from turtlerace import health
from turtlerace.core.api.documents import SchemaView

api: list[URLPattern | URLResolver] = [
    path("", include("games.core.api.urls")),
    path("", include("games.features.clubs.api.urls")),
    path("", include("games.features.ratings.api.urls")),
    path("", include("games.features.chat.api.urls")),
    path("", include("games.features.tournaments.api.urls")),
    path("", include("games.features.puzzles.api.urls")),
    path("", include("players.api.urls")),
    path("schema", SchemaView.as_view(), name="schema"),
    path(
        "docs", allowing_popups(SpectacularSwaggerSplitView.as_view(url_name="schema")), name="docs"
    ),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("statusz", health.status),
    path("metrics", health.metrics),
    path("admin/", admin.site.urls),
    path("oauth/", include("players.oauth.urls", namespace="oauth")),
    path("", include("players.urls")),
    path("", include("games.web.urls")),
]

handler400 = "turtlerace.core.api.errors.bad_request"
handler403 = "turtlerace.core.api.errors.forbidden"
handler404 = "turtlerace.core.api.errors.not_found"
handler500 = "turtlerace.core.api.errors.server_error"
