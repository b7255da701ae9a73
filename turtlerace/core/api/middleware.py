import logging
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from turtlerace.core.api.errors import as_problem, is_api, respond
from turtlerace.core.problems import Unavailable

logger = logging.getLogger(__name__)


class ConventionsMiddleware:
    """Optional trailing slashes, private caching, OPTIONS, and problems outside DRF's reach."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_api(request):
            return self.get_response(request)
        request.path_info = request.path_info.removesuffix("/")
        response = self.get_response(request)
        revalidated = response.has_header("ETag")
        response["Cache-Control"] = "private, no-cache" if revalidated else "private, no-store"
        response["X-Robots-Tag"] = "noindex"
        patch_vary_headers(response, ["Authorization"])
        return response

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        """OPTIONS lists a route's methods. It needs no token, since it looks nothing up."""
        if request.method != "OPTIONS" or not is_api(request):
            return None
        route = view.view_class()
        route.setup(request)  # adds HEAD
        return HttpResponse(status=204, headers={"Allow": ", ".join(route.allowed_methods)})

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        problem = as_problem(error)
        if isinstance(problem, Unavailable):
            logger.warning("The database is unavailable: %s", error)
        return respond(request, problem) if problem else None
