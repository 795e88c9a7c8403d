"""What each part that works between games is given to read. Any other state is the part's own."""

from dataclasses import dataclass

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Links
from skull_p2p.peer.table.evening import Evening
from skull_p2p.peer.table.members import Members
from skull_p2p.peer.table.succession import Succession


@dataclass
class Part:
    _key: bytes  # our own
    _outbox: Outbox
    _links: Links
    _gossip: Gossip
    _members: Members
    _succession: Succession
    _evening: Evening
