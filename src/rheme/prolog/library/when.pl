% Delaying a goal until a condition built from nonvar/1, ground/1, ?=/2, "," and ";" holds.
:- module('$when', [when/2]).

:- meta_predicate when(+, 0).

when(Condition, Goal) :- strip_module(Goal, Module, Plain), attempt(Condition, Module:Plain).

% A suspension is waiting(Woken, Owner, Condition, Goal). Several variables may watch it, but only Owner reports it.
attempt(Condition, Goal) :-
    unmet(Condition, Unmet, Triggers),
    (   Unmet == true
    ->  call(Goal)
    ;   term_variables(Triggers, [Owner|Others]),
        maplist(watch(waiting(_, Owner, Unmet, Goal)), [Owner|Others])
    ).

% Unmet is what is left of the condition. It cannot come true until a variable of Triggers is bound.
unmet(Condition, _, _) :- var(Condition), !, instantiation_error(Condition).
unmet(nonvar(X), Unmet, X) :- !, ( var(X) -> Unmet = nonvar(X) ; Unmet = true ).
unmet(ground(X), Unmet, First) :- !, ( term_variables(X, [First|_]) -> Unmet = ground(X) ; Unmet = true ).
unmet(?=(X, Y), Unmet, Bindings) :- !,
    ( unifiable(X, Y, Bindings), Bindings \== [] -> Unmet = ?=(X, Y) ; Unmet = true ).
unmet((A, B), Unmet, Triggers) :- !,
    unmet(A, UnmetA, TriggersA),
    unmet(B, UnmetB, TriggersB),
    (   UnmetA == true -> Unmet = UnmetB, Triggers = TriggersB
    ;   UnmetB == true -> Unmet = UnmetA, Triggers = TriggersA
    ;   Unmet = (UnmetA, UnmetB), Triggers = TriggersA
    ).
unmet((A ; B), Unmet, TriggersA-TriggersB) :- !,
    unmet(A, UnmetA, TriggersA),
    (   UnmetA == true -> Unmet = true
    ;   unmet(B, UnmetB, TriggersB), ( UnmetB == true -> Unmet = true ; Unmet = (UnmetA ; UnmetB) )
    ).
unmet(Condition, _, _) :- domain_error(when_condition, Condition).

watch(Suspension, Variable) :-
    ( get_attr(Variable, '$when', Known) -> drop_woken(Known, Waiting) ; Waiting = [] ),
    put_attr(Variable, '$when', [Suspension|Waiting]).

drop_woken(Suspensions, Waiting) :-
    (   Suspensions = [waiting(Woken, _, _, _)|Older], nonvar(Woken)
    ->  drop_woken(Older, Waiting)
    ;   Waiting = Suspensions
    ).

attr_unify_hook(Latest, _) :- reverse(Latest, Suspensions), wake(Suspensions).

wake([]).
wake([waiting(Woken, _, Condition, Goal)|Suspensions]) :-
    ( var(Woken) -> Woken = true, attempt(Condition, Goal) ; true ),
    wake(Suspensions).

attribute_goals(Variable) -->
    { get_attr(Variable, '$when', Latest), reverse(Latest, Suspensions) },
    owned(Suspensions, Variable).

owned([], _) --> [].
owned([waiting(Woken, Owner, Condition, Goal)|Suspensions], Variable) -->
    ( { var(Woken), Owner == Variable } -> [when(Condition, Goal)] ; [] ),
    owned(Suspensions, Variable).
