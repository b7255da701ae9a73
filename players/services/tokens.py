"""Personal tokens."""

import secrets
from collections.abc import Collection

from oauth2_provider.models import AccessToken, Grant, RefreshToken

from players.credentials import PERSONAL_PREFIX, digest_of
from players.models import Player, Token
from players.scopes import Scope


def issue_token(
    *, player: Player, name: str = "", scopes: Collection[str] = tuple(Scope)
) -> tuple[Token, str]:
    """The token and its secret, which cannot be found out later."""
    secret = PERSONAL_PREFIX + secrets.token_urlsafe(32)
    granted = [scope for scope in Scope.values if scope in scopes]
    return player.tokens.create(name=name, scopes=granted, digest=digest_of(secret)), secret


def revoke_all(*, player: Player, keep: str = "") -> None:
    """Personal tokens and OAuth grants alike, except the one with the digest `keep`."""
    player.tokens.exclude(digest=keep).delete()
    Grant.objects.filter(user=player).delete()
    RefreshToken.objects.filter(user=player).exclude(access_token__token_checksum=keep).delete()
    AccessToken.objects.filter(user=player).exclude(token_checksum=keep).delete()
