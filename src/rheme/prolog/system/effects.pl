% What calling a predicate involves, as far as its clauses tell. Workers ask this when they first meet one, and the
% answer is kept until the program changes shape. It only guides them: a wrong guess wastes time, and no more.
:- module('$effects', ['$has'/2, '$learn'/2, '$calls'/3]).

trait(known, 1).
trait(acts, 2).         % it changes the program, or does input or output
trait(recursive, 4).    % it may run for long
trait(composite, 8).    % it calls something else that is recursive and does not act
trait(loop, 16).        % it calls itself, at most once on each path
trait(looks, 32).       % it has looked at a value that it was asked only to pass on
trait(may_act, 64).     % it acts in a branch of one of its own clauses
trait(redone, 128).     % a goal that was answered from a memo had to be run again, for its next solution
trait(self_calling, 256).
trait(costly, 512).     % a brief try has not finished it

'$has'(Predicate, Trait) :-
    traits(Predicate, [], Traits),
    trait(Trait, Bit),
    Traits /\ Bit =\= 0.

% What one call of a library predicate did says nothing of the next, which may be given another goal.
'$learn'(Predicate, _) :-
    '$nature'(Predicate, rules(_, Module)),
    ( Module == system ; sub_atom(Module, 0, 1, _, $) ), !.
'$learn'(Predicate, Trait) :-
    traits(Predicate, [], Traits),
    trait(Trait, Bit),
    More is Traits \/ Bit,
    ( More =:= Traits -> true ; '$note'(Predicate, More) ).

traits(Predicate, Callers, Traits) :-
    '$noted'(Predicate, Noted),
    (   Noted =\= 0 -> Traits = Noted
    ;   memberchk(Predicate, Callers) -> trait(recursive, Traits)
    ;   '$nature'(Predicate, Nature),
        findall(Trait, ( Trait = known ; shows(Nature, Predicate, [Predicate|Callers], Trait) ), Found),
        foldl(add_trait, Found, 0, All),
        ( memberchk(forks, Found) -> trait(loop, Loop), Traits is All /\ \Loop ; Traits = All ),
        '$note'(Predicate, Traits)
    ).

add_trait(Trait, Before, After) :- ( trait(Trait, Bit) -> After is Before \/ Bit ; After = Before ).

shows(acts, _, _, acts).
shows(special, _, _, recursive).
shows(rules(Count, _), Predicate, Callers, Trait) :-
    between(1, Count, Number),
    '$nth_clause'(Predicate, Number, (_ :- Goals)),
    (   self_calls(Goals, Predicate, Calls), Calls > 0,
        (   Trait = recursive
        ;   Trait = self_calling
        ;   Calls =:= 1 -> Trait = loop
        ;   ( Trait = forks ; Trait = composite )
        )
    ;   '$calls'(Goals, Callee, Place),
        Callee \== Predicate,
        traits(Callee, Callers, Traits),
        passed_on(Traits, Place, Goals, Trait)
    ).

% A clause that ends by throwing is taken to be for errors, which do not happen.
passed_on(Traits, Place, Goals, Trait) :-
    (   includes(Traits, acts)
    ->  \+ ( member('$goal'(_, Goal), Goals), ( Goal = throw(_) ; Goal = halt(_) ) ),
        ( Place == always -> Trait = acts ; Trait = may_act )
    ;   includes(Traits, recursive), ( Trait = recursive ; Trait = composite )
    ;   includes(Traits, composite), Trait = composite
    ).
passed_on(Traits, _, _, composite) :- includes(Traits, acts), includes(Traits, composite).

includes(Traits, Trait) :- trait(Trait, Bit), Traits /\ Bit =\= 0.

%  '$calls'(+Goals, -Predicate, -Place): the place is `always`, or `sometimes` within a branch.
'$calls'(Goals, Predicate, Place) :-
    member(Goal, Goals),
    (   Goal = '$goal'(Predicate, _) -> Place = always
    ;   branches(Goal, First, Second), Place = sometimes,
        ( '$calls'(First, Predicate, _) ; '$calls'(Second, Predicate, _) )
    ).

branches('$if'(_, First, Second), First, Second).
branches('$or'(First, Second), First, Second).

self_calls([], _, 0).
self_calls([Goal|Goals], Predicate, Count) :-
    self_calls(Goals, Predicate, Later),
    (   Goal = '$goal'(Predicate, _) -> Count is Later + 1
    ;   branches(Goal, First, Second)
    ->  self_calls(First, Predicate, One), self_calls(Second, Predicate, Other), Count is Later + max(One, Other)
    ;   Count = Later
    ).
