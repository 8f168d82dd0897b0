"""The statements and proofs in ../shared, with its scorer."""

import json
import runpy

import pytest

from rheme.maths import check, formalize


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("name", "most_wrong"), [("textbook", 1), ("phenomena", 2)])
def test_statements(shared, name, most_wrong):
    verdict = runpy.run_path(str(shared.parent / "score" / "formulas.py"))["verdict"]
    statements = rows(shared / "math" / f"{name}.jsonl")
    found = [(formalize(row["text"]).formula, [row["gold"], *row.get("alt", [])]) for row in statements]
    verdicts = [verdict(formula.to("smtlib"), golds) for formula, golds in found if formula]
    assert verdicts.count("correct") >= 0.9 * len(statements)
    assert len(verdicts) - verdicts.count("correct") <= most_wrong


def test_proofs(shared):
    folder = shared / "math" / "proofs"
    expected = {row["file"]: (row["valid"], row["first_bad_line"]) for row in rows(folder / "index.jsonl")}
    reports = {name: check(folder / name) for name in expected}
    assert {name: (report.valid, report.first_bad_line) for name, report in reports.items()} == expected
