% Random numbers, choices and shuffles.
:- module('$random',
          [ random/1, random/3, random_between/3, random_member/2, random_select/3, random_permutation/2,
            randseq/3, randset/3, maybe/0, maybe/1, maybe/2
          ]).

random(X) :- X is random_float.

% High itself is never chosen, unlike in random_between/3.
random(Low, High, X) :-
    must_be(number, Low),
    must_be(number, High),
    (   integer(Low), integer(High)
    ->  X is Low + random(High - Low)
    ;   X is Low + (High - Low) * random_float
    ).

random_between(Low, High, X) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    X is Low + random(High - Low + 1).

random_member(X, List) :- must_be(list, List), random_index(List, Index), nth0(Index, List, X).

% ?- random_select(x, List, [a,b]) inserts x at a random place.
random_select(X, List, Rest) :-
    (   is_list(List) -> random_index(List, Index)
    ;   is_list(Rest) -> random_index([X|Rest], Index)
    ;   neither_is_a_list(List, Rest)
    ),
    nth0(Index, List, X, Rest).

random_index(List, Index) :- length(List, Length), Length > 0, Index is random(Length).

random_permutation(Xs, Ys) :-
    (   is_list(Xs) -> shuffle(Xs, Ys)
    ;   is_list(Ys) -> shuffle(Ys, Xs)
    ;   neither_is_a_list(Xs, Ys)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :- Key is random_float.

neither_is_a_list(Xs, Ys) :-
    must_be(list_or_partial_list, Xs),
    must_be(list_or_partial_list, Ys),
    instantiation_error(Xs).

maybe :- random(2) =:= 0.

maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.

maybe(Chances, OutOf) :-
    must_be(nonneg, Chances),
    must_be(nonneg, OutOf),
    ( Chances =< OutOf -> random(OutOf) < Chances ; domain_error(not_less_than_zero, OutOf-Chances) ).

% So many different integers from 1 to High.
randseq(Count, High, Numbers) :-
    must_be(between(0, High), Count),
    length(Numbers, Count),
    empty_assoc(Taken),
    foldl(draw_new(High), Numbers, Taken, _).

randset(Count, High, Set) :- randseq(Count, High, Numbers), sort(Numbers, Set).

draw_new(High, Number, Taken, More) :-
    repeat,
    random_between(1, High, Number),
    \+ get_assoc(Number, Taken, _), !,
    put_assoc(Number, Taken, taken, More).
