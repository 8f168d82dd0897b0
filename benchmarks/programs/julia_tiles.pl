% Covers a Julia set with square tiles, quartering every tile whose border is not
% all of one shade. Coordinates are fixed-point numbers with 20 fractional bits.

main :-
    tiles(0, 0, 512, Tiles, []),
    length(Tiles, Count),
    tally(Tiles, 0, Area, 0, Hash),
    format('~d tiles, ~d pixels inside, checksum ~d~n', [Count, Area, Hash]).

tiles(X, Y, 1, [tile(X, Y, 1, Shade)|Rest], Rest) :- !,
    shade(X, Y, Shade).
tiles(X, Y, Size, [tile(X, Y, Size, Shade)|Rest], Rest) :-
    Size =< 32,
    shade(X, Y, Shade),
    Last is Size - 1,
    border(Last, X, Y, Last, Shade), !.
tiles(X, Y, Size, T0, T) :-
    Half is Size // 2,
    MidX is X + Half,
    MidY is Y + Half,
    tiles(X, Y, Half, T0, T1),
    tiles(MidX, Y, Half, T1, T2),
    tiles(X, MidY, Half, T2, T3),
    tiles(MidX, MidY, Half, T3, T).

border(0, _, _, _, _) :- !.
border(I, X, Y, Last, Shade) :-
    Right is X + Last, Bottom is Y + Last,
    X1 is X + I, Y1 is Y + I,
    X2 is Right - I, Y2 is Bottom - I,
    shade(X1, Y, Shade), shade(Right, Y1, Shade),
    shade(X2, Bottom, Shade), shade(X, Y2, Shade),
    J is I - 1,
    border(J, X, Y, Last, Shade).

shade(X, Y, Shade) :-
    Re is (X - 256) * 6000,
    Im is (Y - 256) * 6000,
    escape(Re, Im, 0, Steps),
    ( Steps >= 420 -> Shade = inside ; Band is Steps // 8, Shade = band(Band) ).

escape(Re, Im, N, Steps) :-
    Re2 is (Re * Re) >> 20,
    Im2 is (Im * Im) >> 20,
    (   N < 420, Re2 + Im2 < 4194304
    ->  Re1 is Re2 - Im2 - 128975,
        Im1 is ((Re * Im) >> 19) + 781189,
        N1 is N + 1,
        escape(Re1, Im1, N1, Steps)
    ;   Steps = N
    ).

tally([], Area, Area, Hash, Hash).
tally([tile(X, Y, Size, Shade)|Tiles], A0, A, H0, H) :-
    ( Shade == inside -> A1 is A0 + Size * Size ; A1 = A0 ),
    H1 is (H0 * 33 + X * 5 + Y + Size) mod 999983,
    tally(Tiles, A1, A, H1, H).
