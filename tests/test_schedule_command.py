"""`rheme schedule`, and the files that it reads and writes."""

import io
import json
import signal
import subprocess
import sys
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from conftest import heed_ctrl_c
from icalendar import Calendar

from rheme.errors import DialogError
from rheme.schedule import read_dialogs, schedule, schedule_many, to_ics

NOW = "2027-03-10T09:00"
CHAT = "Ana: Lunch on Friday at 1?\nBo: Fine.\n"
RECORD = {"id": "a", "now": NOW, "turns": [{"speaker": "A", "text": "Friday at 2?"}, {"speaker": "B", "text": "Ok"}]}
LINE = json.dumps(RECORD) + "\n"


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """One for all, so that the grammars are compiled once."""
    monkeypatch.setenv("RHEME_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "schedule-cache"))


def read(content, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return list(schedule_many(read_dialogs(io.BytesIO(content)), 1, **{"now": NOW, **options}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_plain_transcripts(encoding, ending):
    lines = ["", "Dr. Ana Ruiz: Are you free?", "Friday at 2:30", "see https://example.org", "", "José:yes"]
    [outcome] = read(ending.join(lines).encode(encoding))
    assert [turn[:2] for turn in outcome.turns] == [
        ("Dr. Ana Ruiz", "\n".join(["Are you free?", *lines[2:4]])),
        ("José", "yes"),
    ]
    assert str(outcome.agreed) == "Fri 2027-03-12 14:30"


EXPORTS = {
    "iOS, US": ("en", "[4/5/27, 9:0{}:10\u202fPM] "),
    "iOS, UK": ("en-GB", "\u200e[05/04/2027, 21:0{}:10] "),
    "iOS, Spain": ("es", "[5/4/27, 21:0{}:10] "),
    "Android, US": ("en", "4/5/27, 9:0{}\u202fPM - "),
    "Android, UK": ("en-GB", "05/04/2027, 9:0{}\u202fpm - "),
    "Android, Mexico": ("es-MX", "5/4/2027 9:0{}\xa0p.\xa0m. - "),
    "ISO": ("en", "2027-04-05 21:0{} "),
}


@pytest.mark.parametrize(("lang", "stamp"), EXPORTS.values(), ids=EXPORTS)
def test_exports(lang, stamp):
    question, answer = ("¿Nos vemos?\nmañana a las 10", "vale") if "es" in lang else ("Meet?\ntomorrow at 10", "ok")
    messages = [
        'Ana changed the group name to "Plans: spring"',
        "Plans: \u200eMessages and calls are end-to-end encrypted.",
        f"~\u202fAna: {question} \u200e<This message was edited>",
        "\u202a+34 600 00 00 00\u202c: <Media omitted>",
        f"\u202a+34 600 00 00 00\u202c: {answer}",
    ]
    [outcome] = read("".join(f"{stamp.format(n)}{message}\n" for n, message in enumerate(messages)), lang=lang)
    assert [turn[:2] for turn in outcome.turns] == [("Ana", question), ("+34 600 00 00 00", answer)]
    assert str(outcome.agreed) == "Tue 2027-04-06 10:00"


def test_stamps_move_now_and_may_show_the_order_of_dates():
    outcome = schedule("12/04/2027, 09:00 - Ana: tomorrow?\n13/04/2027, 09:00 - Bo: no, tomorrow or 3/5")
    days = [time.start.date() for turn in outcome.turns for time in turn.times]
    assert days == [date(2027, 4, 13), date(2027, 4, 14), date(2027, 5, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n05/04/2027, 09:00 - Ana: hi", "on line 2, either number may be the month"),
        ("31/31/2027, 09:00 - Ana: hi", "on line 1 is not a date and time"),
        ("Friday at two", "no line names a speaker"),
        ("PK\3\4\0\0", "unpack it"),
        ('{"turns": [{"text": 3}]}', 'turn 1 must be an object with a "text"'),
        ('{"turns": [{"text": "a", "time": []}]}', "not a date and time"),
        ('{"id": NaN, "turns": []}', "cannot be written as JSON"),
        ('{"turns": ' + "[" * 100_000, "not JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read(text, message):
    with pytest.raises(DialogError, match=message):
        schedule(text)
    assert message in read(text)[0].error.message


@pytest.mark.parametrize(
    "text",
    [LINE * 2, json.dumps([RECORD] * 2), json.dumps([RECORD] * 2, indent=2), (json.dumps(RECORD, indent=1) + "\n") * 2],
)
def test_layouts_of_json(text):
    assert read(text) == [schedule(RECORD)] * 2


def test_a_broken_first_line_spoils_only_itself():
    broken, *others = read('{"turns": [\n' + LINE * 2)
    assert broken.error.message.startswith("<input>:1: this is not JSON") and others == [schedule(RECORD)] * 2


def test_a_record_outranks_the_options():
    record = {"lang": "es", "now": "2027-06-01", "zone": "America/Lima", "turns": [{"text": "mañana"}, {"text": "sí"}]}
    outcome = schedule(record, lang="en", now=NOW, zone="UTC")
    assert outcome.agreed.start == datetime(2027, 6, 2, tzinfo=ZoneInfo("America/Lima"))
    assert (
        schedule({**RECORD, "lang": "en", "turns": [{"text": "5/6"}]}, lang="en-GB").turns[0].times[0].start.month == 6
    )


def test_calendars_read_back():
    name = "Ana, the; \\first\nEND:VEVENT\0" + "é" * 80
    timed = schedule([(name, "Lunch on Friday from 1 to 2?"), ("Bo", "ok")], now=NOW, zone="Europe/Madrid")
    whole_day = schedule("Ana: Friday?\nBo: ok", now=NOW)
    calendar = Calendar.from_ical(to_ics(timed, schedule("Ana: hi"), whole_day))
    first, second = calendar.walk("VEVENT")
    assert str(first["summary"]) == f"Lunch: {name}, Bo".replace("\0", "\ufffd")
    assert (first.start, first.end) == timed.agreed[:2] and calendar.walk("VTIMEZONE")
    assert (second.start, second.end) == (date(2027, 3, 12), date(2027, 3, 13))
    assert first["uid"] == Calendar.from_ical(to_ics(timed)).walk("VEVENT")[0]["uid"] != second["uid"]


def test_plain_output_is_inert(command):
    status, output, _ = command("schedule", "--now", NOW, stdin=b"Ana: Friday at 1?\x1b[2J\nBo: Fine.\n")
    assert status == 0 and "\x1b" not in output
    assert output.splitlines()[-3:] == ["  2 Bo: Fine.", "      accept", "Agreed: Fri 2027-03-12 13:00"]


def test_a_batch_goes_on_past_errors_whatever_the_jobs(command, write):
    odd = [{**RECORD, "id": id} for id in (7, 1.5, None, ["x"], "\ud800")]
    lines = [LINE, "\n", "oops\n", '{"id": "b", "turns": 3}\n', *(json.dumps(one) + "\n" for one in odd), LINE * 400]
    path = write("many.jsonl", "".join(lines))
    status, output, _ = command("schedule", path, "--json", "--jobs", "1")
    results = [json.loads(line) for line in output.splitlines()]
    assert (status, len(results)) == (1, 408)
    assert results[0]["agreed"] == {"start": "2027-03-12T14:00", "end": None, "grain": "minute"}
    assert [result["id"] for result in results[:8]] == ["a", None, "b", *(one["id"] for one in odd)]
    assert [result["error"]["message"].split(": ")[0] for result in results[1:3]] == [f"{path}:3", f"{path}:4"]
    assert command("schedule", "-i", path, "--json", "--jobs", "3") == (1, output, "")


def test_the_calendar_is_written_only_with_an_agreement(command, write):
    calendar, chat = write("old.ics", "old"), write("chat.txt", CHAT)
    status, _, message = command("schedule", "--ics", calendar, stdin=b"Ana: Friday?")
    assert (status, calendar.read_text()) == (0, "old") and "was not written" in message
    assert command("schedule", chat, "--ics", chat)[0] == 2 and chat.read_text() == CHAT
    assert command("schedule", chat, "--now", NOW, "--ics", calendar)[0] == 0
    assert Calendar.from_ical(calendar.read_bytes()).walk("VEVENT")[0].start == datetime(2027, 3, 12, 13)


@pytest.mark.parametrize("arguments", [["missing.txt"], ["--now", "soon"], ["--lang", "fr"], ["--zone", "Mars"]])
def test_bad_usage(arguments, command):
    status, output, message = command("schedule", *arguments, stdin=CHAT.encode())
    assert (status, output) == (2, "") and arguments[-1] in message


def test_results_come_while_the_pipe_is_open_and_ctrl_c_ends_it():
    line, pipe = [sys.executable, "-m", "rheme", "schedule", "--json"], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe, preexec_fn=heed_ctrl_c) as process:
        for _ in range(3):
            process.stdin.write(LINE.encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["agreed"]
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130 and b"Traceback" not in process.stderr.read()
