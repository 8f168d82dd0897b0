% The side effects and the granularity of predicates, from the callees up.
%
% The traits in effects.pl are guesses made cheaply, which name no culprit and stop at meta-calls and long predicates.
% They are asked here for what the scout will take to be a loop.
%
% A program is program(Definitions, Callers, Homes), with an argument in each for every predicate. A definition is
% definition(Predicate, Rules), and the homes are as in components.pl.
:- module('$purity', ['$find_effects'/2, '$has_trait'/2]).

%  '$find_effects'(+Program, +Component)
'$find_effects'(Program, Members) :-
    Program = program(Definitions, Callers, _),
    maplist(own_effect(Definitions), Members, Effects),
    '$worst'(Effects, effect(Rank, _, _)),
    pairs_keys_values(Pairs, Members, Effects),
    findall(Number,
            ( member(Number-Effect, Pairs), arg(1, Effect, Rank), '$establish'(Number, effect, Effect) ),
            Worst),
    spread(Worst, Program),
    (   Members = [Only], arg(Only, Callers, Calling), \+ memberchk(Only, Calling),
        \+ ( goal_of(Definitions, Only, Goal), ( '$is_large'(Goal) ; counts_far(Goal) ) )
    ->  Size = small
    ;   Size = large
    ),
    forall(member(Number, Members), '$establish'(Number, size, Size)),
    forall(( Size == large, member(Number, Members) ), find_lists(Definitions, Number)).

counts_far(Goal) :-
    '$leaf'([Goal], goal(Term, _, _, _)),
    subsumes_term(between(_, _, _), Term), Term = between(Low, High, _),
    \+ ( integer(Low), integer(High), High - Low < 300 ).

goal_of(Definitions, Number, Goal) :-
    arg(Number, Definitions, definition(_, Rules)), member(rule(_, _, _, Goals), Rules), member(Goal, Goals).

own_effect(Definitions, Number, Effect) :-
    arg(Number, Definitions, definition(predicate(_, Name, Kind, _), Rules)),
    convlist(rule_effect, Rules, Effects),
    ( Kind == static -> '$worst'(Effects, Effect) ; '$worst'([effect(1, Name, [])|Effects], Effect) ).

rule_effect(rule(_, _, _, Goals), Effect) :- '$goal_effect'(Goals, Effect).

% Breadth first, so that each chain of calls is a shortest one.
spread([], _) :- !.
spread(Numbers, Program) :-
    Program = program(_, Callers, Homes),
    findall(Caller,
            ( member(Number, Numbers), arg(Number, Homes, Home), arg(Number, Callers, Calling),
              member(Caller, Calling), arg(Caller, Homes, Home), \+ '$finding'(Caller, effect, _),
              '$finding'(Number, effect, Own), '$by_way_of'(Number, Own, Effect), '$establish'(Caller, effect, Effect)
            ),
            Next),
    spread(Next, Program).

'$has_trait'(predicate(Module, Name/Arity, static, _), Trait) :-
    functor(Head, Name, Arity), '$handle'(Module:Head, Handle), '$has'(Handle, Trait).

find_lists(Definitions, Number) :-
    arg(Number, Definitions, definition(Predicate, Rules)),
    findall(Walker-Place, ( member(Rule, Rules), walked(Rule, Number, Walker, Place) ), Found),
    foldl(add_place(_), Found, 0, Walks), foldl(add_place(Number), Found, 0, Own),
    (   Walks =:= 0 -> true
    ;   '$establish'(Number, walks, Walks),
        (   '$has_trait'(Predicate, loop), '$has_trait'(Predicate, composite) -> '$establish'(Number, consumes, Own)
        ;   true
        )
    ).

add_place(Wanted, Walker-Place, Before, After) :-
    ( Walker \= Wanted -> After = Before ; After is Before \/ (1 << (Place - 1)) ).

% The clause hands the tail of that argument to itself, or all of it to a predicate that walks it.
walked(rule(clause(Head, _, _), _, Formals, Goals), Number, Callee, Place) :-
    '$leaf'(Goals, goal(_, _, call(Callee, Actuals), _)),
    (   Callee == Number
    ->  nth1(Place, Actuals, variable(Bit)), arg(Place, Head, Formal),
        (   nonvar(Formal) -> List = Formal
        ;   '$leaf'(Goals, goal(Left = List, _, unify(_, _), _)), Left == Formal
        ),
        '$skip_list'(Length, List, Tail), Length > 0, var(Tail), '$set_of'(Tail, Bit)
    ;   '$finding'(Callee, walks, Walks),
        nth0(Index, Actuals, variable(Bit)), Walks >> Index /\ 1 =:= 1, nth1(Place, Formals, variable(Bit))
    ).
