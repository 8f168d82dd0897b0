"""Paradigms: for a class of words, how each form is spelt and what features it has."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from rheme.features.schema import CONCEPT, INTEGER, TEXT, coerce
from rheme.features.typed import to_data
from rheme.spelling import Speller, did_you_mean

from ..source import WORD
from .constants import data_of
from .constraints import Constraints, Path, Scope, Step
from .morphology import FROM_LEMMA, LEMMA, Change, Inflection, Recipe
from .nodes import Errors, Leaf, Node, Problem, Syntax, is_name, leaves, string_of
from .rules import Part, PlainRule, add_defaults
from .signature import Signature, kind_of, require

ENTRY = "*entry*"  # the daughter of a lexical rule, whose features are the entry's arguments
REQUIRED = "*required*"
LEXICAL = WORD + "\0"  # begins the symbol of a paradigm's form


class Paradigm(NamedTuple):
    """With all that it inherits."""

    name: str
    category: str
    kinds: dict[str, str]  # of the lemma and the parameters
    defaults: dict[str, Any]  # of the parameters, in order: data, None, REQUIRED or FROM_LEMMA
    fixed: set[str]  # the parameters that entries cannot give
    inflection: Inflection
    constraints: dict[str, list[tuple[str, Node]]]  # by form, and under "" for all: the paradigm and a statement


def resolve_paradigm(signature: Signature, name: Leaf, below: tuple[str, ...] = ()) -> Paradigm:
    own, parameters, base, suite = require(signature, "paradigm", name).children
    if name in below:
        raise Problem("cycle", name, f"the paradigm `{name}` inherits from itself")
    if isinstance(base, Node):
        paradigm = resolve_paradigm(signature, base.children[0], (*below, name))._replace(name=str(own))
        for parameter, syntax in named_arguments(
            paradigm, base.children[1].children if base.children[1] else []
        ).items():
            if parameter not in paradigm.defaults:
                raise Problem("unknown-name", syntax, f"`{base.children[0]}` has no parameter `{parameter}`")
            paradigm.defaults[parameter] = _default(signature, syntax, paradigm.kinds[parameter])
            paradigm.fixed.add(parameter)
    else:
        require(signature, "category", base)
        paradigm = Paradigm(str(own), str(base), {LEMMA: TEXT}, {}, set(), Inflection({}, (), ()), {"": []})
    for parameter, kind, default in (node.children for node in parameters.children):
        if parameter in (*paradigm.kinds, "weight", "band"):
            raise Problem(
                "declared-twice", parameter, f"`{parameter}` already means something in this paradigm", "Rename it."
            )
        paradigm.kinds[str(parameter)] = kind = kind_of(signature, kind)
        paradigm.defaults[str(parameter)] = REQUIRED if default is None else _default(signature, default, kind)
    recipes, forms, changes = (paradigm.inflection.recipes, paradigm.inflection.forms, paradigm.inflection.changes)
    for statement in suite.children:
        match statement:
            case Node("uses_spelling", [spelling]):
                lines = require(signature, "spelling", spelling).children[1:]
                changes = (*(read_change(signature, line) for line in lines), *changes)
            case Node("form" | "stem" as keyword, [form, recipe, *block]):
                if form in paradigm.kinds:
                    raise Problem("declared-twice", form, f"`{form}` is already a parameter", "Rename one.")
                recipes[str(form)] = recipes.get(form) if recipe is None else _recipe(recipe)
                if keyword == "form":
                    forms = tuple(dict.fromkeys([*forms, str(form)]))
                    paradigm.constraints.setdefault(str(form), []).extend((own, s) for b in block for s in b.children)
            case _:
                paradigm.constraints[""].append((own, statement))
    _check_recipes(recipes, paradigm.kinds, suite, own)
    if not forms and not below:
        recipes["base"], forms = ("name", LEMMA), ("base",)
    return paradigm._replace(inflection=Inflection(recipes, forms, changes))


def _default(signature: Signature, syntax: Syntax, kind: str) -> Any:
    if syntax == LEMMA and kind in (TEXT, CONCEPT, INTEGER):
        return FROM_LEMMA
    return (
        None
        if syntax == "none" and "none" not in signature.values(kind)
        else to_data(coerce(signature, data_of(syntax), kind))
    )


def named_arguments(paradigm: Paradigm, arguments: list[Any]) -> dict[str, Syntax]:
    """Those without a name go to the parameters in order."""
    open_parameters = iter([parameter for parameter in paradigm.defaults if parameter not in paradigm.fixed])
    found = {}
    for argument in arguments:
        is_slot = isinstance(argument, Node) and argument.data == "slot"
        name, syntax = argument.children if is_slot else (next(open_parameters, None), argument)
        if name is None:
            raise Problem(
                "template-arguments",
                argument,
                f"`{paradigm.name}` has no further parameter",
                "Name a form: `plural: ...`.",
            )
        if name in found:
            raise Problem("declared-twice", argument, f"`{name}` is given twice", "Remove one.")
        found[name] = syntax
    return found


def _recipe(syntax: Syntax) -> Recipe:
    match syntax:
        case Leaf(kind="STRING"):
            return "text", string_of(syntax)
        case Leaf(kind="NAME"):
            return "name", str(syntax)
        case Node("binary", [left, "+" | "-" as operator, right]):
            return str(operator), _recipe(left), _recipe(right)
        case Node("alternatives", members):
            return "|", *map(_recipe, members)
    raise Problem("misplaced", syntax, "this is not a spelling", 'A spelling is like `lemma - "ar" + "amos"`.')


def _check_recipes(recipes: dict[str, Recipe | None], kinds: dict[str, str], suite: Node, own: Leaf) -> None:
    texts = [*recipes, *(name for name, kind in kinds.items() if kind == TEXT), "none"]
    for statement in suite.children:
        if statement.data in ("form", "stem"):
            for name in filter(is_name, leaves(statement.children[1])):
                if name not in texts:
                    raise Problem(
                        "unknown-name",
                        name,
                        f"no form, stem or text is called `{name}`",
                        did_you_mean(Speller(texts).near(name)),
                    )
    try:
        TopologicalSorter({name: list(_names_in(recipe)) for name, recipe in recipes.items()}).prepare()
    except CycleError as error:
        raise Problem("cycle", own, f"the form `{error.args[1][0]}` is made from itself") from None


def _names_in(recipe: Recipe | None) -> Iterator[str]:
    if recipe and recipe[0] == "name":
        yield recipe[1]
    elif recipe and recipe[0] != "text":
        for part in recipe[1:]:
            yield from _names_in(part)


def read_change(signature: Signature, line: Node) -> Change:
    def piece(leaf: Leaf) -> Any:
        if leaf.kind == "STRING":
            return string_of(leaf)
        if not (letters := string_of(require(signature, "letters", leaf).children[1])):
            raise Problem("impossible-value", leaf, f"`{leaf}` has no letters")
        return str(leaf), letters

    before, after, replacement = (tuple(map(piece, side.children)) for side in line.children)
    for leaf, made in zip(line.children[2].children, replacement, strict=True):
        if not isinstance(made, str) and made not in before + after:
            raise Problem("unknown-name", leaf, f"`{leaf}` matches no letter on the left")
    return before, after, replacement


def lexical_rules(node: Node, signature: Signature, errors: Errors) -> list[PlainRule]:
    """One for each form. Its daughter is the word, which brings the entry's arguments as its features."""
    name = node.children[0]
    paradigm = resolve_paradigm(signature, name)
    mother = Part(paradigm.category, paradigm.category)
    scope: Scope = {parameter: Path(ENTRY, (Step("", parameter),), kind) for parameter, kind in paradigm.kinds.items()}
    scope[mother.name] = Path(mother.name, (), mother.symbol)
    rules = []
    for form in paradigm.inflection.forms:
        constraints = Constraints(signature, errors)
        for owner, statement in paradigm.constraints[""] + paradigm.constraints.get(form, []):
            constraints.add([statement], scope, None if owner == name else name)
        add_defaults(constraints, mother, name, set())
        is_tested = any(p.root == ENTRY for e in constraints.equations if not e.path.in_meaning for p in e.paths())
        word = Part(ENTRY, f"{LEXICAL}{name}.{form}", is_tested)
        rules.append(
            PlainRule(
                f"{name}.{form}",
                name,
                [word],
                mother,
                constraints.equations,
                constraints.weight,
                is_lenient=constraints.is_lenient,
            )
        )
    return rules
