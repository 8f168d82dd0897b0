% Lambda terms built by a grammar, reduced with renaming, and checked against a small model.

:- op(400, yfx, @).
:- op(720, xfy, &).
:- op(740, xfy, ==>).
:- op(300, fy, ~).

s(NP @ VP) --> np(NP), vp(VP).
np(D @ N) --> det(D), nbar(N).
np(lam(P, P @ Name)) --> [Name], { memberchk(Name, [ida, rex]) }.
nbar(N) --> noun(N).
nbar(lam(X, N @ X & VP @ X)) --> noun(N), [that], vp(VP).
vp(lam(X, F)) --> [W], { memberchk(W-P, [barks-bark, sings-sing]), F =.. [P, X] }.
vp(lam(X, NP @ lam(Y, F))) --> [W], { memberchk(W-P, [feeds-feed, bites-bite]), F =.. [P, X, Y] }, np(NP).
noun(lam(X, F)) --> [W], { memberchk(W, [dog, baker]), F =.. [W, X] }.
det(lam(P, lam(Q, all(X, P @ X ==> Q @ X)))) --> [every].
det(lam(P, lam(Q, some(X, P @ X & Q @ X)))) --> [a].
det(lam(P, lam(Q, ~ some(X, P @ X & Q @ X)))) --> [no].

binder(T, Q, X, Body) :- compound(T), T =.. [Q, X, Body], memberchk(Q, [lam, all, some]).

% Every binder gets a fresh variable on the way, so that none is captured.
substitute(Env, V, T) :- var(V), !, ( member(W-U, Env), W == V -> T = U ; T = V ).
substitute(Env, T0, T) :-
    binder(T0, Q, X, B0), !,
    substitute([X-Y|Env], B0, B),
    T =.. [Q, Y, B].
substitute(Env, T0, T) :- T0 =.. [F|As], maplist(substitute(Env), As, Bs), T =.. [F|Bs].

reduce(V, V) :- var(V), !.
reduce(F0 @ A, T) :- !,
    reduce(F0, F),
    (   nonvar(F), F = lam(X, Body)
    ->  substitute([X-A], Body, T1), reduce(T1, T)
    ;   reduce(A, B), T = F @ B
    ).
reduce(T0, T) :- T0 =.. [F|As], maplist(reduce, As, Bs), T =.. [F|Bs].

entity(E) :- member(E, [ida, ole, rex, tip]).
fact(baker(ida)).       fact(baker(ole)).
fact(dog(rex)).         fact(dog(tip)).
fact(bark(rex)).        fact(sing(ole)).
fact(feed(ida, rex)).   fact(feed(ole, tip)).
fact(bite(rex, ole)).

holds(A & B) :- !, holds(A), holds(B).
holds(A ==> B) :- !, \+ ( holds(A), \+ holds(B) ).
holds(~ A) :- !, \+ holds(A).
holds(some(X, A)) :- !, \+ \+ ( entity(X), holds(A) ).
holds(all(X, A)) :- !, forall(entity(X), holds(A)).
holds(Atom) :- fact(Atom).

example([rex, barks]).
example([every, baker, feeds, a, dog]).
example([no, dog, sings]).
example([every, dog, that, barks, bites, ida]).
example([a, baker, that, feeds, no, dog, that, barks, sings]).

main :-
    forall(( example(Words), phrase(s(Raw), Words) ),
           (   reduce(Raw, Formula),
               ( holds(Formula) -> Value = true ; Value = false ),
               atomic_list_concat(Words, ' ', Text),
               numbervars(Formula, 23, _),
               format('~w: ~w~n    ~p~n', [Text, Value, Formula])
           )).
