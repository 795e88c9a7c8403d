"""Runs each command that needs an event loop."""

import asyncio
import logging
from argparse import Namespace
from contextlib import suppress
from typing import Any

from skull_p2p import system
from skull_p2p.cli.context import Context

log = logging.getLogger(__name__)


async def run(args: Namespace) -> int:
    loop, context = asyncio.get_running_loop(), Context(args)
    work = asyncio.create_task(_dispatch(context))
    context.on_stop = work.cancel
    faults: list[BaseException] = []

    def on_signal() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: context.on_stop())

    def on_fault(_: asyncio.AbstractEventLoop, report: dict[str, Any]) -> None:
        error = report.get("exception")
        log.debug("%s", report["message"], exc_info=error)
        # A call that nobody waits for any more may fail as it likes. A fault in a callback may not go unseen.
        if error and "future" not in report and not isinstance(error, OSError):
            faults.append(error)
            work.cancel()

    system.on_stop_signals(on_signal)
    loop.set_exception_handler(on_fault)
    await asyncio.wait([work])
    if faults:
        raise faults[0]
    return 0 if work.cancelled() else work.result()


async def _dispatch(context: Context) -> int:
    if context.args.command is None:
        from skull_p2p.cli.menu import menu

        if not await menu(context):
            return 0
    match context.args.command:
        case "doctor":
            from skull_p2p.cli.doctor import doctor

            return await doctor(context)
        case "replay":
            from skull_p2p.cli.replay import replay

            return await replay(context)
        case "join" | "watch":
            from skull_p2p.cli.join import join

            return await join(context)
        case "resume":
            from skull_p2p.cli.resume import resume

            return await resume(context)
        case _:
            from skull_p2p.cli.host import host, practice

            return await (host(context) if context.args.command == "host" else practice(context))
