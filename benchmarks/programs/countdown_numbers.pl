% Plays the numbers round of Countdown: combines the given tiles with the four
% operations until the target appears, and prints the first working found.

main :-
    Tiles = [3, 6, 7, 25, 50, 75, 100],
    Target = 9005,
    (   reach(Tiles, Target, Steps)
    ->  format('~d from ~w~n', [Target, Tiles]),
        show(Steps)
    ;   format('~d cannot be made~n', [Target])
    ).

reach(Numbers, Target, [step(A, Op, B, C)|Steps]) :-
    two_of(Numbers, X, Y, Others),
    A is max(X, Y),
    B is min(X, Y),
    combine(Op, A, B, C),
    (   C =:= Target
    ->  Steps = []
    ;   reach([C|Others], Target, Steps)
    ).

two_of([X|Xs], X, Y, Others) :- one_of(Xs, Y, Others).
two_of([Z|Xs], X, Y, [Z|Others]) :- two_of(Xs, X, Y, Others).

one_of([X|Xs], X, Xs).
one_of([Z|Xs], X, [Z|Others]) :- one_of(Xs, X, Others).

combine(plus, A, B, C)  :- C is A + B.
combine(minus, A, B, C) :- A > B, C is A - B.
combine(times, A, B, C) :- B > 1, C is A * B.
combine(over, A, B, C)  :- B > 1, A mod B =:= 0, C is A // B.

show([]).
show([step(A, Op, B, C)|Steps]) :-
    format('~d ~w ~d is ~d~n', [A, Op, B, C]),
    show(Steps).
