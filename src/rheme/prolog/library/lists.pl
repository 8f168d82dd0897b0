% Relations on lists, and on lists taken as unordered sets.
:- module('$lists',
          [ member/2, memberchk/2, append/2, append/3, prefix/2, select/3, select/4, selectchk/3, selectchk/4,
            nextto/3, delete/3, nth0/3, nth0/4, nth1/3, nth1/4, last/2, same_length/2, proper_length/2,
            reverse/2, permutation/2, flatten/2, clumped/2, subseq/3,
            sum_list/2, sumlist/2, max_list/2, min_list/2, numlist/3,
            max_member/2, max_member/3, min_member/2, min_member/3,
            list_to_set/2, is_set/1, intersection/3, union/3, subset/2, subtract/3, predsort/3
          ]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +), predsort(3, +, -).

% Looking one cell ahead leaves no choice point on the last element.
member(X, [Head|Tail]) :- member_from(Tail, Head, X).

member_from(_, X, X).
member_from([Head|Tail], _, X) :- member_from(Tail, Head, X).

memberchk(X, [Head|Tail]) :- !, ( X = Head -> true ; memberchk(X, Tail) ).
memberchk(_, End) :- End \== [], type_error(list, End).

append([], List, List).
append([X|Xs], List, [X|Rest]) :- append(Xs, List, Rest).

append(Lists, Joined) :- must_be(list, Lists), join(Lists, Joined).

join([], []).
join([List|Lists], Joined) :- append(List, Rest, Joined), join(Lists, Rest).

prefix(Prefix, List) :- append(Prefix, _, List).

select(X, [Head|Tail], Rest) :- select_from(Tail, Head, X, Rest).

select_from(Tail, X, X, Tail).
select_from([Next|Tail], Head, X, [Head|Rest]) :- select_from(Tail, Next, X, Rest).

% ?- select(b, [a,b,c], x, List).  List = [a,x,c].
select(X, Xs, Y, Ys) :- replace(Xs, X, Y, Ys).

replace([X|Tail], X, Y, [Y|Tail]).
replace([Head|Xs], X, Y, [Head|Ys]) :- replace(Xs, X, Y, Ys).

selectchk(X, List, Rest) :- select(X, List, Others), !, Rest = Others.

selectchk(X, Xs, Y, Ys) :- replace(Xs, X, Y, Ys), !.

nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Tail]) :- nextto(X, Y, Tail).

delete([], _, []).
delete([X|Xs], Pattern, Kept) :-
    ( X \= Pattern -> Kept = [X|Rest] ; Kept = Rest ),
    delete(Xs, Pattern, Rest).

nth0(Index, List, X) :- nth(Index, 0, List, X).

nth1(Index, List, X) :- nth(Index, 1, List, X).

nth(Index, Base, List, X) :-
    (   integer(Index)
    ->  Skip is Index - Base, Skip >= 0, element_after(Skip, List, X)
    ;   var(Index)
    ->  List = [Head|Tail], numbered_member(Tail, Head, Base, Index, X)
    ;   type_error(integer, Index)
    ).

element_after(Skip, [Head|Tail], X) :-
    ( Skip =:= 0 -> X = Head ; Fewer is Skip - 1, element_after(Fewer, Tail, X) ).

numbered_member(_, X, Index, Index, X).
numbered_member([Head|Tail], _, Here, Index, X) :- Next is Here + 1, numbered_member(Tail, Head, Next, Index, X).

% ?- nth0(1, List, x, [a,b]).  List = [a,x,b].
nth0(Index, List, X, Rest) :-
    (   var(Index)
    ->  numbered_select(List, 0, Index, X, Rest)
    ;   must_be(nonneg, Index), select_after(Index, List, X, Rest)
    ).

nth1(Index, List, X, Rest) :-
    (   var(Index)
    ->  numbered_select(List, 1, Index, X, Rest)
    ;   must_be(positive_integer, Index), Skip is Index - 1, select_after(Skip, List, X, Rest)
    ).

select_after(Skip, [Head|Tail], X, Rest) :-
    (   Skip =:= 0
    ->  X = Head, Rest = Tail
    ;   Fewer is Skip - 1, Rest = [Head|Others], select_after(Fewer, Tail, X, Others)
    ).

numbered_select([X|Rest], Index, Index, X, Rest).
numbered_select([Head|Tail], Here, Index, X, [Head|Rest]) :-
    Next is Here + 1,
    numbered_select(Tail, Next, Index, X, Rest).

last([Head|Tail], Last) :- last_from(Tail, Head, Last).

last_from([], Last, Last).
last_from([Head|Tail], _, Last) :- last_from(Tail, Head, Last).

same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

proper_length(List, Length) :- '$skip_list'(Cells, List, End), End == [], Length = Cells.

% Either list may give the length, so the relation ends in both directions.
reverse(List, Reversed) :-
    ( is_list(List) -> true ; same_length(List, Reversed) ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Seen, Reversed) :- reverse_onto(Xs, [X|Seen], Reversed).

permutation(Xs, Ys) :-
    must_be(list_or_partial_list, Xs),
    must_be(list_or_partial_list, Ys),
    ( is_list(Ys) -> same_length(Ys, Xs) ; same_length(Xs, Ys) ),
    arrange(Ys, Xs).

arrange([], []).
arrange([Y|Ys], Xs) :- select(Y, Xs, Rest), arrange(Ys, Rest).

flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Rest) :-
    (   var(Term) -> Leaves = [Term|Rest]
    ;   Term = [Head|Tail] -> leaves(Head, Leaves, Middle), leaves(Tail, Middle, Rest)
    ;   Term == [] -> Leaves = Rest
    ;   Leaves = [Term|Rest]
    ).

% ?- clumped([a,a,b,a], Runs).  Runs = [a-2,b-1,a-1].
clumped([], []).
clumped([X|Xs], Runs) :- runs(Xs, X, 1, Runs).

runs([], X, Count, [X-Count]).
runs([Y|Ys], X, Count, Runs) :-
    (   X == Y
    ->  More is Count + 1, runs(Ys, X, More, Runs)
    ;   Runs = [X-Count|Rest], runs(Ys, Y, 1, Rest)
    ).

% ?- subseq([a,b,c], [a,c], Others).  Others = [b].
subseq([], [], []).
subseq([X|Xs], Chosen, Others) :-
    (   Chosen = [X|MoreChosen], Others = MoreOthers
    ;   Chosen = MoreChosen, Others = [X|MoreOthers]
    ),
    subseq(Xs, MoreChosen, MoreOthers).

sum_list(Numbers, Sum) :- add_up(Numbers, 0, Sum).

sumlist(Numbers, Sum) :- add_up(Numbers, 0, Sum).

add_up([], Sum, Sum).
add_up([X|Xs], SoFar, Sum) :- Next is SoFar + X, add_up(Xs, Next, Sum).

max_list([X|Xs], Max) :- largest(Xs, X, Max).

largest([], Max, Max).
largest([X|Xs], SoFar, Max) :- Next is max(SoFar, X), largest(Xs, Next, Max).

min_list([X|Xs], Min) :- smallest(Xs, X, Min).

smallest([], Min, Min).
smallest([X|Xs], SoFar, Min) :- Next is min(SoFar, X), smallest(Xs, Next, Min).

numlist(Low, High, Numbers) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    count_up(Low, High, Numbers).

count_up(Low, High, [Low|Rest]) :-
    ( Low < High -> Next is Low + 1, count_up(Next, High, Rest) ; Rest = [] ).

max_member(Max, [X|Xs]) :- latest(Xs, X, Max).

latest([], Max, Max).
latest([X|Xs], SoFar, Max) :- ( X @> SoFar -> latest(Xs, X, Max) ; latest(Xs, SoFar, Max) ).

min_member(Min, [X|Xs]) :- earliest(Xs, X, Min).

earliest([], Min, Min).
earliest([X|Xs], SoFar, Min) :- ( X @< SoFar -> earliest(Xs, X, Min) ; earliest(Xs, SoFar, Min) ).

% ?- max_member(@=<, Max, [a,c,b]).  Max = c.
max_member(AtMost, Max, [X|Xs]) :- latest_by(Xs, AtMost, X, Max).

latest_by([], _, Max, Max).
latest_by([X|Xs], AtMost, SoFar, Max) :-
    ( call(AtMost, X, SoFar) -> Next = SoFar ; Next = X ),
    latest_by(Xs, AtMost, Next, Max).

min_member(AtMost, Min, [X|Xs]) :- earliest_by(Xs, AtMost, X, Min).

earliest_by([], _, Min, Min).
earliest_by([X|Xs], AtMost, SoFar, Min) :-
    ( call(AtMost, SoFar, X) -> Next = SoFar ; Next = X ),
    earliest_by(Xs, AtMost, Next, Min).

% Of equal keys sort/4 keeps the first, so sorting back by position restores the order of first occurrence.
list_to_set(List, Set) :-
    must_be(list, List),
    with_positions(List, 0, Numbered),
    sort(1, @<, Numbered, Firsts),
    sort(2, @<, Firsts, InOrder),
    pairs_keys(InOrder, Set).

with_positions([], _, []).
with_positions([X|Xs], Here, [X-Here|Pairs]) :- Next is Here + 1, with_positions(Xs, Next, Pairs).

is_set(List) :- proper_length(List, Length), sort(List, Distinct), length(Distinct, Length).

intersection([], _, []).
intersection([X|Xs], Ys, Common) :-
    ( memberchk(X, Ys) -> Common = [X|Rest] ; Common = Rest ),
    intersection(Xs, Ys, Rest).

union([], Ys, Ys).
union([X|Xs], Ys, Union) :-
    ( memberchk(X, Ys) -> Union = Rest ; Union = [X|Rest] ),
    union(Xs, Ys, Rest).

subset([], _).
subset([X|Xs], Ys) :- memberchk(X, Ys), subset(Xs, Ys).

subtract([], _, []).
subtract([X|Xs], Ys, Kept) :-
    ( memberchk(X, Ys) -> Kept = Rest ; Kept = [X|Rest] ),
    subtract(Xs, Ys, Rest).

% A merge sort. Of elements that compare as `=`, only the first is kept.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    ( Length =:= 0 -> Result = [] ; sort_front(Length, Compare, List, _, Result) ),
    !,
    Sorted = Result.

sort_front(Length, Compare, List, Rest, Sorted) :-
    (   Length =:= 1
    ->  List = [X|Rest], Sorted = [X]
    ;   Half is Length // 2,
        Remaining is Length - Half,
        sort_front(Half, Compare, List, Middle, Xs),
        sort_front(Remaining, Compare, Middle, Rest, Ys),
        merge_by(Xs, Ys, Compare, Sorted)
    ).

merge_by([], Ys, _, Ys).
merge_by([X|Xs], Ys, Compare, Merged) :- merge_with(Ys, X, Xs, Compare, Merged).

merge_with([], X, Xs, _, [X|Xs]).
merge_with([Y|Ys], X, Xs, Compare, Merged) :-
    call(Compare, Order, X, Y),
    merge_step(Order, X, Xs, Y, Ys, Compare, Merged).

merge_step(<, X, Xs, Y, Ys, Compare, [X|Merged]) :- merge_by(Xs, [Y|Ys], Compare, Merged).
merge_step(=, X, Xs, _, Ys, Compare, [X|Merged]) :- merge_by(Xs, Ys, Compare, Merged).
merge_step(>, X, Xs, Y, Ys, Compare, [Y|Merged]) :- merge_with(Ys, X, Xs, Compare, Merged).
