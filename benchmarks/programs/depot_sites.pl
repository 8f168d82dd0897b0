% Chooses a site for a depot in a road network: from each town, Dijkstra's method
% finds the towns within a day's drive, and the best-placed town wins.

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(heaps)).

:- dynamic road/3.

side(30).
days_drive(75).

main :-
    side(Side),
    Last is Side * Side - 1,
    numlist(0, Last, Towns),
    maplist(build_roads(Side), Towns),
    maplist(assess, Towns, Sites),
    include(viable, Sites, Viable),
    foldl(better, Viable, site(none, 0, 0), Best),
    length(Viable, Count),
    format('viable sites: ~d~nbest: ~w~n', [Count, Best]).

build_roads(Side, Town) :-
    East is Town + 1,
    South is Town + Side,
    ( East mod Side > 0 -> connect(Town, East) ; true ),
    ( South < Side * Side -> connect(Town, South) ; true ).

connect(A, B) :-
    Miles is 2 + (A * A * 31 + B * 17) mod 211 mod 15,
    assertz(road(A, B, Miles)),
    assertz(road(B, A, Miles)).

assess(Town, site(Town, Served, Miles)) :-
    singleton_heap(Heap, 0, Town),
    empty_assoc(Empty),
    explore(Heap, Empty, Settled),
    assoc_to_values(Settled, Distances),
    length(Distances, Served),
    sum_list(Distances, Miles).

explore(Heap0, Settled0, Settled) :-
    get_from_heap(Heap0, Distance, Town, Heap1),
    days_drive(Limit),
    Distance =< Limit, !,
    (   get_assoc(Town, Settled0, _)
    ->  explore(Heap1, Settled0, Settled)
    ;   put_assoc(Town, Settled0, Distance, Settled1),
        findall(Next-Miles, road(Town, Next, Miles), Roads),
        foldl(enqueue(Distance), Roads, Heap1, Heap2),
        explore(Heap2, Settled1, Settled)
    ).
explore(_, Settled, Settled).

enqueue(Distance, Town-Miles, Heap0, Heap) :-
    Total is Distance + Miles,
    add_to_heap(Heap0, Total, Town, Heap).

viable(site(_, Served, _)) :- Served >= 200.

better(site(T, S, M), site(T0, S0, M0), Best) :-
    (   ( S > S0 ; S =:= S0, M < M0 )
    ->  Best = site(T, S, M)
    ;   Best = site(T0, S0, M0)
    ).
