% Control, and what the emulator calls by name. These predicates are in the module `system` itself.

% The compiler knows these goals, so their clauses serve only for calling them as terms.
true.
fail :- fail.
false :- fail.
!.
X = Y :- X = Y.
X \= Y :- X \= Y.
X == Y :- X == Y.
X \== Y :- X \== Y.
X is Y :- X is Y.
X < Y :- X < Y.
X =< Y :- X =< Y.
X > Y :- X > Y.
X >= Y :- X >= Y.
X =:= Y :- X =:= Y.
X =\= Y :- X =\= Y.
var(X) :- var(X).
nonvar(X) :- nonvar(X).
atom(X) :- atom(X).
integer(X) :- integer(X).
float(X) :- float(X).
number(X) :- number(X).
atomic(X) :- atomic(X).
compound(X) :- compound(X).
callable(X) :- callable(X).
\+ Goal :- \+ Goal.
not(Goal) :- \+ Goal.
once(Goal) :- Goal, !.
ignore(Goal) :- ( Goal -> true ; true ).
forall(Condition, Action) :- \+ ( Condition, \+ Action ).
A & B :- A & B.
(Conditions => Goals) :- (Conditions => Goals).
findall(Template, Goal, Solutions) :- findall(Template, Goal, Solutions).

% call/1 gives these to '$call'/3. Their clauses make them exist, and so be protected.
(A, B) :- A, B.
(A ; B) :- A ; B.
(A -> B) :- A -> B.
(A *-> B) :- A *-> B.

%  '$call'(+Body, +Module, +Level): interpret a checked body, whose cuts go to Level.
'$call'((A, B), Module, Level) :- !,
    '$call'(A, Module, Level),
    '$call'(B, Module, Level).
'$call'(!, _, Level) :- !,
    '$cut'(Level).
'$call'((A ; B), Module, Level) :- !,
    '$either'(A, B, Module, Level).
'$call'((If -> Then), Module, Level) :- !,
    ( '$opaque'(If, Module) -> '$call'(Then, Module, Level) ).
'$call'((If *-> Then), Module, Level) :- !,
    '$opaque'(If, Module),
    '$call'(Then, Module, Level).
'$call'(Module:Body, _, Level) :- atom(Module), nonvar(Body), !,
    '$call'(Body, Module, Level).
'$call'(Goal, Module, _) :-
    '$meta'(Goal, Module).

'$either'((If -> Then), Else, Module, Level) :- !,
    ( '$opaque'(If, Module) -> '$call'(Then, Module, Level) ; '$call'(Else, Module, Level) ).
'$either'((If *-> Then), Else, Module, Level) :- !,
    ( '$opaque'(If, Module) *-> '$call'(Then, Module, Level) ; '$call'(Else, Module, Level) ).
'$either'(First, Second, Module, Level) :-
    ( '$call'(First, Module, Level) ; '$call'(Second, Module, Level) ).

'$opaque'(Body, Module) :-
    '$mark'(Level),
    '$call'(Body, Module, Level).

repeat.
repeat :- repeat.

% An exception unwinds to a choice point whose first argument is '$catching' or '$cleaning'.
catch(Goal, Catcher, Recovery) :- '$catch'('$catching', _, Goal, Catcher, Recovery).

'$catch'(_, Exited, Goal, _, _) :-
    '$mark'(Before),
    call(Goal),
    '$mark'(After),
    ( Before == After -> ! ; Exited = true ).
'$catch'(_, _, _, Catcher, Recovery) :-
    '$caught'(Ball),
    ( Ball = Catcher -> call(Recovery) ; throw(Ball) ).

setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    strip_module(Cleanup, _, Plain),
    ( callable(Plain) -> true ; must_be(callable, Plain) ),
    '$guarded'('$cleaning', Cleanup, Goal).

% Cutting the choice point makes the emulator call '$clean_up'/1.
'$guarded'(_, _, Goal) :-
    '$guard',
    '$mark'(Before),
    call(Goal),
    '$mark'(After),
    ( Before == After -> ! ; true ).
'$guarded'(_, Cleanup, _) :-
    (   '$caught'(Ball)
    ->  ignore(catch(Cleanup, _, true)),
        throw(Ball)
    ;   ignore(Cleanup),
        fail
    ).

'$clean_up'(Cleanup) :- ignore(Cleanup).

call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).

call_with_time_limit(Seconds, Goal) :-
    (   Seconds > 0
    ->  '$clock'(Now),
        Wanted is Now + ceiling(min(Seconds, 1.0e9) * 1000000),
        '$deadline'(Outer, Outer),
        Deadline is min(Wanted, Outer + (1 - sign(Outer)) * Wanted),
        setup_call_cleanup('$deadline'(_, Deadline), once(Goal), '$deadline'(_, Outer))
    ;   throw(time_limit_exceeded)
    ).

'$wake'([], _).
'$wake'(att(Module, Attribute, Rest), Value) :-
    Module:attr_unify_hook(Attribute, Value),
    '$wake'(Rest, Value).

'$undefined'(Module:Goal) :-
    functor(Goal, Name, Arity),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    Error = error(existence_error(procedure, Indicator), Indicator),
    current_prolog_flag(unknown, Action),
    ( Action == error -> throw(Error) ; Action == warning, print_message(warning, Error), fail ).

% The modes of native built-ins that have several solutions.
'$each_argument'(Number, Term, Argument) :-
    functor(Term, _, Arity),
    between(1, Arity, Number),
    arg(Number, Term, Argument).

'$each_length'([], Length, Length).
'$each_length'([_|Rest], Shorter, Length) :-
    Longer is Shorter + 1,
    '$each_length'(Rest, Longer, Length).

'$each_split'(Kind, Whole, First-Second) :-
    '$text'(Whole, Kind, Text),
    atom_length(Text, Length),
    between(0, Length, Cut),
    Rest is Length - Cut,
    '$piece'(Text, Kind, 0, Cut, First),
    '$piece'(Text, Kind, Cut, Rest, Second).

% While the system is built: a file's first directive names its module, whose exports every module sees.
'$library_module'(Module, Exports) :-
    '$library'(Module, true),
    '$export_all'(Exports, Module).

'$export_all'([], _).
'$export_all'([Export|Exports], Module) :-
    (   Export = Name/Arity
    ->  true
    ;   Export = Name//Fewer, Arity is Fewer + 2
    ),
    functor(Head, Name, Arity),
    '$declare'(Module:Head, exported),
    ( Module == '$dcg_basics' -> true ; '$import'(Module:Head, system:Head) ),
    '$export_all'(Exports, Module).
