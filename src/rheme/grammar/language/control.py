"""The declarations that steer the engines, such as `borrow`, `relax`, `assume` and `preferences`."""

import marshal
import os
from collections.abc import Iterable, Iterator

from rheme.features.schema import CONCEPT, TEXT
from rheme.features.typed import Concept, to_data
from rheme.features.typed_codec import text_atom
from rheme.limits import Limits
from rheme.native import Lingware, hash_name
from rheme.native.bodies.kinds import LEMMAS, PARENTS, SENSES
from rheme.spelling import Speller, did_you_mean

from ..image import SENSE, Assumption
from .constants import constant
from .modules import CompiledRule
from .morphology import sense_of
from .nodes import Errors, Leaf, Node, Problem, is_name
from .rules import RUN
from .signature import Signature, require


def _listed(signature: Signature, sort: str) -> Iterator[tuple[Leaf, Errors]]:
    return ((name, errors) for _, node, errors in signature.lists[sort] for name in node.children[0].children)


def _lines(signature: Signature, sort: str) -> Iterator[tuple[Node, Errors]]:
    return ((line, errors) for _, node, errors in signature.lists[sort] for line in node.children)


def _unknown(name: Leaf, message: str, known: Iterable[str], remedy: str) -> Problem:
    return Problem("unknown-name", name, message, did_you_mean(Speller(list(known)).near(name)) or remedy)


def unborrowed_rules(signature: Signature) -> set[str]:
    """With `borrow`, the rules from outside the grammar's folder that it does not name."""
    if not signature.lists["borrow"]:
        return set()
    foreign = {
        str(name)
        for (_, name), found in signature.declared.items()
        if found.sort == "rule" and found.errors.source.name.startswith(os.pardir + os.sep)
    }
    for name, errors in _listed(signature, "borrow"):
        with errors.caught(name):
            if name not in foreign:
                message = f"no module outside the grammar's folder has a rule `{name}`"
                raise _unknown(name, message, foreign, "Import the module that has it.")
    return foreign - {str(name) for name, _ in _listed(signature, "borrow")}


def relaxed_features(signature: Signature) -> tuple[str, ...]:
    tested = dict.fromkeys(
        feature
        for kind in (*signature.names("type"), *signature.names("category"))
        for feature, value in signature.features(kind).items()
        if signature.kind(value) != "meaning"
    )
    for name, errors in _listed(signature, "relax"):
        with errors.caught(name):
            if name not in tested:
                message = f"no type or category has a feature `{name}` that can clash"
                raise _unknown(name, message, tested, "Name a feature that holds no meaning.")
    return tuple(dict.fromkeys(str(name) for name, _ in _listed(signature, "relax")))


def _values_of_meanings(signature: Signature) -> dict[str, str]:
    kinds = (signature.features(kind).items() for kind in signature.names("meaning"))
    return {name: kind for some in kinds for name, kind in some if signature.kind(kind.strip("{}")) != "meaning"}


def _require_value(name: Leaf, features: dict[str, str]) -> None:
    if name not in features:
        raise _unknown(name, f"no meaning has a value called `{name}`", features, "A role cannot be left out.")


def omitted_features(signature: Signature) -> tuple[str, ...]:
    for name, errors in _listed(signature, "omit"):
        with errors.caught(name):
            _require_value(name, _values_of_meanings(signature))
    return tuple(dict.fromkeys(str(name) for name, _ in _listed(signature, "omit")))


def partner_parameters(signature: Signature, paradigms: dict[str, dict[str, str]]) -> tuple[str, ...]:
    texts = {name for kinds in paradigms.values() for name, kind in kinds.items() if kind == TEXT}
    for name, errors in _listed(signature, "partners"):
        with errors.caught(name):
            if name not in texts:
                raise _unknown(name, f"no paradigm has a text called `{name}`", texts, "Name a parameter of type Text.")
    return tuple(dict.fromkeys(str(name) for name, _ in _listed(signature, "partners")))


def assumptions(signature: Signature) -> tuple[Assumption, ...]:
    found, features = [], _values_of_meanings(signature)
    for _, node, errors in signature.lists["assume"]:
        name, given, concepts = node.children
        with errors.caught(node):
            _require_value(name, features)
            members = given.children if isinstance(given, Node) and given.data == "alternatives" else [given]
            values = tuple(to_data(constant(signature, member, features[name])) for member in members)
            found.append((str(name), values, tuple(str(constant(signature, c, CONCEPT)) for c in concepts.children)))
    return tuple(found)


def fragment_categories(signature: Signature, rules: list[CompiledRule], complete: bool) -> tuple[str, ...]:
    """Unless the rules are `complete`, errors have cost some."""
    mothers = {rule.mother for rule in rules}
    for name, errors in _listed(signature, "fragments"):
        with errors.caught(name):
            require(signature, "category", name)
            if complete and name not in mothers:
                raise Problem("never-applies", name, f"no rule or paradigm makes any {name}", "Leave it out.")
    return tuple(dict.fromkeys(str(name) for name, _ in _listed(signature, "fragments")))


def fitted_weights(signature: Signature, rules: list[CompiledRule], complete: bool) -> dict[str, float]:
    names = dict.fromkeys(rule.name for rule in rules[1:])
    given: dict[str, float] = {}
    for line, errors in _lines(signature, "weights"):
        name, number = line.children
        with errors.caught(line):
            if complete and name not in names:
                remedy = "Remove the line, and run `rheme fit` again."
                raise _unknown(name, f"no rule or form of a paradigm is called `{name}`", names, remedy)
            if name in given:
                raise Problem("declared-twice", name, f"`{name}` is given two weights", "Remove one.")
            if not 0 < float(number) <= 1:
                raise Problem("impossible-value", number, "a weight is above 0 and at most 1")
            given[str(name)] = float(number)
    return given


def reweighted(rules: list[CompiledRule], given: dict[str, float]) -> list[float]:
    """By rule. The heaviest variant of a rule gets the weight that is given, and the others keep their ratios."""
    heaviest: dict[str, float] = {}
    for rule in rules[1:]:
        if rule.mother[0] != RUN:
            heaviest[rule.name] = max(rule.weight, heaviest.get(rule.name, 0))
    return [
        rule.weight / heaviest[rule.name] * given[rule.name]
        if index and rule.name in given and rule.mother[0] != RUN
        else rule.weight
        for index, rule in enumerate(rules)
    ]


def read_preferences(
    signature: Signature, facts: tuple[bytes, ...], paradigms: dict[str, dict[str, str]]
) -> dict[str, dict[str, tuple[str, ...]]]:
    """By role, and then by the sense that has the role or "" for any, the concepts that it prefers."""
    if not signature.lists["preferences"]:
        return {}
    lexicon = Lingware(list(facts), Limits(), [], {})

    def concept(name: Leaf) -> str:
        if not is_name(name):
            raise Problem("misplaced", name, "this is not a concept", "Write `eat, theme: food | drink`.")
        atom = text_atom(Concept(name))
        entries = map(marshal.loads, lexicon.find(LEMMAS, hash_name(str(name))))
        is_own_sense = any(p and sense_of(given, paradigms[p]) == name for p, given, *_ in entries)
        if not (
            signature.is_concept(name) or is_own_sense or lexicon.find(SENSES, atom) or lexicon.find(PARENTS, atom)
        ):
            remedy = "Add it to `concepts`, or give a word that sense."
            raise _unknown(name, f"no concept is called `{name}`", signature.names("concept"), remedy)
        return str(name)

    meanings = list(map(signature.features, signature.names("meaning")))
    roles = dict.fromkeys(
        feature
        for features in meanings
        for feature, kind in features.items()
        if signature.kind(kind.strip("{}")) == "meaning"
    )
    found: dict[str, dict[str, tuple[str, ...]]] = {}
    for line, errors in _lines(signature, "preferences"):
        (*heads, role), wanted = line.children[0].children, line.children[1]
        with errors.caught(line):
            if not any(features.get(SENSE) == CONCEPT for features in meanings):
                raise Problem("misplaced", line, "no meaning has a sense", f"Give one the feature `{SENSE}: Concept`.")
            if role not in roles:
                message = f"`{role}` is not a role: no meaning has another meaning under that name"
                raise _unknown(role, message, roles, "The role comes last: `eat, drink, agent: animal`.")
            members = wanted.children if isinstance(wanted, Node) and wanted.data == "alternatives" else [wanted]
            concepts, by_head = tuple(map(concept, members)), found.setdefault(str(role), {})
            for head in list(map(concept, heads)) or [""]:
                by_head[head] = (*by_head.get(head, ()), *concepts)
    return found
