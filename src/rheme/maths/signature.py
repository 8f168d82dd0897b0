"""The vocabulary of finished formulas. A `Number` is an `Int` or a `Real`, whichever the arguments are."""

INT, REAL, NUMBER, SET, FUN, REL, BOOL, THING = "Int", "Real", "Number", "Set", "Fun", "Rel", "Bool", "Thing"
NUMERIC = (INT, REAL, NUMBER)

_GROUPS = {
    "Number Number -> Number": "+ - * max min",
    "Number -> Number": "neg abs",
    "Number Number -> Bool": "< <= > >=",
    "Real Real -> Real": "/ rpow",
    "Real -> Real": "sqrt",
    "Real -> Int": "to_int",
    "Real -> Bool": "is_int rational",
    "Int -> Int": "factorial",
    "Int Int -> Int": "mod gcd pow",
    "Int -> Bool": "natural even odd prime composite",
    "Int Int -> Bool": "divides coprime",
    "Int Int Int -> Bool": "congruent",
    "-> Set": "empty",
    "Real -> Set": "num",
    "Set -> Set": "complement powerset",
    "Set Set -> Set": "union inter diff product pair",
    "Set Set -> Bool": "member subset disjoint",
    "Fun -> Set": "domain codomain",
    "Fun Set -> Set": "app image preimage",
    "Fun Set Set -> Bool": "maps",
    "Fun Fun -> Fun": "compose",
    "Fun -> Fun": "inverse",
    "Set -> Fun": "identity",
    "Fun -> Bool": "injective surjective bijective",
    "Rel -> Set": "carrier",
    "Rel Set Set -> Bool": "related",
    "Rel -> Bool": "reflexive symmetric antisymmetric transitive equivalence",
}
SIGNATURE = {
    symbol: (tuple(heading.split()[:-2]), heading.split()[-1])
    for heading, symbols in _GROUPS.items()
    for symbol in symbols.split()
}
"""By symbol, the sorts of its arguments and its own."""

CONNECTIVES = frozenset({"and", "or", "not", "implies", "iff", "true", "false"})
SORT_NAMES = {
    **{INT: "an integer", REAL: "a real number", NUMBER: "a number", SET: "a set or an element", FUN: "a function"},
    **{REL: "a relation", BOOL: "a claim", THING: "a person or a thing"},
}
