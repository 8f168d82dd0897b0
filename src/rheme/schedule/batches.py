"""Whole dialogs, one or many."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, TypeAlias

from rheme.batch import Pause, mapped, one_by_one, refuse_one_text
from rheme.errors import DialogError

from .conventions import conventions
from .dialog import Dialog, Message, Now
from .results import Outcome, Problem
from .transcripts import Transcript, from_record, from_text, is_record

Given: TypeAlias = str | Mapping[str, Any] | Iterable[Message | tuple[str, str] | tuple[str, str, Now]]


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
    if isinstance(dialog, Mapping) or (isinstance(dialog, str) and is_record(dialog)):
        transcript = from_record(dialog)
    elif isinstance(dialog, str):
        is_certain = lang.lower() != "en"  # English is written in both orders
        transcript = Transcript(None, from_text(dialog, conventions(lang, zone).day_first if is_certain else None))
    else:
        transcript = Transcript(None, [Message(*message) for message in dialog])
    if transcript.lang and not lang.lower().startswith(transcript.lang.lower()):  # "en" does not undo "en-GB"
        lang = transcript.lang
    try:
        followed = Dialog(lang=lang, now=transcript.now or now, zone=transcript.zone or zone, explain=explain, jobs=jobs)
        followed.follow(transcript.messages)
    except DialogError as error:
        raise DialogError(str(error), error.code, transcript.id) from None
    return followed.outcome(transcript.id)


def attempt(dialog: Given, **options: Any) -> Outcome:
    """Like `schedule`, with an error as part of the outcome."""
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
    """In order, on several workers."""
    refuse_one_text(dialogs)
    conventions(lang, zone).local(now)
    return one_by_one(mapped(lambda one: attempt(one, lang=lang, now=now, zone=zone, explain=explain), dialogs, jobs))
