"""The forms and gender of a new word, from the listed words that end as it does."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile

from rheme.engines.entries import Entry
from rheme.grammar.image import NEXT_FORM, NEXT_SPELLING
from rheme.native import hash_name

from .languages import Language

VOTERS = 25


class Analogy:
    def __init__(self, language: Language) -> None:
        self._runtime = language.runtime

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted([word[::-1] for word in self._runtime.words])

    def entry(self, lemma: str, fits: Callable[[Entry], bool]) -> Entry | None:
        """The commonest pattern among the fitting entries that share the longest ending with a lemma's head."""
        words = lemma.split(" ")
        at = 0 if len(words) > 1 and self._is_head_first(fits) else len(words) - 1
        head = words[at]
        for length in range(len(head), -1, -1):
            listed = (one for one in self._ending_in(head[len(head) - length :]) if fits(one))
            made = list(islice(filter(None, (_respelt(one, head) for one in listed)), VOTERS))
            if made:
                votes = Counter((one.spelled, one.arguments.get("gender")) for one in made)
                best = max(made, key=lambda one: votes[one.spelled, one.arguments.get("gender")])
                return _mapped(best, lambda text: " ".join([*words[:at], text, *words[at + 1 :]]))
        return None

    def _ending_in(self, ending: str) -> Iterator[Entry]:
        backwards, key = self._backwards, ending[::-1]
        start = bisect_left(backwards, key)
        found = backwards[start : bisect_left(backwards, key + "\U0010ffff")]
        for lemma in [ending.capitalize(), *(text[::-1] for text in found)]:
            yield from self._runtime.entries.of_lemma(hash_name(lemma))

    def _is_head_first(self, fits: Callable[[Entry], bool]) -> bool:
        """Whether the listed words of several parts mostly change their first."""
        phrases = (text[::-1] for text in self._backwards if " " in text)
        listed = (one for text in phrases for one in self._runtime.entries.of_lemma(hash_name(text)) if fits(one))
        changes = (
            [len({text.split(" ")[at] for text in _spellings(one)}) > 1 for at in (0, -1)]
            for one in islice(listed, 4 * VOTERS)
        )
        return sum(first - last for first, last in changes) > 0


def renamed(entry: Entry, lemma: str) -> Entry:
    return _mapped(entry, lambda text: text.replace(entry.arguments["lemma"], lemma))


def _respelt(entry: Entry, word: str) -> Entry | None:
    """With the word's beginning for the lemma's; None if the forms change that part, or the entry is a phrase."""
    lemma = entry.arguments["lemma"]
    shared = sum(takewhile(bool, map(str.__eq__, lemma[::-1].lower(), word[::-1].lower())))
    old, new = lemma[: len(lemma) - shared], word[: len(word) - shared]
    if " " in lemma or not all(old.lower() in text.lower() for text in _spellings(entry)):
        return None

    def respell(text: str) -> str:
        at = text.lower().find(old.lower())
        made = text[:at] + new + text[at + len(old) :].lower()
        return made[:1].upper() + made[1:] if word[0].isupper() or text[0].isupper() > lemma[0].isupper() else made

    return _mapped(entry, respell)


def _spellings(entry: Entry) -> list[str]:
    return list(filter(None, entry.spelled.replace(NEXT_SPELLING, NEXT_FORM).split(NEXT_FORM)))


def _mapped(entry: Entry, change: Callable[[str], str]) -> Entry:
    forms = (form.split(NEXT_SPELLING) for form in entry.spelled.split(NEXT_FORM))
    spelled = (NEXT_SPELLING.join(text and change(text) for text in texts) for texts in forms)
    return entry._replace(spelled=NEXT_FORM.join(spelled))
