% Limiting, skipping, ordering and grouping the solutions of a goal.
:- module('$solution_sequences', [limit/2, offset/2, call_nth/2, distinct/1, distinct/2, order_by/2, findnsols/4]).

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), distinct(0), distinct(?, 0), order_by(+, 0), findnsols(+, ?, 0, -).

:- dynamic(witnessed/3).
:- dynamic(gathered/2).

limit(Count, Goal) :-
    (   ( Count == infinite ; Count == inf )
    ->  call(Goal)
    ;   Count > 0, numbered(Goal, Nth), ( Nth >= Count -> ! ; true )
    ).

offset(Count, Goal) :-
    (   Count > 0 -> numbered(Goal, Nth), Nth > Count
    ;   Count =:= 0 -> call(Goal)
    ;   domain_error(not_less_than_zero, Count)
    ).

call_nth(Goal, Nth) :-
    (   var(Nth) -> numbered(Goal, Nth)
    ;   \+ integer(Nth) -> type_error(integer, Nth)
    ;   Nth < 1 -> domain_error(not_less_than_one, Nth)
    ;   numbered(Goal, Reached), Reached =:= Nth, !
    ).

% The spare variable makes the counter a fresh term on every call, safe to update in place.
numbered(Goal, Nth) :-
    Counter = count(0, _),
    call(Goal),
    arg(1, Counter, Before),
    Now is Before + 1,
    nb_setarg(1, Counter, Now),
    Nth = Now.

distinct(Goal) :- distinct(Goal, Goal).

% ?- distinct(X, member(X-Y, [a-1,b-2,a-3])).  X = a, Y = 1 ; X = b, Y = 2.
distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    setup_call_cleanup(new_search(Search), unseen(Search, Variables, Goal), retractall(witnessed(_, Search, _))).

new_search(Search) :- flag('$solution_sequences', Search, Search + 1).

unseen(Search, Variables, Goal) :-
    call(Goal),
    copy_term_nat(Variables, Answer),
    index_key(Answer, Key),
    \+ ( witnessed(Key, Search, Earlier), Earlier =@= Answer ),
    assertz(witnessed(Key, Search, Answer)).

% Variants share an atomic key, so clause indexing serves as the hash table.
index_key(Answer, Key) :-
    (   Answer = [Only], atomic(Only)
    ->  Key = Only
    ;   copy_term(Answer, Numbered), numbervars(Numbered, 0, _), format(atom(Key), '~w', [Numbered])
    ).

% ?- order_by([desc(X)], member(X, [1,3,2])).  X = 3 ; X = 2 ; X = 1.
order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; maplist(ordering, Orders, Keys, Directions) ),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_columns(Directions, 2, Rows, Sorted),
    member(Solution, Sorted),
    arg(1, Solution, Variables).

ordering(Order, Key, Direction) :-
    (   var(Order) -> instantiation_error(Order)
    ;   Order = asc(Key) -> Direction = (@=<)
    ;   Order = desc(Key) -> Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Sorting is stable, so the most significant column is sorted last.
sort_columns([], _, Rows, Rows).
sort_columns([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_columns(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

% ?- findnsols(2, X, member(X, [a,b,c]), Xs).  Xs = [a,b] ; Xs = [c].
findnsols(Size, Template, Goal, Solutions) :-
    ( nonvar(Size), Size = count(Count) -> Limit = Size ; Count = Size, Limit = count(Size) ),
    must_be(integer, Count),
    (   Count < 0 -> domain_error(not_less_than_zero, Count)
    ;   Count =:= 0 -> Solutions = []
    ;   copy_term(Template-Goal, Item-Copy),
        setup_call_cleanup(new_search(Search),
                           chunk(Search, Limit, Item, Copy, Chunk),
                           retractall(gathered(Search, _))),
        Solutions = Chunk
    ).

% A goal that has left no choice point has given its last solution, and no empty chunk follows.
chunk(Search, Limit, Item, Goal, Chunk) :-
    State = state(0, open, _),
    (   setup_call_cleanup(true, Goal, nb_setarg(2, State, finished)),
        assertz(gathered(Search, Item)),
        State = state(Before, Progress, _),
        Now is Before + 1,
        arg(1, Limit, Count),
        (   Progress == finished -> !
        ;   Now >= Count -> nb_setarg(1, State, 0)
        ;   nb_setarg(1, State, Now), fail
        )
    ;   true
    ),
    findall(Solution, retract(gathered(Search, Solution)), Chunk).
