% Arranges the numbers 1..N in a ring so that neighbours add up to a prime, and
% describes the rings of several sizes.

:- use_module(library(aggregate)).
:- use_module(library(lists)).

main :-
    forall(member(N, [8, 10, 12, 14, 15]),
           ( aggregate_all(count, ring(N, _), Count),
             format('~d beads: ~d rings~n', [N, Count]) )),
    findall(Strain-Ring, ( ring(16, Ring), strain(Ring, Strain) ), Pairs),
    keysort(Pairs, [Least-Smoothest|_]),
    format('smoothest of 16: ~w, strain ~d~n', [Smoothest, Least]),
    by_second_bead(16).

by_second_bead(N) :-
    bagof(Rest, ring(N, [1, Second|Rest]), Rings),
    length(Rings, Count),
    format('starting 1, ~d: ~d~n', [Second, Count]),
    fail.
by_second_bead(_).

ring(N, [1|Beads]) :-
    numlist(2, N, Loose),
    thread(Loose, 1, Beads).

thread([], Last, []) :-
    Sum is Last + 1,
    prime(Sum).
thread([L|Ls], Last, [Bead|Beads]) :-
    select(Bead, [L|Ls], Loose),
    Sum is Last + Bead,
    prime(Sum),
    thread(Loose, Bead, Beads).

prime(N) :-
    N mod 2 =:= 1,
    \+ odd_factor(N, 3).

odd_factor(N, D) :-
    D * D =< N,
    ( N mod D =:= 0 -> true ; E is D + 2, odd_factor(N, E) ).

strain([_], 0) :- !.
strain([A, B|Beads], Strain) :-
    strain([B|Beads], Rest),
    Strain is Rest + abs(A - B).
