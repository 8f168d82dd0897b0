"""Other parsers, each doing no more than it must."""

import shutil
import subprocess
from functools import cache
from math import prod
from pathlib import Path
from typing import Any

import nltk
from nltk.parse.chart import LeafEdge
from nltk.parse.earleychart import IncrementalLeftCornerChartParser

# Marpa is timed until its forest is built. It is not asked to count, which it would have to do in Perl.
MARPA_DRIVER = r"""
use Marpa::R2; use Time::HiRes 'time';
my $grammar = Marpa::R2::Thin::G->new({if => 1});
my %symbols;
sub symbol { $symbols{$_[0]} //= $grammar->symbol_new() }
$grammar->start_symbol_set(symbol(split ' ', <STDIN>));
while (my ($mother, @daughters) = map { symbol($_) } split ' ', <STDIN>) {
    $grammar->rule_new($mother, \@daughters);
}
$grammar->precompute();
$grammar->throw_set(0);
my @sentences = <STDIN>;
my ($started, $parsed) = (time, 0);
SENTENCE: for (@sentences) {
    my $recognizer = Marpa::R2::Thin::R->new($grammar);
    $recognizer->ruby_slippers_set(1);
    $recognizer->start_input();
    for my $word (split) {
        next SENTENCE if !defined $symbols{$word} or $recognizer->alternative($symbols{$word}, 1, 1);
        $recognizer->earleme_complete();
    }
    $parsed++ if Marpa::R2::Thin::B->new($recognizer, $recognizer->latest_earley_set());
}
print time - $started, " $parsed";
"""


def marpa(grammar: Any, texts: list[str]) -> tuple[float, int] | None:
    """The seconds that Marpa::R2 takes, and how many texts it parses; None if it is not installed."""
    if not shutil.which("perl") or subprocess.run(["perl", "-MMarpa::R2", "-e1"], capture_output=True).returncode:
        return None
    rules = [
        " ".join(f"'{symbol}" if isinstance(symbol, str) else str(symbol) for symbol in (rule.lhs(), *rule.rhs()))
        for rule in dict.fromkeys(grammar.productions())
    ]
    sentences = [" ".join(f"'{word}" for word in text.split()) for text in texts]
    lines = "\n".join([str(grammar.start()), *rules, "", *sentences])
    done = subprocess.run(["perl", "-e", MARPA_DRIVER], input=lines, capture_output=True, text=True, check=True)
    time, parsed = done.stdout.split()
    return float(time), int(parsed)


def nltk_parser(path: Path, grammar: Any) -> Any:
    """The fastest that NLTK has for the format."""
    if path.suffix == ".fcfg":
        return nltk.FeatureChartParser(grammar, max_time=None)
    return nltk.ViterbiParser(grammar) if path.suffix == ".pcfg" else IncrementalLeftCornerChartParser(grammar)


def nltk_count(parser: Any, text: str) -> int:
    """Counted on NLTK's chart, which is far quicker than listing its trees."""
    words = text.split()
    try:
        chart = parser.chart_parse(words)
    except ValueError:  # an unknown word
        return 0

    @cache
    def count(edge: Any) -> int:
        return sum(prod(map(count, children)) for children in chart.child_pointer_lists(edge))

    start = parser.grammar().start()
    edges = chart.select(start=0, end=len(words), is_complete=True, lhs=start)
    return sum(count(edge) for edge in edges if not isinstance(edge, LeafEdge))
