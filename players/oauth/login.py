"""Logging in for one consent.

It is not Django's login, so it never opens the admin, and an admin's session never consents. It
shows one consent page once, and ends with the answer. The player's row holds its key, so that
logging out, a new password or a suspension ends it from anywhere.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from players import registration
from players.backends import why_refused
from players.locking import locked_with_same_password
from players.models import Player

SESSION_KEY = "consent"
TIME_TO_OPEN = timedelta(minutes=1)
TIME_TO_ANSWER = timedelta(minutes=10)


class ConsentLoginView(LoginView):
    template_name = "players/login.html"
    next_page = "/"

    def form_invalid(self, form: Any) -> HttpResponse:
        refusal = why_refused(self.request, form.data.get("username", ""))
        return self.render_to_response(self.get_context_data(form=form, refusal=refusal))

    def form_valid(self, form: Any) -> HttpResponseRedirect:
        begin(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(may_sign_up=registration.is_open(), **kwargs)


def begin(request: HttpRequest, player: Player) -> None:
    with transaction.atomic():
        player = locked_with_same_password(player)
        player.consent_key = secrets.token_hex(16)
        player.save(update_fields=["consent_key"])
    request.session.cycle_key()
    _remember(request, player, TIME_TO_OPEN, shown=False)


def consenting_player(request: HttpRequest) -> Player | None:
    login = request.session.get(SESSION_KEY)
    if not login or login["until"] <= timezone.now().timestamp():
        return None
    if login["shown"] and request.method != "POST":
        return None
    players = Player.objects.filter(is_active=True)
    return players.filter(pk=login["player"], consent_key=login["key"]).first()


def await_answer(request: HttpRequest, player: Player) -> None:
    _remember(request, player, TIME_TO_ANSWER, shown=True)


def end(request: HttpRequest) -> None:
    if request.session.pop(SESSION_KEY, None) and not request.session.keys():
        request.session.flush()


def _remember(request: HttpRequest, player: Player, lifetime: timedelta, *, shown: bool) -> None:
    request.session[SESSION_KEY] = {
        "player": player.pk,
        "key": player.consent_key,
        "until": (timezone.now() + lifetime).timestamp(),
        "shown": shown,
    }
