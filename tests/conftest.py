import os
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
