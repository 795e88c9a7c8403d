"""From a symptom on the network to its likely cause and cure."""

import errno
import socket

from skull_p2p import system
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.net.addresses import Endpoint, Local, all_local
from skull_p2p.net.finder import OtherNetwork

BY_ADDRESS = "type the address from the host's screen: `skull-p2p join ADDRESS:PORT`"
MAC_PERMISSION = (
    "On macOS, allow this terminal in System Settings > Privacy & Security > Local Network,"
    " then start it again."
)
FIREWALL = "The host's firewall may block it: on Windows, set the Wi-Fi's profile to Private and allow Python through."
ISOLATION = "Guest and hotel Wi-Fi often keeps devices apart: put everyone on a phone's hotspot."

ONLY_IPV6 = (
    "This network gives this computer only IPv6, and tables need IPv4."
    " Have everyone join a Wi-Fi that has it, such as a home router's."
)


def has_only_ipv6() -> bool:
    outward = [each for each in all_local() if not (each.interface.is_loopback or each.is_virtual)]
    return bool(outward) and all(each.is_translated for each in outward)


def cures() -> list[tuple[str, str]]:
    """What else goes wrong on home networks: each symptom that is possible here, with its cure."""
    if has_only_ipv6():
        return [("Nobody finds anybody, by name or by address.", ONLY_IPV6)]
    known = [
        (
            "A table is listed, or its address is on a host's screen, but it never answers.",
            "That may be a VPN's or Docker's address."
            " Turn the VPN off, or host with --interface and the Wi-Fi's address.",
        ),
        ("Nobody sees anybody's table, and joining by address times out.", ISOLATION),
        ("One computer can join others, but nobody can join it.", FIREWALL),
        (
            "A table vanished after a Wi-Fi change or after sleep.",
            "Wait a few seconds: it is found again by itself. If you had quit, run `skull-p2p resume`.",
        ),
    ]
    if system.may_lack_network_permission():
        known.append(('This Mac finds nothing, or says "No route to host".', MAC_PERMISSION))
    return known


def why_no_answer(endpoint: Endpoint, failure: Exception | None) -> str:
    if has_only_ipv6() and not endpoint.host.startswith("127."):
        return ONLY_IPV6
    if isinstance(failure, OtherNetwork):
        return (
            f"It is at {endpoint}, on another network than yours. The host may be announcing a VPN's or Docker's"
            f" address: have them turn the VPN off or use --interface, or {BY_ADDRESS}."
        )
    if system.lacks_network_permission(failure):
        return MAC_PERMISSION
    if ":" in endpoint.host:
        return "Tables listen on IPv4 only. Type the address from the host's screen."
    if isinstance(failure, socket.gaierror):
        return f"No computer called {endpoint.host} is known here. Check its spelling, or {BY_ADDRESS}."
    if isinstance(failure, OSError) and failure.errno == errno.ENETUNREACH:
        return f"This computer has no route to {endpoint.host}. Check the address, and join the host's Wi-Fi."
    if isinstance(failure, ConnectionRefusedError):
        return f"Nothing is listening at {endpoint}. Check the address and port, and that the table is still open."
    if isinstance(failure, Malformed | ConnectionResetError):
        return f"What answers at {endpoint} is not that Skull table. Check the address and port on the host's screen."
    if isinstance(failure, SkullError):
        return str(failure)
    return f"{endpoint} does not answer. Check that you are on the host's Wi-Fi. {FIREWALL} {ISOLATION}"


def why_nothing_heard(local: list[Local], mdns_failure: OSError | None) -> str:
    if has_only_ipv6():
        return ONLY_IPV6
    if all(each.interface.is_loopback for each in local):
        return "Only this computer was searched: it is on no network, or is confined to loopback by --interface."
    if mdns_failure:
        return f"Tables can't be searched for here ({mdns_failure.strerror or mdns_failure}), so {BY_ADDRESS}."
    if all(each.interface.is_link_local for each in local):
        return "The router has given this computer no address. Join the host's Wi-Fi again."
    if all(each.is_virtual for each in local):
        return "This computer only has VPN or container addresses. Join the host's Wi-Fi, or turn the VPN off."
    advice = (
        "Check that someone has run `skull-p2p host` on this Wi-Fi, and answer any question from a firewall."
        f" Or {BY_ADDRESS}. {ISOLATION}"
    )
    return f"{MAC_PERMISSION} {advice}" if system.may_lack_network_permission() else advice
