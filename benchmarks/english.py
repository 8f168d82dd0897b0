"""The English grammar, on the third of the everyday sentences that is never used for fixes."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from statistics import median

import rheme

from .measure import Table, duration, rheme_command, seconds

MOST_REALISATIONS = 3000
SAMPLES = 100_000


def held_out(data: Path, kind: str) -> list[str]:
    lines = (line for path in sorted(data.glob(f"translate/{kind}.*.jsonl")) for line in path.read_bytes().splitlines())
    sentences = dict.fromkeys(json.loads(line)["en"][0] for line in lines)
    return list(filter(is_held_out, sentences))


def is_held_out(sentence: str) -> bool:
    return int(sha256(sentence.encode()).hexdigest(), 16) % 3 == 0


def best_meaning(grammar: rheme.Grammar, sentence: str) -> object:
    try:
        return next((reading.sem for reading in grammar.parse(sentence)), None)
    except rheme.SemanticsError:
        return None


def realisations(grammar: rheme.Grammar, meaning: object, best: int) -> list[str]:
    try:
        return list(grammar.generate(meaning, best))
    except (rheme.GenerationError, rheme.LimitError):
        return []


def english(data: Path) -> Iterator[Table]:
    columns = "Sentences", "In vocabulary", "Parsed", "Regenerated", "Median realisations", "Parse back"
    coverage = Table("English, on unseen sentences", "Set", *columns)
    speed = Table("Mean time for a sentence", "Set", "Parse, first pass", "Again", "Generate, first pass", "Again")
    for kind in ("everyday", "travel"):
        _measure(kind, held_out(data, kind), coverage, speed)
    yield from (coverage, speed)
    grammar = rheme.load()
    inside = seconds(lambda: list(grammar.enumerate(SAMPLES)), 3)
    outside = seconds(lambda: rheme_command("enumerate", "-n", str(SAMPLES)), 3)
    table = Table("Other uses of English, with start-up", "Job", "Result")
    table.add(f"`enumerate` {SAMPLES:,} sentences, Python", f"{SAMPLES / inside:,.0f} a second")
    table.add("The same, command", f"{SAMPLES / outside:,.0f} a second")
    table.add("`rheme parse` one sentence", duration(seconds(lambda: rheme_command("parse", "Kim sleeps."), 9)))
    yield table


def _measure(kind: str, sentences: list[str], coverage: Table, speed: Table) -> None:
    grammar = rheme.load()
    errors = (grammar.parse(sentence).error for sentence in sentences)
    known = [s for s, error in zip(sentences, errors, strict=True) if not error or error.code != "unknown-word"]
    meanings = {sentence: meaning for sentence in known if (meaning := best_meaning(grammar, sentence))}
    made = {sentence: realisations(grammar, meaning, MOST_REALISATIONS) for sentence, meaning in meanings.items()}
    back = [_can_mean(grammar, other, meanings[s]) for s, others in made.items() for other in others[:10]]
    coverage.add(
        kind,
        f"{len(sentences):,}",
        f"{len(known):,}",
        f"{len(meanings) / len(known):.1%}",
        f"{sum(sentence in others for sentence, others in made.items()) / len(made):.1%}",
        f"{median(map(len, made.values())):g}",
        f"{sum(back):,} of {len(back):,}",
    )
    parser, generator = rheme.load(), rheme.load()
    realisations(generator, {}, 1)  # which sets the generator up
    times = [seconds(lambda: [best_meaning(parser, s) for s in known]) / len(known) for _ in range(2)]
    times += [seconds(lambda: [realisations(generator, m, 1) for m in meanings.values()]) / len(made) for _ in range(2)]
    speed.add(kind, *map(duration, times))


def _can_mean(grammar: rheme.Grammar, sentence: str, meaning: object) -> bool:
    for reading in grammar.parse(sentence):
        try:
            if str(reading.sem) == str(meaning):
                return True
        except rheme.SemanticsError:
            continue
    return False
