"""`replay`: step through a transcript."""

from skull_p2p.cli.audit import one_transcript
from skull_p2p.cli.invocation import Invocation
from skull_p2p.console.fronts.playback import Replay, replay_plainly
from skull_p2p.console.past import report as telling
from skull_p2p.errors import SkullError
from skull_p2p.ledger.audit import Verdict
from skull_p2p.ledger.transcript import NotATranscript


async def replay(invocation: Invocation) -> int:
    path = one_transcript(invocation.args.file)
    try:
        report = telling.audit_file(path)
    except NotATranscript as error:
        raise NotATranscript(f"{path}: {error}") from error
    if report.verdict is Verdict.ALTERED or not report.events:
        raise SkullError(f"There is nothing to replay. {telling.summary(report)[0]}", "no-game")
    if invocation.args.plain:
        await replay_plainly(Replay(report, path), invocation.keyboard)
    else:
        from skull_p2p.console.screen.replay_screen import ReplayScreen

        await ReplayScreen(Replay(report, path), invocation.args.ascii).show()
    return int(report.verdict is Verdict.CHEATED)
