"""Everything that differs between Linux, macOS and Windows."""

import errno
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

_OPEN_FILES = 1024
_TRIES, _BETWEEN_TRIES = 10, 0.05


def run_async(main: Coroutine[Any, Any, int]) -> int:
    import asyncio  # slow to import, and `--help` needs none

    _allow_more_files()
    # Windows' own default stops listening for good after one reset connection (CPython gh-93821).
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)


def _allow_more_files() -> None:
    """macOS starts with 256, and a burst of callers must not leave none for the transcript."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def patiently(change: Callable[[], object]) -> None:
    """Replace or remove a file. Windows refuses while a virus scanner or a backup has it open."""
    for _ in range(_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            change()
            return
        time.sleep(_BETWEEN_TRIES)
    change()


def make_folder(folder: Path) -> None:
    """For its owner alone. On Windows a user's folders are that already, and a mode would make an
    access list of its own, which after one run as administrator shuts the user out."""
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


@contextmanager
def scratch_file(beside: Path, data: bytes, durably: bool = False) -> Iterator[Path]:
    """A new file that only its owner can read, and that is gone afterwards unless it was renamed.

    `tempfile` won't do: on Windows it tries for ever in a folder that an access list denies.
    """
    path = beside.with_name(f"{beside.name}.{os.urandom(6).hex()}.tmp")
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            if durably:
                sync_file(file.fileno())
        yield path
    finally:
        remove_file(path)


def remove_file(path: Path) -> None:
    """A file that another program will not let go of is left. That must not cost a game its result."""
    with suppress(PermissionError):
        patiently(lambda: path.unlink(missing_ok=True))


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
        except OSError as error:
            # Some network shares sync files but not folders.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
                raise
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
            # Windows would write cp1252 into a file or a pipe.
            stream.reconfigure(
                encoding="utf-8" if sys.platform == "win32" else None, errors="replace"
            )
    if utf8 and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def has_terminal() -> bool:
    """Whether a full screen can run. Git Bash gives Python pipes, and so says no."""
    streams_fit = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return streams_fit and os.environ.get("TERM") not in ("dumb", "unknown")


def has_few_glyphs() -> bool:
    """Windows' old console draws a box for whatever its one font lacks. Windows Terminal does not."""
    if sys.platform != "win32" or "WT_SESSION" in os.environ:
        return False
    # Windows Terminal sets no variable when it opens as the default terminal.
    return _class_of_the_console_window() != "PseudoConsoleWindow"


@cache
def _class_of_the_console_window() -> str:
    if sys.platform != "win32":
        return ""
    import ctypes

    name = ctypes.create_unicode_buffer(64)
    window = ctypes.windll.kernel32.GetConsoleWindow()
    ctypes.windll.user32.GetClassNameW(window, name, len(name))
    return name.value


def has_wide_boxes() -> bool:
    """In Chinese, Japanese and Korean code pages, the old console gives lines and dots two cells."""
    if sys.platform == "win32" and has_few_glyphs():
        import ctypes

        return ctypes.windll.kernel32.GetConsoleOutputCP() in (932, 936, 949, 950)
    return False


def window_may_close() -> bool:
    """Whether a double click or a dropped file may have started the program, in a window that ends with it."""
    is_clickable = sys.platform == "win32" or getattr(sys, "frozen", False)
    return bool(is_clickable) and all(map(os.path.isfile, sys.argv[1:])) and has_terminal()


def may_lack_network_permission() -> bool:
    """On macOS that also makes every multicast fail, with no error that reaches us. Apple's Terminal needs none."""
    return sys.platform == "darwin" and os.environ.get("TERM_PROGRAM") != "Apple_Terminal"


def lacks_network_permission(error: BaseException | None) -> bool:
    """macOS answers "no route to host" to a terminal that may not use the local network."""
    return (
        may_lack_network_permission()
        and isinstance(error, OSError)
        and error.errno == errno.EHOSTUNREACH
    )
