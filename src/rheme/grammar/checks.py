"""Warnings about grammars that load, but probably do not say what was meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rheme.errors import Diagnostic
from rheme.features.values import NAME, SLASH, records_in
from rheme.spelling import Speller, did_you_mean, fold

from .source import ROOT, WORD, Production, Source

RARE = 2  # a feature that is written more often than this is taken to be meant, unless only its case differs


def check(rules: list[Production], source: Source) -> list[Diagnostic]:
    by_mother = defaultdict(list)
    first_use: dict[str, Production] = {}
    for rule in reversed(rules):
        by_mother[rule.mother].append(rule)
        for symbol in rule.daughters:
            first_use[symbol] = rule
    return [
        *_undefined(by_mother, first_use, source),
        *_unreachable(by_mother, rules[0].daughters[0], source),
        *_untypable_words(first_use, source),
        *_misspelt_features(rules, source),
    ]


def _undefined(
    by_mother: dict[str, list[Production]], first_use: dict[str, Production], source: Source
) -> Iterator[Diagnostic]:
    speller = None
    for symbol, rule in first_use.items():
        if symbol[0] == "?":
            message = f"a daughter named by a variable matches nothing, so this rule with `{symbol}` never applies"
            yield source.warning("variable-category", rule.offset, symbol, message, "Write a rule for each category.")
        elif symbol[0] != WORD and symbol not in by_mother:
            speller = speller or Speller(list(by_mother))
            remedy = did_you_mean(speller.near(symbol)) or f"Add a rule for it, or write `'{symbol}'` for a word."
            yield source.warning("undefined-category", rule.offset, symbol, f"no rule defines `{symbol}`", remedy)


def reachable(rules: Iterable[tuple[str, Iterable[str]]]) -> set[str]:
    """The symbols that ROOT leads to by rules, which are mothers with their daughters."""
    below: dict[str, set[str]] = defaultdict(set)
    for mother, daughters in rules:
        below[mother].update(daughters)
    reached, pending = {ROOT}, [ROOT]
    while pending:
        pending += (new := below[pending.pop()] - reached)
        reached |= new
    return reached


def _unreachable(by_mother: dict[str, list[Production]], start: str, source: Source) -> Iterator[Diagnostic]:
    reached = reachable((mother, rule.daughters) for mother, rules in by_mother.items() for rule in rules)
    for mother, rules in by_mother.items():
        if mother not in reached:
            message = f"`{mother}` cannot be reached from the start category `{start}`"
            remedy = "Use it in a rule, name it in `%start`, or remove its rules."
            yield source.warning("unreachable-category", rules[-1].offset, mother, message, remedy)


def _untypable_words(first_use: dict[str, Production], source: Source) -> Iterator[Diagnostic]:
    for symbol, rule in first_use.items():
        if symbol[0] == WORD and (word := symbol[1:]).split() != [word]:
            message = f"text is split on white space, so it never has the word {word!r}"
            remedy = (
                f"Write {' '.join(map(repr, word.split()))}." if word.split() else "For an empty rule, write nothing."
            )
            yield source.diagnostic("warning", "untypable-word", rule.offset, 1, message, remedy)


def _misspelt_features(rules: list[Production], source: Source) -> Iterator[Diagnostic]:
    """A feature is suspect if it looks like a commoner one, and never stands beside that one."""
    uses: Counter[str] = Counter()
    shapes: dict[tuple[str, ...], Production] = {}
    seen = set()
    for rule in rules:
        for record in records_in(rule.categories):
            if id(record) not in seen:  # the alternatives of a line share their mother
                seen.add(id(record))
                uses.update(record.slots.keys())
                shapes.setdefault(tuple(record.slots), rule)
    del uses[NAME], uses[SLASH]
    features = [feature for feature, _ in uses.most_common()]
    spellings = Counter(map(fold, features))
    for rank, feature in enumerate(features):
        if uses[feature] > RARE and spellings[fold(feature)] == 1:
            continue
        homes = [shape for shape in shapes if feature in shape]
        others = [other for other in features[:rank] if not any(other in shape for shape in homes)]
        near = [other for other in others if fold(other) == fold(feature)]
        if not near and len(feature) > 1 and (others := [other for other in others if len(other) > 2]):
            near = [other for other in Speller(others).near(feature) if not _numbered_alike(other, feature)]
        if near:
            times = {1: "once", 2: "twice"}.get(uses[feature], f"{uses[feature]} times")
            message = f"`{feature}` is written only {times}, and never unifies with `{near[0]}`"
            yield source.warning("misspelt-feature", shapes[homes[0]].offset, feature, message, did_you_mean(near))


def _numbered_alike(first: str, second: str) -> bool:
    return first.rstrip("0123456789") == second.rstrip("0123456789")
