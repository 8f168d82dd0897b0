"""What the workers did: counts, a timeline, and the task graph, which can be replayed on more workers."""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

KINDS = ("branch", "job", "scout", "query")
COLOURS = {"query": "#1f4e79", "branch": "#2e8b57", "job": "#e08e0b", "scout": "#8e5ea2"}
WIDTH, LANE, MARGIN = 1000, 28, 80  # pixels


class Stretch(NamedTuple):
    """A run of one machine, from one hand-over to the next. Stretches are numbered from 1, and 0 is none."""

    previous: int  # on the same machine
    source: int  # on another, whose offer or result it takes up
    worker: int
    kind: str
    start: int  # microseconds
    end: int
    inferences: int


class Measurement:
    """Its figures are in inferences. They are filled in when the `with` block ends."""

    workers = 0
    seconds = 0.0
    inferences = 0
    """Those that the answers rest on: what one worker would make."""
    work = 0
    """All that were made, also in reading ahead and in vain."""
    critical_path = 0
    """The longest chain of them in which each had to wait for the last."""
    offers = 0
    branches = 0
    """Alternatives that another worker ran, and that were taken up."""
    goals = 0
    """Goals that were answered from a memo."""
    streamed = 0
    """Elements of lists that were passed on while the lists were being made."""
    stretches: tuple[Stretch, ...] = ()

    def fill(self, counts: list[int], inferences: int, log: bytes) -> None:
        self.branches, self.goals, self.streamed, self.offers, self.work, self.critical_path, _ = counts
        self.inferences = inferences
        cells = array("q", log)
        rows = zip(*[iter(cells[len(Stretch._fields) :])] * len(Stretch._fields), strict=True)
        self.stretches = tuple(Stretch(a, b, worker, KINDS[kind], *rest) for a, b, worker, kind, *rest in rows)

    def __str__(self) -> str:
        rows = {
            "workers": f"{self.workers}",
            "seconds": f"{self.seconds:.3f}",
            "inferences": f"{self.inferences:,}",
            "work": f"{self.work:,} inferences on all workers",
            "critical path": f"{self.critical_path:,} inferences",
            "steals": f"{self.branches:,} branches and {self.goals:,} goals, from {self.offers:,} offers",
            "streamed": f"{self.streamed:,} list elements",
        }
        return "\n".join(f"{name:15}{value}" for name, value in rows.items())

    def needed(self) -> dict[int, Stretch]:
        """The stretches that the query came to use, in an order in which they can be run."""
        wanted = {number for number, stretch in enumerate(self.stretches, 1) if stretch.kind == "query"}
        for number in range(len(self.stretches), 0, -1):
            if number in wanted:
                wanted |= {self.stretches[number - 1].previous, self.stretches[number - 1].source} - {0}
        return {number: self.stretches[number - 1] for number in sorted(wanted)}

    def replayed(self, workers: int, hand_over: float) -> float:
        """The length in inferences of a greedy schedule of the recorded graph, if each hand-over costs so many."""
        needed = self.needed()
        waits = {number: len({stretch.previous, stretch.source} - {0}) for number, stretch in needed.items()}
        followers: dict[int, list[int]] = {number: [] for number in needed}
        for number, stretch in needed.items():
            for earlier in {stretch.previous, stretch.source} - {0}:
                followers[earlier].append(number)
        ready = [number for number, count in waits.items() if not count]
        running: list[tuple[float, int]] = []
        now = 0.0
        while ready or running:
            while ready and len(running) < workers:
                stretch = needed[number := heappop(ready)]
                heappush(running, (now + stretch.inferences + hand_over * bool(stretch.source), number))
            now, number = heappop(running)
            for follower in followers[number]:
                waits[follower] -= 1
                if not waits[follower]:
                    heappush(ready, follower)
        return now

    def svg(self) -> str:
        """A lane for each worker. Work that was not used is pale."""
        height = LANE * (self.workers + 2)
        start = min((stretch.start for stretch in self.stretches), default=0)
        span = max(1, max((stretch.end for stretch in self.stretches), default=0) - start)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH + MARGIN + 10} {height}" role="img" '
            'font-family="sans-serif" font-size="12"><title>What each worker did, over time</title>',
            '<rect width="100%" height="100%" fill="white"/>',
            *(f'<text x="8" y="{LANE * lane + 22}">worker {lane + 1}</text>' for lane in range(self.workers)),
            *self._bars(start, span),
            f'<text x="{MARGIN}" y="{height - LANE - 8}">0 ms</text>',
            f'<text x="{MARGIN + WIDTH}" y="{height - LANE - 8}" text-anchor="end">{span / 1000:,.1f} ms</text>',
        ]
        for place, (name, colour) in enumerate([*COLOURS.items(), ("pale: not used", "#d5d5d5")]):
            x = MARGIN + 100 * place
            parts.append(f'<rect x="{x}" y="{height - 22}" width="12" height="12" fill="{colour}"/>')
            parts.append(f'<text x="{x + 18}" y="{height - 12}">{name}</text>')
        return "\n".join([*parts, "</svg>\n"])

    def _bars(self, start: int, span: int) -> Iterable[str]:
        """Each pixel shows what took most of its time."""
        needed = self.needed()
        pixels: list[list[dict[tuple[str, bool], float]]] = [[{} for _ in range(WIDTH)] for _ in range(self.workers)]
        for number, stretch in enumerate(self.stretches, 1):
            left, right = (stretch.start - start) * WIDTH / span, (stretch.end - start) * WIDTH / span
            for x in range(int(left), min(int(right) + 1, WIDTH)):
                shares, look = pixels[stretch.worker][x], (stretch.kind, number in needed)
                shares[look] = shares.get(look, 0) + min(right, x + 1) - max(left, x)
        for lane, row in enumerate(pixels):
            x = MARGIN
            looks = (max(shares, key=shares.__getitem__) if sum(shares.values()) > 0.5 else None for shares in row)
            for shown, run in groupby(looks):
                width = len(list(run))
                if shown:
                    fill = f'fill="{COLOURS[shown[0]]}" opacity="{1 if shown[1] else 0.3}"'
                    yield f'<rect x="{x}" y="{LANE * lane + 8}" width="{width}" height="{LANE - 8}" {fill}/>'
                x += width
