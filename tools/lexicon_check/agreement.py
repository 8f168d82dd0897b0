"""What a comparison finds."""

from collections.abc import Iterable
from typing import NamedTuple


class Verdict(NamedTuple):
    """On one item that the source lists."""

    band: int
    item: str
    objection: str  # empty if the source agrees


class Agreement(NamedTuple):
    """A row of the report."""

    subject: str
    source: str
    figure: str
    counts: str
    disagreements: list[str]  # the commonest first


def tally(subject: str, source: str, verdicts: Iterable[Verdict]) -> Agreement:
    """An item with several verdicts, such as a word with several senses, counts once and must pass them all."""
    objections: dict[str, str] = {}
    for verdict in sorted(verdicts, key=lambda verdict: (-verdict.band, verdict.item)):
        if not objections.get(verdict.item):
            objections[verdict.item] = verdict.objection and f"{verdict.band} {verdict.item}: {verdict.objection}"
    disagreements = [objection for objection in objections.values() if objection]
    return share(subject, source, len(objections), disagreements)


def share(subject: str, source: str, total: int, disagreements: list[str]) -> Agreement:
    agreed = total - len(disagreements)
    return Agreement(
        subject, source, f"{agreed / total:.1%}" if total else "", f"{agreed:,} of {total:,}", disagreements
    )
