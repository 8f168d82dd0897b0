% Orders: read back, corrected, carried out or failed. The arguments are described in act_rules.pl.

:- module(booking_rules, [booking_rule/8]).
:- use_module(clauses).

% The clerk reads the order back.
booking_rule(readback, _, Standing, _, setting(Awaited, clerk, Turn), order_read_back, 60, role(ask_confirm)) :-
    \+ has(Turn, [failure, unable, sorry, when, success, free]),
    ( Standing \== none -> true ; Awaited == correction ).
booking_rule(question, _, none, _, setting(correction, clerk, Turn), order_read_back, 20, role(ask_confirm)) :-
    \+ has(Turn, [when, time, wh]).

% The customer changes it, or lets it stand: by saying so, or by going on to ask something else.
booking_rule(Cue, _, _, _, setting(readback, _, Turn), corrected_order, 40, answer(reject)) :-
    memberchk(Cue, [change, prefer, order, limit, search]),
    \+ has(Turn, [yes, okay, good, right, take]).
booking_rule(readback, plain, none, _, setting(readback, customer, Turn), go_ahead, 30, answer(accept)) :-
    \+ has(Turn, [no, change, time]).
booking_rule(question, _, none, _, setting(readback, _, Turn), go_ahead, 10, answer(accept)) :-
    \+ has(Turn, [no, not, unable, bad, change, prefer, order, search, time]).

% It is carried out. A clerk who is expected to book, and reports no trouble, has done so.
booking_rule(booked, plain, Standing, Cues, Setting, booking_made, 70, Effect) :-
    \+ has(Cues, [if, want, search, free]),
    \+ is_not_yet_booked(Setting, Standing),
    ( Setting = setting(readback, _, _) -> Effect = answer(accept) ; booking(Standing, Effect) ).
booking_rule(success, _, Standing, _, setting(_, _, Turn), booking_made, 80, Effect) :-
    has(Turn, [agreed, booked, order]),
    booking(Standing, Effect).
booking_rule(word, plain, none, _, setting(booking, clerk, Turn), order_carried_out, 10, answer(book)) :-
    is_untroubled(Turn).
booking_rule(order, plain, none, _, setting(booking, clerk, Turn), order_carried_out, 10, answer(book)) :-
    is_untroubled(Turn).

% It fails.
booking_rule(failure, _, Standing, _, setting(_, clerk, _), failed_booking, 95, Effect) :-
    ( Standing == none -> Effect = answer(fail) ; Effect = both(reject, fail) ).
booking_rule(sorry, _, none, _, setting(booking, _, Turn), apology, 30, answer(fail)) :-
    ( has(Turn, [booked, success]) -> memberchk(time, Turn), memberchk(question, Turn) ; true ).

booking(Standing, Effect) :- ( Standing == none -> Effect = answer(book) ; Effect = both(confirm, book) ).

% is_not_yet_booked(+Setting, +Standing): the words of a booking are used of one that is wanted, offered or checked.
is_not_yet_booked(setting(help, _, _), _).
is_not_yet_booked(setting(_, _, Turn), _) :- memberchk(failure, Turn).
is_not_yet_booked(setting(_, peer, Turn), _) :- has(Turn, [unsure, postpone]), \+ memberchk(agreed, Turn).
is_not_yet_booked(setting(_, _, Turn), Standing) :-
    Standing \== none, memberchk(free, Turn), \+ memberchk(agreed, Turn).
is_not_yet_booked(setting(_, peer, Turn), new) :- has(Turn, [question, propose]).
is_not_yet_booked(setting(Awaited, customer, Turn), _) :-
    ( Awaited == time -> true ; Awaited \== readback, \+ memberchk(agreed, Turn) ).
is_not_yet_booked(setting(Awaited, clerk, Turn), _) :-
    Awaited \== booking,
    ( has(Turn, [readback, check]) -> true ; memberchk(question, Turn), \+ has(Turn, [help, agreed]) ).

is_untroubled(Turn) :-
    \+ has(Turn, [sorry, unable, failure, bad, time, when, offering, readback, check, unsure, bye, welcome]).
