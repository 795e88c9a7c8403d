"""Builds one file that needs no Python, and its checksum: `python -m tools.executable`.

The file is for the system that builds it. It needs the `build` extra.
"""

import argparse
import hashlib
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from skull_p2p import __version__

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "skull_p2p"
FOLDER = ROOT / "dist"
LARGEST = 40_000_000
SYSTEMS = {"darwin": "macos", "win32": "windows"}
MACHINES = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}
# Libraries mention these, and the game never runs them. All is unpacked at every start.
LEFT_OUT = ("IPython", "PIL", "numpy", "pygments", "readline", "setuptools", "sqlite3", "tkinter")


def file_name(system=sys.platform):
    machine = platform.machine().lower()
    name = f"skull-p2p-{__version__}-{SYSTEMS.get(system, system)}-{MACHINES.get(machine, machine)}"
    if system == "win32":
        return f"{name}.exe"
    return name


def data_files():
    """All of the package that is not code, whatever it is called."""
    files = (path for path in PACKAGE.rglob("*") if path.is_file())
    return sorted(path for path in files if path.suffix not in (".py", ".pyc"))


def options():
    chosen = ["--onefile", "--console", "--noupx", f"--paths={ROOT}"]
    # Compiled modules import these, where PyInstaller can't see it.
    chosen += ["--collect-submodules=zeroconf", "--hidden-import=_cffi_backend"]
    chosen += [f"--exclude-module={module}" for module in LEFT_OUT]
    chosen += [f"--add-data={path}:{path.parent.relative_to(ROOT)}" for path in data_files()]
    if sys.platform == "linux":
        chosen.append("--strip")
    return chosen


def build(folder):
    executable = folder / file_name()
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
        command += [f"--workpath={scratch}", f"--specpath={scratch}", f"--distpath={folder}"]
        command += [f"--name={executable.name.removesuffix('.exe')}", *options()]
        subprocess.run([*command, PACKAGE / "__main__.py"], check=True)
    return executable


def write_checksum(executable):
    """In the form that `sha256sum -c` reads."""
    line = f"{hashlib.sha256(executable.read_bytes()).hexdigest()}  {executable.name}\n"
    executable.with_name(f"{executable.name}.sha256").write_bytes(line.encode())
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER, help="default: dist/")
    executable = build(parser.parse_args().out.absolute())
    size = executable.stat().st_size
    print(f"{executable}: {size / 1e6:.1f} MB")
    if size >= LARGEST:
        sys.exit(f"It should be under {LARGEST / 1e6:.0f} MB. Build in a fresh environment.")
    print(write_checksum(executable), end="")


if __name__ == "__main__":
    main()
