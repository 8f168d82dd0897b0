"""Seeded Prolog programs in the shapes that workers share: loops, accumulators, streams and searches.

They always end. What they print, throw and leave in the database must not depend on the number of workers.
"""

import re
from random import Random

PRELUDE = r"""
:- style_check(-singleton), style_check(-discontiguous).
:- dynamic((offset/1, seen/1)).

spin(0, Before, After) :- !, After = Before.
spin(Count, Before, After) :- Next is (Before * 31 + Count) mod 1009, Fewer is Count - 1, spin(Fewer, Next, After).

upto(Low, High, []) :- Low > High, !.
upto(Low, High, [Low|Rest]) :- Next is Low + 1, upto(Next, High, Rest).

choose(X, [X|Rest], Rest).
choose(X, [Y|Ys], [Y|Rest]) :- choose(X, Ys, Rest).

key(Term, Key) :- ( integer(Term) -> Key is Term mod 1009 ; is_list(Term) -> length(Term, Key) ; Key = 7 ).

show(Term) :- \+ \+ ( copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _), writeq(Copy-Goals), nl ).

probe(Goal) :-
    retractall(offset(_)), retractall(seen(_)), assertz(offset(1)), nb_setval(count, 0), nb_setval(left, 4),
    \+ \+ ( b_setval(held, 0), ignore(catch(( Goal, show(Goal), spend ), Ball, show(ball(Ball)))) ),
    findall(X, ( offset(X) ; seen(X) ), Facts), nb_getval(count, Count), show(Facts-Count).

spend :- nb_getval(left, Left), Fewer is Left - 1, nb_setval(left, Fewer), Fewer =< 0.
"""

# In the templates, @ is the predicate being defined, WORK a costly function, SPIN its core, RARE(X) a test that
# seldom holds, and ASIDE(X) a goal that may act. Each mention is filled in afresh.
WORK = [
    "@(X, Y) :- SPIN(X, Y).",
    "@(X, Y) :- SPIN(X, Z), SPIN(Z, Y).",
    "@(X, Y) :- SPIN(X, A), SPIN(X, B), Y is A - B.",
    "@(X, Y) :- SPIN(X, Z), ( RARE(Z) -> Y = 0 ; SPIN(Z, Y) ).",
    "@(X, Y) :- SPIN(X, Y), RARE(Y), !.\n@(X, Y) :- SPIN(X, Y).",
    "@(X, Y) :- SPIN(X, Y).\n@(X, Y) :- RARE(X), SPIN(X, Y).",
    "@(X, Y) :- SPIN(X, Z), ( Y = Z ; SPIN(Z, Y) ).",
    "@(X, Y) :- SPIN(X, Y), \\+ ( RARE(Y), RARE(X) ).",
    "@(X, Y) :- SPIN(X, Y), ( RARE(Y), RARE(X) -> throw(found(X, Y)) ; true ).",
    "@(X, Y) :- SPIN(X, Z), catch(Y is 1000 // (Z mod 4), error(Formal, _), key(Formal, Y)).",
    "@(X, Y) :- SPIN(X, Z), Y is 1000 // (Z mod 41).",
    "@(X, Y) :- SPIN(X, Z), once(offset(Offset)), Y is Z + Offset.",
    "@(X, Y) :- SPIN(X, Z), offset(Offset), Y is Z + Offset.",
    "@(X, Y) :- SPIN(X, Z), ( seen(X) -> Y = 1 ; Y = Z ).",
    "@(X, Y) :- SPIN(X, Z), nb_getval(count, Count), b_getval(held, Held), Y is Z + Count + Held.",
    "@(X, Y) :- SPIN(X, Z), ASIDE(Z), SPIN(Z, Y).",
    "@(X, Y) :- dif(Y, 3), SPIN(X, Y).",
    "@(X, Y) :- freeze(Z, SPIN(Z, Y)), SPIN(X, Z).",
    "@(X, Y) :- findall(Z, ( between(1, 3, N), M is X + N, SPIN(M, Z) ), Zs), max_list(Zs, Y).",
    "@(X, Y) :- SPIN(X, Z), atom_concat(n, Z, Atom), atom_length(Atom, Length), Y is Z + Length.",
    "@(X, Y) :- setup_call_cleanup(true, SPIN(X, Y), ASIDE(X)).",
]
ASIDES = [
    "show(#)",
    "( RARE(#) -> show(#) ; true )",
    "assertz(seen(#))",
    "( RARE(#) -> asserta(offset(#)) ; true )",
    "( RARE(#), retract(offset(_)) -> assertz(offset(#)) ; true )",
    "( retract(seen(_)) -> true ; asserta(seen(#)) )",
    "nb_setval(count, #)",
    "b_setval(held, #)",
    "( RARE(#), RARE(#) -> throw(aside(#)) ; true )",
]
CHOICES = {
    "START": ["0", "0", "0", "1152921504606846000", "-1152921504606846000", "100000000000000000000", "0.1", "1.0e16"],
    "TERM": ["Y", "Y", "1", "Y * 0.1", "Y * 1125899906842624", "Y ** 9", "-Y"],
    "AND": [",", "&"],
    "CUT": ["", ", !"],
    "ARROW": ["->", "*->"],
}

# Each defines @(List, Result), for a list of integers.
SHAPES = [
    # Loops
    "@([], []).\n@([X|Xs], [Y|Ys]) :- WORK(X, Y), ASIDE(Y), @(Xs, Ys).",
    "@([], []).\n@([X|Xs], [Y|Ys]) :- @(Xs, Ys), WORK(X, Y).",
    "@([], []).\n@([X|Xs], [f(Y, V, V, _)|Ys]) :- ASIDE(X), WORK(X, Y), !, @(Xs, Ys).",
    "@([], []).\n@([X|Xs], Ys) :- WORK(X, Y), ( RARE(Y) -> Ys = Zs ; Ys = [Y|Zs] ), @(Xs, Zs).",
    "@([], none).\n@([X|_], X) :- WORK(X, Y), RARE(Y), !.\n@([_|Xs], Y) :- @(Xs, Y).",
    "@(Xs, Ys) :- maplist(@_one, Xs, Ys).\n@_one(X, Y) :- WORK(X, Y), ASIDE(X).",
    "@(Xs, Ys) :- include(@_keeps, Xs, Ys).\n@_keeps(X) :- WORK(X, Y), \\+ RARE(Y).",
    "@([], []).\n@([X|Xs], [Y|Ys]) :- catch(WORK(X, Y), Ball, Y = Ball), @(Xs, Ys).",
    # Accumulators
    "@(Xs, S) :- @(Xs, START, S).\n@([], S, S).\n@([X|Xs], A, S) :- WORK(X, Y), B is A + TERM, @(Xs, B, S).",
    "@(Xs, S) :- foldl(@_add, Xs, START, S).\n@_add(X, A, B) :- WORK(X, Y), B is A + TERM.",
    "@(Xs, S) :- foldl(@_add, Xs, START, S).\n@_add(X, A, B) :- WORK(X, Y), ( Y > A -> B = Y ; B is A - 1 ).",
    "@(Xs, S) :- foldl(@_add, Xs, [], S).\n@_add(X, A, B) :- WORK(X, Y), append(A, [Y], B).",
    "@(Xs, S) :- foldl(@_add, Xs, [], S).\n@_add(X, A, [Y|A]) :- WORK(X, Y).",
    "@([], START).\n@([X|Xs], S) :- WORK(X, Y), @(Xs, A), S is A + TERM.",
    # Trees
    "@(Xs, S) :- length(Xs, N), @(1, N, START, S).\n"
    "@(X, X, A, B) :- !, WORK(X, Y), B is A + TERM.\n"
    "@(L, H, A, C) :- M is (L + H) // 2, N is M + 1, @(L, M, A, B), ASIDE(M), @(N, H, B, C).",
    "@(Xs, T) :- length(Xs, N), @(1, N, T).\n@(X, X, Y) :- !, WORK(X, Y).\n"
    "@(L, H, A-B) :- M is (L + H) // 2, N is M + 1, @(L, M, A) AND @(N, H, B).",
    # Difference lists
    "@(Xs, Ys) :- @(Xs, Ys, []).\n@([]) --> [].\n@([X|Xs]) --> @_item(X), @(Xs).\n"
    "@_item(X) --> { WORK(X, Y) }, ( { RARE(Y) } -> [] ; [X, Y] ).",
    "@(Xs, Ys-Tail) :- length(Xs, N), @(1, N, Ys, Tail).\n@(X, X, [Y|T], T) :- !, WORK(X, Y).\n"
    "@(L, H, A, C) :- M is (L + H) // 2, N is M + 1, @(N, H, B, C), @(L, M, A, B).",
    # Streams
    "@(Xs, Zs) :- @_make(Xs, Ys), @_use(Ys, Zs).\n"
    "@_make([], []).\n@_make([X|Xs], [Y|Ys]) :- WORK(X, Y), @_make(Xs, Ys).\n"
    "@_use([], []).\n@_use([Y|Ys], [Z|Zs]) :- WORK(Y, Z), ASIDE(Z), @_use(Ys, Zs).",
    "@(Xs, S) :- @_make(Xs, 1, Ys), @_use(Ys, 0, S).\n"
    "@_make([], _, []).\n@_make([X|Xs], A, [Y|Ys]) :- B is A + X, WORK(B, Y), @_make(Xs, Y, Ys).\n"
    "@_use([], S, S).\n@_use([Y|Ys], A, S) :- B is A + Y, WORK(B, C), @_use(Ys, C, S).",
    "@(Xs, Zs) :- @_use(Ys, Zs), @_make(Xs, Ys).\n"
    "@_make([], []).\n@_make([X|Xs], List) :- WORK(X, Y), List = [Y|Ys], @_make(Xs, Ys).\n"
    "@_use(List, Zs) :- freeze(List, ( List = [Y|Ys] -> WORK(Y, Z), Zs = [Z|Rest], @_use(Ys, Rest) ; Zs = [] )).",
    # Searches
    "@(Xs, Ys) :- findall(X-Y, ( member(X, Xs), WORK(X, Y), ASIDE(Y) ), Ys).",
    "@(Xs, Ys) :- findall(Zs, ( member(X, Xs), findall(Y, ( between(X, 5, N), WORK(N, Y) ), Zs) ), Ys).",
    "@(Xs, K-Ys) :- bagof(X, Y^( member(X, Xs), WORK(X, Y), K is Y mod 3 ), Ys).",
    "@(Xs, N) :- aggregate_all(count, ( choose(A, Xs, Rest), A < 4, member(B, Rest), WORK(B, Y), Y > A ), N).",
    "@(Xs, done) :- forall(member(X, Xs), ( WORK(X, Y), ASIDE(Y) )).",
    "@(Xs, _) :- member(X, Xs), WORK(X, Y), ASIDE(Y), fail.\n@(_, done).",
    "@(Xs, A-B) :- choose(A, Xs, Rest), WORK(A, Y), RARE(Y), member(B, Rest), WORK(B, Z), RARE(Z) CUT.",
    "@(Xs, R) :- ( member(X, Xs), WORK(X, Y), RARE(Y) ARROW ASIDE(Y), R = X ; R = none ).",
    "@(Xs, R) :- catch(( member(X, Xs), WORK(X, Y), RARE(Y), throw(got(X)) ), got(R), true).",
    # Backtracking into goals that ran side by side
    "@(Xs, A-B-C) :- @_any(Xs, A) AND @_any(Xs, B), WORK(A, C), RARE(B) CUT.\n"
    "@_any(Xs, Y) :- member(X, Xs), X < 5, WORK(X, Y).",
    "@([X|_], A-B-V) :- dif(A, B), freeze(V, show(V)), WORK(X, A) AND WORK(2, B), ( RARE(A) -> V = B ; true ).",
]


def parallel_program(seed):
    """The text of a program with a main/0."""
    writer = Writer(seed)
    goals = []
    for number in range(6):
        writer.define(f"shape{number}", SHAPES)
        goals.append(f"upto(1, {writer.random.randint(1, 24)}, Xs{number}), probe(shape{number}(Xs{number}, _))")
    return "\n".join([PRELUDE, *writer.clauses, f"main :- {', '.join(goals)}.\n"])


class Writer:
    def __init__(self, seed):
        self.random, self.clauses, self.functions = Random(seed), [], 0

    def define(self, name, templates):
        self.clauses.append(self.filled(self.random.choice(templates).replace("@", name)))
        return name

    def filled(self, text):
        return re.sub(r"(ASIDE|RARE)\((\w+)\)|SPIN\(|WORK|START|TERM|AND|CUT|ARROW", self.filling, text)

    def filling(self, found):
        pick, variable = self.random.choice, found[2]
        match found[1] or found[0]:
            case "ASIDE":
                return self.filled(pick(ASIDES).replace("#", variable)) if self.random.random() < 0.5 else "true"
            case "RARE":
                return f"{variable} mod {pick([3, 4, 5, 7])} =:= {pick([0, 1, 2])}"
            case "SPIN(":
                return f"spin({pick([3, 20, 60, 150, 400])}, "
            case "WORK":
                self.functions += 1
                return self.define(f"work{self.functions}", WORK if self.random.random() < 0.6 else WORK[:5])
            case word:
                return pick(CHOICES[word])
