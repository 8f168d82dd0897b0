% Counts the points of the curve y^2 = x^3 + 2x + 3 over each small prime field,
% noting counts that are twice a prime and announcing the supersingular fields.

:- dynamic prime_order/2.

main :-
    scan(13, 4500, 0, TraceSum),
    findall(P-N, prime_order(P, N), Noted),
    length(Noted, Count),
    format('sum of traces: ~d~n', [TraceSum]),
    last(Noted, Field-Order),
    format('~d fields have twice a prime; the last is ~d, with ~d~n', [Count, Field, Order]).

scan(P, Max, Sum0, Sum) :-
    (   P > Max
    ->  Sum = Sum0
    ;   (   is_prime(P)
        ->  trace_of(P, Trace),
            record(P, Trace),
            Sum1 is Sum0 + Trace
        ;   Sum1 = Sum0
        ),
        Next is P + 2,
        scan(Next, Max, Sum1, Sum)
    ).

record(P, Trace) :-
    Half is (P + 1 - Trace) // 2,
    ( is_prime(Half) -> assertz(prime_order(P, Half)) ; true ),
    ( Trace =:= 0 -> format('supersingular at ~d~n', [P]) ; true ).

trace_of(P, Trace) :- symbols(0, P, 0, Sum), Trace is -Sum.

symbols(P, P, Sum, Sum) :- !.
symbols(X, P, Sum0, Sum) :-
    Y2 is (X * X * X + 2 * X + 3) mod P,
    legendre(Y2, P, Symbol),
    Sum1 is Sum0 + Symbol,
    X1 is X + 1,
    symbols(X1, P, Sum1, Sum).

legendre(A, P, Symbol) :-
    E is (P - 1) // 2,
    power(E, A, P, 1, R),
    ( R > 1 -> Symbol = -1 ; Symbol = R ).

power(0, _, _, R, R) :- !.
power(E, Base, P, R0, R) :-
    ( E /\ 1 =:= 1 -> R1 is R0 * Base mod P ; R1 = R0 ),
    Square is Base * Base mod P,
    E1 is E >> 1,
    power(E1, Square, P, R1, R).

is_prime(N) :- N > 1, indivisible(N, 2).

indivisible(N, D) :- D * D > N, !.
indivisible(N, D) :- N mod D > 0, D1 is D + 1, indivisible(N, D1).
