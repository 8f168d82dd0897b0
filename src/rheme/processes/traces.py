"""The dependency graph at each step, as text and as SVG."""

from html import escape
from typing import Any, NamedTuple

from .records import COMPLETED, TERMINATED, Process, Status

LONGEST_VALUE = 70  # characters
ROW, INDENT, LETTER, MARGIN = 22, 22, 7.3, 12  # pixels
COLOURS = {"ready": "#5b6b7b", "running": "#b26a00", "waiting": "#b26a00", "completed": "#23744a"}


class Row(NamedTuple):
    """A process where the graph is unfolded into a tree. One that has been shown above is only named."""

    depth: int
    name: str
    status: Status
    remark: str
    is_repeated: bool

    def __str__(self) -> str:
        return f"{self.name} (as above)" if self.is_repeated else f"{self.name} {self.status.value}{self.remark}"


class Step(NamedTuple):
    event: str
    rows: tuple[Row, ...]

    def __str__(self) -> str:
        return "\n".join([self.event, *(f"{'  ' * (row.depth + 1)}{row}" for row in self.rows)])

    def svg(self) -> str:
        return _drawing([self])


class Trace:
    """Give one to `evaluate`. Below a completed process only the last step shows the graph."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def record(self, event: str, top: Process) -> None:
        rows, seen, pending = [], set(), [(top, 0)]
        while pending:
            process, depth = pending.pop()
            rows.append(Row(depth, repr(process), process.status, _remark(process), process in seen))
            if process not in seen and (process.status is not COMPLETED or top.status is COMPLETED):
                inferiors = [process.value] if process.status is TERMINATED else process.inferiors()
                pending += [(inferior, depth + 1) for inferior in reversed(inferiors)]
            seen.add(process)
        self.steps.append(Step(f"{len(self.steps)}. {event}", tuple(rows)))

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.steps))

    def svg(self) -> str:
        return _drawing(self.steps)


def _remark(process: Process) -> str:
    if process.waiting_for:
        return " for " + ", ".join(map(repr, process.waiting_for))
    return f": {_brief(process.value)}" if process.status is COMPLETED else ""


def _brief(value: Any) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in str(value))
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 1] + "…"


def _drawing(steps: list[Step]) -> str:
    parts, y, width = [], MARGIN, 0.0
    for step in steps:
        y += ROW
        parts.append(f'<text x="{MARGIN}" y="{y}" font-weight="bold">{escape(step.event)}</text>')
        width = max(width, LETTER * len(step.event))
        heights: list[int] = []
        for row in step.rows:
            x, y = MARGIN + INDENT * row.depth + 8, y + ROW
            heights[row.depth :] = [y]
            if row.depth:
                dashes = ' stroke-dasharray="3"' * row.is_repeated
                parts.append(f'<path d="M{x - INDENT} {heights[-2]}V{y - 4}H{x - 4}"{dashes}/>')
            colour = COLOURS.get(row.status.value, "#a23b3b")
            parts.append(f'<circle cx="{x}" cy="{y - 4}" r="4" fill="{colour}"/>')
            parts.append(f'<text x="{x + 10}" y="{y}" fill="{colour}">{escape(str(row))}</text>')
            width = max(width, x + LETTER * len(str(row)))
        y += ROW
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width + 3 * MARGIN:.0f}" height="{y}" role="img" '
        'font-family="monospace" font-size="12"><title>The dependency graph, step by step</title>'
        '<style>path{fill:none;stroke:#999}</style><rect width="100%" height="100%" fill="white"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])
