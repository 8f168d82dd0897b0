"""The two sorts of entries, words and the rows of tables, and what rewrite rules make of each."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rheme.errors import ValueTypeError
from rheme.features.schema import TEXT, coerce
from rheme.features.typed import to_data
from rheme.features.values import NAME
from rheme.grammar.language.code import transformation_name
from rheme.grammar.language.lexicon import WEIGHT, forms_of, weight_of
from rheme.grammar.language.morphology import FROM_LEMMA, LEMMA
from rheme.grammar.language.nodes import Syntax
from rheme.grammar.language.paradigms import REQUIRED
from rheme.spelling import Speller, did_you_mean

from ..transformations import Transformation, rules_of
from ..typed_runtime import TypedRuntime
from .cases import cases_of, packed
from .files import Edit

PARADIGM = "paradigm"  # the feature that marks a type as a view of words
NO_FORM = "-"


class Table:
    """A dictionary or an example base."""

    def __init__(self, runtime: TypedRuntime, name: str, key: str | None) -> None:
        if name not in runtime.schema.types.features:
            raise _unknown(runtime, "type", name, runtime.schema.types.features)
        self.runtime, self.name, self.key = runtime, name, key
        self.rules = rules_of(runtime, "rewrite")
        self.kinds = runtime.schema.features(name)
        self.headers: tuple[str, ...] = (key or next(iter(self.kinds), ""),)

    def checked(self, data: Any) -> Any:
        return to_data(coerce(self.runtime.schema, data, self.name))

    def rewritten(self, data: Any) -> Any:
        """Each rule in turn, on what the one before it left."""
        cases = []
        for case in cases_of(data):
            for rule in self.rules:
                case = self._apply(rule, case)
            if self.key and self.key not in case:
                raise ValueTypeError("impossible-value", None, f"the rules leave this entry no `{self.key}`", "")
            cases += cases_of(self.checked(case))
        return packed(cases)

    def _apply(self, rule: Transformation, case: Any) -> Any:
        return self._run(rule, case) if rule.takes in self.runtime.schema.types.ancestors[case[NAME]] else case

    def _run(self, rule: Transformation, case: Any) -> Any:
        schema = self.runtime.schema
        result = self.runtime.run(transformation_name(rule.name), [coerce(schema, case, rule.takes)])
        if isinstance(changed := case if result is None else to_data(result), tuple):
            problem = f"`{rule.name}` has several results for this entry"
            raise ValueTypeError("impossible-value", None, problem, "It reads something that has alternatives.")
        return to_data(coerce(schema, changed, rule.takes))


class Words(Table):
    """The entries of a paradigm. A rule sees those of their columns that its type has features for."""

    def __init__(self, runtime: TypedRuntime, name: str) -> None:
        if name not in runtime.typed.paradigms:
            raise _unknown(runtime, PARADIGM, name, runtime.typed.paradigms)
        self.runtime, self.name, self.key = runtime, name, LEMMA
        self.rules = [rule for rule in rules_of(runtime, "rewrite") if is_for_words(runtime, rule)]
        self.in_order, self.defaults, self.inflection = runtime.entries.paradigm(name)
        self.forms = list(self.inflection.recipes)
        declared = runtime.typed.paradigms[name]
        self.kinds = {column: declared.get(column, TEXT) for column in (LEMMA, *self.in_order, *self.forms, WEIGHT)}
        self.headers = LEMMA, "word"

    def checked(self, data: Any) -> Any:
        for column in data.keys() - self.kinds.keys():
            problem = f"`{self.name}` has no parameter or form `{column}`"
            raise ValueTypeError("unknown-name", column, problem, f"It has {', '.join(self.kinds)}.")
        schema = self.runtime.schema
        return {str(column): to_data(coerce(schema, value, self.kinds[column])) for column, value in data.items()}

    def rewritten(self, data: Any) -> Any:
        """It must be an entry that the compiler accepts."""
        result = super().rewritten(data)
        for case in cases_of(result):
            weight_of(case.get(WEIGHT, 1), None)
            given = {name: default for name, default in self.defaults.items() if default is not None} | case
            for name in (name for name, value in given.items() if value == REQUIRED):
                raise ValueTypeError("impossible-value", None, f"the rules leave this {self.name} no `{name}`", "")
            filled = {name: case[LEMMA] if value == FROM_LEMMA else value for name, value in given.items()}
            texts = {name: () if name in self.forms and text == NO_FORM else text for name, text in filled.items()}
            forms_of(self.name, self.inflection, texts, None)
        return result

    def _apply(self, rule: Transformation, case: Any) -> Any:
        visible = self.runtime.schema.features(rule.takes)
        view = {PARADIGM: self.name, **{column: value for column, value in case.items() if column in visible}}
        try:
            coerce(self.runtime.schema, view, rule.takes)
        except ValueTypeError:  # another paradigm may give the same name to a parameter of another type
            return case
        changed = self._run(rule, view)
        changed.pop(NAME, None)
        if changed.pop(PARADIGM, self.name) != self.name:
            raise ValueTypeError("impossible-value", None, f"`{rule.name}` changes the paradigm of this word", "")
        return {column: value for column, value in (case | changed).items() if column in changed or column not in view}


def is_for_words(runtime: TypedRuntime, rule: Transformation) -> bool:
    return PARADIGM in runtime.schema.features(rule.takes)


def _unknown(runtime: TypedRuntime, sort: str, name: str, known: Iterable[str]) -> ValueTypeError:
    remedy = did_you_mean(Speller(list(known)).near(name)) or "Import the module that declares it."
    return ValueTypeError("unknown-name", name, f"{runtime.name} has no {sort} `{name}`", remedy)


class Entry(NamedTuple):
    place: Syntax
    table: Table
    data: Any
    edits: Callable[[Any], list[Edit]]  # that make it say something else


def columns_of(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        problem = "the rules make alternatives of this entry that one line cannot hold"
        raise ValueTypeError("impossible-value", None, problem, "Write its alternatives as separate entries.")
    return {column: value for column, value in data.items() if column != NAME}
