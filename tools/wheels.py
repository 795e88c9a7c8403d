"""Shows that no laptop needs a compiler to install skull-p2p: `python -m tools.wheels`.

pip and uv take the newest version that the requirements allow, even if only its source fits the
computer. So the versions are chosen that way first, and then each must have a wheel.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
NEEDS_NO_COMPILER = "zeroconf"  # its extension is optional
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


class Laptop(NamedTuple):
    """Both are uv's names. Markers describe the `machine`, but a wheel must fit the `python`."""

    machine: str
    python: str


WINDOWS_X64, WINDOWS_X86 = "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"
WINDOWS_ARM = "aarch64-pc-windows-msvc"
LAPTOPS = {
    "Intel Mac": Laptop("x86_64-apple-darwin", "x86_64-apple-darwin"),
    "Apple Mac": Laptop("aarch64-apple-darwin", "aarch64-apple-darwin"),
    "Windows x64": Laptop(WINDOWS_X64, WINDOWS_X64),
    "Windows 32-bit": Laptop(WINDOWS_X86, WINDOWS_X86),
    "Windows ARM": Laptop(WINDOWS_ARM, WINDOWS_ARM),
    "Windows ARM, x64 Python": Laptop(WINDOWS_ARM, WINDOWS_X64),
    "Linux x64": Laptop("x86_64-manylinux_2_28", "x86_64-manylinux_2_28"),
    "Linux ARM": Laptop("aarch64-manylinux_2_28", "aarch64-manylinux_2_28"),
}


def resolve(platform, version, *arguments, pins=""):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate"]
    command += ["--python", sys.executable, "--python-platform", platform]
    command += ["--python-version", version, *arguments]
    return subprocess.run(command, input=pins, capture_output=True, text=True)


def without_wheels(laptop, version, extras):
    """The packages that this laptop would have to compile."""
    chosen = resolve(laptop.machine, version, PROJECT, *(f"--extra={each}" for each in extras))
    if chosen.returncode != 0:
        sys.exit(chosen.stderr)

    def have_wheels(pins):
        strictly = ("--only-binary=:all:", "--no-deps", "-")
        return resolve(laptop.python, version, *strictly, pins=pins).returncode == 0

    pins = [pin for pin in chosen.stdout.split() if not pin.startswith(f"{NEEDS_NO_COMPILER}==")]
    if have_wheels("\n".join(pins)):
        return []
    return [pin for pin in pins if not have_wheels(pin)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extra", action="append", default=[], help="check this extra too")
    parser.add_argument("--python", action="append", help=f"default: {', '.join(PYTHONS)}")
    args = parser.parse_args()
    failed = False
    for name, laptop in LAPTOPS.items():
        for version in args.python or PYTHONS:
            if sources := without_wheels(laptop, version, args.extra):
                failed = True
                print(f"{name}, Python {version}: NO WHEEL for {', '.join(sources)}")
            else:
                print(f"{name}, Python {version}: no compiler")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
