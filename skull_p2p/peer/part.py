"""What the parts of a peer that work between games have in common."""

from dataclasses import dataclass

from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.evening import Evening
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Links


@dataclass
class Door:
    """What a table decides about those who have no seat, and that `Settings` has no room for."""

    password: str
    is_password_new: bool = False  # it was set in a lobby, so someone seated may not know it
    quiet: bool = False  # onlookers may not talk


@dataclass(frozen=True)
class Core:
    """The state that every part reads."""

    key: bytes
    outbox: Outbox
    links: Links
    gossip: Gossip
    company: Company
    evening: Evening
    door: Door


class Part:
    """Something that a peer routes inputs to, or asks to settle."""

    def __init__(self, core: Core) -> None:
        self._key = core.key
        self._outbox = core.outbox
        self._links = core.links
        self._gossip = core.gossip
        self._company = core.company
        self._evening = core.evening
        self._door = core.door
