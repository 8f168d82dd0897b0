"""A limit is reported as a limit, and leaves the grammar usable."""

import json

import pytest
from oracle import ours

from rheme import LimitError

AMBIGUOUS = "S -> S S | 'a'"


@pytest.mark.parametrize(
    ("limit", "value"), [("words", 50), ("nodes", 1000), ("steps", 10_000), ("memory", 1), ("seconds", 0.001)]
)
def test_each_limit_has_its_name(limit, value):
    grammar = ours(AMBIGUOUS, "cfg", **{limit: value})
    with pytest.raises(LimitError, match=f"--max-{limit}") as raised:
        grammar.parse("a " * 400)
    assert raised.value.limit == limit
    lines = [json.loads(parse.to_json()) for parse in grammar.parse_many(["a a a", "a " * 400, "a a"])]
    assert [line["parses"] for line in lines] == [2, None, 1]
    assert (lines[1]["error"]["code"], lines[1]["error"]["limit"]) == ("limit", limit)


def test_an_item_at_a_limit_does_not_pass_for_one_without_a_parse():
    [parse] = ours(AMBIGUOUS, "cfg", words=2).parse_many(["a a a"])
    for ask in (bool, list, lambda parse: parse.count):
        with pytest.raises(LimitError):
            ask(parse)


def test_listing_too_many_readings_is_refused_at_once():
    line = json.loads(ours(AMBIGUOUS, "cfg").parse("a " * 30).to_json(best=None))
    assert (line["parses"], line["readings"], line["error"]["limit"]) == (1002242216651368, [], "readings")


@pytest.mark.parametrize(
    "rules",
    [
        "S[F=[G=?x]] -> S[F=?x, +K]",
        "S[F=[G=?x]] -> S[F=?x, +K]\nS[F=[H=?x]] -> S[F=?x, +K]",
        "S[F=(?x + ?x)] -> S[F=?x]",
        "S[F=<?x & ?x>] -> S[F=?x]",
    ],
)
def test_endless_categories_reach_a_limit(rules):
    with pytest.raises(LimitError):
        ours(f"%start S\nS[F=<rain>] -> 'a'\n{rules}", memory=32, steps=5_000_000).parse("a")


def test_steps_do_not_depend_on_what_was_parsed_before():
    rules = "%start S\nS[F=?x] -> S[F=?x] S[F=?x]\nS[F=(a, b)] -> 'a'\nS[F=(?x + ?y)] -> S[F=?x] 'b' S[F=?y]"

    def passes(steps, before):
        grammar = ours(rules, steps=steps)
        return list(grammar.parse_many([*before, "a b a b a a"], jobs=1))[-1].report(str, 0).parses is not None

    low, high = 1, 1 << 20
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if passes(middle, []) else (middle + 1, high)
    assert passes(low, ["a a", "a b a"])
    assert not passes(low - 1, ["a a", "a b a"])
