"""What a bearer token stands for, whether it is personal or came through OAuth."""

import hashlib
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from oauth2_provider.models import AccessToken

from players.models import Player, Token
from turtlerace.core.statements.lookups import Lookup

PERSONAL_PREFIX = "trp_"

_tokens = Lookup(Token.objects.select_related("player"), by="digest")


class Credential(NamedTuple):
    player: Player
    scopes: Collection[str]
    digest: str
    is_personal: bool


def digest_of(secret: str) -> str:
    """A fast hash is enough for 256 random bits, and is what the OAuth library stores too."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find(secret: str) -> Credential | None:
    digest = digest_of(secret)
    return _personal(digest) if secret.startswith(PERSONAL_PREFIX) else _oauth(digest)


def is_suspended(secret: str) -> bool:
    """Whether the personal token will work again once its player is reinstated."""
    return Token.objects.filter(digest=digest_of(secret), player__is_active=False).exists()


def find_by_digest(digest: str) -> Credential | None:
    return _personal(digest) or _oauth(digest)


def still_valid(digests: Collection[str]) -> set[str]:
    personal = Token.objects.filter(digest__in=digests, player__is_active=True)
    valid = set(personal.values_list("digest", flat=True))
    oauth = _valid_oauth_tokens().filter(token_checksum__in=set(digests) - valid)
    return valid | set(oauth.values_list("token_checksum", flat=True))


def _personal(digest: str) -> Credential | None:
    token = next(iter(_tokens(digest)), None)
    if token is None or not token.player.is_active:
        return None
    now = timezone.now()
    if not token.was_used or token.last_used_at < now - timedelta(days=1):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return Credential(token.player, token.scopes, digest, is_personal=True)


def _oauth(digest: str) -> Credential | None:
    token = _valid_oauth_tokens().select_related("user").filter(token_checksum=digest).first()
    return Credential(token.user, token.scope.split(), digest, is_personal=False) if token else None


def _valid_oauth_tokens() -> QuerySet[AccessToken]:
    tokens: QuerySet[AccessToken] = AccessToken.objects.all()
    return tokens.filter(expires__gt=timezone.now(), user__is_active=True)
