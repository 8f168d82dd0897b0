% All the solutions of a goal.
:- module('$solutions', [findall/4, bagof/3, setof/3, (^)/2, '$fold_solutions'/5]).

findall(Template, Goal, Solutions, Tail) :-
    '$open_bag'([]),
    ( call(Goal), '$add_solution'(Template), fail ; '$close_bag'(Solutions, Tail) ).

%  '$fold_solutions'(:Step, +Template, :Goal, +Start, -End): foldl/4 over the solutions, in constant memory.
%  They pass through a bag, so that other workers can find them. Its first element is the value so far.
'$fold_solutions'(Step, Template, Goal, Start, End) :-
    '$open_bag'([]),
    '$add_solution'(Start),
    (   call(Goal),
        '$add_solution'(Template),
        '$bag_is_full',
        '$empty_bag'([Before|Some]),
        foldl(Step, Some, Before, After),
        '$add_solution'(After),
        fail
    ;   '$close_bag'([Before|Rest], []),
        foldl(Step, Rest, Before, End)
    ).

_ ^ Goal :- call(Goal).

bagof(Template, Quantified, Bag) :-
    must_be_partial_list(Bag),
    unquantified(Quantified, user, Goal, Template, Bound),
    term_variables(Bound, Local),
    term_variables(Local-Goal, All),
    append(Local, Free, All),
    (   Free == []
    ->  findall(Template, Goal, [First|Rest]),
        Bag = [First|Rest]
    ;   Witness =.. [v|Free],
        findall(Witness-Template, Goal, Pairs),
        share_witness_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group(Sorted, Witness, Bag)
    ).

setof(Template, Goal, Set) :-
    must_be_partial_list(Set),
    bagof(Template, Goal, Bag),
    sort(Bag, Set).

must_be_partial_list(List) :-
    '$skip_list'(_, List, Tail),
    ( ( var(Tail) ; Tail == [] ) -> true ; type_error(list, List) ).

unquantified(Term, Outer, Goal, Bound0, Bound) :-
    strip_module(Outer:Term, Module, Plain),
    (   nonvar(Plain), Plain = Variables^Inner
    ->  unquantified(Inner, Module, Goal, Variables-Bound0, Bound)
    ;   Goal = Module:Plain, Bound = Bound0
    ).

% All witnesses draw their variables from one list, in order, so variants become identical.
share_witness_variables([], _).
share_witness_variables([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Variables),
    append(Variables, _, Shared),
    share_witness_variables(Pairs, Shared).

group([Key-First|Pairs], Witness, Bag) :-
    same_key(Pairs, Key, Values, Others),
    (   Others == []
    ->  Witness = Key, Bag = [First|Values]
    ;   ( Witness = Key, Bag = [First|Values] ; group(Others, Witness, Bag) )
    ).

same_key([Key-Value|Pairs], Wanted, [Value|Values], Others) :- Key == Wanted, !,
    same_key(Pairs, Wanted, Values, Others).
same_key(Others, _, [], Others).
