"""Scheduling dialogs: what each turn does, the times it means, and the meeting that was agreed."""

from .batches import schedule, schedule_many
from .calendars import to_ics
from .dialog import Dialog, Message, find_times
from .results import Outcome, Problem, Time, Turn

__all__ = [
    "Dialog",
    "Message",
    "Outcome",
    "Problem",
    "Time",
    "Turn",
    "find_times",
    "schedule",
    "schedule_many",
    "to_ics",
]
