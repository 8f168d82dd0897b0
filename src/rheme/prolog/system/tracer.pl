% The tracer. While it is on, the emulator hands each call of a user's predicate to '$trace'/1, which interprets it.
:- module('$tracer',
          [ trace/0, notrace/0, tracing/0, nodebug/0, debug/0, spy/1, nospy/1, nospyall/0, leash/1, '$trace'/1,
            '$debugged'/1
          ]).

:- dynamic((spied/1, unleashed/0)).

% The mode is `off`, `creep`, `leap` (to a spy point) or `skip(Depth)`.
mode(Mode) :- ( '$global'('$tracer', Current) -> Mode = Current ; Mode = off ).

set_mode(Mode) :-
    nb_setval('$tracer', Mode),
    ( Mode == off -> '$setting'(tracing, false) ; '$setting'(tracing, true) ).

trace :- set_mode(creep).
notrace :- set_mode(off).
debug :- set_mode(leap).
nodebug :- set_mode(off).
tracing :- mode(creep).

spy(Predicate) :-
    (   named(Predicate, Head), predicate_property(Head, defined) -> true
    ;   named(Predicate, Head), current_predicate(_, _:Head) -> true
    ;   strip_module(Predicate, _, Plain), print_message(warning, error(existence_error(procedure, Plain), _))
    ),
    forall(named(Predicate, Goal), assertz(spied(Goal))),
    ( mode(off) -> debug ; true ).

nospyall :- retractall(spied(_)).
nospy(Predicate) :- forall(named(Predicate, Goal), retractall(spied(Goal))).

named(Qualified, Head) :-
    strip_module(Qualified, Module, Name),
    ( atom(Name) -> current_predicate(Name, Module:Head) ; '$indicated'(Qualified, _, Head) ).

leash(Ports) :- ( memberchk(Ports, [-all, none, off, []]) -> assertz(unleashed) ; retractall(unleashed) ).

%  A query at the top level.
'$debugged'(Module:Goal) :-
    mode(Mode),
    (   Mode == off, Goal \= (trace, _)
    ->  '$meta'(Goal, Module)
    ;   ( Mode = skip(_) -> trace ; set_mode(Mode) ),
        wrapped(Goal, Module, Wrapped),
        call(Wrapped)
    ).

wrapped(Goal, Module, Wrapped) :-
    (   Goal == ! -> Wrapped = !
    ;   nonvar(Goal), Goal =.. [Name, A, B], memberchk(Name, [',', ;, ->, *->])
    ->  wrapped(A, Module, First), wrapped(B, Module, Second), Wrapped =.. [Name, First, Second]
    ;   Wrapped = '$trace'(Module:Goal)
    ).

'$trace'(Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   ( mode(off) ; \+ callable(Goal) ; memberchk(Goal, [true, trace, notrace, nodebug]) )
    ->  '$meta'(Goal, Module)
    ;   ( '$global'('$depth', Outer) -> true ; Outer = 0 ),
        Depth is Outer + 1,
        b_setval('$depth', Depth),
        ports(Module, Goal, Depth),
        b_setval('$depth', Outer)
    ).

ports(Module, Goal, Depth) :-
    port('Call', Goal, Depth),
    '$mark'(Before),
    catch(solve(Module, Goal), Ball, ( port('Exception', Goal, Depth), throw(Ball) )),
    '$mark'(After),
    (   Before == After -> !, port('Exit', Goal, Depth)
    ;   ( port('Exit', Goal, Depth) ; port('Redo', Goal, Depth), fail )
    ).
ports(_, Goal, Depth) :- port('Fail', Goal, Depth), fail.

solve(Module, Goal) :-
    (   '$predicate'(Module:Goal, Owner, _, _), '$library'(Owner, Library), Library == false
    ->  '$mark'(Level),
        clause(Owner:Goal, Body),
        wrapped(Body, Owner, Wrapped),
        '$call'(Wrapped, '$tracer', Level)
    ;   '$meta'(Goal, Module)
    ).

port(Port, Goal, Depth) :-
    mode(Mode),
    (   ( Mode == creep ; Mode == leap, \+ \+ spied(Goal) ; Mode = skip(Outer), Depth =< Outer )
    ->  '$setting'(tracing, false),
        Options = [quoted(true), portray(true), max_depth(10), spacing(next_argument)],
        format(user_error, '~N~t~w~9|: (~d) ~W', [Port, Depth, Goal, Options]),
        ( \+ unleashed, stream_property(user_input, tty(true)) -> ask(Depth) ; nl(user_error), trace )
    ;   true
    ).

ask(Depth) :-
    write(user_error, ' ? '),
    get_single_char(Key),
    (   command(Keys, Name, Depth, Action), memberchk(Key, Keys)
    ->  format(user_error, '~w~n', [Name]), call(Action)
    ;   format(user_error, '~nEnter: creep, s: skip, l: leap, n: no debugging, a: abort', []), ask(Depth)
    ).

command(`c \r\n`, creep, _, trace).
command(`s`, skip, Depth, set_mode(skip(Depth))).
command(`l`, leap, _, debug).
command(`n`, 'no debugging', _, nodebug).
command(`a`, abort, _, ( nodebug, abort )).
