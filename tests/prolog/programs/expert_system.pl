% An expert system for bread faults: rules in operator syntax, certainty factors and remembered answers.

:- op(880, xfx, ::).
:- op(870, fx, if).
:- op(860, xfx, then).
:- op(850, xfx, with).
:- op(540, xfy, or).
:- op(530, xfy, and).
:- op(520, fy, no).
:- op(100, xfx, [looks, feels, smells]).

:- dynamic known/2, fired/3.

r1 :: if loaf feels dense and no dough looks risen then weak_rise with 0.9.
r2 :: if weak_rise and kitchen feels cold then fault(underproofed) with 0.8.
r3 :: if weak_rise and no kitchen feels cold then fault(dead_yeast) with 0.7.
r4 :: if loaf smells sour or top looks sunken then fault(overproofed) with 0.6.
r5 :: if crust looks pale and crumb feels gummy then fault(underbaked) with 0.9.
r6 :: if crumb feels gummy and loaf feels dense then fault(underproofed) with 0.5.

answer(monday, loaf feels dense, 1.0).
answer(monday, kitchen feels cold, 0.8).
answer(monday, crumb feels gummy, 0.6).
answer(friday, dough looks risen, 1.0).
answer(friday, top looks sunken, 0.9).
answer(friday, crust looks pale, 0.5).
answer(friday, crumb feels gummy, 0.7).

certainty(A and B, C) :- !,
    certainty(A, X),
    ( X =:= 0 -> C = 0.0 ; certainty(B, Y), C is min(X, Y) ).
certainty(A or B, C) :- !, certainty(A, X), certainty(B, Y), C is max(X, Y).
certainty(no A, C) :- !, certainty(A, X), C is 1 - X.
certainty(Fact, C) :- known(Fact, C), !.
certainty(Fact, C) :-
    (   bagof(X, Rule^evidence(Fact, Rule, X), Xs)
    ->  combine(Xs, C)
    ;   ask(Fact, C)
    ),
    asserta(known(Fact, C)).

evidence(Fact, Rule, C) :-
    Rule :: if Condition then Fact with Strength,
    certainty(Condition, X),
    C is X * Strength,
    ( C > 0.2 -> assertz(fired(Fact, Rule, Condition)) ; true ).

combine([], 0.0).
combine([X|Xs], C) :- combine(Xs, Y), C is X + Y - X * Y.

ask(Fact, C) :-
    nb_getval(batch, Batch),
    flag(questions, N, N + 1),
    ( answer(Batch, Fact, C) -> true ; C = 0.0 ).

fault_name(F) :- _ :: if _ then fault(F) with _.

diagnose(Batch) :-
    retractall(known(_, _)), retractall(fired(_, _, _)),
    nb_setval(batch, Batch), flag(questions, _, 0),
    setof(F, fault_name(F), Faults),
    findall(C-F, (member(F, Faults), certainty(fault(F), C)), Scored),
    sort(1, @>=, Scored, Ranked),
    flag(questions, N, N),
    format('Batch of ~w, after ~d questions~n', [Batch, N]),
    forall(member(C-F, Ranked),
           (   format('  ~w~t~18|~2f~n', [F, C]),
               forall(fired(fault(F), Rule, Why), format('      by ~w: ~q~n', [Rule, Why]))
           )).

main :- diagnose(monday), diagnose(friday).
