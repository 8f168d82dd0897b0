% What a clause does with a time, by its standing more than by any one cue. So "2 to 4" is a suggestion, an
% acceptance or a confirmation.

:- module(role_rules, [role_rule/8]).
:- use_module(clauses).

% role_rule(+Standing, +Time, +Mood, +Cues, +Setting, -Rule, -Certainty, -Effect)

% Putting a time forward
role_rule(new, _, _, _, _, new_time, 40, role(suggest)).
role_rule(own, _, _, _, _, repeated_time, 30, role(suggest)).
role_rule(Standing, _, _, _, setting(time, _, _), time_asked_for, 50, role(suggest)) :- Standing \== new.
role_rule(offered, _, _, Cues, setting(none, _, Turn), other_option, 70, role(suggest)) :-  % "or rather the later one"
    memberchk(agreed, Turn),
    has(Cues, [prefer, question]), \+ has(Cues, [so, check]).

% Mentioning it in passing: "Perfect. That's the day after my birthday."
role_rule(new, _, plain, Cues, setting(Awaited, customer, [First|_]), aside, 45, role(none)) :-
    memberchk(First, [good, take, thank]), memberchk(Awaited, [offer, readback, none]),
    memberchk(word, Cues), \+ has(Cues, [propose, can, want, prefer, change, order, free, need, search, contrast]).

% Limiting it
role_rule(_, time(_, bound(_, _), _), _, _, _, bounded_time, 70, role(constrain)).          % "after 3"
role_rule(_, time(_, Minutes, _), _, Cues, _, limitation, 55, role(constrain)) :-           % "only on Friday"
    Minutes \= at(_, none),
    memberchk(limit, Cues), \+ has(Cues, [propose, question]),
    \+ ( memberchk(free, Cues), Minutes == none ).
role_rule(new, time(days(_, _, Grain), _, _), Mood, _, setting(Awaited, _, _), long_period, 50, role(constrain)) :-
    Grain \== day,
    ( Mood == plain -> true ; Awaited == time ).
role_rule(new, time(days(_, _, Grain), _, _), question, Cues, _, asks_when, 80, Effect) :-  % "anything in May?"
    Grain \== day, memberchk(vacancy, Cues),
    ( Effect = ask_time ; Effect = role(constrain) ).
role_rule(_, time(_, part(_, _), _), plain, Cues, setting(_, peer, _), qualification, 48, role(constrain)) :-
    Cues = [contrast|_], \+ has(Cues, [free, can, good, propose]).                          % "but in the evening"

% Saying it back
role_rule(offered, _, plain, _, setting(Awaited, Part, Turn), echo, 40, role(accept)) :-
    Part \== clerk,
    \+ ( Turn = [time|Rest], memberchk(no, Rest), \+ memberchk(time, Rest) ),               % "Friday, no way"
    ( Awaited == offer -> true ; \+ memberchk(agreed, Turn) ).
role_rule(offered, _, plain, _, setting(check, _, _), checked_echo, 45, role(confirm)).
role_rule(settled, _, plain, _, _, settled_time, 45, role(confirm)).
role_rule(Standing, _, question, Cues, _, echo_question, 45, role(Role)) :-
    memberchk(Standing, [offered, settled]),
    ( has(Cues, [propose, prefer, can, free, good]) -> Role = suggest ; Role = ask_confirm ).
role_rule(new, _, plain, Cues, setting(check, _, Turn), corrected_belief, 50, role(confirm)) :-  % "no, it's at 4"
    \+ has(Turn, [propose, can, prefer, free, want, question]), \+ is_negative(Cues).

% Answering an offer with what else is on at that time, in words that the grammar need not know
role_rule(new, time(days(Start, End, _), _, _), plain, Cues, setting(offer, Part, Turn), absence, 55, role(absent)) :-
    Part \== clerk,
    memberchk(word, Cues),
    \+ has(Cues, [can, free, day_off, want, prefer, propose, good, take, okay, change, limit]),
    ( memberchk(sorry, Turn) -> true ; End - Start > 1 ).
role_rule(Standing, time(_, Minutes, _), plain, Cues, setting(Awaited, Part, Turn), excuse, 60, role(reject)) :-
    Standing \== new,
    \+ has(Cues, [can, free, want, meet, prefer, propose, booked]),
    \+ has(Turn, [yes, okay, good, take, settling, it_is]),
    (   memberchk(sorry, Turn) -> has(Cues, [word, meeting])
    ;   Standing == offered, Awaited == offer, Part \== clerk, Minutes \= at(_, _), memberchk(word, Cues)
    ).

% Orders: the clerk reads one back, and the customer corrects it
role_rule(Standing, _, Mood, Cues, setting(Awaited, clerk, Turn), order_read_back, 55, role(ask_confirm)) :-
    ( Mood == question -> true ; \+ has(Cues, [good, can]) ),
    ( Standing == offered -> true ; Awaited == correction ),
    \+ has(Turn, [failure, unable, sorry, free]).
role_rule(_, _, _, _, setting(Awaited, clerk, Turn), order_read_back, 85, role(ask_confirm)) :-
    has(Turn, [readback, check]),
    \+ has(Turn, [failure, unable, sorry, free, success]),
    ( memberchk(agreed, Turn) -> Awaited \== booking, memberchk(readback, Turn) ; true ).
role_rule(new, _, _, _, setting(readback, customer, Turn), corrected_order, 30, answer(reject)) :-
    \+ has(Turn, [yes, right]).
role_rule(offered, _, _, _, setting(readback, _, Turn), corrected_order, 90, both(suggest, reject)) :-
    \+ has(Turn, [yes, good, right, okay, take]).
role_rule(new, _, _, _, setting(booking, clerk, Turn), other_offer, 30, answer(fail)) :-
    \+ has(Turn, [booked, success]).
