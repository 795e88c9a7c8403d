"""Everything that differs between Linux, macOS and Windows."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path


def sync_file(descriptor: int) -> None:
    """Return only when what was written would survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # fsync on macOS stops at the drive's cache. Some file systems have nothing better.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:
            os.fsync(descriptor)
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new file's name durable. Windows cannot open a folder, and journals names by itself."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def on_stop_signals(handler: Callable[[], object]) -> None:
    """Call `handler` on Ctrl-C, on being terminated, and when the terminal closes."""
    names = ("SIGINT", "SIGTERM", "SIGBREAK" if sys.platform == "win32" else "SIGHUP")
    for name in names:
        signal.signal(getattr(signal, name), lambda *_: handler())


def prepare_output(utf8: bool) -> None:
    """No name may crash a `print`, whatever the terminal's encoding. JSON is UTF-8 with bare newlines."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if utf8 and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def has_terminal() -> bool:
    """Whether a full screen can run. Git Bash gives Python pipes, and so says no."""
    streams_fit = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return streams_fit and os.environ.get("TERM") not in ("dumb", "unknown")


def lacks_network_permission(error: BaseException | None) -> bool:
    """macOS answers "no route to host" to a terminal that may not use the local network."""
    return (
        sys.platform == "darwin"
        and isinstance(error, OSError)
        and error.errno == errno.EHOSTUNREACH
    )
