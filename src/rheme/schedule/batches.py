"""Whole dialogs, one or many."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias

from rheme.batch import Pause, mapped, one_by_one, refuse_one_text
from rheme.errors import DialogError

from .conventions import Now, conventions
from .dialog import Dialog, Message, Messages
from .results import Outcome, Problem
from .sources import Source
from .transcripts import Transcript, from_record, from_text, is_json

Given: TypeAlias = str | Source | Mapping[str, Any] | Messages


def schedule(
    dialog: Given,
    *,
    lang: str = "en",
    now: Now = None,
    zone: str | None = None,
    explain: bool = False,
    jobs: int | None = 1,
) -> Outcome:
    """The dialog is a transcript, a JSON object or its text, or pairs of a speaker and a text.

    What it says about its own language, time and zone outranks the arguments.
    """
    id = dialog.file if isinstance(dialog, Source) and dialog.line is None else None
    try:
        transcript = _transcript(dialog, lang)
        id = id or transcript.id
        now = now if transcript.now is None else transcript.now
        locale, zone = _locale(transcript, lang), transcript.zone or zone
        followed = Dialog(lang=locale, now=now, zone=zone, explain=explain, jobs=jobs)
        followed.follow(transcript.messages)
    except DialogError as error:
        message = f"{dialog.place}: {error}" if isinstance(dialog, Source) else str(error)
        raise DialogError(message, error.code, error.id if id is None else id) from None
    return followed.outcome(id)


def _transcript(dialog: Given, lang: str) -> Transcript:
    if isinstance(dialog, Source):
        return _transcript(dialog.text, lang) if dialog.line is None else from_record(dialog.text)
    if isinstance(dialog, Mapping) or (isinstance(dialog, str) and is_json(dialog)):
        return from_record(dialog)
    if isinstance(dialog, str):
        is_certain = lang.lower() != "en"  # English is written in both orders
        return from_text(dialog, conventions(lang, None).day_first if is_certain else None)
    return Transcript([Message(*message) for message in dialog])


def _locale(transcript: Transcript, lang: str) -> str:
    if transcript.lang and not lang.lower().startswith(transcript.lang.lower()):  # "en" does not undo "en-GB"
        return transcript.lang
    return "en-GB" if transcript.day_first and lang.lower() == "en" else lang


def _attempt(dialog: Given, **options: Any) -> Outcome:
    try:
        return schedule(dialog, **options)
    except DialogError as error:
        return Outcome(error.id, error=Problem(error.code, str(error)))


def schedule_many(
    dialogs: Iterable[Given | Pause],
    jobs: int | None = None,
    *,
    lang: str = "en",
    now: Now = None,
    zone: str | None = None,
    explain: bool = False,
) -> Generator[Outcome, None, None]:
    """In order. The workers share the dialogs, or the rules if there is only one. Errors are part of the outcomes."""
    refuse_one_text(dialogs)
    conventions(lang, zone).local(now)
    attempt = partial(_attempt, lang=lang, now=now, zone=zone, explain=explain)

    def outcomes() -> Generator[Outcome, None, None]:
        remaining = iter(dialogs)
        opening = list(islice(remaining, 2))
        if len(opening) == 1 and opening[0] is not Pause.PAUSE:
            yield attempt(opening[0], jobs=jobs)
            return
        with closing(one_by_one(mapped(attempt, chain(opening, remaining), jobs))) as results:
            yield from results

    return outcomes()
