"""Gettext catalogues."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from rheme.errors import TranslationError

MENU_WORDS = 8
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?=[\s.,:…?!]|$)")
_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\b")
_ACCESS_KEY = re.compile(r"(?<!&)&(?=[^\W\d_])(?!\w+[;=])|(?<!\S)_(?=[^\W\d_]+(?![\w]))")


def translate_catalogue(path: str | os.PathLike[str], code: str, many: Callable[[list[str]], Iterable[str]]) -> str:
    """Its text, with each message that had no translation given one, marked fuzzy. All else is kept."""
    import polib

    try:
        catalogue = polib.pofile(Path(path).read_text(encoding="utf-8-sig") + "\n", encoding="utf-8", wrapwidth=0)
    except UnicodeDecodeError:
        raise TranslationError(f"{path} is not UTF-8. Convert it with `msgconv -t UTF-8`.") from None
    except OSError as error:
        raise TranslationError(f"cannot read {path}: {error.strerror or error}.") from None
    waiting = [
        entry for entry in catalogue if not (entry.obsolete or entry.msgstr or any(entry.msgstr_plural.values()))
    ]
    messages = list(dict.fromkeys(text for entry in waiting for text in (entry.msgid, entry.msgid_plural) if text))
    translated = many([_ACCESS_KEY.sub("", text) if _access_key(text) else text for text in messages])
    translations = {text: _with_key(str(one), text) for text, one in zip(messages, translated, strict=True)}
    declared = _FORMS.search(catalogue.metadata.get("Plural-Forms", ""))
    forms = int(declared[1]) if declared else 2
    for entry in waiting:
        if entry.msgid_plural:
            singular, plural = translations[entry.msgid], translations[entry.msgid_plural]
            entry.msgstr_plural = {n: plural if n or forms == 1 else singular for n in range(forms)}
        else:
            entry.msgstr = translations.get(entry.msgid, "")
        entry.flags = list(dict.fromkeys(["fuzzy", *entry.flags]))
    if not declared and any(entry.msgid_plural for entry in catalogue):
        catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    catalogue.metadata["Language"] = catalogue.metadata.get("Language") or code
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    return str(catalogue)


def _access_key(message: str) -> re.Match[str] | None:
    """The mark of a menu's key: "&Save", "_Open"."""
    marks = list(_ACCESS_KEY.finditer(message))
    return marks[0] if len(marks) == 1 and message.count(" ") < MENU_WORDS else None


def _with_key(translation: str, message: str) -> str:
    """On the same letter, if a plain word has it; else on the first of such a word."""
    if not (mark := _access_key(message)):
        return translation
    letters = [at for word in _PLAIN_WORD.finditer(translation) for at in range(*word.span())]
    same = [at for at in letters if translation[at].lower() == message[mark.end()].lower()]
    at = (same or letters or [0])[0]
    return translation[:at] + mark[0] + translation[at:]
