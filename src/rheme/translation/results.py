"""A translation, with how it was made."""

import json
from collections.abc import Sequence
from typing import Any

from .sentences import Method


class Translation(str):
    """The translated text. Its `method` is the loosest that any of its sentences needed.

    `unknown_words` were copied untranslated. `alternatives` and `explanation` are empty unless they were asked for.
    """

    source: str
    method: Method
    unknown_words: Sequence[str]
    alternatives: Sequence[str] = ()
    explanation: Sequence[str] = ()

    def to_json(self) -> str:
        """The line that `rheme translate --json` writes."""
        data: dict[str, Any] = {
            "text": self.source,
            "translation": self,
            "method": self.method,
            "unknown_words": self.unknown_words,
        }
        data |= {name: value for name in ("alternatives", "explanation") if (value := getattr(self, name))}
        return json.dumps({**data, "error": None}, ensure_ascii=False)
