import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
SEEDS = int(os.environ.get("RHEME_SEEDS", "60"))  # for each random comparison; raise it for a longer run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def heed_ctrl_c():
    """For a child process: the children of a background job would ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("RHEME_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the outside test data in ../shared is not here")
    return SHARED


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def command():
    def command(*arguments, stdin=b"", **options):
        line = [sys.executable, "-m", "rheme", *map(os.fspath, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=ROOT, timeout=120, **options)
        assert b"Traceback" not in done.stderr
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return command


@pytest.fixture
def swipl():
    """What SWI-Prolog prints for a goal, after it has loaded a file."""
    if not shutil.which("swipl"):
        pytest.skip("swipl is not installed")

    def swipl(path, goal):
        # With optimise_unify it would move a body's first unifications into the head, and so wake goals later.
        goals = ["set_prolog_flag(optimise_unify, false)", f"consult('{path}')", goal]
        line = ["swipl", "-f", "none", "-g", ", ".join(goals), "-t", "halt"]
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        done = subprocess.run(line, input=b"", capture_output=True, cwd=ROOT, env=environment, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return swipl
