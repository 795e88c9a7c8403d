"""A second verifier for skull-p2p transcripts. It follows SPEC.md.

    python protocol/verify.py [--json] FILE...

Exit code 0 is fair, 1 cheated or altered, 2 not a transcript, 3 unfinished.

It needs only the standard library and words.txt, and shares no code with the game. The arithmetic is not
constant-time: it is for public data only.
"""

import argparse
import functools
import hashlib
import itertools
import json
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO


class Failed(Exception):
    """A numbered check of section 9 does not hold."""

    def __init__(self, check: int) -> None:
        self.check = check


def require(check: int, holds: object) -> None:
    if not holds:
        raise Failed(check)


# Section 1: encoding

# For each kind, its msgpack forms from the shortest: (first byte, bytes of the number after it, the limit
# of that number). The number is an integer's value or anything else's length. With no bytes after it, the
# number is added to the first byte.
FORMS: dict[type, list[tuple[int, int, int]]] = {
    int: [(0x00, 0, 128), (0xCC, 1, 2**8), (0xCD, 2, 2**16), (0xCE, 4, 2**32), (0xCF, 8, 2**63)],
    str: [(0xA0, 0, 32), (0xD9, 1, 2**8), (0xDA, 2, 2**16)],
    bytes: [(0xC4, 1, 2**8), (0xC5, 2, 2**16)],
    list: [(0x90, 0, 16), (0xDC, 2, 65)],
}


def prefix(kind: type, number: int) -> bytes:
    for first, width, limit in FORMS[kind]:
        if 0 <= number < limit:
            return bytes([first]) + number.to_bytes(width, "big") if width else bytes([first + number])
    raise ValueError("out of range")


def encode(value: Any) -> bytes:
    if isinstance(value, int):
        return prefix(int, value)
    if isinstance(value, list):
        return prefix(list, len(value)) + b"".join(map(encode, value))
    raw: bytes = value.encode() if isinstance(value, str) else value
    return prefix(type(value), len(raw)) + raw


def read_prefix(data: bytes, at: int) -> tuple[type, int, int]:
    """The kind and number of the value at `at`, and where its prefix ends."""
    for kind, forms in FORMS.items():
        for first, width, limit in forms:
            if at < len(data) and first <= data[at] < first + (1 if width else limit):
                end = at + 1 + width
                number = int.from_bytes(data[at + 1 : end], "big") if width else data[at] - first
                if data[at:end] == prefix(kind, number):
                    return kind, number, end
    raise ValueError("not one of the four kinds in its shortest form")


def decode(data: bytes) -> Any:
    """The value that `data` encodes, or ValueError."""
    outermost: list[Any] = []
    unfilled, at = [(outermost, 1)], 0
    while unfilled:
        kind, number, at = read_prefix(data, at)
        value: Any = [] if kind is list else number
        if kind in (str, bytes):
            raw, at = data[at : at + number], at + number
            value = raw.decode() if kind is str else raw
        unfilled[-1][0].append(value)
        if kind is list:
            if len(unfilled) > 8:
                raise ValueError("nested too deep")
            unfilled.append((value, number))
        while unfilled and len(unfilled[-1][0]) == unfilled[-1][1]:
            unfilled.pop()
    if at != len(data):
        raise ValueError("cut short, or bytes after the value")
    return outermost[0]


def enc(label: str, *items: Any) -> bytes:
    return encode(["skull-p2p/1/" + label, *items])


def digest(label: str, *items: Any) -> bytes:
    """The spec's `hash`."""
    return hashlib.sha256(enc(label, *items)).digest()


Shape = Callable[[Any], bool]


def integer(low: int, high: int) -> Shape:
    return lambda v: isinstance(v, int) and low <= v <= high


def binary(low: int, high: int) -> Shape:
    return lambda v: isinstance(v, bytes) and low <= len(v) <= high


def many(item: Shape, most: int = 64) -> Shape:
    return lambda v: isinstance(v, list) and len(v) <= most and all(map(item, v))


def row(*items: Shape) -> Shape:
    return lambda v: isinstance(v, list) and len(v) == len(items) and all(s(v[i]) for i, s in enumerate(items))


def is_name(v: Any) -> bool:
    return isinstance(v, str) and 1 <= len(v.encode()) <= 96


def parse(check: int, data: bytes, shapes: dict[str, Shape]) -> list[Any]:
    """An array whose first item is a key of `shapes`, and whose other items have that shape."""
    try:
        value = decode(data)
    except ValueError:
        raise Failed(check) from None
    require(check, isinstance(value, list) and value and isinstance(value[0], str))
    require(check, value[0] in shapes and shapes[value[0]](value[1:]))
    return list(value)


B16, B32, B64 = binary(16, 16), binary(32, 32), binary(64, 64)
INT, FLAG, SEAT = integer(0, 2**63 - 1), integer(0, 1), integer(1, 12)

# Section 2: the group and signatures

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P  # the curve is -x² + y² = 1 + D·x²·y²

Point = tuple[int, int, int, int]  # extended coordinates (X, Y, Z, T): x = X/Z, y = Y/Z, x·y = T/Z
IDENTITY: Point = (0, 1, 1, 0)


def little(data: bytes) -> int:
    return int.from_bytes(data, "little")


def add(p: Point, q: Point) -> Point:
    """The complete addition law (RFC 8032, 5.1.4): it also doubles, and has no special cases."""
    (x1, y1, z1, t1), (x2, y2, z2, t2) = p, q
    minus, plus = (y1 - x1) * (y2 - x2), (y1 + x1) * (y2 + x2)
    tt, zz = 2 * D * (t1 * t2 % P), 2 * z1 * z2
    e, f, g, h = (plus - minus) % P, (zz - tt) % P, (zz + tt) % P, (plus + minus) % P
    return e * f % P, g * h % P, f * g % P, e * h % P


def sub(p: Point, q: Point) -> Point:
    return add(p, (-q[0], q[1], q[2], -q[3]))


def total(points: Iterable[Point]) -> Point:
    return functools.reduce(add, points, IDENTITY)


@functools.lru_cache(maxsize=128)
def doublings(p: Point) -> list[Point]:
    """The table p, 2p, 4p … 2²⁵²p. The cache keeps it for points in constant use: G and the keys."""
    table = [p]
    for _ in range(252):
        table.append(add(table[-1], table[-1]))
    return table


def mul(k: int, p: Point) -> Point:
    """k·p, for k from 0 to L."""
    return total(q for bit, q in enumerate(doublings(p)) if k >> bit & 1)


def pack(p: Point) -> bytes:
    inverse = pow(p[2], -1, P)
    x, y = p[0] * inverse % P, p[1] * inverse % P
    return (y + (x % 2 << 255)).to_bytes(32, "little")


def is_identity(p: Point) -> bool:
    return pack(p) == pack(IDENTITY)


@functools.lru_cache(maxsize=1024)
def unpack(data: bytes) -> Point:
    """The curve point with this canonical encoding, or ValueError."""
    y = little(data) % 2**255 % P
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    if root * root % P != square:
        root = root * pow(2, (P - 1) // 4, P) % P
    for x in (root, -root % P):
        if x * x % P == square and pack(point := (x, y, 1, x * y % P)) == data:
            return point
    raise ValueError("not a point")


def valid_point(data: bytes) -> bool:
    try:
        point = unpack(data)
    except ValueError:
        return False
    return not is_identity(point) and is_identity(mul(L, point))


def valid_scalar(data: bytes) -> bool:
    return 1 <= little(data) < L


G = unpack((4 * pow(5, -1, P) % P).to_bytes(32, "little"))
H = unpack(next(filter(valid_point, (digest("generator", i) for i in itertools.count()))))


def signed(key: bytes, message: bytes, signature: bytes) -> bool:
    r, s = signature[:32], little(signature[32:])
    k = little(hashlib.sha512(r + key + message).digest()) % L
    return s < L and pack(sub(mul(s, G), mul(k, unpack(key)))) == r


# Section 3: the roster

ROSTER = {
    "roster": row(
        integer(1, 1), B16, is_name, FLAG, FLAG, integer(0, 3_600_000), FLAG, many(row(is_name, B32, SEAT, B16), 12)
    )
}


class Roster:
    def __init__(self, content: bytes) -> None:
        fields = parse(1, content, ROSTER)[1:]
        self.game = digest("game", *fields)
        self.skull_owner_leads, self.bid_own_stack, _, _, players = fields[3:]
        self.keys: dict[int, bytes] = {seat: player[1] for seat, player in enumerate(players, 1)}
        self.runner: dict[int, int] = {seat: player[2] for seat, player in enumerate(players, 1)}
        self.people = frozenset(seat for seat, runner in self.runner.items() if seat == runner)
        require(2, len({player[0] for player in players}) == len(players) >= 3)
        require(2, self.people.issuperset(self.runner.values()))
        require(3, all(map(valid_point, self.keys.values())) and len(set(self.keys.values())) == len(players))


# Section 4: records and logs

RECORDS = {
    "move": row(B32, SEAT, B32, INT, binary(0, 2048), B64),
    "vote": row(B32, SEAT, B32, integer(1, 2**63 - 1), many(SEAT, 12), B64),
    "leave": row(B32, SEAT, B32, B64),
    "result": row(B32, SEAT, B32, B64),
}


@dataclass(eq=False)
class Log:
    head: bytes
    parent: "Log | None"
    state: "State"
    staying: frozenset[int]  # section 8, like the next two
    voters: frozenset[int]
    unconfirmed: bool = False
    length: int = 0
    last_drop: int = 0

    def grown(self, head: bytes, **changes: Any) -> "Log":
        return replace(self, head=head, parent=self, length=self.length + 1, **changes)

    def extends(self, other: "Log") -> bool:
        log = self
        while log.parent and log.length > other.length:
            log = log.parent
        return log is other

    def rank(self) -> tuple[int, int]:
        return self.last_drop, self.length

    def owing(self) -> list[int]:
        return sorted(self.staying) if self.unconfirmed else self.state.owing()


# Section 5: actions and the toss

DEAL = row(many(B32), many(B32))
ACTIONS = {
    "commit": row(B32),
    "reveal": row(B32),
    "open": row(DEAL, INT, B32),
    "place": row(INT, B32),
    "bid": row(INT),
    "pass": row(),
    "flip": row(INT),
    "show": row(FLAG, B32),
    "shuffle": row(DEAL),
    "pick": row(INT),
    "discard": row(DEAL, INT),
    "lead": row(INT),
    "confirm": row(),
}


def toss_leader(game: bytes, values: list[bytes]) -> int:
    return 1 + int.from_bytes(digest("toss-leader", game, values), "big") % len(values)


def toss_words(game: bytes, values: list[bytes]) -> str:
    words = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split()
    return " ".join(words[index] for index in digest("toss-words", game, values)[:4])


# Section 6: the rules


@dataclass(slots=True)
class Seat:
    discs: int = 4
    points: int = 0
    dropped: bool = False
    passed: bool = False
    commitment: bytes = b""  # for the toss
    slots: tuple[bytes, ...] = (pack(H),)  # the latest deal less a struck slot; their sum is section 7's S
    mat: tuple[tuple[int, bytes], ...] = ()  # the face-down discs as (slot, seal), the top one last


@dataclass(slots=True)
class State:
    """The game on one log. Each step changes a copy."""

    roster: Roster
    seats: dict[int, Seat]
    phase: str = "commit"
    values: tuple[bytes, ...] = ()  # of the toss
    round: int = 0
    leader: int = 0
    turn: int = 0  # the seat that owes, in a phase where one does
    bid: int = 0
    challenger: int = 0  # during bidding, the highest bidder
    flowers: int = 0
    skull_owner: int = 0
    winner: int | None = None

    def copy(self) -> "State":
        return replace(self, seats={number: replace(seat) for number, seat in self.seats.items()})

    def living(self, after: int = 0) -> list[int]:
        """The living seats, clockwise from the one after `after`."""
        alive = [number for number, seat in self.seats.items() if seat.discs and not seat.dropped]
        return [n for n in alive if n > after] + [n for n in alive if n <= after]

    def on_mats(self) -> int:
        return sum(len(seat.mat) for seat in self.seats.values())

    def owing(self) -> list[int]:
        if self.phase in ("commit", "reveal", "opening"):
            return self.living()
        return [] if self.phase == "over" else [self.turn]

    def allows(self, seat: int, action: list[Any]) -> bool:
        """Check 14, for a seat that owes a message."""
        me = self.seats[seat]
        match self.phase, *action:
            case "stacking", "place", _, _:
                return len(me.mat) < me.discs
            case "stacking", "bid", int(count):
                return (len(me.mat) if self.roster.bid_own_stack else 1) <= count <= self.on_mats()
            case "bidding", "bid", int(count):
                return self.bid < count <= self.on_mats()
            case "choosing", "flip", owner:
                return owner in self.seats and bool(self.seats[owner].mat)
            case "picking", "pick", int(slot):
                return 1 <= slot <= self.seats[self.challenger].discs
            case "naming", "lead", leader:
                return leader in self.living()
        return (self.phase, action[0]) in {
            ("commit", "commit"),
            ("reveal", "reveal"),
            ("opening", "open"),
            ("bidding", "pass"),
            ("showing", "show"),
            ("shuffling", "shuffle"),
            ("discarding", "discard"),
        }

    def play(self, seat: int, action: list[Any]) -> None:
        """Apply one checked message of a completed step. Those of a step come in seat order."""
        me, last = self.seats[seat], seat == self.living()[-1]
        match action:
            case "commit", commitment:
                me.commitment = commitment
                if last:
                    self.phase = "reveal"
            case "reveal", value:
                self.values += (value,)
                if last:
                    self.new_round(toss_leader(self.roster.game, list(self.values)))
            case "open", (commitments, _), slot, seal:  # rule 1
                me.slots, me.mat = tuple(commitments), ((slot, seal),)
                if last:
                    self.phase, self.turn = "stacking", self.leader
            case "place", slot, seal:  # rule 2
                me.mat += ((slot, seal),)
                self.turn = self.living(after=seat)[0]
            case "bid", count:
                self.bid, self.challenger = count, seat
                self.next_bidder()
            case ["pass"]:
                me.passed = True
                self.next_bidder()
            case "flip", owner:  # rule 4
                self.phase, self.turn = "showing", owner
                if self.seats[owner].dropped:
                    self.turn_over(0)
            case "show", face, _:
                self.turn_over(face)
            case "shuffle", (commitments, _):  # rule 6
                me.slots = tuple(commitments)
                self.find_picker()
            case "pick", slot:
                self.lose_disc(slot)
            case "discard", (commitments, _), slot:
                me.slots = tuple(commitments)
                self.lose_disc(slot)
            case "lead", leader:  # rule 7
                self.new_round(leader)

    def new_round(self, due: int) -> None:
        self.phase, self.round, self.leader = "opening", self.round + 1, self.living(after=due - 1)[0]
        self.bid = self.challenger = self.flowers = 0
        for seat in self.seats.values():
            seat.mat, seat.passed = (), False

    def next_bidder(self) -> None:
        """Rule 3."""
        rivals = [n for n in self.living(after=self.turn) if n != self.challenger and not self.seats[n].passed]
        if rivals and self.bid < self.on_mats():
            self.phase, self.turn = "bidding", rivals[0]
        else:
            self.next_disc()

    def next_disc(self) -> None:
        """Rule 4."""
        self.phase, self.turn = "showing" if self.seats[self.challenger].mat else "choosing", self.challenger

    def turn_over(self, face: int) -> None:
        """Rules 4 to 6: the top face-down disc of the seat on turn has this face."""
        owner, challenger = self.seats[self.turn], self.seats[self.challenger]
        owner.mat = owner.mat[:-1]
        if face == 1:
            self.skull_owner, self.turn = self.turn, self.challenger
            self.phase = "discarding" if owner is challenger else "shuffling"
            if challenger.discs == 1:
                self.lose_disc(1)
            return
        self.flowers += 1
        if self.flowers < self.bid:
            self.next_disc()
            return
        challenger.points += 1
        if challenger.points == 2:
            self.phase, self.winner = "over", self.challenger
        else:
            self.new_round(self.challenger)

    def find_picker(self) -> None:
        """Rule 6."""
        others = [n for n in self.living(after=self.skull_owner - 1) if n != self.challenger]
        strangers = [n for n in others if self.roster.runner[n] != self.roster.runner[self.challenger]]
        self.phase, self.turn = "picking", (strangers or others)[0]

    def lose_disc(self, slot: int) -> None:
        """Strike a slot of the challenger's latest deal; then rule 7."""
        loser = self.seats[self.challenger]
        loser.discs, loser.slots = loser.discs - 1, loser.slots[: slot - 1] + loser.slots[slot:]
        if len(self.living()) == 1:
            self.phase, self.winner = "over", self.living()[0]
        elif loser.discs:
            self.new_round(self.skull_owner if self.roster.skull_owner_leads else self.challenger)
        elif self.skull_owner != self.challenger:
            self.new_round(self.skull_owner)
        else:
            self.phase, self.turn = "naming", self.challenger

    def drop_all_but(self, staying: frozenset[int]) -> None:
        """Section 8: a confirm step completes. The branches are the rows of its table."""
        before = self.living()
        for number, seat in self.seats.items():
            seat.dropped = self.roster.runner[number] not in staying
        if self.phase == "over":
            pass
        elif len(self.living()) == 1:
            self.phase, self.winner = "over", self.living()[0]
        elif self.phase == "naming":
            if self.seats[self.challenger].dropped:
                self.new_round(self.challenger)
        elif self.living() == before:
            pass
        elif self.phase in ("opening", "stacking", "bidding") or self.seats[self.challenger].dropped:
            self.new_round(self.leader)
        elif self.phase == "showing" and self.seats[self.turn].dropped:
            self.turn_over(0)
        elif self.phase == "picking":
            self.find_picker()


# Section 7: deals, proofs and seals


def proof_holds(
    context: tuple[bytes, int, bytes, int], owned: bytes, commitments: Sequence[bytes], proof: Sequence[bytes]
) -> bool:
    """Check 18, given 16 and 17. `context` is (game, step, head, seat), and `owned` is S."""
    c, *middle, s = map(little, proof)
    points, announcements = [unpack(commitment) for commitment in commitments], []
    for i, point in enumerate(points):
        c0, s0, s1 = middle[3 * i : 3 * i + 3]
        c1, less_skull = (c - c0) % L, sub(point, H)
        if c1 == 0 or is_identity(less_skull):
            return False
        announcements += [sub(mul(s0, G), mul(c0, point)), sub(mul(s1, G), mul(c1, less_skull))]
    change = sub(total(points), unpack(owned))
    announcements.append(sub(mul(s, G), mul(c, change)))
    text = enc("hand-proof", pack(G), pack(H), *context, owned, [*commitments], [*map(pack, announcements)])
    return not is_identity(change) and c == little(hashlib.sha512(text).digest()) % L


def commitment_of(face: int, secret: bytes) -> bytes:
    return pack(add(mul(little(secret), G), mul(face, H)))


def seal_of(game: bytes, round_number: int, seat: int, slot: int, face: int, secret: bytes) -> bytes:
    line = (
        f"skull-p2p/1/seal game={game.hex()} round={round_number} seat={seat} slot={slot}"
        f" face={'skull' if face else 'flower'} secret={secret.hex()}"
    )
    return hashlib.sha256(line.encode("ascii")).digest()


# Section 9: the checks


def check_move(log: Log, seat: int, step: int, encoded: bytes) -> None:
    """Checks 11 to 21."""
    game, me = log.state.roster.game, log.state.seats[seat]
    require(11, step == log.length + 1)
    require(12, seat in log.owing())
    action = parse(13, encoded, ACTIONS)
    kind = action[0]
    require(14, kind == "confirm" if log.unconfirmed else log.state.allows(seat, action))
    if kind == "reveal":
        require(15, digest("toss-commit", game, seat, action[1]) == me.commitment)
    if kind in ("open", "shuffle", "discard"):
        commitments, proof = map(tuple, action[1])
        require(16, len(commitments) == me.discs and len(proof) == 3 * me.discs + 2)
        require(17, all(map(valid_point, commitments)) and all(map(valid_scalar, proof)))
        owned = pack(total(map(unpack, me.slots)))
        require(18, proof_holds((game, step, log.head, seat), owned, commitments, proof))
    if kind in ("open", "discard"):
        require(19, 1 <= action[2] <= me.discs)
    if kind == "place":
        require(19, 1 <= action[1] <= me.discs and all(action[1] != slot for slot, _ in me.mat))
    if kind == "show":
        (_, face, secret), (slot, seal) = action, me.mat[-1]
        require(20, seal_of(game, log.state.round, seat, slot, face, secret) == seal)
        require(21, valid_scalar(secret) and commitment_of(face, secret) == me.slots[slot - 1])


def check_vote(log: Log, seat: int, number: int, stay: list[int]) -> None:
    """Check 23."""
    state = log.state
    require(23, state.round > 0 and number > log.last_drop)
    require(23, stay == sorted(set(stay)) and seat in stay and log.staying.issuperset(stay))
    require(23, state.phase == "over" or any(state.roster.runner[n] in stay for n in state.living()))


@dataclass
class History:
    """One seat's records, without the evidence against it."""

    moves: dict[Log, bytes] = field(default_factory=dict)  # the bodies
    votes: dict[int, tuple[Log, list[int]]] = field(default_factory=dict)  # by number: the log and `stay`
    results: set[Log] = field(default_factory=set)
    leave: Log | None = None

    def check(self, kind: str, seat: int, log: Log, number: int) -> None:
        """Checks 7 to 10, for a new record. Those already here have passed them among themselves."""
        # By check 8 these logs lie on one chain, so to extend the longest of some is to extend them all.
        chain = [*self.moves, *self.results, *([self.leave] if self.leave else [])]
        chain.sort(key=lambda other: other.length, reverse=True)
        if kind == "vote":
            require(7, number not in self.votes)
            earlier = [other for other in chain if number > other.last_drop]
            require(9, not earlier or log.extends(earlier[0]))
            require(10, not self.leave or number <= self.leave.last_drop)
            return
        require(7, kind != "move" or log not in self.moves)
        require(8, not chain or log.extends(chain[0]) or chain[0].extends(log))
        require(9, all(n <= log.last_drop or voted.extends(log) for n, (voted, _) in self.votes.items()))
        if kind == "leave":
            require(10, not self.leave and log.state.round > 0 and not log.unconfirmed and seat in log.voters)
            require(10, not chain or log.extends(chain[0]))
            require(10, all(n <= log.last_drop for n in self.votes))
        else:
            require(10, not self.leave or self.leave.extends(log))


class Run:
    """One run of the checks over the records of one game."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        state = State(roster, {seat: Seat() for seat in roster.keys})
        self.best = Log(roster.game, None, state, staying=roster.people, voters=roster.people)
        self.logs = {roster.game: self.best}
        self.histories = {seat: History() for seat in roster.keys}
        self.taken: set[bytes] = set()  # a hash of each body, those of evidence too
        self.records: list[bytes] = []  # without evidence
        self.evidence: list[tuple[int, int, int]] = []  # (the length of its log, seat, check)
        self.winner: int | None = None  # set when the result is final

    def stays(self, seat: int) -> bool:
        return self.roster.runner[seat] in self.best.staying

    def take(self, content: bytes) -> bool:
        """Check one record, and say whether it is evidence. Raises Failed for checks 1 to 6 and 24."""
        kind, game, seat, head, *rest, signature = parse(1, content, RECORDS)
        body = enc(kind, game, seat, head, *rest)
        if (mark := hashlib.sha256(body).digest()) in self.taken:
            return False
        require(4, game == self.roster.game)
        require(5, seat in self.roster.keys and signed(self.roster.keys[seat], body, signature))
        require(6, head in self.logs)
        log = self.logs[head]
        try:
            self.histories[seat].check(kind, seat, log, rest[0] if kind == "vote" else 0)
            if kind == "move":
                check_move(log, seat, *rest)
            if kind == "result":
                require(22, log.state.phase == "over" and not log.unconfirmed and seat in log.voters)
            if kind == "vote":
                check_vote(log, seat, *rest)
                require(23, len(self.histories[seat].votes) < 200)
        except Failed as failed:
            self.taken.add(mark)
            self.evidence.append((log.length, seat, failed.check))
            return True
        if kind == "vote":
            left = {n for n, past in self.histories.items() if past.leave and log.extends(past.leave)}
            require(24, 2 * len(rest[1]) > len(log.voters - left.difference(rest[1])))
            require(24, rest[0] <= 1 + max(max(past.votes, default=0) for past in self.histories.values()))
        self.taken.add(mark)
        self.records.append(content)
        if kind == "move":
            self.add_move(log, seat, body)
        elif kind == "vote":
            self.add_vote(log, seat, *rest)
        elif kind == "result":
            self.add_result(log, seat)
        else:
            self.histories[seat].leave = log
        return False

    def add_move(self, log: Log, seat: int, body: bytes) -> None:
        """Section 4: perhaps an ordinary step."""
        self.histories[seat].moves[log] = body
        if not all(log in self.histories[n].moves for n in log.owing()):
            return
        bodies, state = [self.histories[n].moves[log] for n in log.owing()], log.state.copy()
        if log.unconfirmed:
            state.drop_all_but(log.staying)
        else:
            for _, _, sender, _, _, action in map(decode, bodies):
                state.play(sender, decode(action))
        self.add_log(log.grown(digest("step", bodies), state=state, voters=log.staying, unconfirmed=False))

    def add_vote(self, log: Log, seat: int, number: int, stay: list[int]) -> None:
        """Section 4: perhaps a drop step."""
        self.histories[seat].votes[number] = (log, stay)
        if all(self.histories[n].votes.get(number) == (log, stay) for n in stay):
            head = digest("drop", log.head, number, stay)
            self.add_log(log.grown(head, staying=frozenset(stay), last_drop=number, unconfirmed=True))

    def add_result(self, log: Log, seat: int) -> None:
        """Section 8: perhaps the result is final."""
        self.histories[seat].results.add(log)
        signers = sum(log in self.histories[n].results for n in log.voters)
        if self.winner is None and 2 * signers >= len(log.voters):
            self.winner = log.state.winner

    def add_log(self, log: Log) -> None:
        self.logs[log.head] = log
        self.best = max(self.best, log, key=Log.rank)  # of equals, max keeps the first


# Section 9: transcripts and verdicts

MAGIC = b"skull-p2p transcript\n"
PADDING = bytes([0, 9, 10, 13, 26, 32])


class NotATranscript(Exception):
    pass


@dataclass
class Report:
    verdict: str
    run: Run | None  # None without a good roster
    winner: int | None = None
    culprit: int | None = None
    check: int | None = None
    cut: bool = False


def entries(file: BinaryIO) -> Iterator[bytes]:
    """The content of each entry. Raises EOFError if the file ends inside one."""
    magic = file.read(len(MAGIC))
    if len(magic) < len(MAGIC) or sum(a != b for a, b in zip(magic, MAGIC, strict=True)) > 1:
        raise NotATranscript("it is not a skull-p2p transcript")
    require(1, magic == MAGIC)
    count = 0
    while header := file.read(8):
        if not header.strip(PADDING):
            rest = file.read(4097)
            if len(rest) <= 4096 and not rest.strip(PADDING):
                return
        if len(header) < 8:
            raise EOFError
        length, flipped, checksum = (int.from_bytes(b, "big") for b in (header[:2], header[2:4], header[4:]))
        count += 1
        require(1, length ^ flipped == 0xFFFF and length <= 4096)
        content = file.read(length)
        if len(content) < length:
            raise EOFError
        require(1, count <= 100_000 and zlib.crc32(content) == checksum)
        yield content


def ending(run: Run | None) -> Report:
    return Report("fair", run, winner=run.winner) if run and run.winner else Report("unfinished", run)


def audit(file: BinaryIO) -> Report:
    run = None
    try:
        for content in entries(file):
            if run is None:
                if parse(1, content, {"roster": lambda rest: bool(rest) and INT(rest[0])})[1] > 1:
                    raise NotATranscript("it is from a later version of the protocol")
                run = Run(Roster(content))
            elif run.take(content):
                _, seat, check = run.evidence[-1]
                if run.winner is None and run.stays(seat):
                    return Report("cheated", run, culprit=seat, check=check)
    except Failed as failed:
        return Report("altered", run, check=failed.check)
    except EOFError:
        return Report("unfinished", run, cut=True)
    return ending(run)


def compare(reports: Sequence[Report]) -> Report:
    """One verdict for several files of one game, none of them altered."""
    runs = [report.run for report in reports if report.run]
    runner = runs[0].roster.runner
    logs: dict[bytes, Log] = {}
    for log in (log for run in runs for log in run.logs.values()):
        logs.setdefault(log.head, replace(log, parent=log.parent and logs[log.parent.head]))
    evidence = [r.run.evidence[-1] for r in reports if r.run and r.verdict == "cheated"]
    signers: dict[Log, set[int]] = {}
    histories = {seat: History() for seat in runner}
    kinds = ["move", "result", "vote", "leave"]
    records = {enc(*record[:-1]): record for run in runs for record in map(decode, run.records)}
    for body in sorted(records, key=lambda b: (logs[records[b][3]].length, kinds.index(records[b][0]), b)):
        kind, _, seat, head, *rest, _ = records[body]
        log, history = logs[head], histories[seat]
        if kind == "result":
            signers.setdefault(log, set()).add(seat)
        try:
            history.check(kind, seat, log, rest[0] if kind == "vote" else 0)
        except Failed as failed:
            evidence.append((log.length, seat, failed.check))
            continue
        if kind == "move":
            history.moves[log] = body
        elif kind == "vote":
            history.votes[rest[0]] = (log, rest[1])
        elif kind == "result":
            history.results.add(log)
        else:
            history.leave = log

    cheats = {runner[seat] for _, seat, _ in evidence}
    finals = [log for log, seats in signers.items() if 2 * len(seats) >= len(log.voters)]
    standing = [log for log in finals if runner[log.state.winner or 0] not in cheats]
    standing.sort(key=lambda log: (log.last_drop, len(signers[log] - cheats), log.length, log.head))
    deciding = standing[-1] if standing else max(logs.values(), key=lambda log: (log.rank(), log.head))
    winner = deciding.state.winner if standing else None
    holder = next(run for run in runs if deciding.head in run.logs)
    counted = deciding.staying | {runner[log.state.winner or 0] for log in finals}
    for _, seat, check in sorted(evidence):
        if runner[seat] in counted:
            return Report("cheated", holder, winner, seat, check)
    return Report("fair" if winner else "unfinished", holder, winner)


# The command. It prints seat numbers, never a name from a transcript.

EXIT_CODES = {"fair": 0, "cheated": 1, "altered": 1, "refused": 2, "unfinished": 3}


def describe(paths: list[str], report: Report, as_json: bool) -> str:
    game = words = None
    if report.run:
        game, state = report.run.roster.game.hex(), report.run.best.state
        words = toss_words(state.roster.game, list(state.values)) if state.values else None
    if as_json:
        verdict = None if report.verdict == "refused" else report.verdict
        found = {
            "verdict": verdict,
            "winner": report.winner,
            "culprit": report.culprit,
            "check": report.check,
        }
        return json.dumps({"files": paths, **found, "game": game, "words": words})
    sentence = {
        "fair": f"fair: seat {report.winner} won",
        "cheated": f"cheated: seat {report.culprit} failed check {report.check}"
        + (f"; the win of seat {report.winner} stands" if report.winner else ""),
        "altered": f"altered: check {report.check} failed",
        "refused": "no verdict",
        "unfinished": "unfinished",
    }[report.verdict]
    return f"{' + '.join(map(ascii, paths))}: {sentence}" + (f" (table words: {words})" if words else "")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Verify skull-p2p transcripts; compare those of one game.")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("files", nargs="+", metavar="FILE")
    args = parser.parse_args(argv)
    verdicts: list[tuple[list[str], Report]] = []
    games: dict[bytes, list[tuple[str, Report]]] = {}
    for path in args.files:
        try:
            with Path(path).open("rb") as file:
                report = audit(file)
        except (OSError, NotATranscript) as error:
            why = error.strerror if isinstance(error, OSError) else error
            print(f"Cannot verify {path!a}: {why}.", file=sys.stderr)
            report = Report("refused", None)
        verdicts.append(([path], report))
        if report.run and report.verdict != "altered":
            games.setdefault(report.run.roster.game, []).append((path, report))
    for group in games.values():
        if len(group) > 1:
            verdicts.append(([path for path, _ in group], compare([report for _, report in group])))
    try:
        for paths, report in verdicts:
            print(describe(paths, report, args.json))
    except OSError as error:  # words.txt is not beside this file, or the output is closed
        print(f"Cannot print the verdicts: {error}.", file=sys.stderr)
        return 2
    compared = {path for paths, _ in verdicts if len(paths) > 1 for path in paths}
    counted = [r for paths, r in verdicts if len(paths) > 1 or paths[0] not in compared or r.cut]
    return min({EXIT_CODES[report.verdict] for report in counted} - {0}, default=0)


if __name__ == "__main__":
    sys.exit(main())
