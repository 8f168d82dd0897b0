"""Whether a sentence does what its heading says."""

from rheme.api import Grammar
from rheme.engines.parser import Parse, digits
from rheme.engines.readings import Reading
from rheme.engines.typed_runtime import TypedRuntime
from rheme.errors import GrammarError
from rheme.features.values import Value
from rheme.grammar.language.data import read_value
from rheme.grammar.nltk.logic import read_formula
from rheme.grammar.nltk.misread import MisreadError
from rheme.grammar.source import Source
from rheme.native import Expression

from .corpus import Case


def problem_with(grammar: Grammar, source: Source, case: Case, parse: Parse, best: Reading | None) -> str | None:
    if case.heading == "rejects":
        return f"it should have no parse, but has {best.tree}" if best else _wrong_reason(case, parse)
    if case.heading == "readings" and parse.count == int(case.details["count"]):
        return None
    if best is None:
        return f"it has no parse: {parse.error and parse.error.message}"
    if case.heading == "readings":
        return f"it should have {case.details['count']} readings, but has {digits(parse.count)}"
    if case.heading == "means":
        expected = _expected(grammar, source, case, best)
        if (expected != best.sem) if isinstance(expected, Expression) else (str(expected) != str(best.sem)):
            return f"it should mean {expected}\n     but it means {best.sem}"
    return None


def _wrong_reason(case: Case, parse: Parse) -> str | None:
    """A sentence with an unknown word shows nothing about the rules."""
    error = parse.error
    assert error
    paths = [clash["path"] for clash in error.details.get("clashes", ())]
    rule, path = case.details.get("rule"), case.details.get("path")
    if error.code == "unknown-word" or (rule and rule != error.details.get("rule")) or (path and path not in paths):
        return f"it is rejected for another reason: {error.message}"
    return None


def _expected(grammar: Grammar, source: Source, case: Case, best: Reading) -> Value:
    text, runtime = case.details["meaning"], grammar._runtime
    if isinstance(runtime, TypedRuntime):
        return read_value(source, case.offset, case.offset + len(text), runtime.schema, runtime.meaning_type)
    if not isinstance(best.sem, Expression):
        return text
    try:
        return read_formula(text + ">", 0, len(text), bool(runtime.image.features and runtime.image.features.is_drt))
    except MisreadError as error:
        found = source.diagnostic(
            "error", "syntax", case.offset + error.offset, error.width, error.message, error.remedy
        )
        raise GrammarError(str(found), (found,)) from None
