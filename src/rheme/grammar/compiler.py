"""From a grammar's text to its image."""

from math import log

from rheme.errors import Diagnostic
from rheme.features.values import variables_in

from .backbone import build_backbone, has_cycle
from .checks import check
from .image import Image, cells, reals
from .nltk.productions import read_productions
from .patterns import build_features
from .source import WORD, Production, Source

IMPOSSIBLE = 1e6  # the cost of a rule whose probability is 0; infinity would not survive subtraction


def compile_grammar(source: Source, notation: str) -> Image:
    read = read_productions(source, notation)
    warnings = list(read.warnings)
    rules = _name_mothers(read.rules) if read.has_features else _without_repeats(read.rules, source, warnings)
    warnings += check(rules, source)

    used = dict.fromkeys(symbol for rule in rules for symbol in (rule.mother, *rule.daughters))
    nonterminals = [symbol for symbol in used if symbol[0] != WORD]
    words = [symbol for symbol in used if symbol[0] == WORD]
    number = {symbol: index for index, symbol in enumerate([*nonterminals, *words])}.__getitem__
    numbered = [(number(rule.mother), list(map(number, rule.daughters))) for rule in rules]
    probabilities = [rule.probability for rule in rules] if read.has_probabilities else []
    return Image(
        symbols=(*nonterminals, *(word[1:] for word in words)),
        backbone=build_backbone(numbered, len(nonterminals), len(used)),
        lines=cells(source.line_at(rule.offset) for rule in rules),
        probabilities=reals(probabilities),
        costs=reals(abs(log(probability)) if probability else IMPOSSIBLE for probability in probabilities),
        features=build_features(rules, nonterminals, has_cycle(numbered), read.is_drt) if read.has_features else None,
        typed=None,
        warnings=tuple(sorted(warnings, key=lambda warning: (warning.line, warning.column))),
    )


def _without_repeats(rules: list[Production], source: Source, warnings: list[Diagnostic]) -> list[Production]:
    """A repeated rule counts once, with its highest probability."""
    kept: dict[tuple[str, tuple[str, ...]], Production] = {}
    for rule in rules:
        earlier = kept.setdefault(rule[:2], rule)
        if earlier is not rule and rule.probability + earlier.probability < 2:
            message = f"this repeats line {source.line_at(earlier.offset)}; the higher probability counts"
            remedy = "Write the rule once, with the sum of the probabilities."
            warnings.append(source.diagnostic("warning", "repeated-rule", rule.offset, 1, message, remedy))
            kept[rule[:2]] = max(earlier, rule, key=lambda either: either.probability)
    return list(kept.values())


def _name_mothers(rules: list[Production]) -> list[Production]:
    """A mother named by a daughter's feature can be any category, so it gets a rule for each."""
    names = dict.fromkeys(symbol for rule in rules for symbol in rule.daughters if symbol[0] not in (WORD, "?"))
    named = []
    for rule in rules:
        if rule.mother[0] == "?" and any(rule.mother in variables_in(c) for c in rule.categories[:-1]):
            named += [rule._replace(mother=name) for name in names]
        else:
            named.append(rule)
    return named
