"""`doctor`: why a table can't be found or reached."""

import asyncio
import secrets
from contextlib import suppress

from skull_p2p.cli.invocation import Invocation
from skull_p2p.cli.search import label
from skull_p2p.errors import UsageError
from skull_p2p.net import diagnosis, dial
from skull_p2p.net.addresses import DEFAULT_PORT, Endpoint, Local, all_local, local_addresses
from skull_p2p.net.discovery import Announcement, Browser
from skull_p2p.net.finder import Finder
from skull_p2p.net.typed_address import as_computer, parse_endpoint

LISTEN_FOR = 2.5
CALL_FOR = 10.0
_PROBE_SERVICE = "_skull-doctor._tcp.local."


async def doctor(invocation: Invocation) -> int:
    typed = invocation.args.target or ""
    target = parse_endpoint(typed) or as_computer(typed)
    if typed and not target:
        message = "doctor takes an address from a host's screen, such as 192.168.1.20:7585."
        raise UsageError(message, "bad-address")
    local = local_addresses(invocation.interface)
    print("This computer's addresses:")
    for each in all_local():
        print(f"  {each.interface} on {each.adapter}: {_role(each, local)}")

    finder = Finder(invocation.interface)
    try:
        probing = _multicast(local, invocation.interface)
        multicast, _ = await asyncio.gather(probing, asyncio.sleep(LISTEN_FOR))
        while finder.is_calling and asyncio.get_running_loop().time() < finder.began + CALL_FOR:
            await asyncio.sleep(0.1)
    finally:
        await finder.close()
    print(f"\nMulticast: {multicast}\n\nTables:")
    for found in finder.tables:
        print(f"  {label(found)} answers.")
    for found in finder.silent:
        why = diagnosis.why_no_answer(found.endpoint, found.failure)
        print(f"  {found.title} is announced, but: {why}")
    if not finder.tables and not finder.silent:
        print(f"  None was heard. {diagnosis.why_nothing_heard(local, finder.browser.failure)}")
    if target:
        print(f"  {await _call(target, invocation.interface)}")

    if finder.tables and not finder.silent:
        print("\nAll is well here: `skull-p2p join` will find a table.")
    print("\nIf someone still can't get in, this is what goes wrong on home networks:")
    for symptom, cure in diagnosis.cures():
        print(f"  - {symptom}\n    {cure}")
    return 0


def _role(address: Local, used: list[Local]) -> str:
    if address.is_translated:
        return "not used: it is no address on the Wi-Fi, only this computer's way out over IPv6"
    if address.address not in [each.address for each in used]:
        return "not used"
    if address.interface.is_loopback:
        return "used, but only this computer can reach it"
    if address.interface.is_link_local:
        return "used, but self-assigned: the router gave this computer no address"
    return "used, but it looks like a VPN or container" if address.is_virtual else "used"


async def _multicast(local: list[Local], interface: str | None) -> str:
    """Announce something that is no table, and listen for it."""
    heard, mark = asyncio.Event(), secrets.token_bytes(32)
    try:
        probe = Announcement(local, DEFAULT_PORT, mark, "doctor", _PROBE_SERVICE)
    except OSError as error:
        return f"can't be used here ({error.strerror or error}). Tables can still be joined by address."
    browser = Browser(
        interface, lambda sighting: heard.set() if sighting.key == mark else None, _PROBE_SERVICE
    )
    with suppress(TimeoutError):
        await asyncio.wait_for(heard.wait(), LISTEN_FOR)
    await asyncio.gather(browser.close(), probe.close())
    if heard.is_set():
        return "works on this computer. Whether the Wi-Fi passes it on shows only when another's table is heard."
    return (
        "this computer does not hear its own announcements. Let UDP port 5353 through its firewall."
    )


async def _call(endpoint: Endpoint, interface: str | None) -> str:
    try:
        call = await dial.patient_call(endpoint, interface, None)
    except dial.FAILURES as error:
        return diagnosis.why_no_answer(endpoint, error)
    call.wire.abort()
    if call.sign:
        return f"{endpoint} answers, so joining it by that address will work."
    return f"{endpoint} answers, but has no table."
