"""Results as people and scripts see them."""

from collections.abc import Iterator
from functools import partial
from math import exp, floor, log
from typing import Any, TypeAlias

import click

from rheme.engines.parser import Parse, Report, digits
from rheme.engines.readings import Reading, Tree
from rheme.native import bracketed_word

Output: TypeAlias = tuple[str, str, bool]  # for standard output; for standard error; whether there is a result

DEEPEST_INDENT = 60
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)] if chr(code) not in "\t\n"}


def as_json(parse: Parse, best: int | None) -> Output:
    report = parse.report(Reading.to_json, best)
    return report.to_json() + "\n", "", report.error is None


def as_count(parse: Parse) -> Output:
    report = parse.report(str, 0)
    return _output(f"{'?' if report.parses is None else digits(report.parses)}\t{inert(report.text)}\n", report)


def as_text(parse: Parse, best: int | None, styled: bool) -> Output:
    report = parse.report(partial(_reading, styled=styled), best)
    summary = "no count" if report.parses is None else f"{digits(report.parses)} parse{'s' * (report.parses != 1)}"
    if report.readings and len(report.readings) != report.parses:
        summary += f", {len(report.readings)} shown"
    if report.relaxation:
        summary += f", by {report.relaxation} relaxation"
    heading = _style(report.text, styled, bold=True) + _style(f"  ({summary})", styled, dim=True)
    return _output("\n\n".join([heading, *report.readings]) + "\n" * (1 + bool(report.readings)), report)


def _output(text: str, report: Report) -> Output:
    return text, inert(f"{report.error}\n") if report.error else "", report.error is None


def inert(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def _style(text: str, styled: bool, **style: Any) -> str:
    return click.style(inert(text), **style) if styled and text else inert(text)


def _reading(reading: Reading, styled: bool) -> str:
    lines = list(_outline(reading.tree)) if styled else [inert(_brackets(reading.tree))]
    for sem in (fragment.sem for fragment in reading.fragments):
        if sem is not None:
            lines.append(_style("meaning: ", styled, dim=True) + _style(str(sem), styled, fg="yellow"))
    if reading.skipped:
        lines.append(_style("skipped: ", styled, dim=True) + inert(" ".join(reading.skipped)))
    for head, role, sense in reading.violations:
        lines.append(_style("unlikely: ", styled, dim=True) + inert(f"{sense} as the {role} of {head or 'this'}"))
    if (logarithm := reading.log_probability) is not None:
        lines.append(_style("probability: ", styled, dim=True) + _probability(logarithm))
    return "\n".join(lines)


def _probability(logarithm: float) -> str:
    if logarithm > -700 or logarithm == float("-inf"):
        return f"{exp(logarithm):.6g}"
    exponent = floor(logarithm / log(10))
    return f"{exp(logarithm - exponent * log(10)):.6g}e{exponent}"


def _features(tree: Tree) -> str:
    return str(tree.syntactic_features).replace(tree.label, "", 1).removeprefix("[]")


def _brackets(root: Tree) -> str:
    """A node goes on a line of its own, except below a node that has no other child and no features."""
    parts = []
    pending: list[tuple[Tree | str, str, int]] = [(root, "", 0)]
    while pending:
        node, gap, depth = pending.pop()
        if isinstance(node, str):
            parts.append(gap + node)
            continue
        features, children = _features(node), node.children
        parts.append(f"{gap}({node.label}{features}")
        inline = all(isinstance(child, str) for child in children) or (len(children) == 1 and not features)
        depth += not inline
        gap = " " if inline else "\n" + "  " * min(depth, DEEPEST_INDENT)
        pending.append((")", "", 0))
        pending += [(bracketed_word(c) if isinstance(c, str) else c, gap, depth) for c in reversed(children)]
    return "".join(parts)


def _outline(root: Tree) -> Iterator[str]:
    pending: list[tuple[Tree | str, str, str]] = [(root, "", "")]
    while pending:
        node, branch, trunk = pending.pop()
        line = _style(branch, True, dim=True)
        if isinstance(node, str):
            yield line + _style(node, True, fg="green")
            continue
        line += _style(node.label, True, fg="blue", bold=True) + _style(_features(node), True, fg="cyan")
        children = node.children
        if all(isinstance(child, str) for child in children):
            yield f"{line}  {_style(' '.join(map(str, children)) or 'ε', True, fg='green')}"
            continue
        yield line
        trunk = trunk[-3 * DEEPEST_INDENT :]
        pending.append((children[-1], trunk + "└─ ", trunk + "   "))
        pending += [(child, trunk + "├─ ", trunk + "│  ") for child in reversed(children[:-1])]
