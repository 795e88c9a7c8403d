"""A log is a chain of steps, named by the hash of its last. Logs that share a beginning form a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from skull_p2p.crypto.hand_proof import Context
from skull_p2p.ledger.actions import Action
from skull_p2p.ledger.position import Position
from skull_p2p.ledger.records import Message
from skull_p2p.rules.events import Event


@dataclass(eq=False, slots=True)
class Log:
    head: bytes
    length: int
    parent: "Log | None"
    position: Position
    events: tuple[Event, ...] = ()  # what its last step did
    # What has been signed on top of this log so far.
    messages: dict[int, Message] = field(default_factory=dict)
    actions: dict[int, Action] = field(default_factory=dict)
    countersigners: set[int] = field(default_factory=set)
    played: "Log | None" = None  # this log with its next step, once every owed message has come
    waiting: tuple[int, ...] = field(init=False)  # the seats that owe a message and have not sent it

    def __post_init__(self) -> None:
        self.waiting = self.position.owed

    @property
    def rank(self) -> tuple[int, int]:
        """The best log has the highest-numbered drop, then the most steps."""
        return self.position.last_drop, self.length

    def context(self, seat: int) -> Context:
        return Context(self.position.game, self.length + 1, self.head, seat)

    def extends(self, other: "Log") -> bool:
        """Whether this log equals `other`, or is `other` with more steps."""
        log = self
        while log.length > other.length and log.parent:
            log = log.parent
        return log is other

    def backwards(self) -> Iterator["Log"]:
        """This log, then each shorter one down to the empty log."""
        log: Log | None = self
        while log:
            yield log
            log = log.parent

    def forwards(self) -> list["Log"]:
        return [*self.backwards()][::-1]

    def since(self, start: "Log") -> list["Log"]:
        """The logs after `start`, up to this one, which must extend it."""
        logs = []
        for log in self.backwards():
            if log is start:
                break
            logs.append(log)
        return logs[::-1]
