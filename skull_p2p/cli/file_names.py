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
    # A bracket is more often part of a folder's name than of a pattern.
    for pattern in (name.replace("[", "[[]"), name):
        found = glob.glob(pattern, recursive=True)  # noqa: PTH207 - it may be absolute
        if found:
            return sorted(found)
    return [name]
