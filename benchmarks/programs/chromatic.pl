% Chromatic polynomials of some circulant graphs, by deletion and contraction.
% A polynomial is its list of coefficients, the constant term first.

graph(heptagon_complement, 7, [2, 3]).
graph(square_antiprism, 8, [1, 2]).
graph(nine_star, 9, [1, 3]).
graph(moebius_ladder, 12, [1, 6]).
graph(pentagonal_antiprism, 10, [1, 2]).
graph(eleven_star, 11, [1, 3]).
graph(twelve_star, 12, [1, 4]).
graph(hexagonal_antiprism, 12, [1, 2]).
graph(twelve_lattice, 12, [2, 3]).

main :-
    graph(Name, Order, Jumps),
    circulant(Order, Jumps, Edges),
    chromatic(Edges, Order, Poly),
    value(Poly, 3, Three),
    value(Poly, 4, Four),
    format('~w: ~d with three colours, ~d with four~n', [Name, Three, Four]),
    fail.
main.

circulant(Order, Jumps, Edges) :-
    findall(E, ( between(1, Order, U), member(J, Jumps),
                 V is (U + J - 1) mod Order + 1, edge(U, V, E) ), All),
    sort(All, Edges).

edge(U, V, E) :- ( U < V -> E = U-V ; E = V-U ).

chromatic([], Order, Poly) :- power(Order, Poly).
chromatic([U-V|Edges], Order, Poly) :-
    rename(Edges, U, V, Renamed),
    sort(Renamed, Contracted),
    Smaller is Order - 1,
    chromatic(Edges, Order, Without),
    chromatic(Contracted, Smaller, Merged),
    difference(Merged, Without, Poly).

rename([], _, _, []).
rename([A-B|Edges], Old, New, [E|Es]) :-
    (   A == Old -> edge(New, B, E)
    ;   B == Old -> edge(A, New, E)
    ;   E = A-B
    ),
    rename(Edges, Old, New, Es).

power(0, [1]) :- !.
power(N, [0|Cs]) :- M is N - 1, power(M, Cs).

difference([], Ps, Ps).
difference([Q|Qs], [P|Ps], [R|Rs]) :- R is P - Q, difference(Qs, Ps, Rs).

value([], _, 0).
value([C|Cs], X, V) :- value(Cs, X, W), V is C + X * W.
