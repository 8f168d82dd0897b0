"""Whether a dictionary pairs the words of a sense. Only senses whose first English word it lists are counted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from . import apertium
from .agreement import Agreement, Verdict, tally
from .lexicon import Lexeme, lexicon

Dictionary = Mapping[str, set[str]]  # from English

ASIDE = re.compile(r"\([^()]*\)|\{.*?\}|\[.*?\]|<.*?>|(?<= )/[^ /][^/]*/(?=[ ;]|$)")
PLACEHOLDER = re.compile(r"\b(?:(?:sb|sth|jd[mns]?|etw)\.(?:\u2019s)?|einer Sache|sich\b|oneself\b)")
# What our entries hold as features, and so is no part of their headwords.
GRAMMATICAL = re.compile(
    r"^(?:der|die|das|the) "
    r"|\b(?:an|auf|aus|bei|für|gegen|in|mit|nach|über|um|von|vor|zu) (?=(?:jd[mn]|etw)\.)"
    r"| (?:about|at|for|from|in|into|of|on|to|with)(?= (?:sb|sth)\.)"
)
APERTIUM_TAGS = ["<n><sg>", "<n><pl>", "<vblex><inf>", "<vblex><sep><inf>", "<adj>", "<adj><sint>", "<adv>", "<ij>"]
SHOWN = 6  # of the dictionary's words, in a disagreement


def key(phrase: str) -> str:
    """Sources differ in capitals, in stops, and in the order of an idiom's words."""
    return " ".join(sorted(re.findall(r"[\w']+", phrase.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))))


def _headwords(part: str) -> set[str]:
    """From "auf jdn./etw. warten {vi}; harren [geh.]" or "to wait for sb./sth."."""
    phrases = [phrase.strip().removeprefix("to ") for phrase in ASIDE.sub("", ASIDE.sub("", part)).split(";")]
    variants = phrases + [GRAMMATICAL.sub("", phrase) for phrase in phrases]
    return {key(PLACEHOLDER.sub("", variant)) for variant in variants}


def ding(path: Path) -> Dictionary:
    """A line of trans-de-en is "German :: English", each side with the same number of parts between bars."""
    pairs: dict[str, set[str]] = defaultdict(set)
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            german, _, english = line.partition(" :: ")
            for words, glosses in zip(german.split(" | "), english.split(" | "), strict=False):
                headwords = _headwords(words)
                for gloss in _headwords(glosses):
                    pairs[gloss] |= headwords
    return pairs


def _lemmas(code: str) -> set[str]:
    """As Apertium writes them: "give# up"."""
    lexemes = lexicon(code).having()
    return {f"{lexeme.lemma}# {lexeme.complement}" if lexeme.complement else lexeme.lemma for lexeme in lexemes}


def apertium_pairs(data: Path) -> Dictionary:
    """From both directions, since each has pairs that the other lacks."""
    pairs: dict[str, set[str]] = defaultdict(set)
    english = [(lemma, tags) for lemma in _lemmas("en") for tags in APERTIUM_TAGS]
    for unit, readings in apertium.translations(data / "eng-spa.autobil.bin", english).items():
        for reading in readings:
            pairs[key(unit.partition("<")[0])].add(key(re.sub(r"(?<=[aeií]r)se\b", "", reading.lemma)))
    listed = set(pairs)
    gendered = [f"<{part}><{gender}><sg>" for part in ("n", "adj") for gender in ("m", "f", "mf")]
    spanish = [(lemma, tags) for lemma in _lemmas("es") for tags in [*gendered, "<vblex><inf>", "<adv>"]]
    for unit, readings in apertium.translations(data / "spa-eng.autobil.bin", spanish).items():
        for gloss in listed.intersection(key(reading.lemma) for reading in readings):
            pairs[gloss].add(key(unit.partition("<")[0]))
    return pairs


def _verdict(english: list[Lexeme], others: list[Lexeme], dictionary: Dictionary) -> Verdict:
    offered = {word for lexeme in english for word in dictionary.get(key(lexeme.headword), ())}
    objection = ""
    if offered.isdisjoint(key(other.headword) for other in others):
        ours = " = ".join("/".join(dict.fromkeys(word.headword for word in side)) for side in (english, others))
        objection = f"{ours} (source: {'/'.join(sorted(offered, key=lambda word: (len(word), word))[:SHOWN])})"
    return Verdict(english[0].band, english[0].sense, objection)


def paired(name: str, code: str, source: str, dictionary: Dictionary) -> Iterator[Agreement]:
    senses = [
        (english, others)
        for sense, english in lexicon("en").senses.items()
        if key(english[0].headword) in dictionary and (others := lexicon(code).senses.get(sense))
    ]
    firsts = (_verdict(english[:1], others[:1], dictionary) for english, others in senses)
    yield tally(f"English and {name}, first words", source, firsts)
    yield tally(f"English and {name}, any words", source, (_verdict(*sides, dictionary) for sides in senses))
