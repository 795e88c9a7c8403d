"""What one process costs: a redraw, an audit, and a siege."""

import select
import socket
import statistics
import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import product
from unittest.mock import patch

from skull_p2p.crypto import hand_proof
from skull_p2p.crypto.keys import is_signed
from skull_p2p.ledger.records import body
from skull_p2p.rules.moves import Bid, Discard, Face, Pass, Place
from skull_p2p.rules.play import POINTS_TO_WIN
from skull_p2p.wire.frames import FRAMES, Want
from skull_p2p.wire.limits import MAX_WATCHERS
from tests.net.stranger import Stranger
from tests.scribe import Scribe
from tools.benchmarks import auditor
from tools.benchmarks.rig import Rig, spread

OUT_OF_REACH = 10**6  # points


def redraw(folder, program):
    """From a key until the first bytes of the frame, which is written whole."""
    from tests.screen.terminal import ENTER, LEFT, RIGHT, Terminal

    cases = {"an arrow key": (RIGHT, RIGHT, LEFT, LEFT), "a whole new screen": ("?", ENTER) * 2}
    for (columns, lines), bots in product(((80, 24), (200, 55)), (3, 11)):
        options = ("practice", "--bots", bots, "--bot-delay", 0)
        terminal = Terminal(folder, *options, columns=columns, lines=lines, command=program.command)
        with closing(terminal):
            terminal.wait("Your move")
            for name, keys in cases.items():
                samples = [_key_to_frame(terminal, key) for key in keys * 100]
                where = f"{columns} by {lines}, {bots + 1} seats"
                print(f"key to redraw, {where}, {name}: {spread(samples)}")


def ending(folder, program):
    """As `redraw`, for the slides after a match that a bot has played for us."""
    from tests.screen.terminal import END, ENTER, ESCAPE, LEFT, RIGHT, Terminal

    def measure(slide, *keys):
        samples = [_key_to_frame(terminal, key) for key in keys * 200]
        print(f"key to redraw, {columns} by {lines}, {bots + 1} seats, {slide}: {spread(samples)}")

    for (columns, lines), bots in product(((80, 24), (200, 55)), (3, 11)):
        options = ("practice", "--bots", bots, "--bot-delay", 0, "--match", 1)
        terminal = Terminal(folder, *options, columns=columns, lines=lines, command=program.command)
        with closing(terminal):
            terminal.wait("Your move")
            terminal.tap(":", "Command")
            terminal.press("auto" + ENTER)
            while "takes the match" not in terminal.text:
                terminal.press(END)
                _rest(terminal, 0.3)
            _rest(terminal, 2)
            terminal.wait("1st")
            measure("help, and back to the podium", "?", ENTER)
            terminal.tap("e", "round 1 of")
            _rest(terminal, 1)
            measure("a step of the reveal", RIGHT, LEFT)
            terminal.tap(ESCAPE, "What everyone had")
            measure("help, and back to the grid", "?", ENTER)


def _rest(terminal, seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        terminal.read(0.05)


def _key_to_frame(terminal, key):
    began = time.perf_counter()
    terminal.press(key)
    if not select.select([terminal], [], [], 10)[0]:
        raise TimeoutError(f"{key!r} drew nothing on:\n{terminal.text}")
    took = 1000 * (time.perf_counter() - began)
    while terminal.read(0.015):
        pass
    return took


def _longest_game():
    """Twelve seats that place every disc, raise by one, and fail every challenge on their own skull."""
    game = Scribe(0, 12).automatic()
    while game.owing:
        legal = game.legal(game.owing[0])
        wishes = (
            Place(Face.FLOWER),
            Place(Face.SKULL),
            Discard(Face.FLOWER),
            Bid(game.table.bid + 1),
        )
        game.move(game.owing[0], next((move for move in wishes if move in legal), legal[0]))
        game.automatic()
    return game.finish()


def _endless_game(records):
    """No real game is this long: it is played, and audited, with no number of points enough to win."""
    game = Scribe(0, 12).automatic()
    while game.owing and len(game.written) < records:
        legal = game.legal(game.owing[0])
        wishes = (
            Place(Face.FLOWER),
            Bid(game.table.bid + 1) if game.table.bid < 30 else Pass(),
            Bid(1),
        )
        game.move(game.owing[0], next((move for move in wishes if move in legal), legal[0]))
        game.automatic()
    return game


def _bare_checks(game):
    keys = [player.key for player in game.roster.players]
    signatures = [
        (keys[record.seat - 1], body(record), record.signature) for record in game.written
    ]
    proofs = [
        (log.context(seat), action.deal, log.position.discs[seat - 1].owned_sum)
        for log in game.log.backwards()
        for seat, action in log.actions.items()
        if hasattr(action, "deal")
    ]
    began = auditor.start_cold()
    assert all(is_signed(*each) for each in signatures)
    assert all(hand_proof.is_in_group(each[1]) and hand_proof.verify(*each) for each in proofs)
    return time.process_time() - began


def _audit_time(rig, child):
    child.lines = []
    child.type("audit")
    _, seconds = rig.until(lambda: child.lines)[0]
    return float(seconds)


def _report_audit(folder, program, name, game, runs, points=POINTS_TO_WIN):
    data = game.transcript()
    path = folder / "game.skull"
    path.write_bytes(data)
    with Rig(folder) as rig:
        child = rig.start([*program.python, auditor.__file__, path, points])
        pairs = [(_audit_time(rig, child), _bare_checks(game)) for _ in range(runs)]
    took, bare = (statistics.median(each) for each in zip(*pairs, strict=True))
    size = f"{len(game.written)} records, {len(data) // 1000} kB"
    each = 1e6 * took / len(game.written)
    print(
        f"audit of {name} ({size}): {took:.2f} s, {each:.0f} µs a record, {took / bare:.2f} times its bare checks"
    )


def audit(folder, program):
    report = partial(_report_audit, folder, program)
    report("a random game of four", Scribe(1, 4).finish(), runs=15)
    longest = _longest_game()
    report("the longest game of twelve", longest, runs=5)
    with patch("skull_p2p.rules.play.POINTS_TO_WIN", OUT_OF_REACH):
        endless = _endless_game(10 * len(longest.written))
    report("a game ten times that long", endless, runs=3, points=OUT_OF_REACH)


def siege(folder, program):
    """A table of three, with every watcher's place taken by a flood that reads nothing, and 900 idle connections."""
    with Rig(folder) as rig, ExitStack() as stack:
        rig.table(program, 3)
        host = rig.children[0]
        want = FRAMES.encode(Want(bytes.fromhex(host.event("started")["game"]), (), 0))
        for _ in range(MAX_WATCHERS):
            stranger = stack.enter_context(Stranger(rig.port))
            stranger.prove()
            stranger.ask_to_watch()
            threading.Thread(target=stranger.flood, args=(want,), daemon=True).start()
        for _ in range(900):
            stack.enter_context(socket.create_connection(("127.0.0.1", rig.port)))
        bids, end = [], time.perf_counter() + 30
        while time.perf_counter() < end:
            if not (asked := rig.next_prompt()):
                rig.rematch()
            elif bid := next((move for move in asked[1][:-1] if move.startswith("bid")), None):
                bids.append(rig.time(asked[0], bid, b'"event": "bid"'))
            else:
                asked[0].type(asked[1][-1] if "pass" in asked[1] else asked[1][0])
        print(
            f"under siege for 30 s: the host peaks at {host.status('VmHWM') / 1024:.1f} MB; a bid: {spread(bids)}"
        )
