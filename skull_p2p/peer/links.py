"""The authenticated links, by key. Every frame leaves through here, so `HEARS` always applies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from skull_p2p.peer.effects import Close, Outbox, Send
from skull_p2p.peer.routing import HEARS, Role
from skull_p2p.wire import limits
from skull_p2p.wire.features import OURS, Features
from skull_p2p.wire.frames import BLANK_BEAT, FRAMES, NEEDS, Askers, Beat, Frame, News


@dataclass(eq=False)
class Link:
    """One connection. A new one to the same key is another `Link`, and starts with nothing."""

    key: bytes
    address: str  # empty for this machine
    features: Features
    heard: float
    role_since: float
    role: Role = Role.STRANGER
    beat: Beat | None = None  # the latest from the other end
    news: News | None = None  # likewise
    askers: Askers | None = None  # likewise
    name: str = ""  # what a spectator is called
    requests: limits.Allowance = field(default_factory=limits.request_allowance)
    recalls: limits.Allowance = field(default_factory=limits.recall_allowance)

    def is_in(self, game: bytes) -> bool:
        """Whether its latest heartbeat names `game`."""
        return self.beat is not None and self.beat.game == game

    @property
    def is_older(self) -> bool:
        return not self.features >= OURS

    def hears(self, frame: type) -> bool:
        if frame in NEEDS and NEEDS[frame] not in self.features:
            return False
        return frame in HEARS[self.role]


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

    def add(self, key: bytes, address: str, features: Features) -> None:
        now = self._outbox.now
        self._links[key] = Link(key, address, features, heard=now, role_since=now)
        self.version += 1
        self.beat_soon()

    def remove(self, key: bytes) -> None:
        self._links.pop(key, None)
        self.version += 1
        self.beat_soon()

    def close(self, link: Link) -> None:
        if self.is_up(link):
            self.remove(link.key)
            self._outbox.do(Close(link.key))

    def send(self, frame: Frame, *to: Link) -> None:
        listeners = [link for link in to if link.hears(type(frame)) and self.is_up(link)]
        if listeners:
            data = FRAMES.encode(frame)
            for link in listeners:
                self._outbox.do(Send(link.key, data))

    def assign_roles(self, role_of: Callable[[Link], Role]) -> None:
        for link in self:
            role = role_of(link)
            if role is not link.role:
                link.role, link.role_since = role, self._outbox.now
                self.beat_soon()
        # The oldest make room, so that links which ask for nothing can't keep a friend out.
        strangers = [link for link in self if link.role is Role.STRANGER]
        for link in strangers[: -limits.MAX_STRANGERS]:
            self.close(link)

    def close_idle(self) -> None:
        now = self._outbox.now
        for link in self:
            is_dead = now >= link.heard + limits.SILENCE
            is_idle = link.role is Role.STRANGER and now >= link.role_since + limits.INTRODUCTION
            if is_dead or is_idle:
                self.close(link)

    def hear_beat(self, link: Link, beat: Beat) -> None:
        if not link.beat or (link.beat.game, link.beat.linked) != (beat.game, beat.linked):
            self.version += 1
        link.beat = beat

    def beat_soon(self) -> None:
        self._next_beat = min(self._next_beat, self._outbox.now + limits.BEAT_SOON)

    def beat_if_due(self, beat: Callable[[], Beat]) -> None:
        if self._outbox.now >= self._next_beat:
            self._next_beat = self._outbox.now + limits.BEAT_EVERY
            self.send_beat(beat())

    def send_beat(self, beat: Beat) -> None:
        """A stranger learns nothing of our game, but may need to know that it is in none with us."""
        strangers = [link for link in self if link.role is Role.STRANGER]
        self.send(beat, *[link for link in self if link not in strangers])
        # Not at once, or it would cross with a request that is on its way.
        settled = self._outbox.now - limits.BEAT_EVERY
        self.send(BLANK_BEAT, *[link for link in strangers if link.role_since <= settled])

    @property
    def deadline(self) -> float:
        quiet = [link.heard + limits.SILENCE for link in self._links.values()]
        return min([self._next_beat, *quiet])
