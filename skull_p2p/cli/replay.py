"""`replay`: step through a transcript."""

from skull_p2p.cli.context import Context
from skull_p2p.cli.records import one_transcript
from skull_p2p.console import report as telling
from skull_p2p.console.replay import Replay, replay_plainly
from skull_p2p.errors import SkullError
from skull_p2p.ledger.audit import Verdict
from skull_p2p.ledger.transcript import NotATranscript


async def replay(context: Context) -> int:
    path = one_transcript(context.args.file)
    try:
        report = telling.audit_file(path)
    except NotATranscript as error:
        raise NotATranscript(f"{path}: {error}") from error
    if report.verdict is Verdict.ALTERED or not report.events:
        raise SkullError(f"There is nothing to replay. {telling.summary(report)[0]}", "no-game")
    if context.args.plain:
        await replay_plainly(Replay(report, path), context.keyboard)
    else:
        from skull_p2p.console.screen.replay import ReplayScreen

        await ReplayScreen(Replay(report, path), context.args.ascii).show()
    return int(report.verdict is Verdict.CHEATED)
