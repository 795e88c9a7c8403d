"""Released versions, installed from their commits, to leave files for today's code to open."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tests.needs import unavailable
from tests.processes import ROOT, environment

COMMITS = {
    "1.0.0": "cd1351fa6e5327a5ec3091a2467a4ad5e042788a",
    "1.1.0": "001c43b59724c53e135d1de550ea422946d35eed",
    "2.0.0": "a240a5b9cb22ad72adfa2b08f5abf3715e474a79",
}
CACHE = ROOT / ".release_cache"


class UnavailableError(Exception):
    """A release can't be installed here: git, its commit or a package index is missing."""


@dataclass(frozen=True)
class Release:
    """An installed release. It runs on this Python, with this environment's libraries."""

    folder: Path

    @property
    def env(self):
        """Keywords for `run`."""
        # `python -m` would otherwise prefer a checkout in the working directory.
        return {"PYTHONPATH": str(self.folder), "PYTHONSAFEPATH": "1"}

    @property
    def options(self):
        """Keywords for `Player` and `Terminal`, and for a `Room`'s `start`, `host`, `join` and `table`."""
        return {"command": [sys.executable, "-m", "skull_p2p"], **self.env}


def release(version="1.0.0"):
    """For a test: the release, or a skip where it can't be had."""
    try:
        return install(version)
    except UnavailableError as error:
        unavailable(f"release {version} can't be installed here: {error}")


def install(version):
    """The release, installed by whichever process asks first."""
    commit = COMMITS[version]
    folder = CACHE / commit
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / f"{commit}.lock"):
        if not folder.exists():
            _build(commit, folder)
    installed = Release(folder)
    _assert_it_is_what_runs(installed, version)
    return installed


def _build(commit, folder):
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        source = Path(scratch) / "source.tar"
        target = Path(scratch) / "target"
        _run("git", "archive", "--prefix=source/", f"--output={source}", commit)
        _run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, source)
        # The folder appears whole or not at all, so an interrupted install is tried again.
        target.rename(folder)


def _run(*command):
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise UnavailableError(f"{command[0]} does not run: {error}") from error
    if done.returncode != 0:
        raise UnavailableError(done.stderr.strip()[-1000:])


def _assert_it_is_what_runs(installed, version):
    """Asked from the checkout's root, where the checkout is likeliest to be imported instead."""
    code = "import skull_p2p; print(skull_p2p.__version__); print(skull_p2p.__file__)"
    env = environment(CACHE, **installed.env)
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT, env=env, encoding="utf-8"
    )
    imported_version, imported_file = said.splitlines()
    assert imported_version == version
    assert Path(imported_file).is_relative_to(installed.folder), imported_file
