"""Reports as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator, Sequence
from html import escape

from .results import Report

STYLE = """
:root { color-scheme: light dark; --good: light-dark(#17703f, #6fd39b); --bad: light-dark(#b3261e, #ff9a90) }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin-bottom: 2rem } td, th { padding: .1rem .6rem; text-align: left }
td { vertical-align: top } .number { color: gray; text-align: right; user-select: none }
.text { font-family: ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere }
.good { color: var(--good) } .bad { color: var(--bad) }
tr.faulty { background: color-mix(in srgb, var(--bad) 10%, transparent) }
"""


def html_page(reports: Sequence[Report]) -> str:
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>Checked proofs</title><style>{STYLE}</style>"
    )
    sections = (part for number, report in enumerate(reports) for part in _section(number, report))
    return "\n".join([head, *(_summary(reports) if len(reports) > 1 else ()), *sections, "</html>\n"])


def _verdict(report: Report) -> str:
    return f'<span class="{"good" if report.valid else "bad"}">{escape(report.summary)}</span>'


def _summary(reports: Sequence[Report]) -> Iterator[str]:
    yield f"<h1>{sum(report.valid for report in reports)} of {len(reports)} valid</h1><table><tr><th>File<th>Verdict"
    for number, report in enumerate(reports):
        yield f'<tr><td><a href="#file-{number}">{escape(report.file)}</a><td>{_verdict(report)}'
    yield "</table>"


def _section(number: int, report: Report) -> Iterator[str]:
    yield f'<h2 id="file-{number}">{escape(report.file)}</h2><p>{_verdict(report)}<table>'
    for line in report.lines():
        notes = "".join(f'<div class="bad">{escape(step.remark)}</div>' for step in line.faults)
        yield (
            f'<tr class="{"faulty" * bool(notes)}"><td class="number">{line.number}'
            f'<td class="{"bad" if notes else "good"}">{line.mark}'
            f'<td><div class="text">{escape(line.text)}</div>{notes}'
        )
    yield "</table>"
