% A* over a map with rough ground, with a skew heap for the frontier and a term as a mutable array.

map([ 'S..#........',
      '.#.#.####.#.',
      '.#...~~~#.#.',
      '.####~#.#.#.',
      '..~~~~#...#.',
      '.######.###.',
      '.....~~...#G' ]).

cell(X/Y, Char) :- map(Rows), nth0(Y, Rows, Row), sub_atom(Row, X, 1, _, Char).

cost('.', 1).
cost('G', 1).
cost(~, 4).

step(X/Y, X1/Y1, Cost) :-
    member(DX/DY, [1/0, 0/1, -1/0, 0/(-1)]),
    X1 is X + DX, Y1 is Y + DY,
    X1 >= 0, Y1 >= 0,
    cell(X1/Y1, Char),
    cost(Char, Cost).

none(_, _, 0).
manhattan(X/Y, U/V, H) :- H is abs(X - U) + abs(Y - V).
straight(X/Y, U/V, H) :- H is floor(sqrt((X - U) ^ 2 + (Y - V) ^ 2)).

meld(nil, H, H) :- !.
meld(H, nil, H) :- !.
meld(h(K1, V1, L1, R1), h(K2, V2, L2, R2), Heap) :-
    (   K1 =< K2
    ->  Heap = h(K1, V1, M, L1), meld(R1, h(K2, V2, L2, R2), M)
    ;   Heap = h(K2, V2, M, L2), meld(R2, h(K1, V1, L1, R1), M)
    ).

astar(Estimate, Path, Cost, Expanded) :-
    once(cell(Start, 'S')), once(cell(Goal, 'G')),
    functor(Closed, closed, 84),
    Count = count(0),
    best(h(0, 0-[Start], nil, nil), search(Estimate, Goal, Closed, Count), Cost-Path),
    arg(1, Count, Expanded).

best(h(_, G-[Goal|Path], _, _), search(_, Goal, _, _), G-[Goal|Path]) :- !.
best(h(_, G-[X/Y|Path], L, R), Search, Result) :-
    Search = search(Estimate, Goal, Closed, Count),
    meld(L, R, Rest),
    Index is Y * 12 + X + 1,
    arg(Index, Closed, Mark),
    (   nonvar(Mark)
    ->  Heap = Rest
    ;   Mark = done,
        arg(1, Count, N), M is N + 1, setarg(1, Count, M),
        findall(h(F, G1-[Next, X/Y|Path], nil, nil),
                ( step(X/Y, Next, C), G1 is G + C, call(Estimate, Next, Goal, H), F is G1 + H ),
                Children),
        foldl(meld, Children, Rest, Heap)
    ),
    best(Heap, Search, Result).

draw(Path) :-
    between(0, 6, Y),
    forall(cell(X/Y, Char), ( memberchk(X/Y, Path) -> put_char(o) ; put_char(Char) )),
    nl,
    fail.
draw(_).

main :-
    forall(member(Estimate, [none, straight, manhattan]),
           (   astar(Estimate, _, Cost, N),
               format('~w~t~12|cost ~d, ~d expanded~n', [Estimate, Cost, N])
           )),
    astar(manhattan, Path, _, _),
    draw(Path).
