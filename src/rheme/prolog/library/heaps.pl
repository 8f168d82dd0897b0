% Priority queues, as pairing heaps. The least priority in the standard order comes out first.
:- module('$heaps',
          [ empty_heap/1, singleton_heap/3, add_to_heap/4, get_from_heap/4, min_of_heap/3, heap_size/2, list_to_heap/2,
            heap_to_list/2, merge_heaps/3
          ]).

% A heap is heap(Tree, Size). A tree is `nil` or node(Priority, Key, Subtrees).
empty_heap(heap(nil, 0)).
singleton_heap(heap(node(Priority, Key, []), 1), Priority, Key).
heap_size(heap(_, Size), Size).
min_of_heap(heap(node(Priority, Key, _), _), Priority, Key).

add_to_heap(Heap, Priority, Key, Larger) :- singleton_heap(One, Priority, Key), merge_heaps(Heap, One, Larger).

get_from_heap(heap(node(Priority, Key, Subtrees), Size), Priority, Key, heap(Tree, Smaller)) :-
    paired(Subtrees, Tree),
    Smaller is Size - 1.

merge_heaps(heap(A, SizeA), heap(B, SizeB), heap(Tree, Size)) :- melded(A, B, Tree), Size is SizeA + SizeB.

list_to_heap(Pairs, Heap) :- empty_heap(Empty), foldl(add_pair, Pairs, Empty, Heap).

add_pair(Priority-Key, Heap, Larger) :- add_to_heap(Heap, Priority, Key, Larger).

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Smaller)
    ->  Pairs = [Priority-Key|Rest], heap_to_list(Smaller, Rest)
    ;   Pairs = []
    ).

melded(nil, Tree, Tree) :- !.
melded(Tree, nil, Tree) :- !.
melded(A, B, Tree) :-
    A = node(PriorityA, KeyA, UnderA),
    B = node(PriorityB, KeyB, UnderB),
    ( PriorityA @< PriorityB -> Tree = node(PriorityA, KeyA, [B|UnderA]) ; Tree = node(PriorityB, KeyB, [A|UnderB]) ).

paired([], nil).
paired([A|Trees], Tree) :-
    ( Trees = [B|Rest] -> melded(A, B, Pair), paired(Rest, Others), melded(Pair, Others, Tree) ; Tree = A ).
