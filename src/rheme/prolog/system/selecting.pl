% Which clause a scout should unfold a call to, when it may not know all the arguments.
:- module('$selecting', ['$select_clause'/4]).

%  Selected is goals(Body, Posted), or needs(Tail) if the choice waits for more of a list that is being made.
'$select_clause'(Predicate, Goal, Mode, Selected) :-
    '$nature'(Predicate, rules(Count, _)),
    Posted = posted(false, _),
    between(1, Count, Number),
    '$nth_clause'(Predicate, Number, (Head :- Goals)),
    unifiable(Head, Goal, Bindings),
    (   '$scout':binds_mark(Bindings, Variable, Value), ( Value == [] ; Value = [_|_] )
    ->  !, get_attr(Variable, '$scout', tail(_, _, _)), Selected = needs(Variable)
    ;   ( '$scout':binds_mark(Bindings, _, Value), atomic(Value) -> Match = doubtful ; Match = sure ),
        Head = Goal,
        guard(Goals, Predicate, Mode, Body, Guard),
        (   ( Match == sure, Guard == sure ; Number =:= Count ; '$scout':repeats(Goals, [Predicate]) )
        ->  !, arg(1, Posted, Any), Selected = goals(Body, Any)
        ;   Guard == heavy,         % a way out of a loop that is seldom taken, but costly to test
            Body = [First|_], '$post'([First], 0), nb_setarg(1, Posted, true),
            fail
        )
    ).

%  Run the goals that decide whether a clause applies, as far as they are cheap.
guard([], _, _, [], sure).
guard([Goal|Goals], Predicate, Mode, Body, Guard) :-
    (   is_cut(Goal) -> Body = Goals, Guard = sure
    ;   \+ is_test(Goal), \+ ( Goal = '$goal'(Callee, _), Callee \== Predicate, cuts(Goals), \+ '$has'(Callee, acts) )
    ->  Body = [Goal|Goals], Guard = sure
    ;   \+ '$scout':awaits(Goal, none)
    ->  Body = [Goal|Goals], ( Goal = (_ is _), \+ cuts(Goals) -> Guard = sure ; Guard = doubtful )
    ;   Goal \= '$goal'(_, _)
    ->  call(Goal), guard(Goals, Predicate, Mode, Body, Guard)
    ;   '$try'([Goal], false, Verdict),
        (   Verdict == done -> guard(Goals, Predicate, Mode, Body, Guard)
        ;   Verdict == heavy, Mode == chain, \+ is_call_of_term(Goal)
        ->  '$memoise'([Goal], false, true), guard(Goals, Predicate, Mode, Body, Guard)
        ;   Verdict \== failed, Body = [Goal|Goals],
            ( Verdict == heavy, \+ is_call_of_term(Goal) -> Guard = heavy ; Guard = doubtful )
        )
    ).

is_cut('$commit').
is_cut('$cut'(_)).

cuts(Goals) :- member(Goal, Goals), is_cut(Goal), !.

is_test(Goal) :- \+ is_construct(Goal).

is_construct('$goal'(_, _)).
is_construct('$if'(_, _, _)).
is_construct('$or'(_, _)).
is_construct('$mark'(_)).
is_construct('$soft_cut'(_)).

is_call_of_term('$goal'(Predicate, _)) :- '$nature'(Predicate, special).
