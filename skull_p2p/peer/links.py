"""The authenticated links, by key. Every frame leaves through here, so `HEARS` always applies."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

from skull_p2p.peer.effects import Close, Outbox, Send
from skull_p2p.peer.routing import HEARS, Role
from skull_p2p.wire import limits
from skull_p2p.wire.frames import BLANK_BEAT, FRAMES, Beat, Begin, Frame, Me, Refused


@dataclass(eq=False)
class Link:
    """One connection. A new one to the same key is another `Link`, and starts with nothing."""

    key: bytes
    address: str  # empty for this machine
    lock: bytes  # the lock whose password the handshake proved, if it did
    heard: float
    role_since: float
    role: Role = Role.STRANGER
    is_knocking: bool = False
    needs_the_notes: bool = True  # it may lack, or have ignored, some of those that still stand
    beat: Beat | None = None  # the latest from the other end
    me: Me | None = None  # likewise
    begin: Begin | None = None  # likewise, until it is acted on
    told: dict[object, Frame] = field(default_factory=dict)  # what the other end has, by topic
    requests: limits.Allowance = field(default_factory=limits.request_allowance)
    their_news: limits.Allowance = field(default_factory=limits.request_allowance)  # `me` frames
    our_news: limits.Allowance = field(default_factory=limits.own_note_allowance)
    recalls: limits.Allowance = field(default_factory=limits.recall_allowance)

    def is_in(self, game: bytes) -> bool:
        """Whether its latest heartbeat names `game`."""
        return self.beat is not None and self.beat.game == game

    def hears(self, frame: type) -> bool:
        return frame in HEARS[self.role]

    def follows(self, host: bytes) -> bool:
        return self.me is not None and self.me.host == host


class Links:
    """Keeps the links, their roles and their time-outs."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._links: dict[bytes, Link] = {}
        self._next_beat = 0.0
        self.version = 0  # goes up whenever the links, or what they say of their own, change

    def __iter__(self) -> Iterator[Link]:
        return iter(list(self._links.values()))

    def __contains__(self, key: bytes) -> bool:
        return key in self._links

    def get(self, key: bytes) -> Link | None:
        return self._links.get(key)

    def is_up(self, link: Link) -> bool:
        return self._links.get(link.key) is link

    def at_one_address(self, people: Collection[bytes]) -> set[bytes]:
        """Those of `people` who call from the address of another, or from our own computer."""
        addresses = {link.key: link.address for link in self if link.key in people}
        remote = {key: address for key, address in addresses.items() if not _is_local(address)}
        count = Counter(remote.values())
        sharing = {key for key, address in remote.items() if count[address] > 1}
        # If everyone is at this computer, nobody is outvoted by it.
        if remote:
            sharing |= addresses.keys() - remote.keys()
        return sharing

    def add(self, key: bytes, address: str, lock: bytes) -> None:
        now = self._outbox.now
        if key in self._links:
            self.remove(key)
        self._links[key] = Link(key, address, lock, heard=now, role_since=now)
        self.version += 1
        self.beat_soon()

    def remove(self, key: bytes) -> None:
        del self._links[key]
        self.version += 1
        self.beat_soon()

    def close(self, link: Link) -> None:
        if self.is_up(link):
            self.remove(link.key)
            self._outbox.do(Close(link.key))

    def close_all(self) -> None:
        for link in self:
            self.close(link)

    def send(self, frame: Frame, *to: Link) -> None:
        listeners = [link for link in to if link.hears(type(frame)) and self.is_up(link)]
        if listeners:
            data = FRAMES.encode(frame)
            for link in listeners:
                self._outbox.do(Send(link.key, data))

    def tell(self, frame: Frame, *to: Link, topic: object = None) -> None:
        """Send a frame that holds until it is replaced, to those who do not have it yet."""
        topic = topic or type(frame)
        behind = [link for link in to if link.told.get(topic) != frame and link.hears(type(frame))]
        for link in behind:
            link.told[topic] = frame
        self.send(frame, *behind)

    def introduce(self, me: Me, link: Link) -> None:
        """Send our `me`, at a limited rate. Each holds our whole state, so one that is skipped is not missed."""
        if link.told.get(Me) != me and link.our_news.take(self._outbox.now):
            self.tell(me, link)

    def assign_roles(self, role_of: Callable[[Link], Role]) -> None:
        for link in self:
            role = role_of(link)
            if role is not link.role:
                link.role, link.role_since = role, self._outbox.now
                link.is_knocking, link.needs_the_notes = False, True
                self.beat_soon()
        # The oldest make room, so that links which ask for nothing can't keep a friend out.
        for link in self._idle_strangers()[: -limits.MAX_STRANGERS]:
            self.close(link)

    def close_idle(self) -> None:
        now = self._outbox.now
        for link in self:
            if now >= link.heard + limits.SILENCE:
                self.close(link)
        for link in self._idle_strangers():
            if now >= link.role_since + limits.INTRODUCTION:
                self.close(link)

    def hear_beat(self, link: Link, beat: Beat) -> None:
        if not link.beat or (link.beat.game, link.beat.linked) != (beat.game, beat.linked):
            self.version += 1
        link.beat = beat

    def hear_me(self, link: Link, me: Me) -> None:
        if not link.their_news.take(self._outbox.now):
            self.close(link)
            return
        before, link.me = link.me, me
        link.told.pop(Refused, None)
        if before and (before.host, bool(before.name)) != (me.host, bool(me.name)):
            # It has another host, or has only now let us in. Until then it may have ignored notes
            # whose authors it did not know, so it is told everything again.
            link.told.clear()
            link.needs_the_notes = True

    def beat_soon(self) -> None:
        self._next_beat = min(self._next_beat, self._outbox.now + limits.BEAT_SOON)

    def beat_if_due(self, beat: Callable[[], Beat]) -> bool:
        is_due = self._outbox.now >= self._next_beat
        if is_due:
            self._next_beat = self._outbox.now + limits.BEAT_EVERY
            self.send_beat(beat())
        return is_due

    def send_beat(self, beat: Beat) -> None:
        """A stranger learns nothing of our game, but may need to know that it is in none with us."""
        strangers = [link for link in self if link.role is Role.STRANGER]
        self.send(beat, *[link for link in self if link not in strangers])
        # A blank beat says that we are in no game. A new stranger may be about to get a role, so it is sent none yet.
        settled = self._outbox.now - limits.BEAT_EVERY
        self.send(BLANK_BEAT, *[link for link in strangers if link.role_since <= settled])

    @property
    def deadline(self) -> float:
        quiet = [link.heard + limits.SILENCE for link in self._links.values()]
        return min([self._next_beat, *quiet])

    def _idle_strangers(self) -> list[Link]:
        return [link for link in self if link.role is Role.STRANGER and not link.is_knocking]


def _is_local(address: str) -> bool:
    return address == "" or address.startswith("127.")
