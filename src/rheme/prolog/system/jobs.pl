% Running goals ahead of their owner: briefly to see whether they are cheap, or in full to leave memos.
:- module('$jobs', ['$job'/2, '$memoise'/3, '$try'/3, '$recompute'/2, indep/1, indep/2, dep/1]).

%  '$try'(+Goals, +Blind, -Verdict): `done` with the first solution's bindings, or as '$probed'/1 says.
'$try'(Goals, Blind, Verdict) :-
    ( '$probe'(300, Blind), run(Goals) -> '$probed'(_), Verdict = done ; '$probed'(Verdict) ).

run([]).
run([Goal|Goals]) :- run_one(Goal), run(Goals).

% A level that is not wrapped comes from the owner's stack, and means nothing here.
run_one('$goal'(Predicate, Goal)) :- !, '$run'(Predicate, Goal).
run_one('$if'(Guard, Then, Else)) :- !, ( run(Guard) -> run(Then) ; run(Else) ).
run_one('$or'(First, Second)) :- !, ( run(First) ; run(Second) ).
run_one('$mark'(Wrapped)) :- !, '$mark'(Level), Wrapped = level(Level).
run_one('$cut'(Wrapped)) :- !, ( nonvar(Wrapped), Wrapped = level(Level) -> '$cut'(Level) ; true ).
run_one('$soft_cut'(_)) :- !.
run_one('$commit') :- !.
run_one(Primitive) :- call(Primitive).

%  What a runner does. `Wild` has a bit for each variable of the first goal that stands for a value not yet known.
'$job'(Goals, 0) :- !, '$memoise'(Goals, false, false).
'$job'(Goals, Wild) :-
    Goals = ['$goal'(_, First)|_],
    term_variables(First, Variables),
    foldl(blind(Wild), Variables, 0, _),
    '$memoise'(Goals, true, false).

blind(Wild, Variable, Number, Next) :-
    ( Wild >> Number /\ 1 =:= 1 -> put_attr(Variable, '$scout', wild(Number)) ; true ),
    Next is Number + 1.

%  '$memoise'(+Goals, +Blind, +Wanted): Wanted says whether the bindings of the last goal are.
'$memoise'([], _, _).
'$memoise'([Goal|Goals], Blind, Wanted) :-
    (   Goal = '$goal'(Predicate, Term), '$nature'(Predicate, Nature), Nature \== native
    ->  ( Goals == [], Wanted == false -> Values = [] ; true ),
        memoise(Predicate, Term, Blind, Values)
    ;   once(run_one(Goal))
    ),
    '$memoise'(Goals, false, Wanted).

memoise(Predicate, Goal, Blind, Values) :-
    '$begin_memo'(Predicate, Goal, Variables),
    (   '$probe'(0, Blind),
        '$mark'(Before),
        '$run'(Predicate, Goal),
        '$mark'(After),
        '$solved'(Variables, Before, After)
    ;   '$probed'(Verdict)
    ),
    (   '$end_memo'(Verdict, Values)
    ->  ( Values == [] -> true ; Values =.. [_, _, _|Variables] )
    ;   ( Verdict == acts -> '$learn'(Predicate, acts) ; Verdict == looked, '$learn'(Predicate, looks) ),
        fail
    ).

%  Backtracking into a goal whose first answer came from a memo.
'$recompute'(Predicate, Goal) :-
    '$learn'(Predicate, redone),
    State = seen(none, _),
    (   '$run'(Predicate, Goal),
        ( arg(1, State, none) -> nb_setarg(1, State, first), '$replayed', fail ; true )
    ).

% The tests of conditional graph expressions.
indep(First, Second) :-
    term_variables(First, Some), term_variables(Second, Others), term_variables(Some-Others, All),
    append(Some, Others, Both),
    same_length(Both, All).

indep(Pairs) :- forall(member([First, Second], Pairs), indep(First, Second)).

dep(_).
