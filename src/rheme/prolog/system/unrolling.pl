% Loops whose iterations run in parallel, because the scout can unroll them past what must wait.
:- module('$unrolling', ['$unrolled'/4]).

%  '$unrolled'(+Number, +Predicate, +Rule, -Loop): it is loop(Work, Passed). Work is a large goal that needs nothing
%  slow from earlier iterations. Passed has Goal-Why for each `append` on an accumulator, and each effect.
'$unrolled'(Number, Predicate, rule(_, _, Formals, Goals), loop(Work, Passed)) :-
    once(path(Goals, Number, Before, Actuals)),
    include('$is_large', Before, Large), Large \== [],
    include(has_effect(2), Before, Acting),
    foldl(add_results, Acting, 0, Unforeseen), foldl(add_results, Large, Unforeseen, Slow),
    late(Before, Formals, Actuals, Slow, Unforeseen, Late, Carried),
    ( member(Goal, Acting), has_effect(3, Goal) -> Least = 1 ; Least = 2 ),
    member(Work, Large), Work = goal(_, Set, Kind, _),
    Kind \= given(_, _, _), Set /\ Late =:= 0, \+ has_effect(Least, Work), !,
    '$has_trait'(Predicate, loop),
    convlist(passed(Carried), Before, Passed).

% The goals on the way to the recursive call.
path([Goal|Goals], Number, Before, Actuals) :-
    Goal = goal(_, _, Kind, State), nonvar(State), State \== none,
    (   Kind = call(Number, Actuals), Before = []
    ;   Kind = if(If, Then, Else), ( append(If, Then, Branch) ; append(If, Else, Branch) ),
        path(Branch, Number, Before, Actuals)
    ;   Before = [Goal|Later], path(Goals, Number, Later, Actuals)
    ).

has_effect(Least, Goal) :- '$goal_effect'([Goal], effect(Rank, _, _)), Rank >= Least.

add_results(goal(_, Set, _, state(Ground, _, _, _)), Before, After) :- After is Before \/ (Set /\ \Ground).

follow(Goal, Before, After) :-
    arg(2, Goal, Set),
    ( Set /\ Before =:= 0 -> After = Before ; add_results(Goal, Before, After) ).

%  The variables that wait for an earlier iteration or an effect, and those of them that are in the head.
late(Goals, Formals, Actuals, Slow, Late0, Late, Carried) :-
    Seeds is Slow \/ Late0,
    foldl(follow, Goals, Seeds, Waiting),
    foldl(carry(Waiting), Formals, Actuals, 0, Passed),
    Start is Late0 \/ Passed,
    foldl(follow, Goals, Start, Late1),
    ( Late1 =:= Late0 -> Late = Late0, Carried = Passed ; late(Goals, Formals, Actuals, Slow, Late1, Late, Carried) ).

carry(Waiting, Formal, Actual, Before, After) :-
    arg(1, Formal, Receives), arg(1, Actual, Gives),
    ( Gives /\ Waiting =:= 0 -> After = Before ; After is Before \/ Receives ).

passed(Carried, Goal, Goal-Why) :-
    Goal = goal(_, Set, _, _),
    '$goal_effect'([Goal], Effect),
    (   arg(1, Effect, Rank), Rank >= 2 -> Why = Effect
    ;   '$goal_name'(Goal, append/3), Accumulator is Set /\ Carried, Accumulator =\= 0, Why = accumulator(Accumulator)
    ).
