"""A real host on loopback, with things that are not players knocking at it."""

import asyncio
import secrets
import socket
import ssl
import sys
import threading
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest

from skull_p2p.crypto import curve
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.password import Exchange
from skull_p2p.ledger.encoding import pack
from skull_p2p.net import handshake, tls
from skull_p2p.peer.troubles import TroubleError
from skull_p2p.wire.frames import FRAMES, Beat, Want
from skull_p2p.wire.greeting import HANDSHAKE, Denied, Proof, Spake, Welcome
from tests.needs import spare_files
from tests.net.stranger import Stranger
from tests.processes import PATIENCE, finish, run


@pytest.mark.slow
def test_junk_a_browser_idlers_a_flood_and_a_deaf_watcher_cost_the_players_nothing(room):
    ana = room.host("--players", 3)
    with ExitStack() as stack:
        for junk in (
            b"GET / HTTP/1.1\r\n\r\n",
            Random(0).randbytes(5000),
            b"\x16\x03\x01\xff\xff",
            *[b""] * min(300, spare_files()),
        ):
            stack.enter_context(socket.create_connection(("127.0.0.1", room.port))).sendall(junk)
        guests = [room.join("Ben"), room.join("Chloé")]
        game = bytes.fromhex(ana.wait("started")["game"])

        for frame in (Want(game, (), 0), Beat(game, game, ())):
            stranger = stack.enter_context(Stranger(room.port))
            assert isinstance(stranger.prove(), Welcome)
            stranger.ask_to_watch()
            threading.Thread(
                target=stranger.flood, args=(FRAMES.encode(frame),), daemon=True
            ).start()
        finish(ana, *guests)
        ana.kill()
    assert not any(guest.all("away", seat=seat) for guest in guests for seat in (2, 3))


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    ["weak key", "proof for another certificate", "long frame", "junk after welcome", "no request"],
)
def test_a_caller_that_breaks_the_protocol_is_hung_up_on(room, fault):
    ana = room.host()
    with Stranger(room.port) as stranger:
        if fault == "weak key":
            stranger.send(HANDSHAKE.encode(Proof(curve.IDENTITY, curve.IDENTITY + bytes(32), 0)))
        elif fault == "proof for another certificate":
            elsewhere = handshake.binding(stranger.nonce, b"another", stranger.key.public)
            stranger.send(
                HANDSHAKE.encode(Proof(stranger.key.public, stranger.key.sign(elsewhere), 0))
            )
        elif fault == "long frame":
            stranger.socket.sendall((2**31).to_bytes(4, "big"))
        else:
            assert isinstance(stranger.prove(), Welcome)
            stranger.send(
                b"\xc1"
                if fault == "junk after welcome"
                else FRAMES.encode(Beat(bytes(32), bytes(32), ()))
            )
        rest = stranger.rest()
    assert (rest == b"") or fault in ("junk after welcome", "no request")
    assert b"table" not in rest
    room.join("Ben")
    ana.wait("lobby", players=["Ana", "Ben"])


def test_old_tls_is_refused(room):
    room.host()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode, context.maximum_version = (
        False,
        ssl.CERT_NONE,
        ssl.TLSVersion.TLSv1_2,
    )
    with (
        socket.create_connection(("127.0.0.1", room.port), PATIENCE) as raw,
        pytest.raises(OSError) as refusal,
    ):
        context.wrap_socket(raw)
    assert not isinstance(refusal.value, TimeoutError)


def test_password_guesses_are_rate_limited(room):
    room.host("--password", SKULL_P2P_PASSWORD="right")
    answers = []
    while len(answers) < 12 and Denied("slow-down") not in answers:
        with Stranger(room.port) as stranger:
            exchange = Exchange("wrong", stranger.binding, True)
            confirmation = exchange.finish(stranger.prove(1).message)[0]
            stranger.send(HANDSHAKE.encode(Spake(exchange.message, confirmation)))
            answers.append(HANDSHAKE.decode(stranger.read()))
    assert answers[:5] == [Denied("wrong-password")] * 5 and answers[-1] == Denied("slow-down")


@pytest.mark.parametrize(
    ("greeting", "words"),
    [(pack(["skull-p2p", 3, "more"]), "Update skull-p2p"), (b"HTTP/1.1", "not that Skull table")],
)
def test_a_guest_is_told_what_to_do_about_another_version_or_another_program(room, greeting, words):
    context, _ = tls.server_context(SigningKey(bytes(32)), room.folder)
    with socket.create_server(("127.0.0.1", 0)) as server:
        room.port = server.getsockname()[1]
        guest = room.join("Ben")
        server.settimeout(PATIENCE)
        with context.wrap_socket(server.accept()[0], server_side=True) as link:
            link.sendall(len(greeting).to_bytes(4, "big") + greeting)
            assert words in guest.wait("error")["message"]
    assert guest.exit_code() == 1
    assert "Nothing is listening" in room.join("Ben").wait("error", code="unreachable")["message"]


def test_a_table_is_found_by_name_on_loopback(room):
    title = f"Table {secrets.token_hex(4)}"
    room.start("Ana", "host", "--port", 0, "--table", title).wait("listening")
    room.start("Ben", "join", title).wait("lobby", players=["Ana", "Ben"])


def test_a_listener_gets_no_more_guesses_at_a_callers_password_than_a_caller_gets():
    async def offer_again_and_again():
        gate, troubles = handshake.PasswordGate(), []
        for _ in range(8):
            sent = []

            async def read():
                return HANDSHAKE.encode(Denied("wrong-password"))

            wire = SimpleNamespace(remote="10.0.0.9", send=sent.append, read=read)
            guess = Spake(Exchange("guess", b"link", False).message, b"")
            with pytest.raises(TroubleError) as refusal:
                await gate.offer(wire, "right", b"link", guess)
            troubles.append((refusal.value.trouble.wire_code, len(sent)))
        return troubles

    troubles = asyncio.run(offer_again_and_again())
    assert troubles[:5] == [("wrong-password", 1)] * 5 and ("slow-down", 0) in troubles


@pytest.mark.slow
def test_a_copy_of_a_table_is_listed_beside_it_and_never_chosen_in_silence(room):
    title = f"Table {secrets.token_hex(4)}"
    same_id = (
        "from skull_p2p.cli import host, main\n"
        "settings = host.settings_from\n"
        f"host.settings_from = lambda *args: settings(*args)._replace(table={secrets.token_bytes(16)})\n"
        "main.main()"
    )
    for name, table in (("Ana", title), ("Mal", "Another name")):
        flags = "--port", 0, "--table", table
        room.start(name, "host", *flags, command=[sys.executable, "-c", same_id]).wait("listening")
    for table in ("Another name", title):
        assert any(table in run(room.folder, "doctor").stdout for _ in range(5))
    ben = room.start("Ben", "join", title)
    assert {each["name"] for each in ben.wait("tables")["tables"]} == {title, "Another name"}
    assert "may be a copy" in ben.wait("error", code="several-tables")["message"]
