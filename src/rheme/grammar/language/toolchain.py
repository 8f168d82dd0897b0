"""Running a C compiler."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from rheme.errors import GrammarError


def compiler_command() -> list[str]:
    if named := os.environ.get("CC"):
        return shlex.split(named)
    for name in ("cc", "gcc", "clang"):
        if found := shutil.which(name):
            return [found]
    if find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "cc"]
    raise GrammarError(
        "this grammar has bodies or functions, which need a C compiler, and there is none. Install gcc or clang, "
        'name one in CC, or install rheme\'s `compiler` extra: `pip install ".[compiler]"` in its folder.'
    )


def compile_c(code: str, module: str) -> bytes:
    """A shared library. Bodies mostly call the runtime, so optimising them would only slow an edit down."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "unit.c").write_text(code, encoding="ascii")
        command = [*compiler_command(), "-O0", "-fPIC", "-shared", "-o", "unit.so", "unit.c"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        except OSError as error:
            raise GrammarError(f"cannot run the C compiler {command[0]}: {error.strerror}. Check CC.") from None
        if done.returncode:
            raise GrammarError(f"the C compiler {command[0]} failed on {module}:\n{done.stderr[:2000]}")
        return Path(folder, "unit.so").read_bytes()
