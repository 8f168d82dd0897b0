"""What a dialog's place settles: its language, the order of day and month, and its time zone."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from rheme.errors import DialogError

from .reading import GRAMMARS
from .results import Grain, Time

EARLIEST, LATEST = 1000, 8000  # years of "now", which leave room to count from them
DAY = 1440  # minutes

Now: TypeAlias = datetime | date | str | None


class Conventions(NamedTuple):
    language: str
    day_first: bool
    zone: tzinfo | None

    def local(self, now: Now) -> datetime:
        """On the dialog's clocks. Without a zone, they are those of `now` itself."""
        try:
            moment = datetime.now(self.zone) if now is None else datetime.fromisoformat(str(now).strip())
        except ValueError:
            raise DialogError(f"`{now!s:.40}` is not a date and time. Write it like 2027-01-04T09:00.") from None
        if not EARLIEST <= moment.year <= LATEST:
            raise DialogError(f"the year of `{now!s:.40}` must lie between {EARLIEST} and {LATEST}.")
        return (moment.astimezone(self.zone) if moment.tzinfo and self.zone else moment).replace(tzinfo=None)

    def time(self, days: tuple[int, int, Grain], minutes: Any, zone: Any) -> Time:
        """From the arguments of the rules' `time/3`. Over several days, only a clock time narrows them."""
        first, last, grain = days
        midnight = datetime.fromordinal(first)
        if minutes == "none" or (last > first + 1 and (grain != "day" or minutes.name != "at")):
            return Time(midnight.replace(tzinfo=self.zone), datetime.fromordinal(last).replace(tzinfo=self.zone), grain)
        if minutes.name == "bound":
            bound, limit = minutes.args[0], self._placed(midnight + timedelta(minutes=minutes.args[1]), zone)
            if bound == "after":
                return Time(limit, None, "minute", "after")
            return Time(self._placed(midnight, zone), limit, "minute", "before")
        opens, closes = minutes.args
        start = self._placed(midnight + timedelta(minutes=opens), zone)
        end = None if closes == "none" else self._placed(midnight + timedelta(last - first - 1, minutes=closes), zone)
        return Time(start, end, "minute" if minutes.name == "at" else "part")

    def _placed(self, moment: datetime, zone: Any) -> datetime:
        if isinstance(zone, str):
            own = self.zone if zone == "none" else zone_named(zone)
        elif self.zone:  # elapsed time, since(Minute)
            own = timezone(self.zone.utcoffset(datetime.min + timedelta(minutes=zone.args[0] - DAY)) or timedelta())
        else:
            own = None
        # By way of UTC, a time that the clocks skip becomes the one that they then show.
        return moment.replace(tzinfo=own).astimezone(UTC).astimezone(self.zone or own) if own else moment


def minute_of(moment: datetime) -> int:
    return moment.toordinal() * DAY + moment.hour * 60 + moment.minute


@lru_cache(256)
def conventions(locale: str, zone: str | None) -> Conventions:
    """The locale is a language, perhaps with a country: `en`, `en-GB`, `es_MX`."""
    name = locale.strip().partition(".")[0].replace("-", "_")
    language = name.partition("_")[0].lower()
    if language not in GRAMMARS:
        raise DialogError(f"there is no scheduling grammar for `{locale:.40}`. Use en or es, or a locale like en-GB.")
    return Conventions(language, _is_day_first(name), zone_named(zone) if zone else None)


def _is_day_first(locale: str) -> bool:
    if "_" not in locale:
        return locale.lower() != "en"  # as Babel has it, which takes long to import
    from babel import Locale, UnknownLocaleError

    try:
        pattern = Locale.parse(locale).date_formats["short"].pattern
    except (UnknownLocaleError, ValueError):
        raise DialogError(f"`{locale:.40}` is not a known locale. Use one like en-GB or es-MX.") from None
    return bool(pattern.index("d") < pattern.index("M"))


def zone_named(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        from rheme.spelling import Speller, did_you_mean

        remedy = did_you_mean(Speller(sorted(available_timezones())).near(name)) or "Use a name like Europe/Madrid."
        raise DialogError(f"`{name:.40}` is not a known time zone. {remedy}") from None
