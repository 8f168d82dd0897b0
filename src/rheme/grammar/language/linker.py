"""Joining compiled modules into one image, and the checks that need the whole grammar."""

import marshal
import zlib
from itertools import accumulate
from math import log
from typing import NamedTuple

from rheme.errors import Diagnostic
from rheme.features.typed import Concept
from rheme.features.typed_codec import Encoder, text_atom
from rheme.limits import Limits
from rheme.native import Lingware, Machine
from rheme.native.bodies.kinds import MEETS, PARENTS

from ..backbone import build_backbone, derivable
from ..checks import reachable
from ..image import BOUND, Backbone, Image, Patterns, TypedImage, cells, reals
from ..source import ROOT, WORD
from .control import (
    assumptions,
    fitted_weights,
    fragment_categories,
    omitted_features,
    partner_parameters,
    read_preferences,
    relaxed_features,
    reweighted,
    unborrowed_rules,
)
from .expressions import ANY
from .facts import Facts
from .meanings import meaning_program
from .modules import CompiledModule, CompiledRule
from .morphology import Change
from .nodes import Errors, Leaf, Problem
from .paradigms import LEXICAL, read_change
from .rules import RUN, Part, PlainRule
from .sequences import PAIR, sequencing_rules
from .signature import Signature, kind_of, require
from .solving import Solver


class Unit(NamedTuple):
    errors: Errors
    module: CompiledModule
    library: bytes


def link(
    units: list[Unit], signature: Signature, sources: tuple[tuple[str, bytes], ...], lost: set[str]
) -> Image | None:
    """The first unit is the grammar's own file. With errors, old or new, there is no image.

    `lost` has the mothers of the rules that are missing because of errors.
    """
    placed = [_root_rule(signature, units[0].errors)]
    placed += [(CompiledRule(*rule), unit.errors) for unit in units for rule in unit.module.rules]
    left_out = unborrowed_rules(signature)
    placed[1:] = [(rule, errors) for rule, errors in placed[1:] if rule.name not in left_out]
    rules = [rule for rule, _ in placed]
    used = dict.fromkeys(symbol for rule in rules for symbol in (rule.mother, *rule.daughters))
    nonterminals = [symbol for symbol in used if symbol[0] != WORD]
    terminals = [symbol for symbol in used if symbol[0] == WORD]
    number = {symbol: index for index, symbol in enumerate([*nonterminals, *terminals])}
    numbered = [(number[rule.mother], [number[symbol] for symbol in rule.daughters]) for rule in rules]
    backbone = build_backbone(numbered, len(nonterminals), len(used))
    patterns = _patterns(rules)
    declared = _declared_facts(signature)

    producers: list[list[int]] = [[] for _ in nonterminals]
    for index, (mother, _) in enumerate(numbered):
        producers[mother].append(index)
    machine = Machine(backbone, patterns, None, Limits(), lingware=Lingware([declared[0]], Limits(), [], {}))
    productive = derivable(numbered, range(len(nonterminals), len(used)))
    unmatched = [
        (rule, n) for rule, n in machine.unmatched(producers) if lost.isdisjoint([rules[rule].daughters[n], ANY])
    ]
    _check_applicable(
        placed, unmatched, {symbol for symbol in nonterminals if number[symbol] not in productive and not lost}
    )
    orthography = _orthography(signature)
    facts = (*declared, *(unit.module.facts for unit in units))
    relaxed, fragments = relaxed_features(signature), fragment_categories(signature, rules, not lost)
    paradigms = {name: kinds for unit in units for name, kinds in unit.module.paradigms.items()}
    preferences, fitted = read_preferences(signature, facts, paradigms), fitted_weights(signature, rules, not lost)
    omitted, assumed = omitted_features(signature), assumptions(signature)
    partners = partner_parameters(signature, paradigms)
    sequences = sequencing_rules(signature, rules, not lost)
    if units[0].errors.found:
        return None

    samples = {LEXICAL + form: word for unit in reversed(units) for form, word in unit.module.samples.items()}
    modules = [unit.errors.source.name for unit in units]
    weights = reweighted(rules, fitted)
    weights = weights if any(weight != 1 for weight in weights) else []
    lexical = {rule.daughters[0]: rule.tested for rule in rules if rule.tested}
    typed = TypedImage(
        types=tuple(signature.types),
        patterns=patterns,
        facts=facts,
        libraries=tuple((unit.library, tuple(unit.module.entries)) for unit in units if unit.library),
        sources=sources,
        modules=tuple(modules),
        rules=marshal.dumps([(rule.name, errors.source.name, rule.meaning) for rule, errors in placed]),
        terminals={symbol.removeprefix(WORD): (number[symbol], lexical.get(symbol, ())) for symbol in terminals},
        paradigms=paradigms,
        open_classes=tuple(open_class for unit in units for open_class in unit.module.open_classes),
        words=zlib.compress("\n".join(unit.module.words for unit in units if unit.module.words).encode(), 1),
        functions={name: _heading(signature, name) for name in signature.names("function")},
        globals={
            name: kind_of(signature, signature.declared["value", name].node.children[1])
            for name in signature.names("global")
        },
        lenient=tuple(index for index, rule in enumerate(rules) if rule.is_lenient),
        orthography=orthography,
        transformations={
            sort: tuple(str(declared.node.children[0]) for declared in signature.lists[sort])
            for sort in ("transfer", "rewrite")
        },
        relaxed=relaxed,
        omitted=omitted,
        assumed=assumed,
        partners=partners,
        has_bound_forms=any(BOUND in unit.module.words for unit in units),
        fragments=fragments,
        preferences=preferences,
        fitted=tuple(fitted),
        sequence_backbone=_sequence_backbone(sequences, number, len(nonterminals)) if sequences else None,
        sequence_patterns=_patterns(sequences) if sequences else None,
    )
    return Image(
        symbols=(
            *("" if name[0] == RUN else name for name in nonterminals),
            *(samples.get(s, "" if s.startswith(LEXICAL) else s[1:]) for s in terminals),
        ),
        backbone=backbone,
        lines=cells(errors.source.line_at(rule.offset) for rule, errors in placed),
        probabilities=reals(weights),
        costs=reals(abs(log(weight)) for weight in weights),
        features=None,
        typed=typed,
        warnings=tuple(_unreachable(placed)),
    )


def _root_rule(signature: Signature, errors: Errors) -> tuple[CompiledRule, Errors]:
    """Without `start`, a grammar has only functions and lingware to offer, and parses nothing."""
    name, daughter = Leaf.of(" ", "NAME", 0), Part(WORD, WORD, False)
    if start := signature.settings.get("start"):
        errors, name = start.errors, start.node.children[0]
        with errors.caught(name):
            require(signature, "category", name)
            daughter = Part(str(name), str(name))
    rule = PlainRule("start", name, [daughter], Part(ROOT, ROOT), [])
    variables, patterns = Solver(signature, Encoder()).patterns(rule)
    program = meaning_program(rule, signature)
    return CompiledRule(
        rule.name, name.offset, ROOT, (daughter.symbol,), variables, patterns, rule.bodies, 1.0, program, (), False
    ), errors


def _sequence_backbone(rules: list[CompiledRule], number: dict[str, int], nonterminals: int) -> Backbone:
    """With the symbols of the whole grammar. That of the root stands for a pair of morphemes."""
    renamed = number | {PAIR.symbol: number[ROOT]}
    numbered = [(renamed[rule.mother], [number[symbol] for symbol in rule.daughters]) for rule in rules]
    return build_backbone(numbered, nonterminals, len(number))


def _orthography(signature: Signature) -> tuple[tuple[Change, ...], bool]:
    if declared := signature.settings.get("orthography"):
        name, option = declared.node.children
        with declared.errors.caught(name):
            if option not in (None, "capitals"):
                raise Problem("unknown-name", option, f"an orthography has no `{option}`", "Write `with capitals`.")
            lines = require(signature, "spelling", name).children[1:]
            return tuple(read_change(signature, line) for line in lines), bool(option)
    return (), False


def _patterns(rules: list[CompiledRule]) -> Patterns:
    terms = dict.fromkeys(term for rule in rules for term in (rule.variables, *rule.patterns) if term)
    offsets = dict(zip(terms, accumulate((len(term) // 8 for term in terms), initial=1), strict=False))
    return Patterns(
        cells=b"".join([cells([0]), *terms]),
        pattern_at=cells(offsets.get(term, 0) for rule in rules for term in rule.patterns),
        variables_at=cells(offsets[rule.variables] for rule in rules),
        flags=cells([0] * len(rules)),
        actions=cells(key for rule in rules for key in rule.bodies),
    )


def _declared_facts(signature: Signature) -> tuple[bytes, bytes]:
    types, concepts = Facts(), Facts()
    for kinds in signature.meets():
        types.add(MEETS, 0, 0, cells(map(text_atom, kinds)))
    types.add_names({text_atom(kind): kind for kind in signature.types.ancestors})
    for name, parents in signature.concepts.items():
        concepts.add(PARENTS, text_atom(Concept(name)), 0, cells(text_atom(Concept(parent)) for parent in parents))
    return types.block(), concepts.block()


def _heading(signature: Signature, function: str) -> tuple[str, ...]:
    parameters = signature.declared["call", function].node.children[1]
    return tuple(kind_of(signature, parameter.children[1]) for parameter in parameters.children)


def _check_applicable(
    placed: list[tuple[CompiledRule, Errors]], unmatched: list[tuple[int, int]], barren: set[str]
) -> None:
    """A rule is in error if none of its variants can apply."""
    defined = {rule.mother for rule, _ in placed}
    reasons: dict[int, str] = {}
    for index, daughter in unmatched:
        symbol = placed[index][0].daughters[daughter]
        lack = f"makes any {symbol}" if symbol not in defined else f"makes the kind of {symbol} that it asks for"
        reasons.setdefault(index, f"no rule or paradigm {lack}")
    for index, (rule, _) in enumerate(placed if not reasons else ()):  # or each would make many more
        if rule.mother in barren and rule.mother != ROOT:
            reasons[index] = f"every rule for {rule.mother} needs something that cannot be built"
    alive = {rule.name for index, (rule, _) in enumerate(placed) if index not in reasons and rule.mother[0] != RUN}
    for index, reason in reasons.items():
        rule, errors = placed[index]
        if rule.name not in alive or rule.mother[0] == RUN:
            alive.add(rule.name)
            place = Leaf.of(rule.name, "NAME", rule.offset)
            errors.add(
                "never-applies",
                place,
                f"`{rule.name}` can never apply: {reason}",
                "Loosen its constraints, or add what it lacks.",
            )


def _unreachable(placed: list[tuple[CompiledRule, Errors]]) -> list[Diagnostic]:
    """Only in the grammar's own file: an imported module may well offer more than is used."""
    root, own = placed[0]
    reached = reachable((rule.mother, rule.daughters) for rule, _ in placed)
    first = {rule.mother: rule for rule, errors in reversed(placed) if errors is own and rule.mother[0] != RUN}
    return [
        own.source.warning(
            "unreachable-category",
            rule.offset,
            mother,
            f"`{mother}` cannot be reached from the start category `{root.daughters[0]}`",
            "Use it in a rule, or remove its rules.",
        )
        for mother, rule in reversed(first.items())
        if mother not in reached and root.daughters[0] != WORD
    ]
