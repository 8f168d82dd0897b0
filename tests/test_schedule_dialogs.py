"""Acts, times that depend on earlier turns, and the negotiation."""

import json
import random
import runpy
import threading
from time import process_time

import pytest

from rheme.errors import DialogError
from rheme.schedule import Dialog, Reading, schedule, schedule_many, to_ics
from rheme.schedule.reading import reader

NOW = "2027-03-10T09:00"  # a Wednesday


def follow(script, lang="en", **options):
    """Turns are parted by bars. They alternate between A and B, unless they name their speaker."""
    parts = enumerate(script.split(" | "))
    turns = [(text[0], text[3:]) if text[1:3] == ": " else ("AB"[number % 2], text) for number, text in parts]
    return schedule(turns, lang=lang, now=NOW, **options)


@pytest.mark.parametrize(
    ("lang", "script", "acts"),
    [
        ("en", "Hello, when could we talk? | 2 to 4 | 2 to 4 | 2 to 4", "greet,ask_time suggest accept confirm"),
        ("en", "Friday at 3? | Friday at 3? | Yes | Thanks, bye", "suggest ask_confirm confirm thank,close"),
        ("en", "friday? | cant do fri how about sat | yesss", "suggest reject,suggest accept"),
        ("en", "Friday? | Not bad | Only after 5", "suggest accept constrain"),
        ("en", "Friday? | That isn't ideal | No worries", "suggest reject acknowledge"),
        ("en", "Friday? | My aunt is visiting from Peru", "suggest reject"),
        ("en", "Friday? | Let me check", "suggest other"),
        ("en", "This weekend? | Sunday is better", "suggest suggest"),
        ("en", "Is our call still on for 4? | It is", "ask_confirm confirm"),
        ("es", "Hola, ¿cuándo hablamos un rato? | De 2 a 4 | De 2 a 4", "greet,ask_time,close suggest accept"),
        ("es", "¿El viernes? | No me viene bien, ¿y el sabado? | Vale, gracias", "suggest reject,suggest accept,thank"),
        ("es", "El ensayo era a las 6, ¿no? | Exacto | Hasta luego", "ask_confirm confirm close"),
    ],
)
def test_acts(lang, script, acts):
    assert " ".join(",".join(turn.acts) for turn in follow(script, lang).turns) == acts


@pytest.mark.parametrize(
    ("script", "meaning"),
    [
        ("Friday? | At 11?", "Fri 2027-03-12 11:00"),
        ("Some time in May | How about the 6th?", "Thu 2027-05-06"),
        ("The week of April 5 | Tuesday?", "Tue 2027-04-06"),
        ("Friday at 11? | Could we do the day after?", "Sat 2027-03-13"),
        ("Friday at 11? | An hour later?", "Fri 2027-03-12 12:00"),
        ("Friday at 11? | Make it half past", "Fri 2027-03-12 11:30"),
        ("Friday at 11? | Same time on Saturday?", "Sat 2027-03-13 11:00"),
        ("Friday at 11? | Same time next week?", "Fri 2027-03-19 11:00"),
        ("Friday evening? | 8?", "Fri 2027-03-12 20:00"),
        ("Dinner on Friday? | At 9?", "Fri 2027-03-12 21:00"),
        ("Friday at 9, 11 or 4? | The middle one", "Fri 2027-03-12 11:00"),
        ("Friday at 9 or 4? | The afternoon one", "Fri 2027-03-12 16:00"),
        ("Friday at 9 or 4? | The first, please", "Fri 2027-03-12 09:00"),
        ("When does it start? | Friday at 9 | And when does it end? | 11", "Fri 2027-03-12 09:00-11:00"),
    ],
)
def test_times_in_context(script, meaning):
    assert [str(time) for time in follow(script).turns[-1].times] == [meaning]


FRIDAY, SATURDAY = "Fri 2027-03-12 14:00", "Sat 2027-03-13 15:00"
TWO = "Friday at 2 or Saturday at 3?"
ORDER = "I'd like to book a table on Friday at 2 pm | Please confirm: a table on Friday at 2 pm | Yes"
SMALL_TALK = "Seen the match? Terrible defending | Awful stuff | My cat ate a sock | I can't stop laughing"


@pytest.mark.parametrize(
    ("script", "agreed"),
    [
        ("Friday at 2?", None),
        ("Friday at 2? | A: ok? | A: great", None),
        ("Friday at 2? | I'm in.", FRIDAY),
        ("Friday at 2? | I'm in Oslo", None),
        ("Friday at 2? | Tight, but yes", FRIDAY),
        ("Friday at 2? | No, that's fine", FRIDAY),
        ("Friday at 2? | Sorry for the slow reply, that works", FRIDAY),
        ("Friday at 2? | Good idea, but I'm busy then", None),
        ("Friday at 2? | Any day but Friday | Ok", None),
        ("Friday at 2? | Maybe | Ok", None),
        ("Friday at 2? | I'm away all week", None),
        ("Next week? | Sure", None),
        ("We need 45 minutes. Friday at 2? | Fine", f"{FRIDAY}-14:45"),
        ("Friday at 2? | Ok | B: Wait, no, I can't", None),
        ("Friday at 2? | Ok | I have to cancel", None),
        ("Friday at 2? | Ok | Could we do 3? | No, sorry", FRIDAY),
        ("Friday at 2? | Ok | Saturday at 3 instead? | Sure", SATURDAY),
        ("Friday at 2? | Anything earlier? | Afraid not | Ok, I'll take it", FRIDAY),
        (f"Friday at 2? | Ok | {SMALL_TALK}", FRIDAY),
        (f"{TWO} | Either works", None),
        (f"{TWO} | Saturday", SATURDAY),
        (f"{TWO} | Friday is no good, but the other one works", SATURDAY),
        (f"{TWO} | Not Friday | Saturday then | Ok", SATURDAY),
        (f"{TWO} | Friday | C: Saturday", None),
        (f"{TWO} | Friday | C: Saturday | Ok fine", SATURDAY),
        (f"{TWO} | Not Friday | C: Friday works for me", None),
        ("Friday at 2? | Yes | C: Me too", FRIDAY),
        ("Friday at 2? | Yes | C: I can't | Still fine by me", None),
        ("Friday at 2? | No | C: Works for me", None),
        ("Friday at 2? | No | C: Fine | Actually I can", FRIDAY),
        (f"{ORDER} | Your table is booked", FRIDAY),
        (f"{ORDER} | Sorry, the booking failed", None),
    ],
)
def test_agreement(script, agreed):
    outcome = follow(script)
    assert (outcome.agreed and str(outcome.agreed), bool(outcome)) == (agreed, bool(agreed))


def test_explanations_name_rules_turns_and_readings():
    first, second = follow("Lunch with Ana Ruiz on Friday? | At 1?", explain=True).turns
    assert first.readings == (Reading("lunch", ("Ana Ruiz",), ("on Friday",), first.readings[0].score, True),)
    assert "same_day (turn 1)" in second.explanation[0] and "hours_of_the_event" in second.explanation[0]
    best, other = follow("Friday 12?", explain=True).turns[0].readings
    assert (best.expressions, best.chosen, other.expressions, other.chosen) == (
        ("Friday 12",),
        True,
        ("Friday", "12"),
        False,
    )


def test_turn_by_turn_is_the_same_as_all_at_once():
    dialog = Dialog(now=NOW)
    dialog.say("A", f"Coffee with Kim? {TWO}")
    assert [str(time) for time in dialog.proposed] == [FRIDAY, SATURDAY]
    with pytest.raises(DialogError, match="turn 2 has more than 5,000 words") as caught:
        dialog.say("C", "no " * 5001)
    assert caught.value.code == "limit"
    assert dialog.say("B", "The later one").acts == ("accept",)
    assert (dialog.proposed, dialog.outcome().participants) == ((), ("A", "B", "Kim"))
    assert dialog.outcome() == follow(f"Coffee with Kim? {TWO} | The later one")


def test_a_long_turn_is_read_to_its_end():
    [turn] = follow("Hi. " + "The garden looks lovely and green. " * 500 + "How about Friday at 2?").turns
    assert (turn.acts, [str(time) for time in turn.times]) == (("greet", "suggest"), [FRIDAY])


@pytest.mark.parametrize("phrase", ["Monday at 3, ", "can't not ", "1 2 ", "9-", "yes. "])
def test_time_is_linear(phrase):
    def seconds(turns):
        started = process_time()
        schedule(turns, now=NOW)
        return process_time() - started

    for turns in (lambda n: [("A", phrase * n)]), (lambda n: [("A", phrase), ("B", "no")] * n):
        short, long = (min(seconds(turns(n)) for _ in range(2)) for n in (150, 1200))
        assert long < 8 * 3 * short


def test_one_refusal_in_a_crowd_is_remembered():
    turns = [("A", "Friday at 2?"), ("B", "No"), *((f"P{number}", "Friday works") for number in range(200))]
    assert not schedule(turns, now=NOW) and schedule(turns[:1] + turns[2:], now=NOW)


def nonsense(seed, count):
    """Dialogs of the grammars' own words and awkward figures, in no order."""
    rng = random.Random(seed)
    figures = ["0", "1", "2", "12", "24", "31", "999", "2027", "3:30", "1/2", "31st", "9" * 30, "9" * 300]
    odd = [*figures, *"-/,.?¿'\ud800\0²\n", "Kim", "ET", "Z" * 300, "हिन्दी", "xe\u0301"]
    for number in range(count):
        lang = rng.choice(["en", "es"])
        words = reader(lang).runtime.words
        texts = (" ".join(rng.choice(rng.choice([words, odd])) for _ in range(rng.randrange(12))) for _ in range(6))
        turns = [{"speaker": rng.choice("ABC"), "text": text} for text in texts]
        now, zone = rng.choice([NOW, "1000-01-01", "8000-12-31T23:59"]), rng.choice([None, "Pacific/Apia"])
        yield {"id": number, "lang": lang, "now": now, "zone": zone, "turns": turns}


def test_any_words_are_interpreted_alike_by_any_workers():
    dialogs = list(nonsense(1, 600))
    outcomes = list(schedule_many(dialogs, 1, explain=True))
    assert not any(outcome.error for outcome in outcomes) and any(outcomes)
    assert all(json.loads(outcome.to_json()) for outcome in outcomes) and to_ics(*outcomes[:100])
    assert list(schedule_many(dialogs, 3, explain=True)) == outcomes
    assert [schedule(dialog, explain=True, jobs=2) for dialog in dialogs[:100]] == outcomes[:100]
    assert list(schedule_many(dialogs[:200], 2, explain=True)) == outcomes[:200]  # forked beside an engine's threads


def test_threads():
    dialogs, results = list(nonsense(2, 100)), {}

    def run(name):
        results[name] = list(map(schedule, dialogs))

    threads = [threading.Thread(target=run, args=[name]) for name in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(results.values()) == [list(map(schedule, dialogs))] * 4


FLOORS = {
    "reported": {"time_f1": 1},
    "recognizers-en": {"time_f1": 0.88},
    "recognizers-es": {"time_f1": 0.88},
    "sgd": {"time_f1": 0.975, "act_f1": 0.96, "agreed_accuracy": 0.97},
    "star": {"agreed_accuracy": 0.91},
    "dialogs": {"time_f1": 0.95, "act_f1": 0.93, "agreed_accuracy": 0.9},
}


@pytest.mark.parametrize("name", FLOORS)
def test_scores_on_outside_data(name, shared):
    scorer = runpy.run_path(str(shared.parent / "score" / "schedule.py"))
    gold = scorer["read"](shared / "schedule" / f"{name}.jsonl")
    scores = scorer["score"](gold, [json.loads(outcome.to_json()) for outcome in schedule_many(gold, 1)])
    assert {measure: scores[measure] for measure, floor in FLOORS[name].items() if scores[measure] < floor} == {}
