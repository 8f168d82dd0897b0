"""Reading a corpus file, and finding the grammar that it tests."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rheme.errors import Diagnostic, GrammarError
from rheme.grammar.loading import NOTATIONS, read_grammar
from rheme.grammar.source import Source, decode_utf8
from rheme.spelling import Speller, did_you_mean

_HEADINGS = {
    "accepts": r"",
    "means": r"(?s)(?P<meaning>.+)",
    "readings": r"(?P<count>\d{1,4000})",
    "rejects": r"(?:at (?P<rule>[^,]+?))?[, ]*(?:\bon (?P<path>\S+))?",
}
_EXAMPLES = "A heading is `accepts`, `means MEANING`, `readings N`, or `rejects at RULE, on PATH`. Indent sentences."


class Case(NamedTuple):
    text: str
    line: int
    heading: str
    details: dict[str, str]
    offset: int  # of the details


def read_corpus(path: Path) -> tuple[Source, list[Case]]:
    source = Source(str(path), decode_utf8(read_grammar(path), str(path)))
    cases: list[Case] = []
    errors: list[Diagnostic] = []
    current = None
    for offset, line in _lines(source.text):
        if line[0].isspace():
            if current:
                cases.append(current._replace(text=line.strip(), line=source.line_at(offset)))
            elif not errors:
                errors.append(
                    source.diagnostic("error", "syntax", offset, len(line), "this sentence has no heading", _EXAMPLES)
                )
            continue
        heading, rest = [*line.split(None, 1), ""][:2]
        match = re.fullmatch(
            _HEADINGS.get(heading, "(?!)"), rest if heading == "means" else rest.partition("#")[0].strip()
        )
        current = match and Case(
            "", 0, heading, {k: v for k, v in match.groupdict().items() if v}, offset + len(line) - len(rest)
        )
        if not match:
            remedy = did_you_mean(Speller(list(_HEADINGS)).near(heading)) or _EXAMPLES
            errors.append(source.diagnostic("error", "syntax", offset, len(line), "this is not a heading", remedy))
    if errors:
        raise GrammarError("\n".join(map(str, errors)), tuple(errors))
    return source, cases


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments and blank lines. A meaning goes on for as long as one of its brackets is open."""
    start = 0
    for match in re.finditer(r"\n|\Z", text):
        line = text[start : match.start()]
        unquoted = re.sub(r'"[^"\n]*"', "", line)
        if line.startswith("means") and unquoted.count("[") > unquoted.count("]") and match[0]:
            continue
        if line.strip() and not line.lstrip().startswith("#"):
            yield start, line.rstrip()
        start = match.end()


def is_grammar(path: Path) -> bool:
    """Rather than a module of one."""
    notation = path.suffix[1:].lower()
    if notation != "rheme":
        return notation in NOTATIONS
    return _has_start(path, set() if path.with_suffix(".corpus").is_file() else None)


def _has_start(path: Path, seen: set[Path] | None) -> bool:
    """With `seen`, an imported `start` counts too."""
    text = read_grammar(path).decode("utf-8-sig", errors="replace").replace("\r", "\n")
    if re.search(r"(?m)^start\s", text):
        return True
    for line in re.findall(r"(?m)^import\s+([^#\n]+)", text) if seen is not None else ():
        for name in re.findall(r"[^\s,]+", line):
            module = (path.parent / f"{name}.rheme").resolve()
            if seen is not None and module not in seen and module.is_file():
                seen.add(module)
                if _has_start(module, seen):
                    return True
    return False


def grammars_of(corpus: Path) -> list[Path]:
    """The grammar of the same name, or else those in the nearest folder that has any."""
    for folder in (corpus.parent, *corpus.absolute().parents[1:3]):
        if found := sorted(filter(is_grammar, filter(Path.is_file, folder.iterdir()))):
            return [path for path in found if path.stem == corpus.stem] or found
    return []
