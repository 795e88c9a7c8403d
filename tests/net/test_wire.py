import asyncio
from ipaddress import IPv4Interface

import pytest

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.net import tls
from skull_p2p.net.addresses import MAX_DIALLED, AddressBook, Endpoint, Local
from skull_p2p.net.connection import Wire
from skull_p2p.net.typed_address import parse_endpoint
from skull_p2p.wire.limits import MAX_FRAME


async def pair(folder):
    loop = asyncio.get_running_loop()
    accepted = loop.create_future()
    context, _ = tls.server_context(SigningKey(bytes(32)), folder)
    server = await loop.create_server(lambda: Wire(context, accepted.set_result), "127.0.0.1", 0)
    transport, caller = await loop.create_connection(
        lambda: Wire(tls.client_context()), *server.sockets[0].getsockname()
    )
    listener = await accepted
    await asyncio.gather(caller.handshake(), listener.handshake())
    server.close()
    return listener, caller, transport


def test_a_peer_that_stops_reading_is_cut_off_and_not_queued_for(tmp_path):
    async def scenario():
        listener, caller, transport = await pair(tmp_path)
        transport.pause_reading()
        for _ in range(10_000):
            listener.send(bytes(MAX_FRAME))
        await asyncio.wait_for(listener.closed, 30)
        caller.abort()
        return listener.closed.done()

    assert asyncio.run(scenario())


def test_a_burst_over_the_allowance_is_slowed_but_whole_and_in_order_even_when_a_close_follows(
    tmp_path,
):
    async def scenario():
        listener, caller, _ = await pair(tmp_path)
        got = []
        listener.stream(got.append)
        for number in range(230):
            caller.send(bytes([number]))
        caller.close()
        await listener.closed
        return got

    assert asyncio.run(scenario()) == [bytes([number]) for number in range(230)]


@pytest.mark.parametrize(
    ("text", "endpoint"),
    [
        (" 10.0.0.2 ", ("10.0.0.2", 7585)),
        ("10.0.0.2:80", ("10.0.0.2", 80)),
        ("localhost", ("localhost", 7585)),
        ("anas-mac.local:9", ("anas-mac.local", 9)),
        ("[::1]:9", ("::1", 9)),
        ("Ana's table", None),
        ("Friday: Skull", None),
        ("a..b", None),
        ("42", None),
    ],
)
def test_an_address_is_told_from_a_tables_name(text, endpoint):
    assert parse_endpoint(text) == endpoint


def test_only_a_few_near_or_typed_addresses_are_dialled():
    book, wifi = AddressBook(), [Local("wlan0", IPv4Interface("10.0.0.5/24"))]
    book.typed = [Endpoint("10.9.9.9", 1)]
    book.learn(
        b"key",
        [
            Endpoint(host, 1)
            for host in ("10.0.0.7", "10.9.9.9", "10.1.0.7", "127.0.0.1", "nonsense")
        ],
    )
    assert [each.host for each in book.dialable(b"key", wifi)] == ["10.0.0.7", "10.9.9.9"]
    book.learn(b"key", [Endpoint("10.0.0.8", port) for port in range(1, 99)])
    assert len(book.dialable(b"key", wifi)) == MAX_DIALLED and book.typed[0] in book.known[b"key"]
