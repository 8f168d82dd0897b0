"""Checking proofs that are written in English."""

from .checking import check_text
from .files import check, check_many
from .pages import html_page
from .results import Report, Step, Task

__all__ = ["Report", "Step", "Task", "check", "check_many", "check_text", "html_page"]
