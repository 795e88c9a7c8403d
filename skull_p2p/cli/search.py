"""Which table `join` and `watch` mean."""

import asyncio
from contextlib import suppress

from skull_p2p import system
from skull_p2p.cli.invocation import Invocation
from skull_p2p.console.fronts.choice import Choice, Option
from skull_p2p.console.words.events_json import dumps
from skull_p2p.console.words.naming import gist
from skull_p2p.errors import SkullError
from skull_p2p.net import diagnosis, dial
from skull_p2p.net.addresses import local_addresses
from skull_p2p.net.finder import Finder, Found
from skull_p2p.net.typed_address import as_computer
from skull_p2p.wire.names import folded

GIVE_UP = 5.0
_AT_A_GLANCE = 1.0
# A responder may hold its answer back for 120 ms. After that, every table on a sound network has been heard.
SETTLE = 0.2
_TO_READ = 0.04
_TO_CALL = 2.0  # for a table that was heard of to answer, when another has
_TO_CALL_THE_ONLY = 12.0
TWINS = "Two computers claim the same table, so one may be a copy. Ask the host for their address."


def label(found: Found) -> str:
    sign = found.sign
    assert sign
    facts = [
        f"{sign.seats} seated" if sign.seats else "between games",
        *["playing"] * sign.playing,
        *["password"] * sign.locked,
        str(found.endpoint),
    ]
    return f"{found.title} ({', '.join(facts)})"


def matching(finder: Finder, wanted: str | None) -> list[Found]:
    tables = finder.tables
    same = [found for found in tables if folded(found.title) == folded(wanted or "").strip()]
    alike = [found for found in tables if gist(found.title) == gist(wanted or "")]
    fits = same or alike or [found for found in tables if gist(wanted or "") in gist(found.title)]
    # Two hosts with one id are both offered, whatever the other calls the table.
    ids = {found.sign.table for found in fits if found.sign}
    return [found for found in tables if found.sign and found.sign.table in ids]


def _why_not_found(finder: Finder, invocation: Invocation, wanted: str | None) -> str:
    """The short version of `doctor`."""
    if wanted and finder.tables:
        return f"No table has that name. There is: {', '.join(found.title for found in finder.tables)}."
    for found in finder.silent:
        if not isinstance(found.failure, ConnectionRefusedError):
            why = diagnosis.why_no_answer(found.endpoint, found.failure)
            return f"Heard of {found.title}, but can't join it. {why}"
    why = diagnosis.why_nothing_heard(local_addresses(invocation.interface), finder.browser.failure)
    return f"No table was found. {why} `skull-p2p doctor` says more."


async def _listen(finder: Finder, wanted: str | None, began: float, patience: float) -> None:
    """Until a table that fits has answered, or none has for `patience` seconds."""
    while True:
        waited = asyncio.get_running_loop().time() - began
        if waited >= (_TO_CALL_THE_ONLY if finder.is_calling else patience):
            return
        if matching(finder, wanted) and waited >= (_TO_CALL if finder.is_calling else SETTLE):
            return
        finder.changed.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(0.02):
                await finder.changed.wait()


async def search(invocation: Invocation, finder: Finder, wanted: str | None) -> Found | None:
    """The one table that fits, or the player's choice. None if the player gives up.

    If `wanted` turns out to name a computer, what is found has no title or key yet.
    """
    loop = asyncio.get_running_loop()
    # Answers that came while the program was loading have not been read yet, so some waiting starts now.
    began = max(finder.began, loop.time() - SETTLE + _TO_READ)
    await _listen(finder, wanted, began, _AT_A_GLANCE)
    computer = as_computer(wanted or "")
    if computer and not matching(finder, wanted):
        endpoint = await dial.look_up(computer, local_addresses(invocation.interface))
        if endpoint:
            return Found("", b"", endpoint)
    # A person at a terminal waits for as long as they like, and a script is told in good time.
    gives_up = invocation.args.json or not system.has_terminal()
    if gives_up:
        await _listen(finder, wanted, began, GIVE_UP)
    tables = matching(finder, wanted)
    if len(tables) == 1:
        return tables[0]
    if invocation.args.json:
        _print_tables(tables or finder.tables)
        if tables:
            advice = TWINS if finder.has_twins else "Name one, or give its address."
            raise SkullError(f"Several tables were found. {advice}", "several-tables")
    if not tables and gives_up:
        versions = [each.failure for each in finder.silent if isinstance(each.failure, SkullError)]
        code = versions[0].code if versions else "no-table"
        raise SkullError(_why_not_found(finder, invocation, wanted), code)

    def note() -> str:
        if matching(finder, wanted):
            return TWINS if finder.has_twins else ""
        if loop.time() - finder.began > 3:
            return _why_not_found(finder, invocation, wanted)
        return "Looking for tables..."

    def options() -> list[Option[Found]]:
        return [Option(label(found), found, found.key) for found in matching(finder, wanted)]

    choice = Choice("Choose a table", options, note, takes_only_one=not tables)
    return await invocation.choose(choice)


def _print_tables(tables: list[Found]) -> None:
    entries = [
        {
            "name": found.title,
            "address": found.endpoint.host,
            "port": found.endpoint.port,
            "seats": found.sign.seats,
            "playing": bool(found.sign.playing),
            "password": bool(found.sign.locked),
        }
        for found in tables
        if found.sign
    ]
    print(dumps({"event": "tables", "tables": entries}), flush=True)
