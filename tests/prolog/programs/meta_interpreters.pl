% Meta-interpreters: proof trees, iterative deepening, and one that implements cut with an exception.

:- op(900, xfx, because).
:- dynamic parent/2, ancestor/2, childless/1, road/2, route/2, larger/3, grade/2.

parent(una, vic).
parent(vic, wyn).
parent(wyn, zed).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).
childless(X) :- ancestor(una, X), \+ parent(X, _).

road(a, b).
road(b, a).
road(b, c).
road(c, d).
route(X, Z) :- route(X, Y), road(Y, Z).
route(X, Y) :- road(X, Y).

larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
grade(N, G) :- larger(N, 0, M), ( M > 49, !, G = pass ; M > 39, G = resit ).
grade(_, fail).

system(G) :- predicate_property(G, built_in).

prove(true, []) :- !.
prove((A, B), Proofs) :- !, prove(A, P), prove(B, Q), append(P, Q, Proofs).
prove(\+ A, [unprovable(A)]) :- !, \+ prove(A, _).
prove(G, [computed(G)]) :- system(G), !, call(G).
prove(G, [G because Proofs]) :- clause(G, Body), prove(Body, Proofs).

explain(Depth, G because []) :- !, tab(Depth), print(G), write(' is a fact'), nl.
explain(Depth, G because Ps) :- !,
    tab(Depth), print(G), write(' because'), nl,
    Deeper is Depth + 2,
    maplist(explain(Deeper), Ps).
explain(Depth, Leaf) :- tab(Depth), print(Leaf), nl.

bounded(true, _) :- !.
bounded((A, B), D) :- !, bounded(A, D), bounded(B, D).
bounded(G, D) :- D > 0, E is D - 1, clause(G, Body), bounded(Body, E).

deepen(G, D) :- between(1, 10, D), bounded(G, D), !.

solve(G) :- system(G), !, call(G).
solve(G) :- catch(( clause(G, Body), body(Body) ), cut, fail).

body(!) :- !, ( true ; throw(cut) ).
body((A, B)) :- !, body(A), body(B).
body((A ; B)) :- !, ( body(A) ; body(B) ).
body(G) :- solve(G).

main :-
    once(prove(childless(_), Proofs)),
    numbervars(Proofs, 0, _),
    maplist(explain(0), Proofs),
    forall(member(To, [b, a, d, e]),
           (   deepen(route(a, To), D)
           ->  format('a to ~w at depth ~d~n', [To, D])
           ;   format('a to ~w: no proof~n', [To])
           )),
    forall(member(N, [70, 45, -3]),
           (   findall(G, solve(grade(N, G)), Interpreted),
               findall(G, grade(N, G), Direct),
               format('grade ~d: ~w interpreted, ~w direct~n', [N, Interpreted, Direct])
           )).
