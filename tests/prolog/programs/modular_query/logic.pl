% Evaluates queries in the caller's module, and exports the operators they are written with.

:- module(logic, [answer/2, op(720, xfy, and), op(740, xfx, implies)]).

:- meta_predicate answer(:, -).

answer(Module:which(X, Formula), Xs) :- !,
    findall(X, holds(Module:Formula), Found),
    sort(Found, Xs).
answer(Query, yes) :- holds(Query), !.
answer(_, no).

holds(M:(A and B)) :- !, holds(M:A), holds(M:B).
holds(M:(A implies B)) :- !, forall(holds(M:A), holds(M:B)).
holds(Goal) :- call(Goal).
