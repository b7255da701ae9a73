"""Addresses that people scan."""

from urllib.parse import urlencode

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port

from turtlerace.core.links import is_loopback, page_url


def url_for_others(request: HttpRequest, path: str, **query: str) -> str:
    """A page at the address that works for the caller, unless that is only their own machine."""
    if is_loopback(split_domain_port(request.get_host())[0]):
        return page_url(path, **query)
    return request.build_absolute_uri(f"/{path}" + (f"?{urlencode(query)}" if query else ""))


def qr_rows(url: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
