"""How text is cut up for a typed grammar.

A token is a run of letters, a run of digits, one Chinese or Japanese character, or one other sign.
A word of the lexicon is any sequence of tokens, so "don't", "ice cream" and 東京 are all alike.
"""

import re
from unicodedata import normalize

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"(\s*)([^\W\d_{_UNSPACED}]+|\d+|\S)")
_LOOK_ALIKES = str.maketrans(
    {"\u2019": "'", "\u02bc": "'", "\u2010": "-", "\u2011": "-", "\u00ad": None, "\u200b": None}
)


def tokenize(text: str) -> list[tuple[str, str]]:
    """Each token, after the white space before it."""
    return _TOKEN.findall(text.rstrip() if text.isascii() else normalize("NFC", text).translate(_LOOK_ALIKES).rstrip())


def spelling_key(text: str) -> str:
    """The same for texts with the same tokens."""
    return text if text.isalpha() and text.isascii() else " ".join([token for _, token in tokenize(text)])
