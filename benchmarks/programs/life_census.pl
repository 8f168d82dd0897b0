% A nursery sows small patterns for the Game of Life, an incubator runs each until
% it repeats or its time is up, and a census taker counts what comes out.

main :-
    nursery(200, 31337, Patterns),
    incubator(Patterns, Fates),
    census(Fates, count(0, 0, 0, 0), count(Died, Settled, Active, Cells)),
    format('died ~d, settled ~d, still active ~d~n', [Died, Settled, Active]),
    format('live cells ~d~n', [Cells]).

nursery(0, _, []) :- !.
nursery(N, Seed, [Pattern|Patterns]) :-
    Next is (Seed * 69069 + 1) mod 4294967296,
    findall(Cell,
            ( between(0, 24, Bit), (Next >> (Bit + 7)) /\ 1 =:= 1,
              Cell is (Bit // 5) * 1000 + Bit mod 5 ),
            Pattern),
    Left is N - 1,
    nursery(Left, Next, Patterns).

incubator([], []).
incubator([Pattern|Patterns], [Fate|Fates]) :-
    evolve(Pattern, [], 260, Fate),
    incubator(Patterns, Fates).

evolve([], _, _, died) :- !.
evolve(Cells, _, 0, active(Size)) :- !, length(Cells, Size).
evolve(Cells, Previous, Time, Fate) :-
    generation(Cells, Next),
    (   Next == Previous
    ->  length(Cells, Size), Fate = settled(Size)
    ;   Left is Time - 1, evolve(Next, Cells, Left, Fate)
    ).

generation(Cells, Next) :-
    votes(Cells, Votes),
    msort(Votes, Sorted),
    elect(Sorted, Cells, Next).

votes([], []).
votes([X|Xs], [A, B, C, D, E, F, G, H|Votes]) :-
    A is X - 1001, B is X - 1000, C is X - 999, D is X - 1,
    E is X + 1, F is X + 999, G is X + 1000, H is X + 1001,
    votes(Xs, Votes).

elect([], _, []).
elect([X|Xs], Cells, Next) :-
    run(Xs, X, 1, N, Rest),
    (   ( N =:= 3 ; N =:= 2, memberchk(X, Cells) )
    ->  Next = [X|More]
    ;   Next = More
    ),
    elect(Rest, Cells, More).

run([X|Xs], X, N0, N, Rest) :- !, N1 is N0 + 1, run(Xs, X, N1, N, Rest).
run(Rest, _, N, N, Rest).

census([], Count, Count).
census([Fate|Fates], Count0, Count) :-
    enter(Fate, Count0, Count1),
    census(Fates, Count1, Count).

enter(died, count(D0, S, A, C), count(D, S, A, C)) :- D is D0 + 1.
enter(settled(N), count(D, S0, A, C0), count(D, S, A, C)) :- S is S0 + 1, C is C0 + N.
enter(active(N), count(D, S, A0, C0), count(D, S, A, C)) :- A is A0 + 1, C is C0 + N.
