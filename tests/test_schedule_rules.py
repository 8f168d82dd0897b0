"""The discourse rules and the lexicons, against what is known from elsewhere."""

import random
from collections import defaultdict
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import pytest
from dateutil.easter import easter
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st
from test_schedule_dialogs import NOW, ORDER, TWO, nonsense

from rheme.prolog import Engine, Term
from rheme.schedule import schedule
from rheme.schedule.dialog import RULES, engine
from rheme.schedule.reading import reader

FOLDER = Path(RULES).parent


@pytest.fixture(scope="module")
def rules():
    return Engine(FOLDER / "calendar.pl", FOLDER / "merging.pl", jobs=1)


def test_the_calendar_is_pythons(rules):
    rng = random.Random(0)
    days = [
        date(2000, 2, 29),
        date(2100, 3, 1),
        *(date(1000, 1, 1) + timedelta(rng.randrange(2_500_000)) for _ in range(2000)),
    ]
    for day in days:
        months = rng.randrange(-30, 30)
        answer = rules.once(
            "civil_date(N, Y, M, D), day_number(Y, M, D, N), weekday(N, W), "
            "add_length(length(Count, 1, month, none), Sign, N, Later)",
            N=day.toordinal(),
            Count=abs(months),
            Sign=-1 if months < 0 else 1,
        )
        later = (day + relativedelta(months=months)).toordinal()
        assert answer == {"Y": day.year, "M": day.month, "D": day.day, "W": day.isoweekday(), "Later": later}


def test_easter_is_dateutils(rules):
    found = [answer["Day"] for answer in rules.query("between(1583, 4099, _Year), easter(_Year, Day)")]
    assert found == [easter(year).toordinal() for year in range(1583, 4100)]


@given(st.lists(st.tuples(st.integers(1, 9), st.tuples(*[st.sampled_from("_ab")] * 3)), max_size=7))
def test_mergings_are_all_the_maximal_ones_best_first(rules, partials):
    def fit(chosen):
        return all(len({partials[n][1][slot] for n in chosen} - {"_"}) < 2 for slot in range(3))

    numbers = range(len(partials))
    fitting = [set(some) for size in range(len(partials) + 1) for some in combinations(numbers, size) if fit(some)]
    maximal = [sorted(some) for some in fitting if not any(some < other for other in fitting)]
    listed = ", ".join(f"partial({sure}, {n}, v({', '.join(value)}))" for n, (sure, value) in enumerate(partials))
    found = rules.once(f"mergings([{listed}], _All), findall(_C-_R, member(merging(_C, _, _R), _All), Found)")["Found"]
    pairs = [pair.args for pair in found]
    assert sorted(chosen for _, chosen in pairs) == sorted(maximal)
    assert [sure for sure, _ in pairs] == sorted((sum(partials[n][0] for n in some) for some in maximal), reverse=True)


def test_swi_prolog_gives_the_same_results(swipl, write):
    ours, scripts = engine(1), [f"{TWO} | Not Friday | Same time next week? | Ok", f"{ORDER} | Sorry, that failed"]
    dialogs = [("en", script.split(" | ")) for script in scripts]
    dialogs += [(one["lang"], [turn["text"] for turn in one["turns"]]) for one in nonsense(3, 300)]
    facts, expected = [], []
    for lang, texts in dialogs:
        readings = ([candidate.term for candidate in reader(lang).candidates(text)] for text in texts)
        turns = [Term("turn", n, n % 2, 1440 * 740_000 + 540, terms) for n, terms in enumerate(readings, 1)]
        answer = ours.once("follow(Turns, day_first, true, none, Results, State, _)", Turns=turns)
        facts.append(f"case({ours.format(turns)}, {ours.format([answer['Results'], answer['State']])}).\n")
        expected.append("same")
    check = "follow(T, day_first, true, none, R, S, _), ( [R, S] == Ours -> writeln(same) ; print(T), nl )"
    output = swipl(RULES, f"consult('{write('cases.pl', ''.join(facts))}'), forall(case(T, Ours), ({check}))")
    assert output.splitlines() == expected


def test_the_readings_of_a_turn_are_independent():
    assert "&   interpretations(Readings" in engine(1).annotate()
    turns = [("A", "Friday at 2 or 3?"), ("B", "Sat 9 or Sun 10, 2 to 4 or 10 to 11, unless Monday 5")] * 20
    with engine(2).measure(seed=1) as measurement:
        shared = schedule(turns, now=NOW, jobs=2)
    assert shared == schedule(turns, now=NOW)
    assert measurement.offers


@pytest.mark.parametrize("lang", ["en", "es"])
def test_each_spelling_has_one_cue_and_each_cue_a_rule(lang):
    scanner, cues = reader(lang).scanner, defaultdict(set)
    for key, spellings in scanner.spellings.items():
        for word in (word for spelling in spellings for word in scanner.spelt(spelling)):
            if word.paradigm == "cue":
                cues[key].add(word.lemma)
    assert len(cues) > 1000 and {key: kinds for key, kinds in cues.items() if len(kinds) > 1} == {}
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.pl"))
    assert [cue for cue in set().union(*cues.values()) if cue not in source] == []
