"""Compiled grammars kept between runs. An entry that is stale, damaged or unwritable is simply not used."""

import marshal
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from rheme.errors import Diagnostic
from rheme.features.vocabulary import SavedVocabulary
from rheme.files import write_atomically

from .image import Backbone, FeatureImage, Image, Patterns, TypedImage

SEAL = 40  # bytes: the key, and a checksum
_RECORDS = {
    kind.__name__: kind for kind in (Image, Backbone, FeatureImage, Patterns, TypedImage, SavedVocabulary, Diagnostic)
}


def cache_folder() -> Path:
    if folder := os.environ.get("RHEME_CACHE_DIR"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("rheme")


@cache
def _compiler_digest() -> bytes:
    """Changes with the code that writes or reads images, in a checkout as well as between releases."""
    package = Path(__file__).parents[1]
    digest = sha256(repr(sys.version_info[:2]).encode())
    for pattern in ("*.py", "features/*.py", "grammar/**/*.py", "grammar/**/*.lark", "native/**/*.py"):
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()


class Entry:
    """There is one for each file and purpose, so edits replace it. It is good only for the same content."""

    def __init__(self, path: Path, content: bytes, purpose: str = "image", place: Path | None = None) -> None:
        self.path = place or cache_folder() / sha256(os.fsencode(f"{path.absolute()} {purpose}")).hexdigest()[:32]
        self.key = sha256(_compiler_digest() + content).digest()

    def _seal(self, payload: bytes | memoryview) -> bytes:
        return self.key + crc32(payload).to_bytes(8)

    def read(self) -> Any:
        try:
            data = memoryview(self.path.read_bytes())
        except OSError:
            return None
        return _revive(marshal.loads(data[SEAL:])) if data[:SEAL] == self._seal(data[SEAL:]) else None

    def write(self, value: Any) -> None:
        payload = marshal.dumps(_flatten(value))
        with suppress(OSError):
            write_atomically(self.path, self._seal(payload) + payload)


def _flatten(value: Any) -> Any:
    """`marshal` knows no named tuples, so each becomes a list that begins with its name."""
    if type(value).__name__ in _RECORDS:
        return [type(value).__name__, *map(_flatten, value)]
    if isinstance(value, tuple) and value and isinstance(value[0], Diagnostic):
        return ["", *map(_flatten, value)]
    return value


def _revive(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    fields = map(_revive, value[1:])
    return _RECORDS[value[0]](*fields) if value[0] else tuple(fields)
