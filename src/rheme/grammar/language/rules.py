"""Rules, checked and reduced to plain ones: without optional or repeated daughters, and without templates."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rheme.features.typed import FIRST, REST
from rheme.features.typed_codec import Encoder
from rheme.features.values import FeatureList, records_in
from rheme.native import spelling_key

from ..source import WORD
from .code import Function
from .constants import constant
from .constraints import Constraints, Equation, Path, Scope, Step
from .nodes import Errors, Leaf, Node, Problem, Syntax, is_name, leaves, string_of, walk
from .signature import Signature, require
from .statements import Statements

BODIES = ("test", "analysis", "generation")
MOST_OPTIONAL = 8
RUN = "~"  # begins the name of the hidden category for a run of repeated daughters
MEMBERS = Step("", "*members*")


class Part(NamedTuple):
    name: str
    symbol: str
    has_features: bool = True


class PlainRule(NamedTuple):
    name: str
    syntax: Leaf
    daughters: list[Part]
    mother: Part
    equations: list[Equation]
    weight: float = 1.0
    bodies: tuple[int, ...] = (0, 0, 0)  # their keys
    arguments: tuple[Path | None, ...] = ()  # of the bodies
    is_lenient: bool = False  # whether it serves only for parsing

    def __str__(self) -> str:
        shown = (
            part.symbol if part.name == part.symbol else f"{part.name}:{part.symbol}".replace("\0", "")
            for part in self.daughters
        )
        lines = [f"rule {self.name}: {self.mother.symbol} -> {' '.join(shown)}".rstrip(), *map(str, self.equations)]
        lines += [f"weight {self.weight:g}"] * (self.weight != 1)
        lines += ["lenient"] * self.is_lenient
        arguments = ", ".join(str(argument or "none") for argument in self.arguments)
        lines += [f"{self.name}.{kind}({arguments})" for kind, key in zip(BODIES, self.bodies, strict=True) if key]
        return "\n    ".join(lines)


def lower_rule(
    node: Node, signature: Signature, errors: Errors, encoder: Encoder
) -> tuple[list[PlainRule], list[Function]]:
    name, category, daughters, suite = node.children
    before = len(errors.found)
    with errors.caught(category):
        require(signature, "category", category)
    mother = Part(str(category), str(category))
    parts = list(parts_of(daughters.children, mother, signature, errors))
    if len(errors.found) > before:
        return [], []
    optional = [part.name for part, mark in parts if mark in ("?", "*")]
    if len(optional) > MOST_OPTIONAL:
        raise Problem("limit", name, f"this rule has over {MOST_OPTIONAL} optional daughters", "Split it into two.")

    bodies = _bodies([s for s in suite.children if s.data == "body"], signature, errors)
    mentioned = {leaf for body in bodies.values() for leaf in leaves(body) if is_name(leaf)}
    named = [(part, mark) for part, mark in [(mother, ""), *parts] if part.has_features and part.name in mentioned]
    parameters = {part.name: f"[{part.symbol}]" if mark in ("*", "+") else part.symbol for part, mark in named}
    functions = {
        kind: Statements(signature, errors, encoder, f"{name}.{kind}", parameters, None).function(body)
        for kind, body in bodies.items()
    }
    keys = tuple(functions[kind].key if kind in functions else 0 for kind in BODIES)
    computed = {
        str(p.children[1])
        for p in walk(bodies.get("analysis"))
        if isinstance(p, Node) and p.data == "dot" and p.children[0] == category
    }

    rules = []
    for variant, choice in enumerate(product((True, False), repeat=len(optional))):
        absent = {daughter for daughter, is_present in zip(optional, choice, strict=True) if not is_present}
        present = [(part, mark) for part, mark in parts if part.name not in absent]
        constraints = Constraints(signature, errors)
        constraints.optional = set(optional)
        scope: Scope = {
            part.name: Path(part.name, (), part.symbol) for part, _ in [(mother, ""), *parts] if part.has_features
        }
        scope |= dict.fromkeys(absent)
        constraints.add([statement for statement in suite.children if statement.data != "body"], scope)
        add_defaults(constraints, mother, name, computed)
        arguments = tuple(None if part.name in absent else Path(part.name, (), part.symbol) for part, _ in named)
        rule = PlainRule(
            str(name),
            name,
            [p for p, _ in present],
            mother,
            constraints.equations,
            constraints.weight,
            keys,
            arguments,
            constraints.is_lenient,
        )
        for part, mark in present:
            if mark in ("*", "+"):
                rule, *helpers = _repeat(rule, part, f"{RUN}{name}.{part.name}.{variant}")
                rules += helpers
        rules.append(rule)
    return rules, list(functions.values())


def parts_of(written: list[Any], mother: Part, signature: Signature, errors: Errors) -> Iterator[tuple[Part, str]]:
    """Each daughter, with its mark: `?`, `*`, `+` or nothing. One without a name goes by its category."""
    names = {mother.name}
    for number, daughter in enumerate(written):
        label, symbol, mark = daughter.children
        with errors.caught(daughter):
            if symbol.kind == "STRING":
                if not (key := spelling_key(string_of(symbol))):
                    raise Problem("impossible-value", symbol, "a word cannot be empty", "Leave it out.")
                part = Part(str(label or f"*{number}*"), WORD + string_of(symbol), False)
                if mark not in (None, "?"):
                    raise Problem("misplaced", mark, f"the word `{key}` cannot be repeated", "Give it a category.")
            else:
                require(signature, "category", symbol)
                part = Part(str(label or (f"*{number}*" if symbol in names else symbol)), str(symbol))
                if label is None and symbol != mother.name and symbol in names:
                    raise Problem(
                        "declared-twice",
                        symbol,
                        f"two daughters are called `{symbol}`",
                        f"Name them: `first:{symbol}`.",
                    )
            if part.name in names:
                raise Problem("declared-twice", label, f"two parts of this rule are called `{label}`", "Rename one.")
            names.add(part.name)
            yield part, str(mark or "")


def _bodies(nodes: list[Node], signature: Signature, errors: Errors) -> dict[str, Node]:
    bodies, keywords = {}, {}
    for keyword, _, suite in (node.children for node in nodes):
        if keyword in bodies:
            errors.add("declared-twice", keyword, f"this rule has two `{keyword}` bodies", "Join them.")
        bodies[str(keyword)], keywords[str(keyword)] = suite, keyword
    for kind, other in (BODIES[1:], BODIES[:0:-1]):
        if kind in bodies and other not in bodies and signature.is_reversible():
            remedy = f"Add `{other}:`, which does the opposite, or make this a `test:`."
            errors.add(
                "not-reversible", keywords[kind], f"the grammar is reversible, but this rule has no {other}", remedy
            )
    return bodies


def add_defaults(constraints: Constraints, mother: Part, blame: Syntax, computed: set[str]) -> None:
    """A feature of the mother about which the rule says nothing gets its default."""
    paths = (path for equation in constraints.equations for path in equation.paths())
    mentioned = computed | {path.steps[0].feature for path in paths if path.root == mother.name and path.steps}
    for equation in constraints.equations:
        if equation.path.root == mother.name and not equation.path.steps and not isinstance(equation.other, Path):
            mentioned.update(feature for record in records_in([equation.other]) for feature in record)
    for feature, syntax in constraints.signature.defaults(mother.symbol).items():
        if feature not in mentioned:
            path = constraints.step(Path(mother.name, (), mother.symbol), feature)
            with constraints.errors.caught(blame, foreign=True):
                constraints.equations.append(Equation(path, constant(constraints.signature, syntax, path.kind), blame))


def _repeat(rule: PlainRule, member: Part, symbol: str) -> list[PlainRule]:
    """The rule with a run in place of a repeated daughter, and the two rules of that run.

    The constraints on the daughter move to those two. What they share with the rest of the rule becomes
    a feature of the run. If a body names the daughter, the run also collects a list of its members.
    """
    run, rest = Part("*run*", symbol), Part("*rest*", symbol)
    outer, inner = [], []
    passed: list[Equation] = []

    def through_run(path: Path) -> Path:
        if path.root == member.name:
            return path
        cut = 1 if path.in_meaning else len(path.steps)
        step = Step("", str(path._replace(steps=path.steps[:cut])))
        own = Path(run.name, (step,), path.kind, path.in_meaning)
        outer.append(Equation(own._replace(root=member.name), path._replace(steps=path.steps[:cut]), rule.syntax))
        passed.append(Equation(own, own._replace(root=rest.name), rule.syntax))
        return own._replace(steps=(step, *path.steps[cut:]))

    for equation in rule.equations:
        if all(path.root != member.name for path in equation.paths()):
            outer.append(equation)
        else:
            other = through_run(equation.other) if isinstance(equation.other, Path) else equation.other
            inner.append(Equation(through_run(equation.path), other, equation.syntax))
    last = []
    whole = Path(member.name, (), member.symbol)
    if whole in rule.arguments:
        tail = Path(run.name, (MEMBERS, Step("", REST)), "")
        inner.append(Equation(Path(run.name, (MEMBERS, Step("", FIRST)), ""), whole, rule.syntax))
        passed.append(Equation(tail, Path(rest.name, (MEMBERS,), ""), rule.syntax))
        last.append(Equation(tail, FeatureList(), rule.syntax))
    return [
        rule._replace(
            daughters=[member._replace(symbol=symbol) if part == member else part for part in rule.daughters],
            equations=outer,
            arguments=tuple(whole._replace(steps=(MEMBERS,)) if path == whole else path for path in rule.arguments),
        ),
        PlainRule(rule.name, rule.syntax, [member], run, inner + last),
        PlainRule(rule.name, rule.syntax, [member, rest], run, inner + passed),
    ]
