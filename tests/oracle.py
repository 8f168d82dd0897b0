"""NLTK's answers, and ways to compare ours with them."""

import re
from itertools import product
from math import prod
from zlib import crc32

import nltk
from nltk.parse.chart import LeafEdge
from nltk.parse.featurechart import FeatureTreeEdge
from nltk.sem.drt import DrtParser
from nltk.sem.logic import Expression

import rheme


def ours(text, notation="fcfg", **limits):
    return rheme.loads(text, notation, limits=rheme.Limits(**limits), warn=False)


def _repeatably(bind):
    """NLTK names new variables from a global counter, and then takes an edge that it happens to build twice
    for two edges. Setting the counter from the edge's own content removes those repeats of one derivation."""

    def bind_repeatably(edge, category, bindings):
        nltk.sem.logic._counter._value = 100 * crc32(repr(sorted(bindings.items())).encode())
        return bind(edge, category, bindings)

    return bind_repeatably


FeatureTreeEdge._bind = _repeatably(FeatureTreeEdge._bind)
# NLTK's own ordered dictionary drops a derivation whose daughters are alphabetic variants of another's.
nltk.parse.chart.OrderedDict = dict


def parser_for(text, notation):
    if notation == "fcfg":
        logic = DrtParser() if "DRS" in text else None
        grammar = nltk.grammar.FeatureGrammar.fromstring(text, logic_parser=logic)
        return nltk.FeatureChartParser(grammar, max_time=None)
    grammar = (nltk.PCFG if notation == "pcfg" else nltk.CFG).fromstring(text)
    return nltk.ChartParser(grammar, max_time=None)


def trees(parser, words):
    try:
        parser.grammar().check_coverage(words)
    except ValueError:
        return []
    return list(parser.parse(words))


def count_without_repeats(parser, words):
    """Count on NLTK's chart the trees in which no edge lies below itself.

    NLTK's own count is the same without cycles. With several cycles it depends on the order of its agenda.
    """
    try:
        chart = parser.chart_parse(words)
    except ValueError:
        return 0
    known = {}

    def count(edge, above):
        above = frozenset(other for other in above if other.span() == edge.span())
        if edge in above:
            return 0
        if isinstance(edge, LeafEdge):
            return 1
        if (edge, above) not in known:
            lists = chart.child_pointer_lists(edge)
            known[edge, above] = sum(prod(count(child, above | {edge}) for child in children) for children in lists)
        return known[edge, above]

    start = parser.grammar().start()
    edges = [e for e in chart.select(start=0, end=len(words), is_complete=True) if not isinstance(e, LeafEdge)]
    if isinstance(start, nltk.FeatStruct):
        return sum(count(edge, ()) for edge in edges if nltk.unify(edge.lhs(), start))
    return sum(count(edge, ()) for edge in edges if edge.lhs() == start)


def sentences(alphabet, longest):
    return [list(words) for length in range(longest + 1) for words in product(alphabet, repeat=length)]


def shape(tree):
    """A tree as text, with the variables of each label numbered."""
    if isinstance(tree, str):
        return tree
    return f"({numbered(label_text(tree.label()))} {' '.join(map(shape, tree))})"


def label_text(label):
    if not isinstance(label, nltk.FeatStruct):
        return label
    label = label.copy()
    for part in list(label.walk()):
        for key, value in list(part.items() if isinstance(part, dict) else enumerate(part)):
            if isinstance(value, Expression):
                part[key] = canonical(value)
            elif isinstance(value, bool) and key != nltk.featstruct.SLASH:
                part[key] = int(value)
    return repr(label)


def numbered(text):
    names = {}
    return re.sub(r"[?@]\w+", lambda match: names.setdefault(match[0], f"?{len(names)}"), text)


def canonical(expression, scope=None, free=None):
    """An NLTK formula as text, the same for all its alphabetic variants."""
    scope, free = scope or {}, {} if free is None else free
    if isinstance(expression, nltk.sem.logic.AbstractVariableExpression):
        name = expression.variable.name
        if name in scope or not re.fullmatch(r"[a-zA-Z]\d*|[?@].*", name):
            return scope.get(name, name)
        return free.setdefault(name, f"free{len(free)}")
    bound = []
    if isinstance(expression, nltk.sem.logic.VariableBinderExpression):
        bound = [expression.variable]
    elif isinstance(expression, nltk.sem.drt.DRS | nltk.sem.drt.DrtConcatenation):
        bound = expression.get_refs()
    level = len(set(scope.values())) and max(int(name[5:]) for name in scope.values()) + 1
    scope = {**scope, **{variable.name: f"bound{level + n}" for n, variable in enumerate(bound)}}
    parts = expression.visit(lambda part: canonical(part, scope, free), list)
    return f"{type(expression).__name__.removeprefix('Drt')}{len(bound)}({' '.join(parts)})"
