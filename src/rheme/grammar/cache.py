"""Compiled grammars kept between runs. An entry that is stale, damaged or unwritable is simply not used."""

import marshal
import os
import sys
from contextlib import suppress
from functools import cache, reduce
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from rheme.errors import Diagnostic
from rheme.features.vocabulary import SavedVocabulary
from rheme.files import write_atomically

from .image import Backbone, FeatureImage, Image, Patterns, TypedImage

LARGE = 4096  # bytes. A larger string of them is kept outside the rest, so that loading does not copy it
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

    def read(self) -> Any:
        """A file is the key, a checksum, and pieces that each have their size before them."""
        try:
            with self.path.open("rb") as file:
                if file.read(len(self.key)) != self.key:
                    return None
                checksum, most, pieces = file.read(8), os.fstat(file.fileno()).st_size, []
                while size := file.read(8):
                    pieces.append(file.read(min(int.from_bytes(size), most)))
        except OSError:
            return None
        return _revive(marshal.loads(pieces[-1]), pieces) if pieces and checksum == _checksum(pieces) else None

    def write(self, value: Any) -> None:
        pieces: list[bytes] = []
        pieces.append(marshal.dumps(_flatten(value, pieces)))
        sized = (part for piece in pieces for part in (len(piece).to_bytes(8), piece))
        with suppress(OSError):
            write_atomically(self.path, b"".join([self.key, _checksum(pieces), *sized]))


def _checksum(pieces: list[bytes]) -> bytes:
    return reduce(lambda checksum, piece: crc32(piece, checksum), pieces, len(pieces)).to_bytes(8)


def _flatten(value: Any, pieces: list[bytes]) -> Any:
    """`marshal` knows no named tuples, so each becomes a list that begins with its name."""
    if type(value).__name__ in _RECORDS:
        return [type(value).__name__, *(_flatten(field, pieces) for field in value)]
    if isinstance(value, tuple) and value and isinstance(value[0], (Diagnostic, bytes)):
        return ["", *(_flatten(member, pieces) for member in value)]
    if isinstance(value, bytes) and len(value) > LARGE:
        pieces.append(value)
        return [len(pieces) - 1]
    return value


def _revive(value: Any, pieces: list[bytes]) -> Any:
    if not isinstance(value, list):
        return value
    if isinstance(value[0], int):
        return pieces[value[0]]
    fields = (_revive(field, pieces) for field in value[1:])
    return _RECORDS[value[0]](*fields) if value[0] else tuple(fields)
