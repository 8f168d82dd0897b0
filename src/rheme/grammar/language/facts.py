"""Writing the facts that `rheme.native.bodies.lingware` indexes."""

import marshal
import struct
from typing import Any

from rheme.native import key_of
from rheme.native.bodies.kinds import NAMES


class Facts:
    def __init__(self) -> None:
        self._facts: dict[bytes, None] = {}  # a fact that is stated twice is kept once

    def add(self, kind: int, first: int, second: int, content: bytes) -> None:
        size = (len(content) + 7) // 8
        self._facts[struct.pack("qq", key_of(kind, first, second), size) + content.ljust(8 * size, b"\0")] = None

    def add_data(self, kind: int, first: int, data: Any) -> None:
        """Data for Python, which `marshal.loads` reads back."""
        self.add(kind, first, 0, marshal.dumps(data, 2))  # that version depends on the data alone

    def add_names(self, names: dict[int, str]) -> None:
        for atom, name in names.items():
            self.add_data(NAMES, atom, name)

    def block(self) -> bytes:
        return b"".join([struct.pack("q", len(self._facts)), *self._facts])
