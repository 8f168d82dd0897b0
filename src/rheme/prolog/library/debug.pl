% Assertions, and messages that are switched on by topic.
:- module('$debug', [assertion/1, debug/1, debug/3, nodebug/1, debugging/1]).

:- meta_predicate assertion(0).

:- dynamic(enabled/1).

assertion(Goal) :- \+ \+ catch(Goal, Ball, violated(Ball, Goal)), !.
assertion(Goal) :- violated(fail, Goal).

violated(Reason, Goal) :-
    strip_module(Goal, Module, Plain),
    throw(error(assertion_error(Reason, Module:Plain), _)).

debug(Topic) :- ( enabled(Known), Known =@= Topic -> true ; assertz(enabled(Topic)) ).

nodebug(Topic) :- retractall(enabled(Topic)).

debugging(Topic) :- enabled(Topic).

debug(Topic, Format, Arguments) :-
    (   \+ enabled(Topic)
    ->  true
    ;   format(atom(Message), Format, Arguments), format(user_error, '% ~w~n', [Message])
    ).
