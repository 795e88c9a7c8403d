"""The one effect runner. The program and the simulator differ only in what they plug into it.

Effects wait in one queue. While the disk works, on another thread, the queue and the peer's clock stand still, and only
heartbeats go out. So nothing is sent before it is saved, and yet a slow disk looks to the others like a slow player,
not like a dead link.

A bid gives `Append`, `Flush`, and a `Send` for each link. The queue halts at `Flush`. Frames that come meanwhile still
reach the peer, and their effects queue up behind. If the flush fails, the runner stops, and the bid is never sent.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any, Protocol, TypeVar

from skull_p2p.errors import SkullError
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import effects as fx
from skull_p2p.peer.commands import Command
from skull_p2p.peer.notices import Notice
from skull_p2p.peer.peer import Peer
from skull_p2p.peer.seat import Membership, OwnSeat, PrivateRecord
from skull_p2p.peer.troubles import Trouble
from skull_p2p.runtime.clock import PeerClock
from skull_p2p.wire import limits
from skull_p2p.wire.frames import FRAMES, Contact, Sent

T = TypeVar("T")
Ending = Trouble | SkullError | None


class Timer(Protocol):
    """A call that is due later."""

    def cancel(self) -> None: ...
    def when(self) -> float: ...


class Loop(Protocol):
    """The real clock, timers, and a thread for the disk."""

    def time(self) -> float: ...
    def wall_time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...
    def work(self, job: Callable[[], T], done: Callable[[T | SkullError], None]) -> None: ...


class Disk(Protocol):
    """The files of our games. Any of these may raise `SkullError`."""

    def open_game(self, roster: Roster, seat: int, own: OwnSeat | None) -> None: ...
    def append(self, data: bytes) -> None: ...
    def flush(self) -> None: ...
    def forget_secrets(self) -> None: ...
    def keep_membership(self, membership: Membership) -> None: ...

    def keep_private(self, record: PrivateRecord) -> None: ...
    def discard(self, game: bytes) -> None: ...
    def recall(self, game: bytes) -> tuple[Roster, list[Record]] | None: ...


class Network(Protocol):
    """The links."""

    def send(self, key: bytes, data: bytes) -> None: ...
    def hang_up(self, key: bytes) -> None: ...
    def learn(self, contact: Contact) -> None: ...


class Screen(Protocol):
    """Whoever stands for the player."""

    def show(self, notice: Notice) -> None: ...
    def end(self, ending: Ending) -> None: ...


class _State(Enum):
    """Whether the queue moves."""

    IDLE = auto()
    WAITING_FOR_DISK = auto()
    STOPPED = auto()


class Runner:
    """Gives a peer its inputs and the time, and carries out its effects in order."""

    def __init__(
        self, peer: Peer, loop: Loop, disk: Disk, network: Network, screen: Screen
    ) -> None:
        self._peer = peer
        self._loop = loop
        self._disk = disk
        self._network = network
        self._screen = screen
        self._clock = PeerClock(loop.time)
        self._queue: deque[fx.Effect] = deque()
        self._timer: Timer | None = None
        self._state = _State.IDLE
        self._ran_at = loop.wall_time()

    @property
    def is_busy(self) -> bool:
        """Whether effects are waiting for the disk, so that the screen is behind the peer."""
        return self._state is _State.WAITING_FOR_DISK

    def feed(self, method: Callable[..., list[fx.Effect]], *args: object) -> None:
        """Call one of the peer's methods with the time added, and carry out what it gives."""
        if self._state is not _State.STOPPED:
            self._notice_a_sleep()
            self._queue += method(*args, self._clock.now())
            self._drain()

    def command(self, command: Command) -> None:
        self.feed(self._peer.command, command)

    def frame(self, key: bytes, data: bytes) -> None:
        self.feed(self._peer.receive, key, data)

    def link_up(self, key: bytes, address: str, lock: bytes) -> None:
        # Noticing a sleep queues a `Close` for the old link to this key. It must be forgotten, or it ends the new link.
        self._notice_a_sleep()
        self._forget_link(key)
        self.feed(self._peer.link_up, key, address, lock)

    def link_down(self, key: bytes) -> None:
        self.feed(self._peer.link_down, key)

    def turned_away(self, key: bytes, trouble: Trouble) -> None:
        self.feed(self._peer.turned_away, key, trouble)

    def stop(self, ending: Ending = None) -> None:
        """After this nothing more is done, so nothing that is unsaved can be sent."""
        if self._state is _State.STOPPED:
            return
        self._state = _State.STOPPED
        self._queue.clear()
        if self._timer:
            self._timer.cancel()
        self._screen.end(ending)

    def _notice_a_sleep(self) -> None:
        """We run at least once a heartbeat, so a long gap on the wall clock means that the computer slept."""
        before, self._ran_at = self._ran_at, self._loop.wall_time()
        if self._ran_at - before > limits.SILENCE:
            self._queue += self._peer.wake(self._clock.now())

    def _forget_link(self, key: bytes) -> None:
        """What was meant for an earlier link to this key is not for the new one."""
        self._queue = deque(
            effect
            for effect in self._queue
            if not (isinstance(effect, fx.LinkEffect) and effect.to == key)
        )

    def _drain(self) -> None:
        try:
            while self._queue and self._state is _State.IDLE:
                self._do(self._queue.popleft())
        except SkullError as error:
            self.stop(error)
        if self._state is _State.IDLE:
            self._wake_at(self._clock.real_time_of(self._peer.deadline))

    def _do(self, effect: fx.Effect) -> None:
        match effect:
            case fx.Send():
                self._network.send(effect.to, effect.data)
            case fx.Notify():
                self._screen.show(effect.notice)
            case fx.Append():
                self._disk.append(effect.data)
            case fx.Flush():
                self._use_disk(self._disk.flush)
            case fx.Close(key):
                self._network.hang_up(key)
            case fx.Learn(contact):
                self._network.learn(contact)
            case fx.OpenGame(roster, seat, own):
                self._use_disk(partial(self._disk.open_game, roster, seat, own))
            case fx.ForgetSecrets():
                self._use_disk(self._disk.forget_secrets)
            case fx.KeepMembership(membership):
                self._use_disk(partial(self._disk.keep_membership, membership))
            case fx.KeepPrivate(record):
                self._use_disk(partial(self._disk.keep_private, record))
            case fx.DiscardGame(game):
                self._use_disk(partial(self._disk.discard, game))
            case fx.Recall():
                self._use_disk(partial(self._recall, effect))
            case fx.Exit(trouble):
                self.stop(trouble)

    def _recall(self, want: fx.Recall) -> list[fx.Effect]:
        found = self._disk.recall(want.game)
        if not found:
            return []
        roster, records = found
        if roster.seat_of(want.to) not in roster.people:
            return []
        end = min(want.start + limits.SYNC_BATCH, len(records))
        frames = [*records[want.start : end], Sent(want.game, end, more=int(end < len(records)))]
        return [fx.Send(want.to, FRAMES.encode(frame)) for frame in frames]

    def _use_disk(self, job: Callable[[], Any]) -> None:
        """`job` may give effects, which then come next."""
        self._state = _State.WAITING_FOR_DISK
        self._clock.stop()
        self._loop.work(job, self._disk_done)
        if not self._timer:
            self._wake_at(self._loop.time() + limits.BEAT_EVERY)

    def _disk_done(self, result: list[fx.Effect] | SkullError | None) -> None:
        if isinstance(result, SkullError):
            self.stop(result)
        elif self._state is _State.WAITING_FOR_DISK:
            self._state = _State.IDLE
            self._clock.start()
            self._queue.extendleft(reversed(result or []))
            self._drain()

    def _wake_at(self, when: float) -> None:
        if self._timer and self._timer.when() <= when:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._wake)
        self._clock.expect_wake_up(when)

    def _wake(self) -> None:
        self._timer = None
        if self._state is _State.IDLE:
            self.feed(self._peer.tick)
        elif self._state is _State.WAITING_FOR_DISK:
            self._notice_a_sleep()
            for heartbeat in self._peer.heartbeat():
                self._do(heartbeat)
            self._wake_at(self._loop.time() + limits.BEAT_EVERY)
