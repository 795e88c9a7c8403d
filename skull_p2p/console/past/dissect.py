"""Transcripts and traces, taken apart. The referee does the judging; this only says what it did."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from skull_p2p.crypto.keys import is_key, is_signed
from skull_p2p.crypto.labels import VERSION
from skull_p2p.ledger import actions as act
from skull_p2p.ledger import transcript
from skull_p2p.ledger.checks import Check, Refusal
from skull_p2p.ledger.encoding import Codec, Malformed, unpack
from skull_p2p.ledger.encoding import fields as read_fields
from skull_p2p.ledger.records import RECORDS, Leave, Message, Record, Result, Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.roster import ROSTER, Roster
from skull_p2p.net import handshake, tls
from skull_p2p.peer.gossip import is_authentic
from skull_p2p.wire import frames, limits
from skull_p2p.wire.greeting import HANDSHAKE, Greeting, Proof

_MAX_LINE = 4 * limits.MAX_FRAME
_MAX_GAMES = 64
_MAX_GREETINGS = 256
_OF_THE_WIRE = ("time", "link", "address", "way", "withheld")
_OF_ANY_RECORD = (1, 4, 5, 6, 9, 10)
_OF_A_DEAL = (16, 17, 18)
# Which checks apply, as section 9 of the spec lists them.
_CHECKS: dict[type, tuple[int, ...]] = {
    Message: (7, 8, 11, 12, 13, 14),
    Vote: (7, 23, 24),
    Leave: (8,),
    Result: (8, 22),
    act.Reveal: (15,),
    act.Open: (*_OF_A_DEAL, 19),
    act.Discard: (*_OF_A_DEAL, 19),
    act.Shuffle: _OF_A_DEAL,
    act.Place: (19,),
    act.Show: (20, 21),
}


@dataclass
class Part:
    """One entry of a transcript, or one frame of a trace."""

    offset: int
    tag: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    passed: tuple[int, ...] = ()
    failed: int | None = None
    remark: str = ""
    is_fatal: bool = False  # the file is bad from here on
    wire: dict[str, Any] = field(default_factory=dict)  # when and where a frame crossed


def transcript_parts(file: BinaryIO) -> Iterator[Part]:
    """Raises `NotATranscript`."""
    offset = 0
    try:
        roster, records = transcript.read(file)
        part = _decoded(len(transcript.MAGIC), roster, RECORDS)
        referee = _seat(roster, part)
        yield part
        if not referee:
            return
        offset = file.tell()
        for record in records:
            part = _decoded(offset, record, RECORDS)
            _judge(referee, record, part)
            is_evidence = Check.ONE_MESSAGE <= (part.failed or 0) <= Check.VOTE
            part.is_fatal = bool(referee.stopped_by) if is_evidence else part.failed is not None
            yield part
            if part.is_fatal:
                return
            offset = file.tell()
    except transcript.Padding as padding:
        yield Part(offset, remark=f"{padding.length} stray bytes end the file")
    except (transcript.Cut, Malformed) as error:
        failed = Check.FORMAT if isinstance(error, Malformed) else None
        yield Part(offset or _first_bad_byte(file), failed=failed, remark=str(error), is_fatal=True)


def trace_parts(file: BinaryIO) -> Iterator[Part]:
    """Records are judged as the traced program saw them: one may come before what it builds on."""
    referees: dict[bytes, Referee] = {}
    early: list[Record] = []
    greetings: dict[str, tuple[bytes, bytes]] = {}  # each link's nonce and certificate
    heading = file.readline(_MAX_LINE)
    if not heading.endswith(b"\n"):
        yield Part(0, remark="the first line is cut short", is_fatal=True)
        return
    offset = len(heading)
    while line := file.readline(_MAX_LINE):
        try:
            wire = dict(json.loads(line))
            data = bytes.fromhex(wire.pop("frame"))
            certificate = bytes.fromhex(wire.get("certificate", ""))
            wire = {key: wire[key] for key in _OF_THE_WIRE if key in wire}
        except (ValueError, TypeError, KeyError, RecursionError):
            yield Part(offset, remark="this line is not one that --trace writes", is_fatal=True)
            return
        part, frame = _frame(offset, data)
        part.wire = wire
        link, roster = repr(wire.get("link")), _roster_in(data)
        if roster:
            _meet(roster, referees, part)
        elif isinstance(frame, Greeting) and certificate:
            greetings = dict([*greetings.items()][-_MAX_GREETINGS:])
            greetings[link] = frame.nonce, certificate
            part.remark = _whose(certificate)
        elif isinstance(frame, Proof) and link in greetings:
            part.remark = _verdict_on(frame, *greetings.pop(link))
        elif isinstance(frame, frames.Note):
            is_valid = is_key(frame.key) and is_authentic(frame)
            part.remark = "its signature is valid" if is_valid else "its signature is false"
        elif isinstance(frame, Record) and frame.game in referees:
            _judge(referees[frame.game], frame, part)
            early = _still_early([*early, frame][-limits.MAX_HELD :], referees)
        elif isinstance(frame, Record):
            part.remark = "the trace has no roster of its game"
        yield part
        offset += len(line)


def _frame(offset: int, data: bytes) -> tuple[Part, object]:
    for codec in (frames.FRAMES, HANDSHAKE, RECORDS):
        with suppress(Malformed):
            frame = codec.decode(data)
            return _decoded(offset, frame, codec), frame
    with suppress(Malformed):
        match unpack(data):
            case (str(tag), *values) if tag.isascii() and tag.replace("-", "").isalnum():
                remark = "this protocol has no frame of this shape"
                return Part(offset, tag[:32], {"values": tuple(values)}, remark=remark), None
            case value:
                return Part(offset, fields={"value": value}, remark="no frame has this shape"), None
    return Part(offset, fields={"bytes": data}, failed=Check.FORMAT, remark="it is malformed"), None


def _roster_in(data: bytes) -> Roster | None:
    """From a frame of either protocol, so that the records of an older trace are judged too."""
    read = read_fields(Roster, *ROSTER.readers)
    with suppress(Malformed):
        match unpack(data):
            case ("begin", tuple(settings), players, _):
                return read((VERSION, *settings[:6], players))
            case ("roster", *items) | ("news", _, (*items,), *_):
                return read(tuple(items))
    return None


def _whose(certificate: bytes) -> str:
    try:
        return f"the listener's certificate holds the key {tls.key_of(certificate).hex()}"
    except Malformed as error:
        return str(error)


def _verdict_on(proof: Proof, nonce: bytes, certificate: bytes) -> str:
    bound = handshake.binding(nonce, certificate, proof.key)
    is_valid = is_key(proof.key) and is_signed(proof.key, bound, proof.signature)
    verdict = "valid" if is_valid else "false"
    return f"its signature on this link's nonce and certificate is {verdict}"


def _decoded(offset: int, item: Any, codec: Codec) -> Part:
    fields = dict(item._asdict())
    if isinstance(item, Message):
        with suppress(Malformed):
            action = act.ACTIONS.decode(item.action)
            fields["action"] = {"tag": _tag(action, act.ACTIONS), **action._asdict()}
    return Part(offset, _tag(item, codec), fields)


def _tag(item: object, codec: Codec) -> str:
    return next(tag for tag, shape in codec.shapes.items() if shape.kind is type(item))


def _seat(roster: Roster, part: Part) -> Referee | None:
    checks = (Check.FORMAT, Check.ROSTER, Check.KEYS)
    try:
        referee = Referee(roster)
    except Refusal as refusal:
        _fail(part, checks, refusal.check, str(refusal))
        part.is_fatal = True
        return None
    part.passed, part.remark = checks, f"game {referee.game.hex()}"
    return referee


def _meet(roster: Roster, referees: dict[bytes, Referee], part: Part) -> None:
    referee = None if roster.game in referees else _seat(roster, part)
    part.is_fatal = False
    if referee:
        referees[referee.game] = referee
    if len(referees) > _MAX_GAMES:
        del referees[next(iter(referees))]


def _judge(referee: Referee, record: Record, part: Part) -> None:
    checks = _checks_for(record)
    if referee.holds(record):
        part.passed, part.remark = (Check.FORMAT,), "it is held already"
        return
    if referee.stopped_by:
        part.remark = "the game has stopped"
        return
    was_final = referee.final
    try:
        is_new = referee.take(record)
        if not is_new:
            # A seat's second piece of evidence is not kept, so the referee is asked what is wrong.
            referee.judge(record)
    except Refusal as refusal:
        _fail(part, checks, refusal.check, str(refusal))
        return
    fault = referee.faults.get(record.seat)
    if fault and fault.evidence is record:
        effect = "stops the game" if fault.stops else "voids nothing"
        reason = f"seat {fault.seat} {fault.reason}. This evidence {effect}"
        _fail(part, checks, fault.check, reason)
        return
    part.passed = checks
    if referee.final and not was_final:
        part.remark = "the result is final"


def _still_early(records: list[Record], referees: dict[bytes, Referee]) -> list[Record]:
    early = []
    for record in records:
        try:
            if record.game in referees:
                referees[record.game].take(record)
        except Refusal as refusal:
            early += [record] if refusal.is_early else []
    return early if len(early) == len(records) else _still_early(early, referees)


def _checks_for(record: Record) -> tuple[int, ...]:
    checks = {*_OF_ANY_RECORD, *_CHECKS[type(record)]}
    if isinstance(record, Message):
        with suppress(Malformed):
            checks.update(_CHECKS.get(type(act.ACTIONS.decode(record.action)), ()))
    return tuple(sorted(checks))


def _fail(part: Part, checks: tuple[int, ...], failed: int, reason: str) -> None:
    part.passed = tuple(check for check in checks if check < failed)
    part.failed, part.remark = failed, reason


def _first_bad_byte(file: BinaryIO) -> int:
    """In the magic line, or else at the roster's entry."""
    file.seek(0)
    pairs = enumerate(zip(file.read(len(transcript.MAGIC)), transcript.MAGIC, strict=False))
    return next((index for index, (got, right) in pairs if got != right), len(transcript.MAGIC))
