% Lists of Key-Value pairs.
:- module('$pairs',
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2,
            group_pairs_by_key/2, transpose_pairs/2, map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

% ?- group_pairs_by_key([a-1,a-2,b-3,a-4], Groups).  Groups = [a-[1,2],b-[3],a-[4]].
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :- group(Pairs, Key, Values, Groups).

group([], _, [], []).
group([Key-Value|Pairs], Current, Values, Groups) :-
    (   Key == Current
    ->  Values = [Value|More], group(Pairs, Current, More, Groups)
    ;   Values = [], Groups = [Key-[Value|More]|Later], group(Pairs, Key, More, Later)
    ).

% ?- transpose_pairs([a-2,b-1], Pairs).  Pairs = [1-b,2-a].
transpose_pairs(Pairs, Transposed) :- swap(Pairs, Swapped), keysort(Swapped, Transposed).

swap([], []).
swap([Key-Value|Pairs], [Value-Key|Swapped]) :- swap(Pairs, Swapped).

map_list_to_pairs(KeyOf, Values, Pairs) :- keyed(Values, KeyOf, Pairs).

keyed([], _, []).
keyed([Value|Values], KeyOf, [Key-Value|Pairs]) :- call(KeyOf, Value, Key), keyed(Values, KeyOf, Pairs).
