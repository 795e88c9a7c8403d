"""The entry point. Whatever goes wrong, a player gets a sentence and an exit code."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from skull_p2p import __version__, system
from skull_p2p.cli.arguments import Arguments, build_parser
from skull_p2p.cli.file_names import expanded
from skull_p2p.errors import SkullError, UsageError


def main(argv: Sequence[str] | None = None) -> int:
    system.prepare_output(utf8=False)
    parser = build_parser()
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(parser)
    words = [*(sys.argv[1:] if argv is None else argv)]
    # A file that is dropped on the program comes with no command.
    is_dropped = bool(words) and "." in words[0] and os.path.isfile(words[0])  # noqa: PTH113
    args = parser.parse_args(["audit", *words] if is_dropped else words, Arguments())
    system.prepare_output(utf8=args.json)
    is_always_plain = os.environ.get("SKULL_P2P_PLAIN", "0") not in ("", "0")
    args.plain = args.plain or is_always_plain or not system.has_terminal()
    args.interface = args.interface or os.environ.get("SKULL_P2P_INTERFACE") or None

    import logging

    try:
        _start_log(args.debug_log)
        if args.trace:
            _start_trace(args.trace)
        from skull_p2p.cli.dispatch import run

        code = run(args)
        if is_dropped and system.window_may_close():
            _wait_for_enter()
        return code
    except (KeyboardInterrupt, BrokenPipeError):
        return 0
    except SkullError as error:
        return _fail(error, args)
    except ImportError as error:
        logging.getLogger(__name__).exception("an import failed")
        message = (
            f"skull-p2p can't load {error.name or 'one of its libraries'}: {error.msg}."
            " Install skull-p2p again, as its README says."
        )
        return _fail(SkullError(message, "install"), args)
    except Exception as error:
        logging.getLogger(__name__).exception("unexpected failure")
        message = (
            f"skull-p2p hit a fault of its own ({type(error).__name__}). Your seat is kept: try `skull-p2p resume`."
            " To report it, run again with --debug-log FILE."
        )
        return _fail(SkullError(message, "internal"), args)
    finally:
        _drop_unwritable_output()


def _start_log(path: str | None) -> None:
    import logging

    # With no handler at all, a library's warning would be printed across the game.
    root = logging.getLogger()
    root.addHandler(logging.NullHandler())
    if not path:
        return
    try:
        handler = logging.FileHandler(expanded(path), encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        message = f"Can't write the log {path}: {error.strerror}. Choose another file."
        raise UsageError(message) from error
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    root.addHandler(handler)
    logging.raiseExceptions = False
    logging.getLogger("skull_p2p").setLevel(logging.DEBUG)
    log = logging.getLogger(__name__)
    log.debug("skull-p2p %s, Python %s on %s", __version__, sys.version, sys.platform)


def _start_trace(path: str) -> None:
    from skull_p2p.net import trace

    try:
        trace.start(expanded(path))
    except OSError as error:
        message = f"Can't write the trace {path}: {error.strerror}. Choose another file."
        raise UsageError(message) from error


def _fail(error: SkullError, args: Arguments) -> int:
    with suppress(OSError):
        if args.json and args.command != "audit":
            import json

            event = {"event": "error", "code": error.code, "message": str(error)}
            print(json.dumps(event), flush=True)
        print(error, file=sys.stderr)
    if system.window_may_close():
        _wait_for_enter()
    return error.exit_code


def _wait_for_enter() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(OSError, EOFError, KeyboardInterrupt):
        input("Press Enter to close.")


def _drop_unwritable_output() -> None:
    """Python flushes at exit, and complains with a traceback if the reader has gone."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
