"""Scheduling dialogs: what each turn does, the times it means, and the meeting that was agreed."""

from .batches import schedule, schedule_many
from .calendars import to_ics
from .dialog import Dialog, Message, find_times
from .results import Outcome, Problem, Reading, Time, Turn
from .sources import Source, read_dialogs

__all__ = [
    "Dialog",
    "Message",
    "Outcome",
    "Problem",
    "Reading",
    "Source",
    "Time",
    "Turn",
    "find_times",
    "read_dialogs",
    "schedule",
    "schedule_many",
    "to_ics",
]
