"""The Windows Python's `sitecustomize`. It steps round what Wine 8 lacks, and Windows has."""

import _winapi
import os

# Calling this aborts Wine. Without it, shutil copies a file by reading it.
if hasattr(_winapi, "CopyFile2"):
    del _winapi.CopyFile2

# Wine's console says that it understands escape sequences, and then prints them. Told the truth,
# prompt_toolkit draws and reads keys through the console's own API.
if os.environ.get("WINE_FULL_SCREEN"):
    from prompt_toolkit.input import win32
    from prompt_toolkit.output import windows10

    win32._is_win_vt100_input_enabled = lambda: False
    windows10.is_win_vt100_enabled = lambda: False
