"""Compiled grammars kept between runs. An entry that is stale, damaged or unwritable is simply not used."""

import marshal
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from rheme.errors import Diagnostic
from rheme.features.vocabulary import SavedVocabulary

from .image import Backbone, FeatureImage, Image, Patterns

_RECORDS = {
    kind.__name__: kind for kind in (Image, Backbone, FeatureImage, Patterns, SavedVocabulary, Diagnostic)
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
    digest = sha256(sys.version.encode())
    for pattern in ("*.py", "features/*.py", "grammar/**/*.py", "native/*/cells.py", "native/*/flags.py"):
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()


class Entry:
    """There is one for each grammar file, so edits replace it. It is good only for the same content."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = cache_folder() / f"{sha256(os.fsencode(path.absolute())).hexdigest()[:32]}.image"
        self.key = sha256(_compiler_digest() + content).digest()

    def _seal(self, payload: bytes | memoryview) -> bytes:
        digest = sha256(self.key)
        digest.update(payload)
        return digest.digest()

    def read(self) -> Image | None:
        try:
            data = memoryview(self.path.read_bytes())
        except OSError:
            return None
        if data[:32] != self._seal(data[32:]):
            return None
        image: Image = _revive(marshal.loads(data[32:]))
        return image

    def write(self, image: Image) -> None:
        payload = marshal.dumps(_flatten(image))
        draft = self.path.with_suffix(f".{os.urandom(6).hex()}")
        try:
            with suppress(OSError):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                draft.write_bytes(self._seal(payload) + payload)
                draft.replace(self.path)
        finally:
            with suppress(OSError):
                draft.unlink()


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
