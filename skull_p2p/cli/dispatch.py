"""From a command's name to its file. Each is imported only when it runs, so that all start quickly."""

import logging
from contextlib import suppress
from typing import Any

from skull_p2p import system
from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.invocation import Invocation, Running

log = logging.getLogger(__name__)


def run(args: Arguments) -> int:
    invocation = Invocation(args)
    outcome = dispatch(invocation)
    if isinstance(outcome, int):
        return outcome
    return system.run_async(_supervised(outcome, invocation))


def dispatch(invocation: Invocation) -> int | Running:
    """A command that only reads files gives its exit code. The others need an event loop."""
    args = invocation.args
    match args.command:
        case None:
            from skull_p2p.cli.menu import menu

            return menu(invocation, dispatch)
        case "host":
            from skull_p2p.cli.host import host

            return host(invocation)
        case "practice":
            from skull_p2p.cli.practice import practice

            return practice(invocation)
        case "join" | "watch":
            from skull_p2p.cli.join import join

            return join(invocation)
        case "resume":
            from skull_p2p.cli.resume import resume

            return resume(invocation)
        case "replay":
            from skull_p2p.cli.replay import replay

            return replay(invocation)
        case "doctor":
            from skull_p2p.cli.doctor import doctor

            return doctor(invocation)
        case "audit":
            from skull_p2p.cli.audit import audit

            return audit(args)
        case "inspect":
            from skull_p2p.cli.inspect import inspect

            return inspect(args)
        case "games":
            from skull_p2p.cli.games import games

            return games(args)
        case "stats":
            from skull_p2p.cli.stats import stats

            return stats(args)
    from argcomplete.shell_integration import shellcode

    print(shellcode(["skull-p2p"], shell=args.shell))
    return 0


async def _supervised(command: Running, invocation: Invocation) -> int:
    """Stops the command on a signal, and lets no fault in a callback go unseen."""
    import asyncio

    loop = asyncio.get_running_loop()
    work = asyncio.create_task(command)
    invocation.on_stop = work.cancel
    faults: list[BaseException] = []

    def on_signal() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: invocation.on_stop())

    def on_fault(_: asyncio.AbstractEventLoop, report: dict[str, Any]) -> None:
        error = report.get("exception")
        log.debug("%s", report["message"], exc_info=error)
        # A call that nobody waits for any more may fail as it likes.
        if error and "future" not in report and not isinstance(error, OSError):
            faults.append(error)
            work.cancel()

    system.on_stop_signals(on_signal)
    loop.set_exception_handler(on_fault)
    await asyncio.wait([work])
    if faults:
        raise faults[0]
    return 0 if work.cancelled() else work.result()
