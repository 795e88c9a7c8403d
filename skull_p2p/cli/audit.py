"""`audit`, and finding the transcript that a player means."""

import os
import re
import sys
from dataclasses import asdict
from pathlib import Path

from skull_p2p.cli import file_names
from skull_p2p.cli.arguments import Arguments
from skull_p2p.console.past import report as telling
from skull_p2p.console.past.report import Outcome
from skull_p2p.console.words.events_json import Json, dumps, game_event
from skull_p2p.console.words.grammar import plural
from skull_p2p.errors import UsageError
from skull_p2p.ledger.audit import Report, Verdict, compare
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.store.games import Shelf
from skull_p2p.store.home import home

MAX_FILES = 1000
_EXIT_CODES = {Verdict.FAIR: 0, Verdict.CHEATED: 1, Verdict.ALTERED: 1, Verdict.UNFINISHED: 3}


def find_transcript(text: str | None, shelf: Shelf) -> Path:
    """A file; or the start of a game's id, as `games` shows it; or with neither, the latest game."""
    if text is not None:
        # Windows shows a file with no ending, and so a game's four files look alike there.
        stem = re.sub(r"\.(json|private|secret)$", "", text)
        if os.path.isfile(f"{stem}.skull") and (stem != text or not os.path.isfile(text)):  # noqa: PTH113
            return Path(f"{stem}.skull")
        if os.path.lexists(text) or len(text) < 4:
            return Path(text)
    for stored in shelf.with_id((text or "").lower()):
        if stored.transcript.exists():
            return stored.transcript
    if text is not None:
        return Path(text)
    message = "You have no games on this computer yet. Name a transcript, or play one."
    raise UsageError(message, "no-game")


def one_transcript(text: str | None) -> Path:
    names = file_names.matches(text) if text else [text]
    if len(names) > 1:
        raise UsageError(f"{text} stands for {len(names)} files. Name one, such as {names[-1]}.")
    return find_transcript(names[0], Shelf(home()))


def audit(args: Arguments) -> int:
    names: list[str | None] = [name for text in args.files for name in file_names.matches(text)]
    if len(names) > MAX_FILES:
        raise UsageError(f"Audit at most {MAX_FILES} files at a time.")
    shelf = Shelf(home())
    codes: set[int] = set()
    # The files of one game are compared. An altered one can't be trusted to say which game it is of.
    games: dict[bytes | int, list[tuple[Path, Report]]] = {}
    for index, path in enumerate([find_transcript(name, shelf) for name in names or [None]]):
        try:
            report = telling.audit_file(path)
        except NotATranscript as error:
            print(f"{_shown(path)}: {error}", file=sys.stderr)
            codes.add(error.exit_code)
            continue
        game: bytes | int = index
        if report.referee and report.verdict is not Verdict.ALTERED:
            game = report.referee.game
        games.setdefault(game, []).append((path, report))

    for number, files in enumerate(games.values()):
        paths, report = [path for path, _ in files], compare([report for _, report in files])
        codes.add(_EXIT_CODES[report.verdict])
        cut = [path for path, each in files if each.cut]
        codes.add(_EXIT_CODES[Verdict.UNFINISHED] if cut else 0)
        if args.json:
            print(dumps(_as_json(report, paths, shelf)))
            continue
        if number:
            print()
        print(", ".join(map(_shown, paths)))
        if args.explain:
            print(*telling.explain(report), "", sep="\n")
        print(*telling.summary(report, shelf), sep="\n")
        for path, each in files:
            if each.stray:
                stray = plural(each.stray, "stray byte")
                print(
                    f"{_shown(path)} ends with {stray}, such as an editor adds. That changes nothing."
                )
        if len(paths) > 1 and report.verdict is not Verdict.CHEATED and not report.late:
            cut_short = [f"{_shown(path)} is cut short." for path in cut]
            print(f"The {len(paths)} files tell one story.", *cut_short)
    return next((code for code in (1, 2, 3) if code in codes), 0)


def _shown(path: Path) -> str:
    return "".join(char if char.isprintable() else "?" for char in str(path))


def _as_json(report: Report, paths: list[Path], shelf: Shelf) -> Json:
    referee, log, outcome = report.referee, report.log, Outcome(report)
    return {
        "verdict": report.verdict.value,
        "winner": report.winner,
        "culprit": report.culprit,
        "reason": report.reason or None,
        "check": report.check,
        "step": report.step,
        "game": referee.game.hex() if referee else None,
        "words": (log.position.words or None) if log else None,
        "players": [player.name for player in referee.roster.players] if referee else [],
        "hash": log.head.hex() if log else None,
        "played_here": bool(referee and shelf.played_here(referee.game)),
        "late_evidence": [
            {"seat": fault.seat, "reason": fault.reason, "check": fault.check}
            for fault in report.late
        ],
        "drops": [
            {"seat": each.seat, "round": each.round, "how": each.how} for each in outcome.drops
        ],
        "forfeits": [asdict(each) for each in outcome.forfeits],
        "decided_by_a_drop": outcome.was_decided_by_a_drop,
        "countersigned": sorted(report.countersigners),
        "files": [*map(str, paths)],
        "events": [game_event(event) for event in report.events],
    }
