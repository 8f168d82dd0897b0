% Flags and statistics.
:- module('$flags',
          [ current_prolog_flag/2, set_prolog_flag/2, create_prolog_flag/3, statistics/0, statistics/2, time/1,
            set_random/1
          ]).

:- dynamic((flag_value/2, last_reading/2)).

fixed(bounded, false).
fixed(max_integer, 9223372036854775807).
fixed(min_integer, -9223372036854775808).
fixed(integer_rounding_function, toward_zero).
fixed(max_arity, 67108863).
fixed(max_procedure_arity, 1024).
fixed(dialect, rheme).
fixed(encoding, utf8).

values(char_conversion, [off, false]).
values(debug, [off, on, false, true]).
values(unknown, [error, fail, warning]).
values(double_quotes, [codes, chars, atom, string]).
values(iso, [false, true]).
values(occurs_check, [false]).

flag_value(char_conversion, off).
flag_value(debug, off).
flag_value(unknown, error).
flag_value(double_quotes, codes).
flag_value(iso, false).
flag_value(occurs_check, false).
flag_value(argv, []).

current_prolog_flag(Flag, Value) :-
    (   var(Flag)
    ->  known(Flag, Value)
    ;   must_be(atom, Flag),
        (   known(Flag, Current) -> Value = Current
        ;   flag_value(iso, true), domain_error(prolog_flag, Flag)
        )
    ).

known(Flag, Value) :- flag_value(Flag, Value).
known(Flag, Value) :- fixed(Flag, Value).
known(stack_limit, Bytes) :- '$counter'(stack_limit, Bytes).

set_prolog_flag(Flag, Value) :-
    must_be(atom, Flag),
    (   var(Value) -> instantiation_error(Value)
    ;   fixed(Flag, _) -> permission_error(modify, flag, Flag)
    ;   values(Flag, Values), \+ memberchk(Value, Values) -> domain_error(flag_value, Flag+Value)
    ;   Flag == stack_limit -> Bytes is max(Value, 1 << 20), '$setting'(Flag, Bytes)
    ;   flag_value(Flag, Old) -> ( Old == Value -> true ; change(Flag, Value) )
    ;   ignored(Flag) -> true
    ;   domain_error(prolog_flag, Flag)
    ).

% Programs for SWI-Prolog often set these, which change no answer.
ignored(Flag) :-
    memberchk(Flag, [ answer_write_options, autoload, character_escapes, debugger_write_options, generate_debug_info,
                      gc, last_call_optimisation, optimise, toplevel_print_options, verbose, verbose_load ]).

change(Flag, Value) :-
    retractall(flag_value(Flag, _)),
    assertz(flag_value(Flag, Value)),
    ( memberchk(Flag, [iso, double_quotes]) -> '$setting'(Flag, Value) ; true ).

create_prolog_flag(Flag, Value, Options) :-
    must_be(atom, Flag),
    ( known(Flag, _) -> ( option(keep(true), Options) -> true ; set_prolog_flag(Flag, Value) ) ; change(Flag, Value) ).

set_random(seed(Seed)) :- ( integer(Seed) -> '$setting'(seed, Seed) ; '$clock'(Now), '$setting'(seed, Now) ).

statistics(Key, Value) :-
    must_be(atom, Key),
    (   '$counter'(Key, Count) -> Value = Count
    ;   memberchk(Key, [cputime, process_cputime]) -> Value is cputime
    ;   elapsed(Key, Total)
    ->  ( retract(last_reading(Key, Last)) -> true ; Last = 0 ),
        assertz(last_reading(Key, Total)),
        Since is Total - Last,
        Value = [Total, Since]
    ;   Key == garbage_collection -> '$counter'(collections, Count), Value = [Count, 0, 0, 0]
    ;   memberchk(Key, [memory, core]) -> '$counter'(stack, Bytes), Value = [Bytes, 0]
    ;   domain_error(key, Key)
    ).

elapsed(runtime, Milliseconds) :- Milliseconds is truncate(cputime * 1000).
elapsed(walltime, Milliseconds) :- '$host'(age, [], Seconds), Milliseconds is truncate(Seconds * 1000).
elapsed(real_time, Seconds) :- Seconds is realtime.

statistics :-
    forall(member(Key, [cputime, inferences, collections, atoms, stack, program_space]),
           ( statistics(Key, Value), format(user_error, '~w~t~16|~w~n', [Key, Value]) )).

time(Goal) :-
    statistics(inferences, Before), get_time(Start),
    ( call(Goal) *-> report_time(Before, Start) ; report_time(Before, Start), fail ).

report_time(Before, Start) :-
    statistics(inferences, After), get_time(End),
    Inferences is After - Before,
    format(user_error, '% ~D inferences in ~3f seconds~n', [Inferences, End - Start]).
