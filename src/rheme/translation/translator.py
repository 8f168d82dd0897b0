"""Texts, from one language to another."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeVar, get_args

from rheme.batch import Pause, mapped, one_by_one, refuse_one_text
from rheme.native import spelling_key

from .discourse import Address, Discourse
from .languages import Language, language
from .markup import Markup
from .results import Translation
from .segmenting import sentences, speeches
from .sentences import Method, SentenceTranslator

Result = TypeVar("Result")

LOOSENESS: tuple[Method, ...] = ("interlingua", "relaxed", "fragments")
PASSAGE = 40  # sentences. A long text is cut into passages, which share no context and so can go to different workers
MOST_ALTERNATIVES = 50

Segment = tuple[str, str]  # a sentence, or nothing, and what is copied after it


class Translator:
    """Languages are codes, or paths of grammars. Any number of threads may use one at the same time.

    `address` is how "you" is translated. With `auto`, a language that tells the two apart is followed; from any other,
    it goes by the words of the text, or else by the target language's default.
    """

    def __init__(
        self,
        source: str,
        target: str,
        *,
        address: Address = "auto",
        glossary: str | os.PathLike[str] | None = None,
        alternatives: int = 0,
        explain: bool = False,
    ) -> None:
        if address not in get_args(Address):
            raise ValueError(f"address must be auto, formal or familiar, not {address!r}")
        if not 0 <= alternatives <= MOST_ALTERNATIVES:
            raise ValueError(f"alternatives must be from 0 to {MOST_ALTERNATIVES}, not {alternatives}")
        self._address, self._alternatives, self._explain = address, alternatives, explain
        self._source, self._target = map(language if glossary is None else Language, (source, target))
        if glossary is not None:
            from .glossaries import add_glossary

            add_glossary(glossary, self._source, self._target)
        self._sentences = SentenceTranslator(self._source, self._target)

    def translate(self, text: str, jobs: int | None = 1) -> Translation:
        """A word, a sentence or running text, whose lines and spacing are kept."""
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {text!r:.60}")
        return self._text(text, None, jobs)

    def translate_many(
        self, texts: Iterable[str | Pause], jobs: int | None = None
    ) -> Generator[Translation, None, None]:
        """Independent texts, in order, on several workers."""
        return one_by_one(self.map(lambda translation: translation, texts, jobs))

    def map(
        self, function: Callable[[Translation], Result], texts: Iterable[str | Pause], jobs: int | None = None
    ) -> Generator[list[Result], None, None]:
        """What the workers make of each translation, in runs."""
        refuse_one_text(texts)
        return mapped(lambda text: function(self.translate(text)), texts, jobs)

    def translate_document(self, texts: Iterable[str]) -> Generator[Translation, None, None]:
        """Each in the context of those before it."""
        refuse_one_text(texts)
        discourse = self._discourse()
        for text in texts:
            yield self._text(text, discourse, 1)

    def translate_catalogue(self, path: str | os.PathLike[str], jobs: int | None = None) -> str:
        """The text of a PO or POT file, with the missing translations filled in and marked fuzzy."""
        from .catalogues import translate_catalogue

        return translate_catalogue(path, self._target.code, lambda messages: self.translate_many(messages, jobs))

    def _discourse(self) -> Discourse:
        return Discourse(self._source, self._target, self._address)

    def _text(self, text: str, discourse: Discourse | None, jobs: int | None) -> Translation:
        inner: list[Translation] = []

        def translate_element(content: str) -> str:
            inner.append(self._text(content, None, 1))
            return inner[-1]

        markup = Markup(text, translate_element)
        segments = self._segments(markup.split(markup.text, tags_only=True))
        if discourse or len(segments) <= PASSAGE:
            results = [self._passage(segments, markup, discourse or self._discourse(), goes_on=bool(discourse))]
        else:
            passages = [segments[start : start + PASSAGE] for start in range(0, len(segments), PASSAGE)]
            results = [*one_by_one(mapped(lambda some: self._passage(some, markup, self._discourse()), passages, jobs))]
        return _joined(text, results, inner, markup)

    def _segments(self, stretches: list[Segment]) -> list[Segment]:
        return [segment for text, after in stretches for segment in [*self._lines(text), *[("", after)] * bool(after)]]

    def _lines(self, text: str) -> Iterator[Segment]:
        has_word = self._source.runtime.entries.has
        for line in text.splitlines(keepends=True):
            body = line.strip()
            yield from [("", line[: len(line) - len(line.lstrip())])] * line[0].isspace()
            for speech, after in speeches(body, self._target.quotation_marks):
                yield from sentences(speech, lambda word: has_word(spelling_key(word))) if speech else ()
                yield from [("", after)] * bool(after)
            yield from [("", line[len(line.rstrip()) :])] * bool(body and line[-1].isspace())

    def _passage(
        self, segments: list[Segment], markup: Markup, discourse: Discourse, goes_on: bool = False
    ) -> Translation:
        texts, unknown, method = list[str](), list[str](), LOOSENESS[0]
        others: list[tuple[int, list[str]]] = []
        explanation: list[str] = []
        for number, (sentence, after) in enumerate(segments, 1):
            if any(map(str.isalpha, sentence)):
                if self._alternatives:
                    found = self._sentences.alternatives(sentence, discourse, self._alternatives + 1)
                    others.append((len(texts), [one for one in found if markup.is_kept(sentence, one)]))
                rendering = self._sentences.render(sentence, discourse)
                if markup.parts and not markup.is_kept(sentence, rendering.text):
                    rendering = self._sentences.render_around(markup.split(sentence), discourse)
                if goes_on or number < len(segments):
                    discourse.context.mention(
                        s for piece in rendering.pieces if piece.reading for s in piece.reading.senses
                    )
                if self._explain:
                    from .explaining import explained

                    explanation += explained(sentence, rendering, self._source)
                sentence, method = rendering.text, max(method, rendering.method, key=LOOSENESS.index)
                unknown += rendering.unknown_words
            texts.append(sentence + after)
        result = Translation("".join(texts))
        result.method, result.unknown_words = method, unknown
        if self._explain:
            result.explanation = explanation
        if others:
            # Each differs from the translation in one sentence, the better ones first.
            ranked = sorted((rank, at, one) for at, some in others for rank, one in enumerate(some))
            changed = ("".join([*texts[:at], one, segments[at][1], *texts[at + 1 :]]) for _, at, one in ranked)
            result.alternatives = list(islice((one for one in changed if one != result), self._alternatives))
        return result


def _joined(source: str, passages: list[Translation], inner: list[Translation], markup: Markup) -> Translation:
    restored, every = markup.restored, passages + inner
    whole = Translation(restored("".join(passages)))
    whole.source = source
    whole.method = max((one.method for one in every), key=LOOSENESS.index)
    whole.unknown_words = list(dict.fromkeys(restored(word) for one in every for word in one.unknown_words))
    if explanation := [restored(line) for one in every for line in one.explanation]:
        whole.explanation = explanation
    if passages[0].alternatives:
        whole.alternatives = [restored("".join([one, *passages[1:]])) for one in passages[0].alternatives]
    return whole


_shared = lru_cache(64)(Translator)


def translate(
    text: str,
    source: str,
    target: str,
    *,
    address: Address = "auto",
    glossary: str | os.PathLike[str] | None = None,
    alternatives: int = 0,
    explain: bool = False,
    jobs: int | None = None,
) -> Translation:
    """One text. To use a glossary on many, make a `Translator`, which reads it once."""
    if glossary is None:
        return _shared(source, target, address=address, alternatives=alternatives, explain=explain).translate(
            text, jobs
        )
    translator = Translator(
        source, target, address=address, glossary=glossary, alternatives=alternatives, explain=explain
    )
    return translator.translate(text, jobs)
