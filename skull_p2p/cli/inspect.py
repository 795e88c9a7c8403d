"""`inspect`: each record of a transcript, or frame of a trace."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, BinaryIO

from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.audit import one_transcript
from skull_p2p.console.past.dissect import Part, trace_parts, transcript_parts
from skull_p2p.console.words.events_json import Json, dumps
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.net import trace

_TRACE_BEGINS = re.compile(rb'{"skull-p2p trace": (\d*)')
_SHORT = 8  # hex digits of a byte string


def inspect(args: Arguments) -> int:
    path, last = one_transcript(args.file), None
    try:
        with path.open("rb") as file:
            for last in _parts(file):
                print(dumps(_as_json(last)) if args.json else _as_text(last))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NotATranscript(f"{path} can't be read: {error.strerror or error}.") from error
    except NotATranscript as error:
        raise NotATranscript(f"{path}: {error}") from error
    if last and last.is_fatal and not args.json:
        print(f"The file fails at byte {last.offset}.")
    return int(bool(last and last.is_fatal))


def _parts(file: BinaryIO) -> Iterator[Part]:
    start = _TRACE_BEGINS.match(file.read(64))
    file.seek(0)
    if not start:
        return transcript_parts(file)
    if int(start[1] or 0) > trace.FORMAT:
        raise NotATranscript("it is a trace of a later version. Update skull-p2p to read it.")
    return trace_parts(file)


def _plain(value: Any, digits: int | None = None) -> Any:
    """Byte strings in hex, and named tuples by their fields."""
    if isinstance(value, bytes):
        return value.hex()[:digits]
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(each, digits) for name, each in value.items()}
    return [_plain(each, digits) for each in value] if isinstance(value, tuple) else value


def _as_json(part: Part) -> Json:
    return {
        "offset": part.offset,
        **part.wire,
        "tag": part.tag or None,
        "fields": _plain(part.fields),
        "passed": part.passed,
        "failed": part.failed,
        "remark": part.remark or None,
        "fatal": part.is_fatal,
    }


def _as_text(part: Part) -> str:
    """Other people's text is shown as JSON strings in ASCII, so that it stays text."""
    where = " ".join(f"{name}={json.dumps(value)}" for name, value in part.wire.items())
    fields = _plain(part.fields, _SHORT)
    decoded = " ".join(f"{name}={json.dumps(value)}" for name, value in fields.items())
    verdicts = [f"passed {_ranges(part.passed)}"] if part.passed else []
    verdicts += [f"FAILED check {part.failed}"] if part.failed else []
    verdicts += [part.remark] if part.remark else []
    line = " ".join(filter(None, [f"{part.offset:>7}", where, part.tag, decoded]))
    return f"{line}\n        {'; '.join(verdicts)}" if verdicts else line


def _ranges(numbers: tuple[int, ...]) -> str:
    runs = [[*run] for _, run in groupby(numbers, lambda number: number - numbers.index(number))]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs)
