"""What earlier sentences were about, and how that weighs the senses of an ambiguous word."""

from collections import defaultdict
from collections.abc import Iterable
from math import log
from typing import TYPE_CHECKING

from .sentence import END, START, Sentence

if TYPE_CHECKING:
    from .runtime import Runtime

FADING = 0.5  # of salience, for each sentence and for each link in the hierarchy
FORGOTTEN = 0.01
STRENGTH = 20


class Context:
    """The senses of recent sentences, each with its salience. It may begin with the `topics` of a text."""

    def __init__(self, topics: Iterable[str] = ()) -> None:
        if isinstance(topics, str):
            raise TypeError("expected several concepts, but got one string. Put it in a list.")
        self.salience: dict[str, float] = dict.fromkeys(topics, 1.0)

    def mention(self, senses: Iterable[str]) -> None:
        """Go on by one sentence, which has these senses."""
        faded = {sense: FADING * value for sense, value in self.salience.items() if FADING * value > FORGOTTEN}
        self.salience = faded | dict.fromkeys(senses, 1.0)

    def __repr__(self) -> str:
        return f"<Context {self.salience}>"


def biases(salience: dict[str, float], sentence: Sentence, runtime: "Runtime") -> list[float]:
    """By arc, the logarithm of a factor: 1 for the sense that the context favours among those of the same word."""
    if not (hierarchy := runtime.hierarchy):
        return []
    active: dict[int, float] = {}
    for sense, value in salience.items():
        for key, links in hierarchy.ancestors(sense).items():
            active[key] = max(active.get(key, 0), value * FADING**links)
    words: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
    for number, arc in enumerate(sentence.arcs):
        if sense := runtime.sense_of(arc):
            words[arc[START], arc[END]][number] = sense
    found = [0.0] * len(sentence.arcs)
    for senses in (senses for senses in words.values() if len(senses) > 1):
        support = {
            number: 1 + STRENGTH * max(active.get(key, 0) * FADING**n for key, n in hierarchy.ancestors(sense).items())
            for number, sense in senses.items()
        }
        for number, value in support.items():
            found[number] = log(value / max(support.values()))
    return found
