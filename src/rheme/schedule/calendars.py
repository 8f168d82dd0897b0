"""Agreed meetings as an iCalendar file."""

import re
from datetime import UTC, datetime
from uuid import NAMESPACE_OID, uuid5

from .results import Outcome

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def to_ics(*outcomes: Outcome) -> bytes:
    """An event for each outcome with an agreement. The same dialog gives the same UID, so importing twice is safe."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//rheme//schedule//EN")
    for outcome in outcomes:
        if not (time := outcome.agreed):
            continue
        event, is_timed = Event(), time.grain in ("part", "minute")
        identity = ascii((outcome.id, [turn[:2] for turn in outcome.turns], str(time)))
        event.add("uid", str(uuid5(NAMESPACE_OID, identity)))
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", time.start if is_timed else time.start.date())
        if time.end:
            event.add("dtend", time.end if is_timed else time.end.date())
        title = (outcome.event or "meeting").capitalize()
        summary = f"{title}: {', '.join(outcome.participants)}" if outcome.participants else title
        event.add("summary", _CONTROL.sub("\N{REPLACEMENT CHARACTER}", summary))
        calendar.add_component(event)
    calendar.add_missing_timezones()
    return bytes(calendar.to_ical())
