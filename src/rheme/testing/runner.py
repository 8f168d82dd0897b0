"""Running corpus files: expectations, rule coverage, and changes since a baseline."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rheme.api import Grammar, load
from rheme.engines.parser import Parse
from rheme.engines.readings import Reading
from rheme.errors import GrammarError, RhemeError
from rheme.files import write_atomically
from rheme.grammar.loading import find_grammar
from rheme.grammar.shipped import shipped_grammars
from rheme.grammar.source import Source

from .corpus import Case, grammars_of, read_corpus
from .expectations import problem_with

BASELINE_FORMAT = 1


class Outcome(NamedTuple):
    file: str
    line: int
    text: str
    problem: str | None  # None if the sentence did what was expected
    parses: int | None
    tree: str | None  # of the best reading
    sem: str | None


class Change(NamedTuple):
    text: str
    field: str
    before: Any
    after: Any


class CorpusRun(NamedTuple):
    """The corpus files of one grammar."""

    grammar: Path
    outcomes: list[Outcome]
    rules: int
    unused_rules: list[str]  # by no best reading of a sentence, each with its place
    changes: list[Change] | None  # None without a baseline

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.problem]

    def save_baseline(self) -> None:
        """Beside the grammar. Sentences that were not run this time keep what they had."""
        recorded = (_read_baseline(self.grammar) or {}) | {outcome.text: _record(outcome) for outcome in self.outcomes}
        lines = [{"format": BASELINE_FORMAT}, *({"text": text, **record} for text, record in sorted(recorded.items()))]
        content = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
        write_atomically(_baseline_path(self.grammar), content.encode())


def run_corpora(*paths: str | os.PathLike[str], grammar: str | os.PathLike[str] | None = None) -> Iterator[CorpusRun]:
    """A path is a corpus file, a grammar or a folder. Without any, all that is shipped is tested."""
    corpora: dict[Path, dict[Path, None]] = defaultdict(dict)
    for given in paths or ([grammar] if grammar else shipped_grammars()):
        path = Path(given)
        own = None if path.is_dir() or path.suffix == ".corpus" else find_grammar(given)
        files = [path] if path.suffix == ".corpus" else sorted((own.parent if own else path).rglob("*.corpus"))
        found = False
        for file in files:
            tested = [find_grammar(grammar)] if grammar else grammars_of(file) if file.parent.is_dir() else []
            if not tested and file == path:
                raise GrammarError(f"there is no grammar beside {file}. Name one with -g.")
            for one in tested:
                if own is None or (own.exists() and own.samefile(one)):
                    corpora[one][file] = None
                    found = True
        if not found:
            raise GrammarError(f"there is no .corpus file for {given}. Put one beside the grammar, with the same name.")
    for path, files_of_one in corpora.items():
        yield _run(path, files_of_one)


def _run(path: Path, files: Iterable[Path]) -> CorpusRun:
    grammar = load(path, warn=False)
    outcomes, used = [], set()
    for source, cases in map(read_corpus, files):
        for case, parse in zip(cases, grammar.parse_many(case.text for case in cases), strict=True):
            outcome, best = _outcome(grammar, source, case, parse)
            outcomes.append(outcome)
            used |= set(best.rules) if best else set()
    rules = grammar.rules
    changes = None
    if (baseline := _read_baseline(path)) is not None:
        records = {outcome.text: _record(outcome) for outcome in outcomes if outcome.text in baseline}
        changes = [
            Change(text, field, baseline[text].get(field), value)
            for text, record in records.items()
            for field, value in record.items()
            if baseline[text].get(field) != value
        ]
    return CorpusRun(
        path, outcomes, len(rules), [f"{name} ({place})" for name, place in rules if (name, place) not in used], changes
    )


def _outcome(grammar: Grammar, source: Source, case: Case, parse: Parse) -> tuple[Outcome, Reading | None]:
    try:
        best = next(iter(parse), None)
        sem = None if best is None or best.sem is None else str(best.sem)
        problem = problem_with(grammar, source, case, parse, best)
        return Outcome(
            source.name, case.line, case.text, problem, parse.count, str(best.tree) if best else None, sem
        ), best
    except GrammarError:
        raise
    except RhemeError as error:
        return Outcome(source.name, case.line, case.text, str(error), None, None, None), None


def _record(outcome: Outcome) -> dict[str, Any]:
    return {"parses": outcome.parses, "tree": outcome.tree, "sem": outcome.sem}


def _baseline_path(grammar: Path) -> Path:
    return grammar.with_name(grammar.name + ".baseline")


def _read_baseline(grammar: Path) -> dict[str, dict[str, Any]] | None:
    path = _baseline_path(grammar)
    if not path.exists():
        return None
    try:
        header, *rows = (json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip())
        if header["format"] > BASELINE_FORMAT:
            raise GrammarError(f"{path} was written by a newer rheme. Upgrade, or delete it.")
        return {row.pop("text"): row for row in rows}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GrammarError(
            f"{path} is not a baseline, or is damaged. Restore it, or delete it and save a new one."
        ) from None
