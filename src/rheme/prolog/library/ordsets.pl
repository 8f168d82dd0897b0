% Sets as lists in the standard order of terms, without duplicates.
:- module('$ordsets',
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_seteq/2, ord_memberchk/2,
            ord_add_element/3, ord_del_element/3, ord_selectchk/3, ord_subset/2, ord_disjoint/2,
            ord_intersect/2, ord_intersect/3, ord_intersection/2, ord_intersection/3, ord_intersection/4,
            ord_union/2, ord_union/3, ord_union/4, ord_subtract/3, ord_symdiff/3
          ]).

is_ordset(Term) :- is_list(Term), ( Term = [X|Xs] -> ascending(Xs, X) ; true ).

ascending([], _).
ascending([X|Xs], Previous) :- Previous @< X, ascending(Xs, X).

list_to_ord_set(List, Set) :- sort(List, Set).

ord_empty([]).

ord_seteq(Xs, Ys) :- Xs == Ys.

ord_memberchk(X, [Y|Ys]) :- ( X @> Y -> nonvar(Ys), ord_memberchk(X, Ys) ; X == Y ).

ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Rest], ord_add_element(Ys, X, Rest)
    ;   Y == X -> Set = [Y|Ys]
    ;   Set = [X,Y|Ys]
    ).

ord_del_element([], _, []).
ord_del_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Rest], ord_del_element(Ys, X, Rest)
    ;   Y == X -> Set = Ys
    ;   Set = [Y|Ys]
    ).

% ?- ord_selectchk(b, Set, [a,c]).  Set = [a,b,c].
ord_selectchk(X, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(X, Set), ord_del_element(Set, X, Rest)
    ;   must_be(list, Rest), \+ ord_memberchk(X, Rest), ord_add_element(Rest, X, Set)
    ).

ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :- ( X == Y -> ord_subset(Xs, Ys) ; X @> Y, ord_subset([X|Xs], Ys) ).

ord_disjoint(Xs, Ys) :- \+ ord_intersect(Xs, Ys).

ord_intersect([X|Xs], [Y|Ys]) :-
    (   X == Y -> true
    ;   X @< Y -> ord_intersect(Xs, [Y|Ys])
    ;   ord_intersect([X|Xs], Ys)
    ).

ord_intersect(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).

ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- common(Ys, X, Xs, Common).

common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    (   X == Y -> Common = [X|Rest], ord_intersection(Xs, Ys, Rest)
    ;   X @< Y -> common(Xs, Y, Ys, Common)
    ;   common(Ys, X, Xs, Common)
    ).

ord_intersection(Xs, Ys, Common, OnlyInYs) :- ord_intersection(Xs, Ys, Common), ord_subtract(Ys, Xs, OnlyInYs).

ord_union(Sets, Union) :- append(Sets, Elements), sort(Elements, Union).

ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- either(Ys, X, Xs, Union).

either([], X, Xs, [X|Xs]).
either([Y|Ys], X, Xs, Union) :-
    (   X == Y -> Union = [X|Rest], ord_union(Xs, Ys, Rest)
    ;   X @< Y -> Union = [X|Rest], either(Xs, Y, Ys, Rest)
    ;   Union = [Y|Rest], either(Ys, X, Xs, Rest)
    ).

ord_union(Xs, Ys, Union, OnlyInYs) :- ord_union(Xs, Ys, Union), ord_subtract(Ys, Xs, OnlyInYs).

ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, Kept) :- without(Ys, X, Xs, Kept).

without([], X, Xs, [X|Xs]).
without([Y|Ys], X, Xs, Kept) :-
    (   X == Y -> ord_subtract(Xs, Ys, Kept)
    ;   X @< Y -> Kept = [X|Rest], ord_subtract(Xs, [Y|Ys], Rest)
    ;   without(Ys, X, Xs, Kept)
    ).

ord_symdiff([], Ys, Ys).
ord_symdiff([X|Xs], Ys, Unshared) :- unshared(Ys, X, Xs, Unshared).

unshared([], X, Xs, [X|Xs]).
unshared([Y|Ys], X, Xs, Unshared) :-
    (   X == Y -> ord_symdiff(Xs, Ys, Unshared)
    ;   X @< Y -> Unshared = [X|Rest], unshared(Xs, Y, Ys, Rest)
    ;   Unshared = [Y|Rest], unshared(Ys, X, Xs, Rest)
    ).
