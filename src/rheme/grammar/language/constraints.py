"""The declarative part of a rule, checked and reduced to equations between paths and values."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from rheme.features.schema import RECORDS, coerce, describe, element_of, feature_of
from rheme.features.typed import FIRST, REST, format_typed, named
from rheme.features.values import FeatureList, Value
from rheme.spelling import Speller, did_you_mean, either

from .constants import constant, slots_of
from .nodes import Errors, Leaf, Node, Problem, Syntax, is_name, leaves
from .signature import Signature, kind_of, require


class Step(NamedTuple):
    record: str  # the type of the structure that has the feature; empty for a link of a list
    feature: str
    instance: int = 0  # which of a feature's many values


class Path(NamedTuple):
    root: str
    steps: tuple[Step, ...]
    kind: str
    in_meaning: bool = False  # whether it passes through a feature of a category that holds a meaning

    def __str__(self) -> str:
        return ".".join([self.root, *(step.feature + f"#{step.instance}" * bool(step.instance) for step in self.steps)])


class Equation(NamedTuple):
    path: Path
    other: "Path | Value"
    syntax: Syntax  # in the module being compiled

    def paths(self) -> list[Path]:
        return [self.path, self.other] if isinstance(self.other, Path) else [self.path]

    def __str__(self) -> str:
        return f"{self.path} = {self.other if isinstance(self.other, Path) else format_typed(self.other)}"


class Given(NamedTuple):
    """A value that was passed to a template."""

    value: Value
    kind: str


Scope = dict[str, Path | Given | None]  # None for an optional daughter that is absent


class _AbsentError(Exception):
    """A constraint on an absent daughter says nothing."""


class Constraints:
    def __init__(self, signature: Signature, errors: Errors) -> None:
        self.signature = signature
        self.errors = errors
        self.equations: list[Equation] = []
        self.weight = 1.0
        self.is_lenient = False
        self.optional: set[str] = set()
        self._instances = count(1)
        self._templates: list[str] = []
        self._statement: Syntax

    def add(self, statements: list[Any], scope: Scope, blame: Syntax | None = None) -> None:
        """Statements from another module have their errors shown at `blame`."""
        for statement in statements:
            self._statement = blame or statement
            with self.errors.caught(self._statement, foreign=blame is not None):
                try:
                    self._add(statement, scope, blame)
                except _AbsentError:
                    continue

    def _add(self, statement: Node, scope: Scope, blame: Syntax | None) -> None:
        match statement:
            case Node("equation", [left, right]):
                self.equate(self.path(left, scope), right, scope)
            case Node("bare", [Node("compare", [left, "!=", right])]):
                self.equate(self.path(left, scope), Node("not", [right]), scope)
            case Node("bare", [Node("is", [left, kind])]):
                kind_of(self.signature, kind)
                self.equate(self.path(left, scope), Node("typed", [kind, kind]), scope)
            case Node("bare", [Node("call", [name, *arguments])]):
                self._use_template(name, arguments, scope)
            case Node("share", [left, right, only, without]):
                self._share(self.path(left, scope), self.path(right, scope), only, without)
            case Node("lenient"):
                self.is_lenient = True
            case Node("weight", [number]):
                if not 0 < float(number) <= 1:
                    raise Problem("impossible-value", number, "a weight is above 0 and at most 1")
                self.weight *= float(number)
            case Node("with" | "without" as keyword, [name, suite]):
                if name not in self.optional or self._templates:
                    raise Problem(
                        "unknown-name", name, f"no optional daughter is called `{name}`", "Mark one with `?` or `*`."
                    )
                if (name in scope and scope[name] is None) == (keyword == "without"):
                    self.add(suite.children, scope, blame)
            case Node("bare", [Node("compare", [_, "==" as operator, _])]):
                raise Problem("misplaced", operator, "`==` belongs in a body", "Write `=` to unify the two sides.")
            case _:
                remedy = "Put it in a rule's `test:`, `analysis:` or `generation:` body, or in a function."
                raise Problem("misplaced", statement, "this is not a constraint", remedy)

    def path(self, syntax: Syntax, scope: Scope) -> Path:
        match syntax:
            case Node("dot", [base, feature]):
                return self.step(self.path(base, scope), feature)
            case Leaf(kind="NAME") if syntax in scope and not isinstance(found := scope[syntax], Given):
                if found is None:
                    raise _AbsentError
                return found
        names = [name for name in scope if not isinstance(scope[name], Given)]
        first = next(leaves(syntax))
        remedy = did_you_mean(Speller(names).near(first)) or f"A path begins with {either(names or ['a parameter'])}."
        raise Problem("unknown-name", syntax, f"`{first}` does not begin a path", remedy)

    def step(self, path: Path, feature: str) -> Path:
        record, kind = feature_of(self.signature, path.kind, feature)
        in_meaning = path.in_meaning or (not path.steps and self.signature.kind(kind) == "meaning")
        many = in_meaning and kind[0] == "{"
        step = Step(record, str(feature), next(self._instances) if many else 0)
        return Path(path.root, (*path.steps, step), kind[1:-1] if many else kind, in_meaning)

    def equate(self, path: Path, syntax: Syntax, scope: Scope) -> None:
        match syntax:
            case Leaf(kind="NAME") if isinstance(given := scope.get(syntax), Given):
                self.equations.append(Equation(path, coerce(self.signature, given.value, path.kind), self._statement))
            case Node("dot") | Leaf(kind="NAME") if not is_name(syntax) or syntax in scope:
                self.join(path, self.path(syntax, scope), syntax)
            case Node("typed", [Leaf() as kind, _, *slots]):
                narrowed = self._meet(path.kind, kind_of(self.signature, kind), kind)
                if self.signature.kind(narrowed) not in RECORDS:
                    raise Problem("impossible-value", kind, f"{kind} is not a type of structure")
                self.equations.append(Equation(path, named(narrowed), self._statement))
                self._equate_slots(path._replace(kind=narrowed), slots, scope)
            case Node("structure", [_, *slots]):
                self._equate_slots(path, slots, scope)
            case Node("list", [_, *members]) if members and (element := element_of(path.kind)) and not path.in_meaning:
                self._equate_list(path, element, members, scope)
            case Node("not", [Node("dot") as other]):
                raise Problem(
                    "misplaced", other, "a constraint cannot say that two paths differ", "Use a `test:` body."
                )
            case _:
                self.equations.append(Equation(path, constant(self.signature, syntax, path.kind), self._statement))

    def _equate_slots(self, path: Path, slots: list[Node], scope: Scope) -> None:
        for feature, value in slots_of(slots).items():
            try:
                self.equate(self.step(path, feature), value, scope)
            except _AbsentError:
                continue

    def _equate_list(self, path: Path, element: str, members: list[Any], scope: Scope) -> None:
        for member in members:
            if isinstance(member, Node) and member.data == "rest":
                return self.equate(path, member.children[0], scope)
            try:
                self.equate(path._replace(steps=(*path.steps, Step("", FIRST)), kind=element), member, scope)
            except _AbsentError:
                continue
            path = path._replace(steps=(*path.steps, Step("", REST)))
        self.equations.append(Equation(path, FeatureList(), self._statement))

    def join(self, first: Path, second: Path, syntax: Syntax) -> None:
        if not first.steps and not second.steps:
            remedy = f"Write `share {first.root}, {second.root}` to give them the features that they have in common."
            raise Problem("misplaced", syntax, "two constituents cannot be the same", remedy)
        self._meet(first.kind, second.kind, syntax)
        if first.in_meaning and second.in_meaning and self.signature.kind(first.kind) != "meaning":
            remedy = "Keep the value in a feature of the category as well, and use that."
            raise Problem(
                "reads-meaning", syntax, "a rule can add to a meaning, but not take a value out of one", remedy
            )
        for one, other in ((first, second), (second, first)):
            if one.in_meaning and len(one.steps) == 1 and not other.in_meaning:
                remedy = "Make the value a feature of the meaning instead."
                raise Problem("reads-meaning", syntax, f"`{one}` can only be equated with another meaning", remedy)
        first, second = (second, first) if second.in_meaning and not first.in_meaning else (first, second)
        self.equations.append(Equation(first, second, self._statement))

    def _meet(self, first: str, second: str, syntax: Syntax) -> str:
        if not (both := self.signature.meet(first, second)):
            raise Problem("impossible-value", syntax, f"nothing is both {describe(first)} and {describe(second)}")
        return both

    def _share(self, first: Path, second: Path, only: Node | None, without: Node | None) -> None:
        common = [f for f in self.signature.features(first.kind) if f in self.signature.features(second.kind)]
        for feature in without.children if without else ():
            self.step(first, feature)
        for feature in only.children if only else common:
            if not without or feature not in without.children:
                self.join(self.step(first, feature), self.step(second, feature), self._statement)

    def _use_template(self, name: Leaf, arguments: list[Syntax], scope: Scope) -> None:
        _, parameters, suite = require(self.signature, "template", name).children
        if name in self._templates:
            raise Problem("cycle", name, f"the template `{name}` uses itself", "Write a recursive rule instead.")
        inner: Scope = {}
        for parameter, kind, argument in matched_arguments(self.signature, name, parameters, arguments):
            given = scope.get(argument) if isinstance(argument, Leaf) else None
            if isinstance(given, Given):
                inner[parameter] = Given(coerce(self.signature, given.value, kind), kind)
            elif (isinstance(argument, Node) and argument.data == "dot") or (is_name(argument) and argument in scope):
                path = inner[parameter] = self.path(argument, scope)
                if not self.signature.meet(path.kind, kind):
                    message = f"`{parameter}` of `{name}` is {describe(kind)}, but this is {describe(path.kind)}"
                    raise Problem("template-arguments", argument, message)
            else:
                inner[parameter] = Given(constant(self.signature, argument, kind), kind)
        self._templates.append(name)
        try:
            self.add(suite.children, inner, self._statement)
        finally:
            self._templates.pop()

    def check_template(self, node: Node) -> None:
        name, parameters, suite = node.children
        scope: Scope = {}
        for parameter, kind, _ in (parameter.children for parameter in parameters.children):
            scope[parameter] = Path(parameter, (), kind := kind_of(self.signature, kind))
            if self.signature.kind(kind) not in ("type", "category"):
                scope[parameter] = Path(parameter, (Step("", ""),), kind, self.signature.kind(kind) == "meaning")
        self._templates.append(name)
        self.add(suite.children, scope)


def matched_arguments(
    signature: Signature, name: Leaf, parameters: Node, arguments: list[Syntax]
) -> Iterator[tuple[str, str, Syntax]]:
    """Each parameter of a template or function, with its type, and its argument or default."""
    declared = [parameter.children for parameter in parameters.children]
    given = [*arguments, *(default for _, _, default in declared[len(arguments) :] if default is not None)]
    if len(given) != len(declared):
        heading = ", ".join(f"{parameter}: {kind_of(signature, kind)}" for parameter, kind, _ in declared)
        message = f"`{name}` takes {len(declared)} argument{'s' * (len(declared) != 1)}, not {len(arguments)}"
        raise Problem("template-arguments", name, message, f"It is `{name}({heading})`.")
    for (parameter, kind, _), argument in zip(declared, given, strict=True):
        yield str(parameter), kind_of(signature, kind), argument
