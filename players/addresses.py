"""Which network addresses a player's webhook may make this server connect to."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network

from django.conf import settings

# The rest of IPv6 includes ranges that only wrap an IPv4 address, which may be a private one.
_GLOBAL_UNICAST = IPv6Network("2000::/3")


def may_connect_to(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if any(address in network for network in settings.WEBHOOK_ALLOWED_NETWORKS):
        return True
    if isinstance(address, IPv6Address):
        tunnelled = address.sixtofour or address.teredo
        return address in _GLOBAL_UNICAST and address.is_global and not tunnelled
    # Python releases before 3.11.10 call most of 192.0.0.0/24 global.
    return address.is_global and not address.is_multicast and address.packed[:3] != b"\xc0\0\0"
