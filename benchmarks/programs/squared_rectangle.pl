% Fills a rectangle, leaving no gaps, from a stock of squares of different sizes,
% always filling the lowest hollow of the skyline, and prints the first packing.

puzzle(112, 75, [3, 5, 9, 11, 14, 19, 20, 24, 31, 33, 36, 39, 42, 50]).

main :-
    puzzle(Width, Height, Sizes),
    once(pack(Sizes, [ledge(Width, 0)], Height, Order)),
    format('~d by ~d, from the bottom left:~n~w~n', [Width, Height, Order]).

pack(_, [ledge(_, Height)], Height, []).
pack([S|Ss], Skyline, Height, [Size|Order]) :-
    lowest(Skyline, Height, Level),
    split(Skyline, Level, Before, Width, After),
    select(Size, [S|Ss], Left),
    Size =< Width,
    Top is Level + Size,
    Top =< Height,
    Gap is Width - Size,
    (   Gap =:= 0
    ->  Tail = After
    ;   Tail = [ledge(Gap, Level)|After]
    ),
    append(Before, [ledge(Size, Top)|Tail], Rough),
    level_off(Rough, Skyline1),
    pack(Left, Skyline1, Height, Order).

lowest([], Level, Level).
lowest([ledge(_, H)|Ledges], Level0, Level) :-
    Level1 is min(H, Level0),
    lowest(Ledges, Level1, Level).

split([ledge(Width, Level)|After], Level, [], Width, After) :- !.
split([Ledge|Ledges], Level, [Ledge|Before], Width, After) :-
    split(Ledges, Level, Before, Width, After).

level_off([], []).
level_off([ledge(A, H), ledge(B, H)|Ledges], Skyline) :- !,
    W is A + B,
    level_off([ledge(W, H)|Ledges], Skyline).
level_off([Ledge|Ledges], [Ledge|Skyline]) :-
    level_off(Ledges, Skyline).
