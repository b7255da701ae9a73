from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.art import board
from games.core import pictures
from games.web import previews
from games.web.bundle import YEAR, client_version, shared_chunks
from games.web.security import CONTENT_SECURITY_POLICY
from players import registration
from turtlerace.core.lanes import Lane, in_lane

INDEXED_PAGES = ("", "rules", "privacy", "puzzle")  # no other page of the client is free of names


@require_safe
@gzip_page
@cache_control(no_cache=True)
def client(request: HttpRequest, game_id: str = "", **other_ids: str) -> HttpResponse:
    """Every page of the client. It is the same for everyone; scripts render the content."""
    if game_id:
        preview = previews.of_game(game_id, has_invite="invite" in request.GET)
    else:
        preview = previews.of_site()
    is_indexed = registration.is_open() and request.path.strip("/") in INDEXED_PAGES
    context = {
        "preview": preview,
        "spots": board.GEOMETRY["spots"],
        "site": settings.PUBLIC_URL,
        "registration": settings.REGISTRATION,
        "is_indexed": is_indexed,
        "mail": "printed" if settings.PRINTS_MAIL else "sent" if settings.SENDS_MAIL else "off",
        "contact": settings.CONTACT,
        "version": client_version(),
        "chunks": shared_chunks(),
        "catalogue": f"{get_language()}.json",
    }
    response = render(request, "web/index.html", context)
    response["Referrer-Policy"] = "no-referrer"  # the address may hold an invite or a mailed token
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    if not is_indexed:
        response["X-Robots-Tag"] = "noindex"
    return response


@in_lane(Lane.BULK)
@require_safe
@cache_control(public=True, max_age=YEAR)
def board_picture(request: HttpRequest, code: str) -> HttpResponse:
    """For chat services, which fetch a message's picture with no login."""
    if not registration.is_open() or (track := pictures.track_in(code)) is None:
        raise Http404
    return HttpResponse(board.png(track), content_type="image/png")
