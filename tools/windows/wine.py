"""A Windows Python in a folder of its own, and how to run it. It needs root on Debian."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.net.namespaces import Namespace
from tests.processes import ROOT

PYTHON = "3.12"
_MINGW = "x86_64-w64-mingw32"
_DEBIAN_PACKAGES = {
    "wine": ["wine", "wine64"],
    "ip": ["iproute2"],
    "nsenter": ["util-linux"],
    f"{_MINGW}-ld": ["binutils-mingw-w64-x86-64"],
}
# Rust, and so `cryptography`, asks this library for random bytes. Wine 8 has only the older call.
_RANDOM_LIBRARY = "bcryptprimitives.dll"
_RANDOM_EXPORTS = f"LIBRARY {_RANDOM_LIBRARY}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _run(*command, **options):
    subprocess.run([*map(str, command)], check=True, **options)


class Wine:
    def __init__(self, folder):
        self.folder = Path(folder).absolute()
        self._prefix = self.folder / "prefix"
        self._home = self.folder / "python"
        self._site = self._home / "Lib/site-packages"
        self.python = ["wine", str(self._home / "python.exe")]

    @property
    def env(self):
        folders = (self._home, self._home / "Library/bin", self._home / "Scripts")
        return {
            "WINEPREFIX": str(self._prefix),
            "WINEPATH": ";".join(map(windows_path, folders)),
            "WINEDEBUG": "-all",
            # No offers to install .NET or a browser; and no WMI, where Python's question aborts Wine 8.
            "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox=",
            "LC_ALL": "C.UTF-8",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": windows_path(self.folder / "bytecode"),
        }

    def set_up(self):
        """What is already there is kept, but for skull-p2p itself."""
        self.folder.mkdir(parents=True, exist_ok=True)
        _install_debian_packages()
        if not (self._home / "python.exe").exists():
            self._install_python()
        if not (self._prefix / "drive_c/windows/system32" / _RANDOM_LIBRARY).exists():
            self._make_prefix()
        self._install_project()

    @contextmanager
    def serving(self, computer):
        """Wine's server makes every socket, so a Windows program is on the network that it is on."""
        server = [*computer.prefix, "wineserver"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = os.environ | self.env
        self._prefix.mkdir(exist_ok=True)
        # This fails if a server is running already, perhaps on a real network.
        _run(*server, "--persistent", env=env, **quiet)
        try:
            # Started by a program, Wine's services would inherit its pipes and keep them open.
            _run(*computer.prefix, "wine", "wineboot", env=env, **quiet)
            yield
        finally:
            # It ends the programs of this prefix, and no others.
            _run(*server, "--kill", env=env)
            _run(*server, "--wait", env=env)

    def run(self, *command):
        """Run a Windows program in the checkout, with only loopback, and give its exit code."""
        with closing(Namespace()) as computer, self.serving(computer):
            # Under Wine, Python can't start with a Linux file for its output.
            process = subprocess.Popen(
                [*computer.prefix, *map(str, command)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | self.env,
                cwd=ROOT,
            )
            with process.stdout as output:
                while chunk := output.read1():
                    print(chunk.decode(errors="replace"), end="", flush=True)
            return process.wait()

    def check(self, *command):
        if code := self.run(*command):
            raise subprocess.CalledProcessError(code, command)

    def _install_python(self):
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba first: it fetches the Windows Python from conda-forge.")
        command = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64"]
        command += [f"--root-prefix={self.folder / 'mamba'}", f"--prefix={self._home}"]
        _run(*command, "--override-channels", "--channel=conda-forge", f"python={PYTHON}")

    def _make_prefix(self):
        self.check("wine", "winecfg", "-v", "win10")
        library = self._prefix / "drive_c/windows/system32" / _RANDOM_LIBRARY
        with tempfile.TemporaryDirectory() as scratch:
            exports, empty = Path(scratch, "exports.def"), Path(scratch, "empty.o")
            exports.write_text(_RANDOM_EXPORTS)
            _run(f"{_MINGW}-as", "-o", empty, os.devnull)
            _run(f"{_MINGW}-ld", "--shared", "--entry=0", "-o", library, empty, exports)

    def _install_project(self):
        uv = [sys.executable, "-m", "uv", "--quiet"]
        # uv reads the requirements' markers as Windows would. pip's --platform does not.
        target = ["--python", sys.executable, "--target", self._site, "--only-binary=:all:"]
        target += ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
        with tempfile.TemporaryDirectory() as scratch:
            _run(*uv, "build", "--wheel", "--out-dir", scratch, ROOT)
            [wheel] = Path(scratch).glob("*.whl")
            _run(*uv, "pip", "install", *target, "pip", f"{wheel}[test,build]")
            shutil.copy(Path(__file__).with_name("wine_gaps.py"), self._site / "sitecustomize.py")
            # Only a pip on Windows makes `skull-p2p.exe`.
            pip = [*self.python, "-m", "pip", "--isolated", "install", "--quiet", "--no-index"]
            self.check(*pip, "--no-deps", "--force-reinstall", windows_path(wheel))


def _install_debian_packages():
    missing = []
    for program, packages in _DEBIAN_PACKAGES.items():
        if not shutil.which(program):
            missing += packages
    if missing:
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-qq", "--no-install-recommends", *missing, env=env)
