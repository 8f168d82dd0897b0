"""An engine of its own: the longest phrases of one category in any text, whether or not the whole has a parse."""

import sys
from collections import defaultdict

import rheme


def constituents(rules, text):
    """Bottom up, every category over every stretch of the text. Empty rules are left out."""
    starting = defaultdict(list)
    for rule in rules.rules:
        starting[rule.daughters[:1]].append(rule)
    words = rules.words(text)
    found = defaultdict(set)  # by start: each end and category

    def sequences(symbols, start):
        if not symbols:
            yield start, ()
            return
        for end, category in found[start]:
            if category.symbol == symbols[0]:
                yield from ((last, (category, *rest)) for last, rest in sequences(symbols[1:], end))

    for start in sorted({start for start, _, _ in words}, reverse=True):  # so that all that can follow is known
        agenda = [(end, category) for first, end, category in words if first == start]
        for end, category in agenda:
            if (end, category) not in found[start]:
                found[start].add((end, category))
                for rule in starting[category.symbol,]:
                    for last, rest in sequences(rule.daughters[1:], end):
                        if mother := rules.apply(rule, category, *rest):
                            agenda.append((last, mother))
    return found


def chunks(grammar, name, text):
    rules = grammar.rule_interface()
    covered = 0
    for start, found in sorted(constituents(rules, text).items()):
        ends = [end for end, category in found if rules.symbols[category.symbol] == name]
        if ends and start >= covered:
            covered = max(ends)
            yield start, covered


if __name__ == "__main__":
    path, name, text = sys.argv[1:]
    for start, end in chunks(rheme.load(path), name, text):
        print(*text.split()[start:end])
