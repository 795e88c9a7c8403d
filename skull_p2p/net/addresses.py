"""This machine's addresses, and which addresses of others it will dial."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import TYPE_CHECKING, NamedTuple

import ifaddr

from skull_p2p.errors import UsageError

if TYPE_CHECKING:
    from skull_p2p.wire.frames import Contact

DEFAULT_PORT = 7585
MAX_DIALLED = 6  # addresses for one person

# On a network with only IPv6, a computer gives itself one of these to reach the IPv4 internet (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|cni|tun|tap|wg|utun|ppp|zt|ipsec|bridge1)"
    r"|tailscale|vpn|vmnet|vbox|virtual|wireguard|zerotier",
    re.IGNORECASE,
)


class Endpoint(NamedTuple):
    """Where a listener may be."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Local(NamedTuple):
    """One address of this machine."""

    adapter: str
    interface: IPv4Interface
    number: int | None = None  # the adapter's. It changes if that is plugged in again

    @property
    def address(self) -> str:
        return str(self.interface.ip)

    @property
    def is_virtual(self) -> bool:
        """A VPN or a container bridge: friends on the Wi-Fi can seldom reach it."""
        return bool(_VIRTUAL.search(self.adapter))

    @property
    def is_translated(self) -> bool:
        return self.interface.ip in _TRANSLATED

    @property
    def rank(self) -> tuple[bool, ...]:
        ip = self.interface.ip
        is_at_home = self.address.startswith("192.168.")
        return ip.is_loopback, ip.is_link_local, self.is_virtual, not is_at_home


def all_local() -> list[Local]:
    """Every IPv4 address of this machine, the likeliest to be the Wi-Fi first. Nothing is sent to find them."""
    found = [
        Local(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)), adapter.index)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=lambda local: local.rank)


def local_addresses(interface: str | None) -> list[Local]:
    """The addresses to listen, announce and browse on. Loopback only if it is asked for, or is all there is."""
    found = [local for local in all_local() if not local.is_translated]
    if interface is None:
        # Windows lists each adapter that is not connected, with a self-assigned address.
        outward = [local for local in found if not local.interface.is_loopback]
        return [local for local in outward if not local.interface.is_link_local] or outward or found
    if IPv4Address(interface).is_loopback:
        return [Local("loopback", IPv4Interface((interface, 8)))]
    return [local for local in found if local.address == interface]


def checked_interface(text: str) -> str:
    try:
        text = str(IPv4Address(unicodedata.normalize("NFKC", text).strip()))
        known = local_addresses(text)
    except ValueError:
        known = []
    if not known:
        ours = ", ".join(local.address for local in all_local())
        choices = ours or "none, so connect to a network first"
        message = f"--interface takes one of this machine's IPv4 addresses: {choices}."
        raise UsageError(message, "bad-interface")
    return text


def endpoints_of(contact: "Contact") -> list[Endpoint]:
    return [Endpoint(str(IPv4Address(address)), contact.port) for address in contact.addresses]


class AddressBook:
    """Where each key may be found. A peer can name any address, so only near ones are ever dialled."""

    def __init__(self) -> None:
        self.known: dict[bytes, list[Endpoint]] = {}
        self.typed: list[Endpoint] = []

    def learn(self, key: bytes, endpoints: Iterable[Endpoint]) -> None:
        """Keep the newest addresses of a key. Those that the player typed are never pushed out."""
        latest = list(dict.fromkeys([*endpoints, *self.known.get(key, [])]))
        typed = [endpoint for endpoint in latest[MAX_DIALLED:] if endpoint in self.typed]
        self.known[key] = latest[: MAX_DIALLED - len(typed)] + typed

    def keep_only(self, wanted: Collection[bytes]) -> None:
        self.known = {key: endpoints for key, endpoints in self.known.items() if key in wanted}

    def dialable(self, key: bytes, local: list[Local]) -> list[Endpoint]:
        typed = {endpoint.host for endpoint in self.typed}
        known = self.known.get(key, [])
        return [each for each in known if each.host in typed or is_near(each.host, local)]


def is_near(host: str, local: list[Local]) -> bool:
    try:
        address = IPv4Address(host)
    except ValueError:
        return False
    return any(address in each.interface.network for each in local)
