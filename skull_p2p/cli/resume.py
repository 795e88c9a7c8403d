"""`resume`: take a kept seat again."""

from contextlib import suppress
from pathlib import Path

from skull_p2p.cli.context import Context
from skull_p2p.cli.session import RANDOM, TEACHER, Session
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net.addresses import Endpoint
from skull_p2p.peer.entry import Entry
from skull_p2p.store.games import StoredGame, stored_games
from skull_p2p.store.home import check_writable
from skull_p2p.store.journal import Journal, SeatInUse
from skull_p2p.wire.names import folded


async def resume(context: Context) -> int:
    args = context.args
    seats = [
        stored
        for stored in stored_games(context.home)
        if stored.resumable
        and (args.name is None or folded(stored.name) == folded(context.name))
        and (args.game is None or _is_meant(stored, args.game))
    ]
    if not seats:
        whose = "" if args.name is None else f" of {context.name}'s"
        raise SkullError(
            f"There is no {'such ' * bool(args.game)}unfinished game{whose} here. `skull-p2p games` lists them.",
            "no-game",
        )
    check_writable(seats[0].transcript.parent)
    # Several players may share this folder. Of the latest game, take the one seat that nobody is sitting in.
    free, busy = [], None
    for stored in seats:
        if stored.note.game == seats[0].note.game:
            try:
                free.append(Journal(stored))
            except SeatInUse as error:
                busy = error
    if busy and not free:
        raise busy
    if len(free) > 1:
        names = " or ".join(f"--name {journal.stored.name}" for journal in free)
        raise SkullError(
            f"Several seats of that game are kept here. Say whose: {names}.", "several-seats"
        )
    return await take_seat(context, free[0])


def kept_seat(context: Context, table: bytes, name: str) -> Journal | None:
    """Someone who types `join` after a crash means `resume`."""
    latest = next(
        (
            each
            for each in stored_games(context.home)
            if each.note.table == table.hex() and each.name == name
        ),
        None,
    )
    with suppress(SeatInUse):
        return Journal(latest) if latest and latest.resumable else None
    return None


async def take_seat(
    context: Context, journal: Journal, found: tuple[bytes, Endpoint] | None = None
) -> int:
    saved, roster, history = journal.recover()
    entry = Entry(journal.stored.name, SigningKey(saved.secret), RANDOM)
    session = Session(
        context, entry, roster.player(1).key, saved.password, saved.settings.bot_level == TEACHER
    )
    session.journal = journal
    session.front.view.hidden = bool(journal.stored.note.hidden)
    # Nobody is let in until the seat is back, or a friend's call would find a host with no game.
    session.run(session.peer.resume(saved, roster, history, session.now))
    if contacts := journal.stored.note.contacts:
        from skull_p2p.cli.online import Online

        online = Online(session)
        online.recall(contacts)
        if found:
            online.switchboard.book.typed.append(found[1])
            online.learn(found[0], [found[1]])
        await online.listen(contacts.port)
    return await session.play()


def _is_meant(stored: StoredGame, text: str) -> bool:
    return (
        stored.note.game.startswith(text.lower())
        or stored.transcript.name == Path(text).name
        or folded(stored.note.title) == folded(text)
    )
