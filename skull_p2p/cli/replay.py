"""`replay`: step through a transcript."""

from skull_p2p.cli.audit import one_transcript
from skull_p2p.cli.invocation import Invocation
from skull_p2p.console.fronts.playback import Replay, replay_plainly


async def replay(invocation: Invocation) -> int:
    game = Replay(one_transcript(invocation.args.file))
    if invocation.args.plain:
        await replay_plainly(game, invocation.keyboard)
    else:
        from skull_p2p.console.screen.replay_screen import ReplayScreen

        screen = ReplayScreen(game, invocation.args.ascii)
        await screen.show()
        invocation.was_interrupted |= screen.was_interrupted
    return int(game.proves_cheating)
