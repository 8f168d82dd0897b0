"""The published counts of the large grammars, and the meanings of NLTK's sample grammars."""

import json
import re

import oracle
import pytest

import rheme


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def without_variable_names(meanings):
    return sorted(re.sub(r"\b[a-zF]\d*\b", "v", meaning) for meaning in meanings)


@pytest.mark.parametrize("name", ["atis.cfg", "commandtalk.cfg", "alvey.fcfg"])
def test_large_grammar(shared, name):
    path = shared / "grammars" / name
    expected = cases(path.with_suffix(".cases.jsonl"))
    for _compiled_then_cached in range(2):
        parses = list(rheme.load(path, warn=False).parse_many([case["text"] for case in expected], jobs=2))
        assert [parse.count for parse in parses] == [case["parses"] for case in expected]
    for parse in parses:
        line = json.loads(parse.to_json(best=2))
        assert len(line["readings"]) == min(2, parse.count)
        assert (line["error"] is None) == bool(parse)
        if parse.count < 500:
            assert len(list(parse)) == parse.count


def test_small_grammars(shared):
    folder = shared / "grammars" / "small"
    for case in cases(folder / "cases.jsonl"):
        line = json.loads(rheme.load(folder / case["grammar"], warn=False).parse(case["text"]).to_json(None))
        assert line["parses"] == len(line["readings"]) == case["parses"], case
        meanings = [reading["sem"] for reading in line["readings"] if reading["sem"] is not None]
        assert without_variable_names(meanings) == without_variable_names(case.get("sem", [])), case
        if "best_prob" in case:
            assert line["readings"][0]["probability"] == pytest.approx(case["best_prob"])


def test_every_node_of_the_small_grammars_is_as_in_nltk(shared):
    """This also shows that each variable is bound where NLTK binds it."""
    folder = shared / "grammars" / "small"
    for case in cases(folder / "cases.jsonl"):
        path = folder / case["grammar"]
        if case["parses"] and path.suffix == ".fcfg":
            parser = oracle.parser_for(path.read_text(encoding="utf-8"), "fcfg")
            expected = sorted(map(oracle.shape, parser.parse(case["text"].split())))
            readings = rheme.load(path, warn=False).parse(case["text"])
            assert sorted(oracle.shape(reading.to_nltk()) for reading in readings) == expected, case


def test_the_sample_that_nltk_cannot_load_gets_each_error_with_its_line(shared):
    with pytest.raises(rheme.GrammarError) as raised:
        rheme.load(shared / "grammars/small/sample/chat80.fcfg")
    assert any("`%include` is not a directive" in error.message for error in raised.value.diagnostics)
    assert len({error.line for error in raised.value.diagnostics}) > 10
