% Association lists as AVL trees: `t` or t(Key, Value, Lean, Left, Right), where Lean points at the deeper side.
:- module('$assoc',
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, gen_assoc/3,
            list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2,
            map_assoc/2, map_assoc/3, min_assoc/3, max_assoc/3, del_assoc/4, del_min_assoc/4, del_max_assoc/4
          ]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

empty_assoc(t).

is_assoc(Tree) :- balanced(Tree, _), assoc_to_keys(Tree, Keys), ground(Keys), is_ordset(Keys).

balanced(Tree, Depth) :-
    (   Tree == t
    ->  Depth = 0
    ;   nonvar(Tree),
        Tree = t(_, _, Lean, Left, Right),
        balanced(Left, LeftDepth),
        balanced(Right, RightDepth),
        lean(LeftDepth, RightDepth, Actual, Depth),
        Lean == Actual
    ).

lean(LeftDepth, RightDepth, Lean, Depth) :-
    (   LeftDepth =:= RightDepth -> Lean = (-), Depth is LeftDepth + 1
    ;   LeftDepth =:= RightDepth + 1 -> Lean = (<), Depth is LeftDepth + 1
    ;   LeftDepth + 1 =:= RightDepth, Lean = (>), Depth is RightDepth + 1
    ).

get_assoc(Key, Tree, Value) :- ( var(Tree) -> instantiation_error(Tree) ; find(Tree, Key, Value) ).

find(t(K, V, _, Left, Right), Key, Value) :- !,
    (   Key @< K -> find(Left, Key, Value)
    ;   Key == K -> Value = V
    ;   find(Right, Key, Value)
    ).
find(Tree, _, _) :- Tree \== t, type_error(btree, Tree).

get_assoc(Key, Tree, Old, NewTree, New) :-
    ( var(Tree) -> instantiation_error(Tree) ; exchange(Tree, Key, Old, New, NewTree) ).

exchange(t(K, V, Lean, Left, Right), Key, Old, New, Tree) :-
    (   Key @< K -> Tree = t(K, V, Lean, Changed, Right), exchange(Left, Key, Old, New, Changed)
    ;   Key == K -> Old = V, Tree = t(K, New, Lean, Left, Right)
    ;   Tree = t(K, V, Lean, Left, Changed), exchange(Right, Key, Old, New, Changed)
    ).

gen_assoc(Key, Tree, Value) :-
    (   ground(Key) -> get_assoc(Key, Tree, Value)
    ;   var(Tree) -> instantiation_error(Tree)
    ;   entry(Tree, Key, Value)
    ).

entry(t(K, V, _, Left, Right), Key, Value) :-
    ( entry(Left, Key, Value) ; Key = K, Value = V ; entry(Right, Key, Value) ).

put_assoc(Key, Tree, Value, NewTree) :-
    ( var(Tree) -> instantiation_error(Tree) ; insert(Tree, Key, Value, NewTree, _) ).

% The last argument says what became of the depth: it `grew`, `shrank` or is the `same`.
insert(t, Key, Value, t(Key, Value, -, t, t), grew).
insert(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Key @< K
    ->  insert(Left, Key, Value, NewLeft, Change), after_left(Change, K, V, Lean, NewLeft, Right, Tree, Depth)
    ;   Key == K
    ->  Tree = t(K, Value, Lean, Left, Right), Depth = same
    ;   insert(Right, Key, Value, NewRight, Change), after_right(Change, K, V, Lean, Left, NewRight, Tree, Depth)
    ).

after_left(same, K, V, Lean, Left, Right, t(K, V, Lean, Left, Right), same).
after_left(grew, K, V, Lean, Left, Right, Tree, Depth) :-
    tip_left(Lean, K, V, Left, Right, Tree),
    ( Lean == (-) -> Depth = grew ; Depth = same ).
after_left(shrank, K, V, Lean, Left, Right, Tree, Depth) :-
    tip_right(Lean, K, V, Left, Right, Tree),
    depth_after_removal(Tree, Depth).

after_right(same, K, V, Lean, Left, Right, t(K, V, Lean, Left, Right), same).
after_right(grew, K, V, Lean, Left, Right, Tree, Depth) :-
    tip_right(Lean, K, V, Left, Right, Tree),
    ( Lean == (-) -> Depth = grew ; Depth = same ).
after_right(shrank, K, V, Lean, Left, Right, Tree, Depth) :-
    tip_left(Lean, K, V, Left, Right, Tree),
    depth_after_removal(Tree, Depth).

% A tree that has lost a level on one side is shallower exactly when it ends up level.
depth_after_removal(t(_, _, Lean, _, _), Depth) :- ( Lean == (-) -> Depth = shrank ; Depth = same ).

tip_left(>, K, V, Left, Right, t(K, V, -, Left, Right)).
tip_left(-, K, V, Left, Right, t(K, V, <, Left, Right)).
tip_left(<, K, V, t(LK, LV, Lean, Outer, Inner), Right, Tree) :-
    rotate_right(Lean, LK, LV, Outer, Inner, K, V, Right, Tree).

tip_right(<, K, V, Left, Right, t(K, V, -, Left, Right)).
tip_right(-, K, V, Left, Right, t(K, V, >, Left, Right)).
tip_right(>, K, V, Left, t(RK, RV, Lean, Inner, Outer), Tree) :-
    rotate_left(Lean, RK, RV, Outer, Inner, K, V, Left, Tree).

rotate_right(<, LK, LV, Outer, Inner, K, V, Right, t(LK, LV, -, Outer, t(K, V, -, Inner, Right))).
rotate_right(-, LK, LV, Outer, Inner, K, V, Right, t(LK, LV, >, Outer, t(K, V, <, Inner, Right))).
rotate_right(>, LK, LV, Outer, t(MK, MV, Lean, A, B), K, V, Right,
             t(MK, MV, -, t(LK, LV, LeftLean, Outer, A), t(K, V, RightLean, B, Right))) :-
    leans_after_split(Lean, LeftLean, RightLean).

rotate_left(>, RK, RV, Outer, Inner, K, V, Left, t(RK, RV, -, t(K, V, -, Left, Inner), Outer)).
rotate_left(-, RK, RV, Outer, Inner, K, V, Left, t(RK, RV, <, t(K, V, >, Left, Inner), Outer)).
rotate_left(<, RK, RV, Outer, t(MK, MV, Lean, A, B), K, V, Left,
            t(MK, MV, -, t(K, V, LeftLean, Left, A), t(RK, RV, RightLean, B, Outer))) :-
    leans_after_split(Lean, LeftLean, RightLean).

leans_after_split(<, -, >).
leans_after_split(-, -, -).
leans_after_split(>, <, -).

del_assoc(Key, Tree, Value, NewTree) :-
    ( var(Tree) -> instantiation_error(Tree) ; remove(Tree, Key, Value, NewTree, _) ).

remove(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Key @< K
    ->  remove(Left, Key, Value, NewLeft, Change), after_left(Change, K, V, Lean, NewLeft, Right, Tree, Depth)
    ;   Key == K
    ->  Value = V, join(Lean, Left, Right, Tree, Depth)
    ;   remove(Right, Key, Value, NewRight, Change), after_right(Change, K, V, Lean, Left, NewRight, Tree, Depth)
    ).

% The new root comes from the deeper side, which can spare it without a rotation.
join(Lean, Left, Right, Tree, Depth) :-
    (   Left == t -> Tree = Right, Depth = shrank
    ;   Lean == (>)
    ->  remove_min(Right, K, V, NewRight, Change), after_right(Change, K, V, Lean, Left, NewRight, Tree, Depth)
    ;   remove_max(Left, K, V, NewLeft, Change), after_left(Change, K, V, Lean, NewLeft, Right, Tree, Depth)
    ).

del_min_assoc(Tree, Key, Value, NewTree) :- must_be(nonvar, Tree), remove_min(Tree, Key, Value, NewTree, _).

remove_min(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Left == t
    ->  Key = K, Value = V, Tree = Right, Depth = shrank
    ;   remove_min(Left, Key, Value, NewLeft, Change), after_left(Change, K, V, Lean, NewLeft, Right, Tree, Depth)
    ).

del_max_assoc(Tree, Key, Value, NewTree) :- must_be(nonvar, Tree), remove_max(Tree, Key, Value, NewTree, _).

remove_max(t(K, V, Lean, Left, Right), Key, Value, Tree, Depth) :-
    (   Right == t
    ->  Key = K, Value = V, Tree = Left, Depth = shrank
    ;   remove_max(Right, Key, Value, NewRight, Change), after_right(Change, K, V, Lean, Left, NewRight, Tree, Depth)
    ).

min_assoc(t(K, V, _, Left, _), Key, Value) :-
    (   var(Left) -> instantiation_error(Left)
    ;   Left == t -> Key = K, Value = V
    ;   min_assoc(Left, Key, Value)
    ).

max_assoc(t(K, V, _, _, Right), Key, Value) :-
    (   var(Right) -> instantiation_error(Right)
    ;   Right == t -> Key = K, Value = V
    ;   max_assoc(Right, Key, Value)
    ).

list_to_assoc(Pairs, Tree) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    ( ascending_keys(Sorted) -> from_sorted(Sorted, Tree) ; domain_error(unique_key_pairs, Pairs) ).

ord_list_to_assoc(Pairs, Tree) :-
    must_be(list, Pairs),
    ( ascending_keys(Pairs) -> from_sorted(Pairs, Tree) ; domain_error(key_ordered_pairs, Pairs) ).

ascending_keys(Pairs) :- pairs_keys(Pairs, Keys), is_ordset(Keys).

from_sorted(Pairs, Tree) :- length(Pairs, Size), build(Size, Pairs, [], _, Tree).

build(Size, Pairs, Rest, Depth, Tree) :-
    (   Size =:= 0
    ->  Rest = Pairs, Depth = 0, Tree = t
    ;   LeftSize is Size // 2,
        RightSize is Size - LeftSize - 1,
        Tree = t(Key, Value, Lean, Left, Right),
        build(LeftSize, Pairs, [Key-Value|Later], LeftDepth, Left),
        build(RightSize, Later, Rest, RightDepth, Right),
        lean(LeftDepth, RightDepth, Lean, Depth)
    ).

assoc_to_list(Tree, Pairs) :- must_be(nonvar, Tree), in_order(Tree, Pairs, []).

in_order(t, Rest, Rest).
in_order(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    in_order(Left, Pairs, [Key-Value|Later]),
    in_order(Right, Later, Rest).

assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).

assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).

map_assoc(Goal, Tree) :- must_be(nonvar, Tree), visit(Tree, Goal).

visit(t, _).
visit(t(_, Value, _, Left, Right), Goal) :- visit(Left, Goal), call(Goal, Value), visit(Right, Goal).

map_assoc(Goal, Tree, NewTree) :- must_be(nonvar, Tree), rebuild(Tree, Goal, NewTree).

rebuild(t, _, t).
rebuild(t(Key, Value, Lean, Left, Right), Goal, t(Key, New, Lean, NewLeft, NewRight)) :-
    rebuild(Left, Goal, NewLeft),
    call(Goal, Value, New),
    rebuild(Right, Goal, NewRight).
