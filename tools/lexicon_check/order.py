"""Whether the commonest words are there, and whether the bands follow frequency."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from statistics import correlation

import wordfreq

from .agreement import Agreement, share
from .lexicon import lexicon

COMMONEST = 5_000


def _spellings(folded: str) -> set[str]:
    """wordfreq folds case, which also makes "ß" into "ss"."""
    first, *rest = folded.split("ss")
    words = {first + "".join(pieces) for pieces in product(*(("ss" + piece, "ß" + piece) for piece in rest))}
    return {spelling for word in words for spelling in (word, word.capitalize(), word.upper())}


def coverage(name: str, code: str) -> Iterator[Agreement]:
    """Names and abbreviations count. Figures do not, nor do lone letters that are no words of the grammar."""
    frequencies = wordfreq.get_frequency_dict(code)
    words = (word for word in wordfreq.iter_wordlist(code) if word.replace("'", "").isalpha())
    commonest = list(islice((word for word in words if len(word) > 1 or lexicon(code).knows(word)), COMMONEST))
    unknown = [word for word in commonest if not any(map(lexicon(code).knows, _spellings(word)))]
    yield share(f"{name}, commonest forms known", "wordfreq", len(commonest), unknown)
    missed = sum(frequencies[word] for word in unknown) / sum(frequencies[word] for word in commonest)
    yield Agreement(f"{name}, the same by occurrences", "wordfreq", f"{1 - missed:.1%}", "", [])


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def bands(name: str, code: str) -> Agreement:
    """Spearman's correlation between the highest band of a single word and the frequency of all its forms."""
    frequencies = wordfreq.get_frequency_dict(code)
    highest: dict[str, int] = defaultdict(int)
    forms: dict[str, set[str]] = defaultdict(set)
    for lexeme in lexicon(code).having():
        # The forms of a separable verb are mostly those of the plain one.
        if lexeme.headword == lexeme.lemma and lexeme.lemma.isalpha():
            highest[lexeme.lemma] = max(highest[lexeme.lemma], lexeme.band)
            forms[lexeme.lemma].update(form.casefold() for form in lexeme.forms.values())
    totals = [sum(frequencies.get(form, 0) for form in sorted(forms[lemma])) for lemma in highest]
    rho = correlation(_ranks(list(highest.values())), _ranks(totals))
    return Agreement(f"{name}, band against frequency", "wordfreq", f"{rho:.2f}", f"{len(highest):,} words", [])
