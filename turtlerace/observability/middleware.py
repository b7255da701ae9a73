import logging
import re
import secrets
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from turtlerace.observability import metrics
from turtlerace.observability.logs import request_id

logger = logging.getLogger("turtlerace.access")

Handler = Callable[[HttpRequest], HttpResponse]
_USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def observe(get_response: Handler) -> Handler:
    """Give each request an id, a line in the log, and a place in the metrics."""

    def middleware(request: HttpRequest) -> HttpResponse:
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        this_request = offered if _USABLE_ID.fullmatch(offered) else secrets.token_hex(8)
        previous = request_id.set(this_request)
        try:
            began = time.perf_counter()
            response = get_response(request)
            response["X-Request-ID"] = this_request
            _record(request, response.status_code, time.perf_counter() - began)
            return response
        finally:
            request_id.reset(previous)

    return middleware


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    # The route's pattern, not the address: a path or a query can hold an invite, ticket or link.
    route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
    metrics.observe_request(request.method, route, status, seconds)
    fields = {
        "method": request.method,
        "route": route,
        "game": request.resolver_match and request.resolver_match.kwargs.get("game_id"),
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    logger.info("%(method)s %(route)s %(status)d %(ms).1f ms", fields, extra={"fields": fields})
