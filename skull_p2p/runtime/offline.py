"""The network of a game that has none."""

from skull_p2p.wire.frames import Contact


class Offline:
    """No link ever comes up, so it is never asked to do anything."""

    def send(self, key: bytes, data: bytes) -> None:
        raise AssertionError("there are no links")

    def hang_up(self, key: bytes) -> None:
        raise AssertionError("there are no links")

    def learn(self, contact: Contact) -> None:
        raise AssertionError("there are no links")
