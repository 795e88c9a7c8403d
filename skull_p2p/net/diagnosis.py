"""From a symptom on the network to its likely cause and cure."""

import errno
import socket

from skull_p2p import system
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.net.addresses import Endpoint, Local
from skull_p2p.net.finder import OtherNetwork

BY_ADDRESS = "type the address from the host's screen: `skull-p2p join ADDRESS:PORT`"
MAC_PERMISSION = (
    "On macOS, allow this terminal in System Settings > Privacy & Security > Local Network,"
    " then start it again."
)
FIREWALL = "The host's firewall may block it: on Windows, set the Wi-Fi's profile to Private and allow Python through."
ISOLATION = "Guest and hotel Wi-Fi often keeps devices apart: put everyone on a phone's hotspot."

CURES = (
    (
        "A table is listed, or its address is on a host's screen, but it starts 10. or 172. and never answers.",
        "That may be a VPN's or Docker's address. Turn the VPN off, or host with --interface and the Wi-Fi's address.",
    ),
    ("Nobody sees anybody's table, and joining by address times out.", ISOLATION),
    ("One computer can join others, but nobody can join it.", FIREWALL),
    ('A Mac finds nothing, or says "No route to host".', MAC_PERMISSION),
    (
        "The network only gives IPv6 (fe80::) addresses.",
        "Tables need IPv4. A phone's hotspot has it.",
    ),
    (
        "A table vanished after a Wi-Fi change or after sleep.",
        "Wait a few seconds: it is announced and dialled again by itself. If you had quit, run `skull-p2p resume`.",
    ),
    (
        "A browser or a port scanner connected to the table.",
        "That does no harm. A browser is shown a page which says that friends need `skull-p2p join`.",
    ),
)


def why_no_answer(endpoint: Endpoint, failure: Exception | None) -> str:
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
    if all(each.interface.is_loopback for each in local):
        return "Only this computer was searched: it is on no network, or is confined to loopback by --interface."
    if mdns_failure:
        return f"Tables can't be searched for here ({mdns_failure.strerror or mdns_failure}), so {BY_ADDRESS}."
    if all(each.is_virtual for each in local):
        return "This computer only has VPN or container addresses. Join the host's Wi-Fi, or turn the VPN off."
    advice = f"Check that someone has run `skull-p2p host` on this Wi-Fi. If so, {BY_ADDRESS}. {ISOLATION}"
    return f"{MAC_PERMISSION} {advice}" if system.may_lack_network_permission() else advice
