"""Loading the shared libraries that a grammar's bodies were compiled to."""

import ctypes
import tempfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from rheme.errors import GrammarError
from rheme.files import write_atomically
from rheme.grammar.cache import cache_folder
from rheme.grammar.language.code import INTERFACE


@cache
def interface_address(library: bytes) -> int:
    """The system loads a library only from a file. That is in the cache, or if it cannot be, is temporary."""
    path = cache_folder() / f"{sha256(library).hexdigest()[:32]}.so"
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != library:
            write_atomically(path, library)
        return _address(path)
    try:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, path.name)).write_bytes(library)
            return _address(path)
    except OSError as error:
        remedy = "Set RHEME_CACHE_DIR to a folder where programs can be written and run."
        raise GrammarError(f"cannot load the grammar's compiled bodies: {error}. {remedy}") from None


def _address(path: Path) -> int:
    return ctypes.cast(ctypes.CDLL(str(path.absolute()))[INTERFACE], ctypes.c_void_p).value or 0
