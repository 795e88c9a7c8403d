"""File names as people type them. `cmd` expands nothing, and nor does a shell inside quotes."""

import glob
import os


def expanded(text: str) -> str:
    if os.path.lexists(text):
        return text
    return os.path.expanduser(os.path.expandvars(text.strip().strip("'\"")))  # noqa: PTH111 - Path's can raise


def matches(text: str) -> list[str]:
    """The files that a pattern stands for, or else just the name."""
    name = expanded(text)
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207 - it may be absolute
