"""`resume`: take a kept seat again."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from skull_p2p.cli.invocation import Invocation
from skull_p2p.cli.session import RANDOM, TEACHER, Session
from skull_p2p.console.words.naming import gist
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net import trace
from skull_p2p.net.addresses import DEFAULT_PORT, Endpoint
from skull_p2p.peer.lobby.application import Application
from skull_p2p.store.games import Shelf, StoredGame, read_transcript
from skull_p2p.store.home import check_writable
from skull_p2p.store.journal import Journal, SeatInUse
from skull_p2p.store.saved_seat import read_seat
from skull_p2p.wire.names import folded


class Entrance(NamedTuple):
    """Someone at the table whom `join` has just reached."""

    key: bytes
    endpoint: Endpoint


async def resume(invocation: Invocation) -> int:
    args = invocation.args
    seats = Shelf(invocation.home).kept_seats()
    if args.name is not None:
        seats = [stored for stored in seats if _is_called(stored, invocation.name)]
    if args.game is None:
        seats = [stored for stored in seats if not stored.is_abandoned]
    else:
        seats = [stored for stored in seats if _is_meant(stored, args.game)]
    if not seats:
        raise SkullError(await _why_there_is_none(invocation), "no-game")
    latest = max(seats, key=lambda stored: stored.is_unfinished)
    check_writable(latest.transcript.parent)
    journal = _free_seat([stored for stored in seats if stored.note.game == latest.note.game])
    return await take_seat(invocation, journal)


async def _why_there_is_none(invocation: Invocation) -> str:
    whose = "" if invocation.args.name is None else f" of {invocation.name}'s"
    if invocation.args.game:
        return f"There is no such unfinished game{whose} here. `skull-p2p games` lists them."
    # mDNS is slow to import, and a seat that is found needs none yet.
    from skull_p2p.cli.still_on import look_for

    found = await look_for(invocation, f"{invocation.name}'s table")
    way_back = "Between games, `skull-p2p join` goes back to a table."
    if found:
        way_back = f"{found.title} is still on: to go back to it, run `skull-p2p join`."
    return (
        f"There is no unfinished game{whose} here. {way_back} `skull-p2p games` lists your games."
    )


def kept_seat(invocation: Invocation, table: bytes, name: str) -> Journal | None:
    """Someone who types `join` after a crash means `resume`."""
    shelf = Shelf(invocation.home)
    kept = [
        stored.transcript.name for stored in shelf.kept_seats() if stored.note.table == table.hex()
    ]
    # Only the player's latest game at that table counts, and it may be a finished one.
    for stored in shelf.games(since=min(kept)) if kept else ():
        if stored.note.table == table.hex() and _is_called(stored, name):
            with suppress(SeatInUse):
                return Journal(stored) if stored.resumable and not stored.is_abandoned else None
            return None
    return None


async def take_seat(invocation: Invocation, journal: Journal, found: Entrance | None = None) -> int:
    """With `found` the player typed `join`, and so wants the next game if this one is over."""
    own, roster, history = journal.recover()
    stored, contacts = journal.stored, journal.stored.note.contacts
    if stored.is_abandoned:
        journal.update_note(outcome="")
    if stored.note.seat != 1:
        own = replace(own, settings=own.settings.bounded())
    session = Session(
        invocation,
        Application(stored.name, SigningKey(own.secret), RANDOM),
        online=contacts is not None,
        tutorial=own.settings.bot_level == TEACHER and not contacts,
        journal=journal,
    )
    async with session:
        # Nobody is let in until the seat is back, or a friend would find a host with no game.
        session.runner.feed(session.peer.resume, own, roster, history, found and found.key)
        trace.record_roster(roster)
        if contacts:
            session.online.recall(contacts)
            if found:
                session.online.book.typed.append(found.endpoint)
                session.online.book.learn(found.key, [found.endpoint])
            usual_port = DEFAULT_PORT if stored.note.seat == 1 else 0
            await session.listen(contacts.port or usual_port)
        return await session.play()


def _free_seat(seats: list[StoredGame]) -> Journal:
    """Several players may share this folder, so take the one seat that nobody is sitting in."""
    free, refusals = [], []
    for stored in seats:
        try:
            free.append(Journal(stored))
        except SeatInUse as error:
            refusals.append(error)
    if not free:
        raise refusals[0]
    if len(free) > 1:
        names = " or ".join(f"--name {journal.stored.name}" for journal in free)
        message = f"Several seats of that game are kept here. Say whose: {names}."
        raise SkullError(message, "several-seats")
    return free[0]


def _is_called(stored: StoredGame, name: str) -> bool:
    """Someone who has renamed themselves may well type the command that they began with."""
    if folded(stored.name) == folded(name):
        return True
    copy = read_transcript(stored.transcript) if stored.resumable else None
    if copy:
        with suppress(OSError, SkullError):
            return folded(read_seat(stored.secret, copy.roster).first_name) == folded(name)
    return False


def _is_meant(stored: StoredGame, text: str) -> bool:
    return (
        stored.note.game.startswith(text.lower())
        or stored.transcript.name == Path(text).name
        or gist(stored.note.title) == gist(text)
    )
