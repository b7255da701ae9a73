"""Logging in by a code."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from players import codes, limits, sightings
from players.locking import lock_all
from players.models import Deletion, Player, Token
from players.problems import SUSPENDED, InvalidCredentials
from players.services import tokens


def log_in(*, code: str, client: str, name: str, scopes: Collection[str]) -> tuple[Token, str]:
    """Wrong codes shut an address out, except for the classes that are known to be at it."""
    if not (digest := codes.digest_of(code)):
        raise InvalidCredentials(_("A code has ten letters and digits. Look at your card again."))
    staying = Player.objects.exclude(pk__in=Deletion.objects.values("player"))
    found = staying.exclude(code_digest="").filter(code_digest=digest).first()
    if found is None or not limits.CLASS_AT_ADDRESS.covers(found.pupil_of_id, client):
        # Counted first and refunded on success, so that guesses sent at once cannot slip through.
        limits.WRONG_CODES_FROM_ADDRESS.spend(client)
        if found:
            limits.WRONG_CODES_FROM_ADDRESS.refund(client)
    with transaction.atomic():
        player = next(iter(lock_all([found.pk] if found else [])), None)
        if player is None or player.code_digest != digest:
            raise InvalidCredentials(_("That code is wrong. Check it, or ask for a new card."))
        if not player.is_active:
            raise InvalidCredentials(SUSPENDED)
        issued = tokens.issue_token(player=player, name=name, scopes=scopes)
    sightings.note_seen(player)
    if player.pupil_of_id:
        limits.CLASS_AT_ADDRESS.grant(player.pupil_of_id, client)
    return issued
