% The constraint that two terms are different, now and after any later binding.
:- module('$dif', [dif/2]).

dif(X, Y) :-
    X \== Y,
    (   var(X) -> differ_variable(X, Y)
    ;   var(Y) -> differ_variable(Y, X)
    ;   unifiable(X, Y, Bindings) -> differ_somewhere(Bindings)
    ;   true
    ).

% A constraint is unequal(Woken, Owner, X, Y). Several variables may watch it, but only Owner reports it.
differ_variable(X, Y) :-
    Constraint = unequal(_, X, X, Y),
    watch(Constraint, X),
    watch(Constraint, Y).

% Only the bindings that would make the terms equal are kept: dif(f(X,a,Y), f(1,a,2)) is dif(f(X,Y), f(1,2)).
differ_somewhere([X = Y]) :- !, differ_variable(X, Y).
differ_somewhere(Bindings) :-
    sides(Bindings, [], Variables, [], Values),
    Variables = [Owner|_],
    Xs =.. [f|Variables],
    Ys =.. [f|Values],
    Constraint = unequal(_, Owner, Xs, Ys),
    maplist(watch(Constraint), Variables),
    maplist(watch(Constraint), Values).

sides([], Xs, Xs, Ys, Ys).
sides([X = Y|Bindings], Xs0, Xs, Ys0, Ys) :- sides(Bindings, [X|Xs0], Xs, [Y|Ys0], Ys).

watch(Constraint, Term) :-
    (   nonvar(Term) -> true
    ;   get_attr(Term, '$dif', Known)
    ->  drop_woken(Known, Waiting),
        (   Waiting = [Latest|_], arg(1, Latest, Woken), arg(1, Constraint, Same), Woken == Same
        ->  true
        ;   put_attr(Term, '$dif', [Constraint|Waiting])
        )
    ;   put_attr(Term, '$dif', [Constraint])
    ).

drop_woken(Constraints, Waiting) :-
    (   Constraints = [unequal(Woken, _, _, _)|Older], nonvar(Woken)
    ->  drop_woken(Older, Waiting)
    ;   Waiting = Constraints
    ).

attr_unify_hook(Constraints, _) :- recheck(Constraints).

recheck([]).
recheck([unequal(Woken, _, X, Y)|Constraints]) :-
    ( var(Woken) -> Woken = true, dif(X, Y) ; true ),
    recheck(Constraints).

attribute_goals(Variable) -->
    { get_attr(Variable, '$dif', Latest), reverse(Latest, Constraints) },
    owned(Constraints, Variable).

owned([], _) --> [].
owned([unequal(Woken, Owner, X, Y)|Constraints], Variable) -->
    ( { var(Woken), Owner == Variable, \+ ?=(X, Y) } -> [dif(X, Y)] ; [] ),
    owned(Constraints, Variable).
