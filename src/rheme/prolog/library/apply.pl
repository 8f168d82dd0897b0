% Calling a goal on every element of a list.
:- module('$apply',
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
            foldl/4, foldl/5, foldl/6, foldl/7, scanl/4,
            include/3, exclude/3, partition/4, partition/5, convlist/3
          ]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?), maplist(6, ?, ?, ?, ?, ?, ?),
    foldl(3, ?, +, -), foldl(4, ?, ?, +, -), foldl(5, ?, ?, ?, +, -), foldl(6, ?, ?, ?, ?, +, -), scanl(3, ?, +, -),
    include(1, +, -), exclude(1, +, -), partition(1, +, -, -), partition(2, +, -, -, -), convlist(2, +, -).

maplist(Goal, As) :- map(As, Goal).
maplist(Goal, As, Bs) :- map(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- map(As, Bs, Cs, Ds, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es) :- map(As, Bs, Cs, Ds, Es, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], _).
map([A|As], Goal) :- call(Goal, A), map(As, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), map(As, Bs, Cs, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :- call(Goal, A, B, C, D, E), map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

% ?- foldl(plus, [1,2,3], 0, Sum).  Sum = 6.
foldl(Goal, As, Start, End) :- fold(As, Goal, Start, End).
foldl(Goal, As, Bs, Start, End) :- fold(As, Bs, Goal, Start, End).
foldl(Goal, As, Bs, Cs, Start, End) :- fold(As, Bs, Cs, Goal, Start, End).
foldl(Goal, As, Bs, Cs, Ds, Start, End) :- fold(As, Bs, Cs, Ds, Goal, Start, End).

fold([], _, End, End).
fold([A|As], Goal, Now, End) :- call(Goal, A, Now, Next), fold(As, Goal, Next, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Goal, Now, End) :- call(Goal, A, B, Now, Next), fold(As, Bs, Goal, Next, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Goal, Now, End) :- call(Goal, A, B, C, Now, Next), fold(As, Bs, Cs, Goal, Next, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Now, End) :-
    call(Goal, A, B, C, D, Now, Next),
    fold(As, Bs, Cs, Ds, Goal, Next, End).

% ?- scanl(plus, [1,2,3], 0, Sums).  Sums = [0,1,3,6].
scanl(Goal, Xs, Start, [Start|Steps]) :- scan(Xs, Goal, Start, Steps).

scan([], _, _, []).
scan([X|Xs], Goal, Now, [Next|Steps]) :- call(Goal, X, Now, Next), scan(Xs, Goal, Next, Steps).

include(Test, Xs, Kept) :- passing(Xs, Test, Kept).

passing([], _, []).
passing([X|Xs], Test, Kept) :- ( call(Test, X) -> Kept = [X|Rest] ; Kept = Rest ), passing(Xs, Test, Rest).

exclude(Test, Xs, Kept) :- failing(Xs, Test, Kept).

failing([], _, []).
failing([X|Xs], Test, Kept) :- ( call(Test, X) -> Kept = Rest ; Kept = [X|Rest] ), failing(Xs, Test, Rest).

partition(Test, Xs, Passed, Failed) :- split(Xs, Test, Passed, Failed).

split([], _, [], []).
split([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|Rest], split(Xs, Test, Rest, Failed)
    ;   Failed = [X|Rest], split(Xs, Test, Passed, Rest)
    ).

partition(Rank, Xs, Less, Equal, Greater) :- rank(Xs, Rank, Less, Equal, Greater).

rank([], _, [], [], []).
rank([X|Xs], Rank, Less, Equal, Greater) :-
    call(Rank, X, Order),
    (   Order = (<) -> Less = [X|Rest], rank(Xs, Rank, Rest, Equal, Greater)
    ;   Order = (=) -> Equal = [X|Rest], rank(Xs, Rank, Less, Rest, Greater)
    ;   Order = (>) -> Greater = [X|Rest], rank(Xs, Rank, Less, Equal, Rest)
    ;   must_be(oneof([<, =, >]), Order)
    ).

% ?- convlist(arg(1), [f(a),g(b,c)], Firsts).  Firsts = [a,b].  Elements on which the goal fails are dropped.
convlist(Goal, Xs, Ys) :- convert(Xs, Goal, Ys).

convert([], _, []).
convert([X|Xs], Goal, Ys) :- ( call(Goal, X, Y) -> Ys = [Y|Rest] ; Ys = Rest ), convert(Xs, Goal, Rest).
