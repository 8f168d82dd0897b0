"""The features of rules, as patterns for the native runtime."""

from collections import Counter
from collections.abc import Set

from rheme.features.codec import UNNAMED, Codec
from rheme.features.values import FeatureList, Features, Variable, records_in
from rheme.features.vocabulary import FIXED_FEATURES, SavedVocabulary, Vocabulary
from rheme.native.parsing.flags import TWIN_SHIFT, VERBATIM
from rheme.native.terms.cells import ROOT

from .deferral import deferrable_features
from .image import FeatureImage, Patterns, cells
from .source import WORD, Production
from .twins import find_twins


def build_features(rules: list[Production], nonterminals: list[str], cyclic: bool, is_drt: bool) -> FeatureImage:
    twins = find_twins(rules)
    deferred = deferrable_features(rules, twins)
    groups = {number: group for group, members in enumerate(twins, 1) for number in members}
    features, signed = _survey(rules)
    vocabulary = Vocabulary(SavedVocabulary(features))
    parsing, reading = Codec(vocabulary, compared=True), Codec(vocabulary, compared=False)
    for_parsing = _patterns(rules, nonterminals, parsing, groups, deferred)
    for_cycles = _patterns(rules, nonterminals, parsing, groups, set()) if cyclic and deferred else None
    for_readings = _patterns(rules, nonterminals, reading, {}, set())
    return FeatureImage(
        vocabulary.save(), tuple(sorted(deferred)), signed, for_parsing, for_cycles, for_readings, is_drt
    )


def _survey(rules: list[Production]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All features, those that daughters mention most first, for the quick check; and the signed ones."""
    mentions = Counter(feature for rule in rules for daughter in rule.categories[:-1] for feature in daughter.slots)
    features = dict.fromkeys([*FIXED_FEATURES, *(feature for feature, _ in mentions.most_common())])
    signed = set()
    for record in records_in(category for rule in rules for category in rule.categories):
        for feature, value in record.slots.items():
            features[feature] = None
            if isinstance(value, bool):
                signed.add(feature)
    return tuple(features), tuple(sorted(signed))


def _patterns(
    rules: list[Production], nonterminals: list[str], codec: Codec, twins: dict[int, int], omitted: Set[str]
) -> Patterns:
    terms = [0]  # so that no pattern has the offset 0
    offsets: dict[tuple[int, ...], int] = {}

    def place(term: list[int]) -> int:
        if (offset := offsets.setdefault(tuple(term), len(terms))) == len(terms):
            terms.extend(term)
        return offset

    pattern_at, variables_at, flags = [], [], []
    for number, rule in enumerate(rules):
        variables: dict[str, int] = {}
        categories = iter(rule.categories)
        for symbol in (*rule.daughters, rule.mother):
            is_word = symbol[0] == WORD
            pattern_at.append(0 if is_word else place(codec.encode(_without(next(categories), omitted), variables)))
        # Names would only keep equal categories apart, except in twins, which NLTK tells apart by them.
        named = not codec.compared or number in twins
        names = variables if named else (f"{UNNAMED}{index}" for index in range(len(variables)))
        variables_at.append(place(codec.encode(FeatureList(map(Variable, names)))))
        verbatim = not codec.compared and len(rule.categories) == 1
        flags.append(twins.get(number, 0) << TWIN_SHIFT | (VERBATIM if verbatim else 0))
    atoms = [codec.encode(name)[ROOT] for name in nonterminals]
    return Patterns(cells(terms), cells(pattern_at), cells(variables_at), cells(flags), cells(atoms))


def _without(category: Features, omitted: Set[str]) -> Features:
    if omitted.isdisjoint(category.slots):
        return category
    return Features({feature: value for feature, value in category.slots.items() if feature not in omitted})
