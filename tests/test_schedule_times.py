"""Time expressions on their own, in both languages, with locales and zones."""

from datetime import UTC, date, datetime, timedelta

import pytest

from rheme.errors import DialogError
from rheme.schedule import find_times

NOW = "2027-03-10T09:00"  # a Wednesday

ENGLISH = {
    "Thu 2027-03-11": ["tomorrow", "tmrw", "TOMORROW", "tomorow", "on Thursday", "the 11th", "3/11", "11 March"],
    "Wed 2027-03-17": ["Wednesday", "next Wednesday", "a week today", "in seven days", "St Patrick's Day"],
    "Fri 2027-03-12": ["this Friday", "the day after tomorrow", "in 2 business days", "the second Friday of March"],
    "Fri 2027-03-19": ["next Friday", "Friday next week", "a week on Friday", "Friday week", "two Fridays from now"],
    "Tue 2027-03-09": ["yesterday", "last Tuesday", "a day ago"],
    "Sun 2027-03-28": ["Easter", "the last Sunday of this month", "2027-03-28", "March 28th, 2027"],
    "Tue 2027-03-30": ["the Tuesday after Easter", "two days after Easter", "the second to last day of March"],
    "Wed 2027-03-10 15:30": ["3:30 pm", "15:30", "half past three", "half three", "at 330pm", "at three thirty"],
    "Wed 2027-03-10 11:45": ["a quarter to twelve in the morning", "quarter to noon", "11.45"],
    "Wed 2027-03-10 10:15": ["in an hour and a quarter", "75 minutes from now"],
    "Thu 2027-03-11 09:00": ["this time tomorrow", "tomorrow at nine", "9am Thurs"],
    "Wed 2027-03-10 14:00-16:00": ["from 2 to 4", "2-4pm", "between two and four", "at 2 for two hours"],
    "Wed 2027-03-10 22:00 to Thu 2027-03-11 01:00": ["10pm to 1am"],
    "Fri 2027-03-12 12:00-18:00": ["Friday afternoon", "Friday pm"],
    "Thu 2027-03-11 after 15:00": ["tomorrow after 3", "tomorrow from 3 onwards", "I can't before 3 tomorrow"],
    "Thu 2027-03-11 before 11:00": ["tomorrow by 11", "no later than 11 am tomorrow"],
    "Mon 2027-03-15 to Sun 2027-03-21": ["next week", "the week of the 17th", "w/c 15 March", "2027-W11"],
    "Sat 2027-03-13 to Sun 2027-03-14": ["this weekend", "13-14 March", "from Saturday to Sunday"],
    "Thu 2027-04-01 to Fri 2027-04-30": ["next month", "in April", "4/2027"],
    "Fri 2027-03-12 08:00": ["Friday 8"],
    "Fri 2027-03-12; Sat 2027-03-13": ["Friday 12 or Saturday 13"],
    "": ["the first school", "this may take a while", "room 12", "a table for 4 people", "it costs $3.50", "555-0199"],
}
SPANISH = {
    "Thu 2027-03-11": ["mañana", "manana", "el jueves", "el 11", "11/3", "el once de marzo"],
    "Fri 2027-03-12": ["pasado mañana", "el viernes 12", "este viernes", "dentro de dos días", "el viernes que viene"],
    "Sat 2027-03-13": ["el sábado", "el sabado", "el segundo sábado de marzo"],
    "Wed 2027-03-17": ["de hoy en ocho", "el miércoles de la semana que viene"],
    "Fri 2027-03-26": ["Viernes Santo", "el último viernes del mes"],
    "Wed 2027-03-10 16:45": ["a las cinco menos cuarto", "un cuarto para las cinco", "a las 16:45", "16h45"],
    "Thu 2027-03-11 08:30": ["mañana a las ocho y media de la mañana"],
    "Thu 2027-03-11 06:00-12:00": ["mañana por la mañana"],
    "Wed 2027-03-10 15:00-17:00": ["de tres a cinco", "entre las 3 y las 5 de la tarde"],
    "Mon 2027-03-15 to Sun 2027-03-21": ["la semana que viene", "la semana del 17"],
    "Fri 2027-04-16 to Fri 2027-04-30": ["la segunda quincena de abril", "del 16 al 30 de abril"],
    "": ["un chalé de 2 plantas", "llegué tarde", "en el aula 7", "nació en Santo Domingo"],
}


def shown(text, **options):
    return "; ".join(map(str, find_times(text, **{"now": NOW, **options})))


@pytest.mark.parametrize(("lang", "corpus"), [("en", ENGLISH), ("es", SPANISH)])
def test_wordings(lang, corpus):
    found = {text: shown(text, lang=lang) for texts in corpus.values() for text in texts}
    assert found == {text: meaning for meaning, texts in corpus.items() for text in texts}


@pytest.mark.parametrize(
    ("lang", "day"),
    [("en", "05-06"), ("en-US", "05-06"), ("en_GB.UTF-8", "06-05"), ("EN-au", "06-05"), ("es", "06-05")],
)
def test_the_locale_orders_day_and_month(lang, day):
    assert shown("5/6/2027", lang=lang).endswith(day)
    assert shown("25/6/2027", lang=lang).endswith("06-25")


@pytest.mark.parametrize(
    ("text", "now", "meaning"),
    [
        ("in 3 hours", "2027-03-28T00:30", "Sun 2027-03-28 04:30 Europe/Madrid"),
        ("in 3 hours", "2027-10-31T00:30", "Sun 2027-10-31 02:30 Europe/Madrid"),
        ("tomorrow at 2:30 am", "2027-03-27T12:00", "Sun 2027-03-28 03:30 Europe/Madrid"),
        ("tomorrow at 3pm ET", "2027-03-01T12:00", "Tue 2027-03-02 21:00 Europe/Madrid"),
        ("tomorrow at 3pm ET", "2027-03-15T12:00", "Tue 2027-03-16 20:00 Europe/Madrid"),
        ("tomorrow at noon", "2027-03-01T23:30Z", "Wed 2027-03-03 12:00 Europe/Madrid"),
    ],
)
def test_zones(text, now, meaning):
    assert shown(text, now=now, zone="Europe/Madrid") == meaning


def test_elapsed_time_is_exact_across_a_change_of_clocks():
    [time] = find_times("in 3 hours", now="2027-10-30T22:30Z", zone="Europe/Madrid")
    assert time.start.astimezone(UTC) == datetime(2027, 10, 31, 1, 30, tzinfo=UTC)


def test_without_a_zone_a_named_one_is_kept():
    [time] = find_times("3pm Tokyo time", now=NOW)
    assert time.as_data() == {"start": "2027-03-10T15:00", "end": None, "grain": "minute", "zone": "Asia/Tokyo"}


def test_now_may_be_a_date_a_datetime_or_left_out():
    assert shown("tomorrow", now=date(2028, 2, 28)) == shown("tomorrow", now=datetime(2028, 2, 28)) == "Tue 2028-02-29"
    before, [time] = date.today(), find_times("tomorrow")
    assert time.start.date() - timedelta(1) in (before, date.today())


@pytest.mark.parametrize("text", ["in 999 centuries", "999 centuries ago", "February 30", "2/30/2027", "at 25:61"])
def test_what_is_not_in_the_calendar_is_no_time(text):
    assert shown(text) == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"now": "soon"}, "Write it like 2027-01-04T09:00"),
        ({"now": "9999-12-31"}, "must lie between"),
        ({"lang": "fr"}, "no scheduling grammar"),
        ({"lang": "en-1"}, "not a known locale"),
        ({"zone": "Europe/Madird"}, "Did you mean `Europe/Madrid`"),
        ({"zone": "Europe"}, "not a known time zone"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(DialogError, match=message):
        find_times("today", **options)
