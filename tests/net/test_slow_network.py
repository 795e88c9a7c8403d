"""Real processes on a network that is slow, but loses nothing."""

import pytest

from tests.net.delay import make_slow_lan

ROUND_TRIP = 1.6


@pytest.fixture
def slow_lan():
    lan = make_slow_lan(ROUND_TRIP / 2)
    yield lan
    lan.close()


@pytest.mark.slow
def test_join_by_address_is_seated_across_a_long_round_trip(slow_lan, room):
    host = slow_lan.computer()
    guest = slow_lan.computer()
    ana = room.start("Ana", "host", **host.options)
    (round_trip,) = slow_lan.round_trips(guest, host)
    assert round_trip >= ROUND_TRIP
    ana.wait("listening")

    ben = room.start("Ben", "join", host.address, **guest.options)
    ben.wait("lobby", players=["Ana", "Ben"])
    ana.wait("lobby", players=["Ana", "Ben"])
