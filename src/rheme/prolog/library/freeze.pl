% Delaying a goal until a variable is bound.
:- module('$freeze', [freeze/2]).

:- meta_predicate freeze(?, 0).

% The attribute is goal(Goal) or both(Earlier, Later), so adding a goal or joining two variables takes one step.
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  strip_module(Goal, Module, Plain), delay(Variable, goal(Module:Plain))
    ;   call(Goal)
    ).

delay(Variable, Goals) :-
    (   get_attr(Variable, '$freeze', Earlier)
    ->  put_attr(Variable, '$freeze', both(Earlier, Goals))
    ;   put_attr(Variable, '$freeze', Goals)
    ).

attr_unify_hook(Goals, Value) :- ( var(Value) -> delay(Value, Goals) ; thaw(Goals) ).

thaw(goal(Goal)) :- call(Goal).
thaw(both(Earlier, Later)) :- thaw(Earlier), thaw(Later).

attribute_goals(Variable) --> { get_attr(Variable, '$freeze', Goals) }, delayed(Goals, Variable).

delayed(goal(Goal), Variable) --> [freeze(Variable, Goal)].
delayed(both(Earlier, Later), Variable) --> delayed(Earlier, Variable), delayed(Later, Variable).
