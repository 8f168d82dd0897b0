"""Seeded Prolog programs that always end, and that print the same in any correct Prolog.

A predicate calls only those before it. The programs keep clear of what Prolog leaves open: the names and order of
variables, which of two errors comes first, and setarg/3 on a term that may be shared with a clause.
"""

from random import Random

# Load this once before any program. Its names, and those of different seeds, do not clash.
PRELUDE = r"""
:- style_check(-singleton), style_check(-discontiguous), style_check(-no_effect), style_check(-var_branches).
:- dynamic(noted/2).

probe(Goal) :-
    retractall(noted(_, _)), nb_setval(kept, none), nb_setval(shown, 0), nb_setval(left, 12),
    \+ \+ ( b_setval(held, none), functor(Box, box, 2), arg(1, Box, none), arg(2, Box, none), b_setval(box, Box),
            ignore(catch(( Goal, show(answer(Goal, Box)), spend(left) ), Ball, show_ball(Ball))) ),
    findall(Key-Value, noted(Key, Value), Notes), length(Notes, Count), write(Count), nl.

spend(Name) :- nb_getval(Name, Left), Fewer is Left - 1, nb_setval(Name, Fewer), Fewer =< 0.

show_ball(Ball) :- ( Ball = error(_, _) -> show(error) ; show(Ball) ).

show(Term) :-
    nb_getval(shown, Count), More is Count + 1, nb_setval(shown, More),
    (   Count > 200 -> true
    ;   cyclic_term(Term) -> write(cyclic), nl
    ;   \+ \+ ( copy_term_nat(Term, Copy), numbervars(Copy, 0, _), writeq(Copy), nl )
    ).

among(X, [X|_]).
among(X, [_|Xs]) :- among(X, Xs).

litter(0, []) :- !.
litter(N, [f(N, _)|Rest]) :- M is N - 1, litter(M, Rest).

storable(Term) :- acyclic_term(Term), term_attvars(Term, []), findall(x, noted(_, _), All), \+ All = [_,_,_,_,_,_|_].
"""

INTEGERS = ["0", "1", "2", "3", "-1"]
ATOMS = ["a", "b", "c", "[]"]
BOXED = ["1.5", "123456789012345678901234567890", "1152921504606846976", "-1152921504606846976"]
OPPOSITES = [("<", ">="), ("=<", ">"), ("=:=", "=\\="), ("<", ">"), ("=<", ">="), (">", "=<")]
MATCHES = ["=", "=", "==", "\\==", "\\="]
TYPE_TESTS = ["var", "nonvar", "integer", "atomic", "compound", "number", "float", "ground", "is_list"]


def random_program(seed, dynamic=False):
    """The text of a program, and goals that succeed once and print what it does. It needs PRELUDE.

    With `dynamic` it is the same program, with every predicate dynamic.
    """
    writer = Writer(seed)
    lines = [line for _ in range(5) for line in writer.predicate(dynamic)]
    goals = [f"probe({writer.query(*called)})" for called in writer.defined for _ in range(4)]
    return "\n".join(lines) + "\n", goals


def script(seeds, dynamic=False):
    """One file for many seeds. Its main/0 prints a heading before the output of each."""
    parts = [PRELUDE]
    for seed in seeds:
        text, goals = random_program(seed, dynamic)
        parts += [text, f"run :- format('~nSEED {seed}~n'), fail."]
        parts += [f"run :- writeln(goal({number})), {goal}, fail." for number, goal in enumerate(goals)]
    return "\n".join([*parts, "run.", "main :- run.", ""])


class Writer:
    def __init__(self, seed):
        self.seed, self.random = seed, Random(seed)
        self.defined, self.variables, self.calls = [], [], 0
        # A program uses only some features, so that those meet each other often.
        optional = [self.coroutine, self.exception, self.cleanup, self.assignment, self.database, self.solutions]
        self.features = [feature for feature in optional if self.chance(0.4)]
        self.collecting = self.pick([0, 0.1, 0.3])

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, choices):
        return self.random.choice(choices)

    def several(self, make, least, most):
        return ", ".join(make() for _ in range(self.random.randint(least, most)))

    def fresh(self):
        self.variables.append(f"V{len(self.variables)}")
        return self.variables[-1]

    def variable(self):
        return self.pick(self.variables) if self.variables and self.chance(0.7) else self.fresh()

    def constant(self):
        return self.pick(self.pick([INTEGERS] * 5 + [ATOMS] * 3 + [BOXED]))

    def term(self, depth=2, ground=False):
        if not ground and self.chance(0.55):
            return "_" if self.chance(0.12) else self.variable()
        if not depth or self.chance(0.5):
            return self.constant()
        ground = ground or self.chance(0.15)
        shape = self.pick(["f({})", "g({}, {})", "[{}|{}]", "[{}, {}]", "h({}, {}, {})"])
        return shape.format(*(self.term(depth - 1, ground) for _ in range(shape.count("{}"))))

    def arguments(self, count, make):
        return f"({', '.join(make() for _ in range(count))})" if count else ""

    def predicate(self, dynamic):
        name = f"p{self.seed}_{len(self.defined)}"
        arity = self.pick([47, 50, 66]) if self.chance(0.03) else self.pick([0, 1, 2, 2, 3, 3, 4, 6])
        lines = [f":- dynamic({name}/{arity})."] if self.chance(0.15) or dynamic else []
        if 2 <= arity < 10 and self.chance(0.2):
            lines += self.opposite_clauses(name, arity)
        elif 0 < arity < 10 and self.chance(0.2):
            for _ in range(self.pick([4, 9, 14])):
                self.variables = []
                lines.append(f"{name}{self.arguments(arity, lambda: self.term(1, self.chance(0.7)))}.")
        else:
            lines += [self.clause(name, arity) for _ in range(self.random.randint(1, 4))]
        self.defined.append((name, arity))
        return lines

    def clause(self, name, arity):
        self.variables, self.calls = [], 3
        head = name + self.arguments(arity, lambda: self.fresh() if self.chance(0.4 + arity / 120) else self.term())
        if self.chance(0.1):
            return f"{head}."
        before, after = self.padding() if self.chance(0.08) else ("", "")
        guard = f"{self.several(self.test, 1, 2)}, !, " if self.chance(0.2) else ""
        return f"{head} :- {guard}{before}{self.body(3)}{after}."

    def opposite_clauses(self, name, arity):
        shape = self.pick(["X, Y", "Y, X", "[X|_], Y", "f(X), f(Y)", "X, g(_, Y)"])
        right = self.pick(["Y", "Y", "1"])
        clauses = []
        for test in [*self.pick(OPPOSITES), *(["=:="] if self.chance(0.3) else [])]:
            self.variables, self.calls = ["X", "Y"], 2
            head = ", ".join([shape, *(self.term(1) for _ in range(arity - 2))])
            first = f"{right} {test} X" if self.chance(0.2) else f"X {test} {right}"
            clauses.append(f"{name}({head}) :- {first}, {self.body(1)}.")
        return clauses

    def padding(self):
        """Goals around a body that bring it near a limit of the compiler, on either side."""
        if self.chance(0.3):
            return f"Long = [{', '.join(map(str, range(self.pick([600, 680, 760]))))}|_], ", ", Long = [_, _|_]"
        names = [f"W{number}" for number in range(self.pick([40, 55, 60, 64, 190, 210]))]
        self.variables += self.random.sample(names, 3)
        return f"Wide = w({', '.join(names)}), ", f", Wide == w({', '.join(names)})"

    def query(self, name, arity):
        self.variables = []
        unbound = self.pick([0.1, 0.5, 0.9]) if arity < 10 else 0.95

        def argument():
            if self.chance(unbound):
                return self.variable() if self.chance(0.2) else self.fresh()
            return self.pick(INTEGERS) if self.chance(0.5) else self.term()

        goal = name + self.arguments(arity, argument)
        if self.coroutine in self.features and self.chance(0.6):
            return f"({self.coroutine(0)}, {goal})"
        return goal

    def body(self, depth):
        return self.several(lambda: self.goal(depth), 1, 3)

    def goal(self, depth):
        if self.chance(self.collecting):
            return f"{self.pick(['', 'litter(9, _), '])}garbage_collect, {self.goal(depth)}"
        if depth and self.chance(0.3):
            return self.branches(depth - 1)
        if self.features and self.chance(0.25):
            return self.pick(self.features)(max(depth - 1, 0))
        return self.pick([self.test, self.unification, self.unification, self.call, self.call, self.other])()

    def branches(self, depth):
        shapes = ["({} -> {} ; {})"] * 4 + ["({} ; {})"] * 3 + ["({} *-> {} ; {})", "({} -> {})", "({} *-> {})"]
        shape = self.pick([*shapes, "\\+ ({})", "\\+ \\+ ({})", "once(({}))", "ignore(({}))", "call(({}))"])
        first = self.several(self.test, 1, 2) if self.chance(0.4) else self.body(depth)
        return shape.format(first, *(self.body(depth) for _ in range(shape.count("{}") - 1)))

    def unification(self):
        return f"{self.variable()} = {self.term()}" if self.chance(0.85) else f"{self.term()} = {self.term()}"

    def test(self):
        one, other = self.variable(), self.variable()
        tests = [
            lambda: f"{self.pick(TYPE_TESTS)}({one})",
            lambda: f"{one} {self.pick(MATCHES)} {self.term(1)}",
            lambda: f"g({one}, {other}) = g({self.term(1)}, {self.term(1)})",
            lambda: f"integer({one}), {self.expression([one], 1)} {self.pick(self.pick(OPPOSITES))} 1",
            lambda: f"nonvar({one}), functor({one}, _, {other})",
        ]
        return self.pick([*tests, tests[1], tests[1]])()

    def expression(self, names, depth):
        if not depth or self.chance(0.3):
            return self.pick([*names, *names, "1", "2", "1152921504606846975"])
        shape = self.pick(["({} + {})", "({} - {})", "({} * {})", "min({}, {})", "max({}, {})", "(({} + {}) mod 3)"])
        return shape.format(self.expression(names, depth - 1), self.expression(names, depth - 1))

    def call(self):
        if self.defined and self.calls > 0 and self.chance(0.7):
            self.calls -= 1
            name, arity = self.pick(self.defined)
            fresh = 0.3 if arity < 10 else 0.9
            arguments = self.arguments(arity, lambda: self.fresh() if self.chance(fresh) else self.term(1))
            return f"call({name}, {arguments[1:]}" if 0 < arity < 7 and self.chance(0.1) else name + arguments
        return f"among({self.variable()}, [{self.several(lambda: self.term(1), 1, 2)}])"

    def other(self):
        one, other = self.variable(), self.variable()
        sum_of_one = f"(integer({one}) -> {other} is {self.expression([one], 2)} ; true)"
        shown = f"show(s({one}, {other}))"
        return self.pick(["!", "!", "true", shown, shown, shown, sum_of_one, self.pick(["fail", "true"])])

    def coroutine(self, depth):
        one, other = self.variable(), self.variable()
        if self.chance(0.4):
            return f"dif({one}, {self.term(1, True)})"
        # Two of these may wake together, and then their order is open, so they have no effects.
        woken = self.pick([f"{one} \\== 1", f"atomic({one})", f"{other} = b", f"{other} = f({one})", "garbage_collect"])
        return f"freeze({one}, {self.pick([woken, woken, f'among({other}, [1, a])'])})"

    def exception(self, depth):
        ball = f"ball({self.term(1)})"
        if self.chance(0.3):
            return f"({self.test()} -> throw({ball}) ; true)"
        goal = f"{self.body(depth)}, throw({ball})" if self.chance(0.5) else self.body(depth)
        # SWI-Prolog matches the catcher before it undoes the goal's bindings, so the two share no variable.
        # Nor does it wake goals until it has chosen a catcher.
        catcher = self.fresh() if self.chance(0.6) or self.coroutine in self.features else self.constant()
        return f"catch(({goal}), ball({catcher}), ({self.body(0)}))"

    def cleanup(self, depth):
        # When it runs after an exit depends on indexing, unless a choice point is certainly left, or certainly not.
        goal = self.pick(["once(({}))", "({} ; fail)"]).format(f"true, call(({self.body(depth)}))")
        return f"setup_call_cleanup(show(setup), {goal}, (garbage_collect, show(cleanup({self.constant()}))))"

    def assignment(self, depth):
        value, place = f"v({self.term()})", self.pick("12")
        choices = [
            f"b_setval(held, {value})",
            f"b_getval(held, {self.variable()})",
            f"b_getval(box, Box), setarg({place}, Box, {value})",
            f"b_getval(box, Box), arg({place}, Box, {self.variable()})",
            f"nb_setval(kept, v({self.term(2, True)}))",
            f"nb_getval(kept, {self.variable()})",
        ]
        return self.pick(choices)

    def database(self, depth):
        key, value = self.variable(), self.variable()
        note = f"noted({self.pick([key, self.constant()])}, {self.pick([value, self.constant()])})"
        stored = f"(storable({note}) -> {self.pick(['assertz', 'asserta'])}({note}) ; true)"
        uses = [note, f"retract({note})", f"clause({note}, true)", f"retractall({note})"]
        return stored if self.chance(0.6) else f"({self.pick(uses)} ; true)"

    def solutions(self, depth):
        if self.chance(0.25):
            return f"forall(({self.body(depth)}), ({self.body(0)}))"
        goal = self.body(depth)
        return f"findall({self.term(1)}, ({goal}), {self.fresh()})"
