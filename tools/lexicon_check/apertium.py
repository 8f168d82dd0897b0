"""The transducers of apertium-eng-spa, by way of `lt-proc`."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

PLAIN = re.compile(r"[\w' -]+")  # other characters have a meaning in Apertium's streams


class Reading(NamedTuple):
    lemma: str
    tags: list[str]


def analyses(transducer: Path, words: Iterable[str]) -> dict[str, list[Reading]]:
    return _look_up([str(transducer)], {word: word for word in words if word.isalpha()})


def translations(transducer: Path, words: Iterable[tuple[str, str]]) -> dict[str, list[Reading]]:
    """Of lemmas with their tags. The result is keyed by the two together, as in "house<n><sg>"."""
    units = {lemma + tags: f"^{lemma}{tags}$" for lemma, tags in words if PLAIN.fullmatch(lemma.replace("#", ""))}
    return _look_up(["--bilingual", str(transducer)], units)


def _look_up(arguments: list[str], units: dict[str, str]) -> dict[str, list[Reading]]:
    # A null after each keeps the analyser from joining neighbours into a phrase.
    stream = "".join(f"{unit}\n\0" for unit in units.values())
    done = subprocess.run(["lt-proc", "-z", *arguments], input=stream, stdout=subprocess.PIPE, text=True, check=True)
    return {key: _readings(answer) for key, answer in zip(units, done.stdout.split("\0"), strict=False)}


def _readings(answer: str) -> list[Reading]:
    """From "^casa/casa<n><f><sg>/casar<vblex><pri><p3><sg>$". An unknown word has "*" or "@" before it."""
    readings = answer.strip().strip("^$").split("/")[1:]
    return [
        Reading(re.sub(r"<.*?>|#", "", reading), re.findall(r"<(.*?)>", reading))
        for reading in readings
        if answer.count("^") == 1 and not reading.startswith(("*", "@"))
    ]
