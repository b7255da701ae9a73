"""Rate limits on what is costly, guessable, or could be used to pester someone."""

import math
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from players.models import RateCounter
from turtlerace.core.problems import RateLimited

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


def _key(name: str, who: tuple[object, ...]) -> str:
    # Hashed: it may be an address, or a password typed in place of a name.
    return salted_hmac(name, ascii(who), algorithm="sha256").hexdigest()


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    period: timedelta

    def spend(self, *who: object, uses: int = 1) -> None:
        """Count a use, or raise RateLimited. A transaction that rolls back takes it back."""
        if not settings.RATE_LIMITS:
            return
        key, now = _key(self.name, who), timezone.now()
        RateCounter.objects.filter(key=key, expires_at__lte=now).delete()
        counter, _ = RateCounter.objects.get_or_create(
            key=key, defaults={"expires_at": now + self.period}
        )
        unspent = RateCounter.objects.filter(key=key, count__lte=self.times - uses)
        if not unspent.update(count=F("count") + uses):
            raise RateLimited(retry_after=math.ceil((counter.expires_at - now).total_seconds()))

    def refund(self, *who: object) -> None:
        if settings.RATE_LIMITS:
            spent = RateCounter.objects.filter(key=_key(self.name, who), count__gt=0)
            spent.update(count=F("count") - 1)


@dataclass(frozen=True)
class Exemption:
    """Who is spared a limit for a time."""

    name: str
    period: timedelta

    def grant(self, *who: object) -> None:
        row = RateCounter(key=_key(self.name, who), expires_at=timezone.now() + self.period)
        RateCounter.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["key"], update_fields=["expires_at"]
        )

    def covers(self, *who: object) -> bool:
        current = RateCounter.objects.filter(expires_at__gt=timezone.now())
        return current.filter(key=_key(self.name, who)).exists()


REGISTRATIONS_FROM_ADDRESS = Limit("register", 60, timedelta(minutes=10))
GUESTS_FROM_ADDRESS = Limit("guest", 60, timedelta(minutes=10))
LOGINS_FROM_ADDRESS = Limit("login", 120, timedelta(minutes=10))
WRONG_PASSWORDS_FROM_ADDRESS = Limit("wrong-password", 10, timedelta(minutes=10))
WRONG_PASSWORDS = Limit("wrong-password-anywhere", 100, HOUR)
WRONG_CODES_FROM_ADDRESS = Limit("wrong-code", 100, timedelta(minutes=10))
CLASS_AT_ADDRESS = Exemption("class-address", 30 * DAY)  # from that limit
DEVICE_CODES_FROM_ADDRESS = Limit("device", 120, timedelta(minutes=10))
WRONG_DEVICE_CODES_FROM_ADDRESS = Limit("wrong-device-code", 20, timedelta(minutes=10))
RESETS_FROM_ADDRESS = Limit("reset", 20, HOUR)
RESETS_TO_MAILBOX = Limit("reset-mailbox", 3, HOUR)
ADDRESS_CHANGES_BY_PLAYER = Limit("address", 20, HOUR)
VERIFICATIONS_BY_PLAYER = Limit("verify", 10, DAY)
VERIFICATIONS_TO_MAILBOX = Limit("verify-mailbox", 5, DAY)
INVITATIONS_BY_PLAYER = Limit("invite", 100, DAY)
INVITATIONS_TO_ONE_PLAYER = Limit("invite-pair", 10, DAY)
REPORTS_BY_PLAYER = Limit("report", 20, DAY)
TABLES_BY_PLAYER = Limit("table", 600, HOUR)
HINTS_BY_PLAYER = Limit("hint", 300, HOUR)
PINGS_BY_PLAYER = Limit("ping", 30, HOUR)
DOWNLOADS_BY_PLAYER = Limit("download", 10, HOUR)
BULK_EXPORTS = Limit("export", 30, HOUR)  # by player, or else by address


def client_address(request: HttpRequest) -> str:
    """The server has already applied X-Forwarded-For, if a trusted proxy sent it."""
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_number(client: str) -> int:
    """A hash of an address, by which work is shared. It is negative, and so is no player's id."""
    return -1 - int.from_bytes(salted_hmac("network", client, algorithm="sha256").digest()[:3])


@lru_cache(maxsize=1000)
def network_of(text: str) -> str:
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
