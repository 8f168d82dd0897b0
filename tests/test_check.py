"""Checking proofs: verdicts, documents, limits, reports and the command."""

import json
import os
import signal
import subprocess
import sys
from html.parser import HTMLParser
from random import Random

import pytest
import z3
from conftest import heed_ctrl_c
from maths_proofs import PROOFS, plain

from rheme.maths import check, check_many, check_text, html_page

THEOREM = "Theorem. If n is odd, then n + 3 is even.\n"
START = f"{THEOREM}Proof. Write n = 2k + 1 for some integer k.\n"
GOOD = f"{START}Then n + 3 = 2(k + 2), so n + 3 is even.\n"
BAD = GOOD.replace("k + 2", "k + 3")


def fault(text):
    step = check_text(text).first_bad_step
    return step and (step.line, step.verdict)


@pytest.mark.parametrize(
    ("theorem", "proof"),
    [
        (
            "If n is odd, then n + 2 is odd.",
            "We must show that n + 2 is odd. Write n = 2k + 1. So n + 2 = 2(k + 1) + 1.",
        ),
        ("Some prime is even.", "Take p = 2. Then p is prime and p is even."),
        ("For every integer n there is an odd m with m > 2n.", "Take m = 2n + 1, which is odd. Then m > 2n."),
        ("For every integer n there is an odd m with m > 2n.", "Pick m = 2n + 3, an odd integer. Then m > 2n."),
        ("For every integer n there is an odd m with m > 2n.", "Choose m = 2n + 1 (which is odd). Then m > 2n."),
        ("If x >= 0, then y^2 = x for some real y.", "Let y = sqrt(x). Then y^2 = x."),
        ("If x > 0, then 1/x > 0.", "Suppose that 1/x <= 0. Then 1 <= 0, a contradiction! So 1/x > 0."),
        (
            "If x is irrational, then 1/x is irrational.",
            "Suppose that 1/x is rational. Then 1/x = a/b for some integers a and b with b ≠ 0. "
            "So a ≠ 0 and x = b/a. So x is rational, a contradiction. Hence 1/x is irrational.",
        ),
        ("For every real x, |x| >= x.", "If x >= 0, then |x| = x. Otherwise |x| = -x > x. In either case, |x| >= x."),
        (
            "If A, B and C are sets with A ⊆ B and B ⊆ C, then A ⊆ C.",
            "Let A, B, C be a sequence of sets. Take the next set in the sequence. Let x be an element of it. "
            "Then x is in the next set. So x is in the next set. Hence A ⊆ C.",
        ),
    ],
)
def test_valid_proofs(theorem, proof):
    assert fault(f"Theorem. {theorem}\nProof. {proof}") is None


@pytest.mark.parametrize(
    ("text", "line", "verdict"),
    [
        (BAD, 3, "false"),
        (START, 2, "unjustified"),
        (f"{THEOREM}Proof. Hence the claim.", 2, "unjustified"),
        (f"{START}Then k is a banana.", 3, "not-understood"),
        (f"{START}Then (n + k + 1)^40 > -1.", 3, "unknown"),
        (f"{START}Then n + 3 = 2k + 4\n= 2(k + 1)\n= 2k + 2.", 4, "false"),
        (f"{START}Since k is even, n + 3 = 2(k + 2).", 3, "false"),
        (f"{THEOREM}Proof. Suppose that n = 1.\nThen n + 3 = 4.\nSo the theorem holds for all n.", 4, "unjustified"),
        ("Theorem. Every prime is odd.\nProof. Let p be a prime.\nThen p > 1.\nSo p > 2.\nSo p is odd.", 4, "false"),
        (THEOREM, 1, "unjustified"),
        ("Proof. We have 1 < 2.", 1, "not-understood"),
        ("", 1, "not-understood"),
    ],
)
def test_the_first_bad_step(text, line, verdict):
    assert fault(text) == (line, verdict)


def test_counterexamples_are_in_the_writers_variables():
    values = {name: int(value) for name, value in check_text(BAD).first_bad_step.counterexample.items()}
    assert values.keys() == {"n", "k"} and values["n"] == 2 * values["k"] + 1
    step = check_text("Theorem. A ∪ B ⊆ A.\nProof. Let x ∈ A ∪ B.\nThen x ∈ A.").first_bad_step
    assert (
        step.counterexample["x"] in step.counterexample["B"]
        and step.counterexample["x"] not in step.counterexample["A"]
    )


def test_a_true_last_step_is_not_called_false_for_its_theorem():
    step = check_text(START.replace("n + 3", "n + 2")).first_bad_step
    assert step.remark == "false: the proof ends here, but the theorem is false: take k = 0, n = 1"


def test_a_wrong_step_justifies_nothing():
    steps = check_text(f"{START}Then k = 4.\nSo n = 9.").steps
    assert [step.verdict for step in steps] == ["ok", "false", "false"]


def test_only_proved_results_can_be_used():
    use = "\nTheorem. 3 is even.\nProof. By the lemma, 3 is even."
    assert check_text(f"Lemma. Every integer is even.\nProof. Hence the claim.{use}").steps[-1].verdict == "false"
    assert (
        fault("Fact. Every farmer is mortal.\nTheorem. If x is a farmer, x is mortal.\nProof. So x is mortal.") is None
    )


LATEX = r"""\documentclass{article}
\begin{document}
\section{Homework}
% Theorem. 1 = 2.
\begin{lemma}\label{l:square}
If $n$ is even, then $n^2$ is even. % easy
\end{lemma}
\begin{proof}
Let $n = 2k$ for some $k \in \mathbb{Z}$. Then
\begin{align*}
n^2 &= 4k^2 \\
&= 2(2k^2).
\end{align*}
So $n^2$ is even.
\end{proof}
\begin{theorem}[Squares]
If $n$ is even, then $n^2 + 1$ is odd.
\end{theorem}
\begin{proof}
By Lemma~\ref{l:square}, $n^2$ is even. So $n^2 = 2j$ for some
integer $j$. Hence \[ n^2 + 1 = 2j + 1, \] which is odd.
\end{proof}
\end{document}
"""
MARKDOWN = """# Homework
<!--
Theorem. 1 = 2.
-->
## Theorem 1

If $n$ is odd, then $n + 3$ is even.

### Proof

1. Write *n* = 2*k* + 1 for some integer `k`.
2. Then
$$n + 3 = 2(k + 2).$$
3. So $n + 3$ is **even**. $\\blacksquare$

That was easy.
"""


def test_latex():
    assert (fault(LATEX), fault(LATEX.replace("2(2k^2)", "2(3k^2)"))) == (None, (12, "false"))


def test_markdown():
    assert (fault(MARKDOWN), fault(MARKDOWN.replace("k + 2", "k + 1"))) == (None, (13, "false"))


@pytest.mark.parametrize("heading", ["Note:", "Remark.", "Claim:", "Fact:", "**Note:**"])
def test_an_aside_does_not_end_a_proof(heading):
    assert fault(f"{START}{heading} n + 3 = 2(k + 2).\nSo n + 3 is even.") is None
    assert fault(f"{GOOD}{heading} n = 7.") == (4, "false")
    assert fault(f"{GOOD}\n{heading} n = 7. QED") == (5, "false")


def test_what_follows_a_proof_is_no_part_of_it():
    assert fault(f"{GOOD}\nRemark. What a nice proof.") is None
    assert fault(f"{GOOD}QED\nNote: I worked with Kim.") is None
    assert fault(f"{GOOD}Fact. Every farmer is mortal.\n{GOOD}") is None
    assert fault(GOOD + BAD.replace("Theorem", "Claim")) == (6, "false")


@pytest.mark.parametrize("heading", ["Theorem 2", "Theorem 2)", "Problem 2(a).", "Exercise 2b:", "Lemma 2.1 (Kim)."])
def test_a_later_theorem_is_not_taken_for_prose(heading):
    assert fault(f"{GOOD}QED\n{heading} Every integer is odd.") == (5, "unjustified")


def test_a_citation_at_the_start_of_a_line_is_no_heading():
    assert fault(f"{START}Then n + 3 = 2(k + 2) by\nLemma 1. So n + 3 is even.") is None


def test_a_proof_may_have_two_headings():
    assert fault(GOOD.replace("Proof.", "Solution.\nProof.")) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD + " " * 200_000, "at most 200,000 characters"),
        (START + "Then 1 < 2. " * 300, "at most 300 sentences"),
        (START + "".join(f"Let x_{n} be a real number. " for n in range(25)), "at most 24 assumptions"),
        (START + "Then 0 < 1" + " + 1" * 200, "at most 400 words"),
    ],
    ids=["characters", "sentences", "blocks", "tokens"],
)
def test_limits(text, message, write):
    step = check(write("long.txt", text)).first_bad_step
    assert step.verdict == "not-understood" and message in step.message


def test_the_search_for_a_counterexample_is_bounded(monkeypatch):
    monkeypatch.setattr("rheme.maths.proving.counterexamples.MOST_WORK", 20_000)
    hypothesis = "for all real a there is a real b such that for all real c and d, (a + b + c + d + x + y)^2 >= 0"
    assert fault(f"Theorem. Suppose that {hypothesis}. Then x < y + z.\nProof. Then x < y + z.") == (2, "unjustified")


def test_mangled_proofs_get_a_report():
    random, texts = Random(0), [plain(text).split(" ") for text in PROOFS.values()]
    words = [word for text in texts for word in text] + [*"(){}$\\^_|,.\0", "QED", "Otherwise", "Conversely,"]
    for _ in range(40):
        text = [*random.choice(texts)]
        place = random.randrange(len(text))
        text[place : place + random.randrange(4)] = random.sample(words, random.randrange(3))
        report = check_text(" ".join(text))
        assert json.loads(report.to_json())["valid"] == (report.first_bad_line is None)


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_files_from_other_systems(write, ending):
    report = check(write("proof.txt", "\ufeff" + BAD.replace("\n", ending)))
    assert report.first_bad_line == 3
    assert report.text == BAD


def test_unreadable_files(write, tmp_path):
    (tmp_path / "empty").mkdir()
    paths = [write("wide.txt", GOOD.encode("utf-16")), tmp_path / "absent.txt", tmp_path / "empty"]
    for report, message in zip(check_many(paths, 1), ["not UTF-8", "No such file", "has no .txt"], strict=True):
        assert not report.valid and message in report.error.message


def test_the_text_stays_text_in_html():
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    attack = '<script>alert("x")</script><img src=x> &amp;'
    parser.feed(html_page([check_text(f"{START}Then {attack}.", attack), check_text(GOOD)]))
    assert tags.isdisjoint({"script", "img", "link"})
    assert attack in texts and f"Then {attack}." in texts


@pytest.fixture
def folder(tmp_path):
    files = {"ada.txt": GOOD, "ben.md": BAD, "late/ada.tex": LATEX, ".git/x.txt": "", "a.txt/notes.pdf": ""}
    for name, text in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text(text, encoding="utf-8")
    return tmp_path / "class"


def test_the_margin(command, write):
    path = write("proof.txt", BAD + "QED \x1b[31m")
    status, output, _ = command("check", path)
    assert (status, output.splitlines()[2:]) == (
        1,
        [
            "   3 ✗ Then n + 3 = 2(k + 3), so n + 3 is even.",
            "       └ false: take k = 0, n = 1",
            "   4   QED \\x1b[31m",
            f"{path}: not valid: line 3 is false",
        ],
    )


def test_a_folder(command, folder, tmp_path):
    status, output, _ = command("check", folder, "--html", tmp_path / "all.html", "--export", tmp_path / "tasks")
    assert (status, [" ".join(line.split()).removeprefix(f"{folder}/") for line in output.splitlines()]) == (
        1,
        ["ada.txt valid", "ben.md not valid: line 3 is false", "late/ada.tex valid", "2 of 3 valid"],
    )
    assert "2 of 3 valid" in (tmp_path / "all.html").read_text(encoding="utf-8")
    assert sorted(os.listdir(tmp_path / "tasks")) == ["1-ada", "2-ben", "3-ada"]
    for name, expected in (("1-ada", z3.unsat), ("2-ben", z3.sat)):
        solver = z3.Solver()
        solver.from_file(str(tmp_path / "tasks" / name / "line-3-1.smt2"))
        assert solver.check() == expected and (tmp_path / "tasks" / name / "line-3-1.p").exists()


def test_json_is_the_same_for_any_jobs(command, folder):
    [(status, output, _)] = {command("check", "--json", "-j", jobs, *[folder] * 3, folder / "no") for jobs in "13"}
    good, bad, *_, absent = map(json.loads, output.splitlines())
    assert (status, good["valid"], good["first_bad_line"], good["error"]) == (2, True, None, None)
    assert (bad["first_bad_line"], bad["steps"][1]["counterexample"]) == (3, {"k": "0", "n": "1"})
    assert absent["error"]["code"] == "unreadable"


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("name", ["check", "formalize"])
def test_ctrl_c(write, name, jobs):
    items = [write("p.txt", plain(PROOFS["induction"]))] if name == "check" else ["Every set includes some set."]
    line = [sys.executable, "-m", "rheme", name, "--json", "-j", jobs, *items * 3000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, **pipes, start_new_session=True, preexec_fn=heed_ctrl_c) as process:
        for _ in range(3):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)
