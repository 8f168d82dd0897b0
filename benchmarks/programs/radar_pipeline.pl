% A simulated receiver produces bursts of samples; each burst is smoothed, then
% autocorrelated to find its echo, and a tracker follows the echoes in order.

main :-
    receive(1000, 2024, Bursts),
    smooth_all(Bursts, Smoothed),
    detect_all(Smoothed, Echoes),
    track(Echoes, 0, Position, 0, Jumps),
    Echoes = [First|_],
    write(first(First)), nl,
    write(position(Position)), nl,
    write(jumps(Jumps)), nl.

receive(0, _, []) :- !.
receive(N, Seed0, [Burst|Bursts]) :-
    Length is 100 + Seed0 mod 300,
    samples(Length, Seed0, Seed, Burst),
    N1 is N - 1,
    receive(N1, Seed, Bursts).

samples(0, Seed, Seed, []) :- !.
samples(N, Seed0, Seed, [X|Xs]) :-
    Seed1 is (Seed0 * 1103515 + 12345) mod 2147483629,
    X is (Seed1 >> 8) mod 201 - 100,
    N1 is N - 1,
    samples(N1, Seed1, Seed, Xs).

smooth_all([], []).
smooth_all([B|Bs], [S|Ss]) :- smooth(B, S), smooth_all(Bs, Ss).

smooth(Xs, [Y|Ys]) :-
    Xs = [_|Rest],
    length(Window, 7),
    append(Window, _, Xs), !,
    dot([1, 6, 15, 20, 15, 6, 1], Window, 0, Sum),
    Y is Sum // 64,
    smooth(Rest, Ys).
smooth(_, []).

detect_all([], []).
detect_all([S|Ss], [Echo|Echoes]) :-
    correlate(S, S, 0, echo(0, 0), Echo),
    detect_all(Ss, Echoes).

correlate([], _, _, Echo, Echo).
correlate([X|Xs], Signal, Lag, echo(Lag0, Power0), Echo) :-
    dot([X|Xs], Signal, 0, Power),
    ( Lag > 8, Power > Power0 -> Best = echo(Lag, Power) ; Best = echo(Lag0, Power0) ),
    Lag1 is Lag + 1,
    correlate(Xs, Signal, Lag1, Best, Echo).

dot([], _, Sum, Sum).
dot([X|Xs], [Y|Ys], Sum0, Sum) :- Sum1 is Sum0 + X * Y, dot(Xs, Ys, Sum1, Sum).

track([], Position, Position, Jumps, Jumps).
track([echo(Lag, _)|Echoes], P0, P, J0, J) :-
    ( abs(Lag * 16 - P0) > 800 -> J1 is J0 + 1 ; J1 = J0 ),
    P1 is (3 * P0 + Lag * 16) // 4,
    track(Echoes, P1, P, J1, J).
