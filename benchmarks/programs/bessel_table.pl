% Tabulates the Bessel function J0 from its integral form by adaptive trapezoids,
% records each entry, and then reports where the function changes sign.

:- dynamic entry/2.

main :-
    tabulate(1, 12),
    crossings.

tabulate(X, Last) :- X > Last, !.
tabulate(X, Last) :-
    bessel(X, Value, Panels),
    assertz(entry(X, Value)),
    format('J0(~d) = ~5f (~d panels)~n', [X, Value, Panels]),
    Next is X + 1,
    tabulate(Next, Last).

bessel(X, Value, Panels) :-
    End is pi / 2,
    integrand(X, 0.0, First),
    integrand(X, End, Final),
    area(X, 0.0, First, End, Final, 1.6e-10, Area, Panels),
    Value is Area / End.

integrand(X, T, Y) :- Y is cos(X * sin(T)).

area(X, A, FA, B, FB, Tolerance, Area, Panels) :-
    M is (A + B) / 2,
    integrand(X, M, FM),
    trapezoid(A, FA, B, FB, Coarse),
    Fine is (B - A) * (FA + 2 * FM + FB) / 4,
    (   B - A < 0.1,
        abs(Fine - Coarse) < Tolerance * (B - A)
    ->  Area = Fine,
        Panels = 1
    ;   area(X, A, FA, M, FM, Tolerance, Left, LeftPanels),
        area(X, M, FM, B, FB, Tolerance, Right, RightPanels),
        Area is Left + Right,
        Panels is LeftPanels + RightPanels
    ).

trapezoid(A, FA, B, FB, Area) :- Area is (B - A) * (FA + FB) / 2.

crossings :-
    entry(X, Here),
    Y is X + 1,
    entry(Y, There),
    Here * There < 0,
    format('zero between ~d and ~d~n', [X, Y]),
    fail.
crossings.
