% What a clause does. A rule gives move(Role, Answer, Asks, Greets, Thanks, Closes), and leaves open what it does
% not know. The Role is what the clause does with its own times, and the Answer is to what was on the table.
%
% The Setting is setting(Awaited, Part, Turn):
%   Awaited  what the others wait for: an answer to an `offer`, a `check`, a `readback` of an order or an offer of
%            `help`; a `time`; a `booking`; a new readback after a `correction`; some `other` answer; or `none`.
%   Part     `clerk` or `customer` where one books for the other, and else `peer`.
%   Turn     the cues of the whole turn, with `time` if it has one.
%
% The Standing of a clause's times is `offered` by another, `settled`, the speaker's `own`, `new`, or `none`.

:- module(act_rules, [moves/5]).
:- use_module(clauses).
:- use_module(merging).

moves(Cues, Times, Standing, Setting, Mergings) :-
    findall(partial(Certainty, Rule, Move),
            ( rule(Cues, Times, Standing, Setting, Rule, Certainty, Effect), move(Effect, Move) ),
            Partials),
    mergings(Partials, Mergings).

move(role(Role), move(Role, _, _, _, _, _)).
move(answer(Answer), move(_, Answer, _, _, _, _)).
move(both(Role, Answer), move(Role, Answer, _, _, _, _)).
move(ask_time, move(_, _, ask_time, _, _, _)).
move(greet, move(_, _, _, greet, _, _)).
move(thank, move(_, _, _, _, thank, _)).
move(close, move(_, _, _, _, _, close)).

rule(Cues, Times, Standing, Setting, Rule, Certainty, Effect) :-
    ( memberchk(question, Cues) -> Mood = question ; Mood = plain ),
    (   Times = [Time|_], role_rule(Standing, Time, Mood, Cues, Setting, Rule, Certainty, Effect)
    ;   sort(Cues, Kinds), member(Cue, Kinds), cue_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ).

is_old(offered).
is_old(settled).
is_old(own).

% The turn does not take back, or put off, what a mere "ok" seems to grant.
is_unreserved(Turn) :- \+ has(Turn, [unsure, postpone, cancel, no]), \+ is_objection(Turn).
is_objection(Turn) :- ( has(Turn, [unable, bad]) ; memberchk(sorry, Turn), memberchk(word, Turn) ), \+ memberchk(time, Turn).

% Rules for any clause with a time

role_rule(new, _, _, _, _, new_time, 40, role(suggest)).
role_rule(Standing, _, _, _, setting(time, _, _), time_asked_for, 50, role(suggest)) :- is_old(Standing).
role_rule(_, time(_, Minutes, _), _, Cues, _, limitation, 55, role(constrain)) :-
    Minutes \= at(_, none),
    memberchk(limit, Cues),
    \+ has(Cues, [propose, question]),
    \+ ( memberchk(free, Cues), Minutes == none ).
role_rule(new, time(days(_, _, Grain), _, _), question, Cues, _, asks_when, 80, Effect) :-
    Grain \== day, memberchk(vacancy, Cues),
    ( Effect = ask_time ; Effect = role(constrain) ).
role_rule(own, _, _, _, _, repeated_time, 30, role(suggest)).
role_rule(offered, _, plain, _, setting(Awaited, Part, Turn), echo, 40, role(accept)) :-
    Part \== clerk,
    ( Awaited == offer -> true ; \+ memberchk(agreed, Turn) ).
role_rule(new, _, plain, Cues, setting(check, _, Turn), corrected_belief, 50, role(confirm)) :-
    \+ has(Turn, [propose, can, prefer, free, want, question]), \+ is_negative(Cues).
role_rule(new, time(days(Start, End, _), _, _), plain, Cues, setting(offer, Part, Turn), absence, 55, role(absent)) :-
    Part \== clerk,
    \+ has(Cues, [can, free, day_off, want, prefer, propose, good, take, okay, change, limit]),
    ( memberchk(sorry, Turn) ; End - Start > 1 ),
    memberchk(word, Cues), !.
role_rule(Standing, time(_, Minutes, _), plain, Cues, setting(Awaited, Part, Turn), excuse, 60, role(reject)) :-
    is_old(Standing),
    \+ has(Cues, [can, free, want, meet, prefer, propose, booked]),
    \+ has(Turn, [yes, okay, good, take, settling, it_is]),
    (   memberchk(sorry, Turn) -> has(Cues, [word, meeting])
    ;   Standing == offered, Awaited == offer, Part \== clerk, Minutes \= at(_, _), memberchk(word, Cues)
    ), !.
role_rule(offered, _, _, Cues, setting(none, _, Turn), other_option, 70, role(suggest)) :-
    memberchk(agreed, Turn),
    has(Cues, [prefer, question]), \+ has(Cues, [so, check]).
role_rule(offered, _, plain, _, setting(check, _, _), checked_echo, 45, role(confirm)).
role_rule(settled, _, plain, _, _, settled_time, 45, role(confirm)).
role_rule(Standing, _, question, Cues, _, echo_question, 45, role(Role)) :-
    ( Standing == offered ; Standing == settled ),
    ( has(Cues, [propose, prefer, can, free, good]) -> Role = suggest ; Role = ask_confirm ).
role_rule(_, time(_, bound(_, _), _), _, _, _, bounded_time, 70, role(constrain)).
role_rule(new, time(days(_, _, Grain), _, _), Mood, _, setting(Awaited, _, _), long_period, 50, role(constrain)) :-
    Grain \== day,
    ( Mood == plain ; Awaited == time ), !.
role_rule(_, time(_, part(_, _), _), plain, Cues, setting(_, peer, _), qualification, 48, role(constrain)) :-
    Cues = [contrast|_], \+ has(Cues, [free, can, good, propose]).
role_rule(Standing, _, _, Cues, setting(Awaited, clerk, Turn), order_read_back, 55, role(ask_confirm)) :-
    ( memberchk(question, Cues) ; \+ has(Cues, [good, can]) ),
    ( Standing == offered ; Awaited == correction ),
    \+ has(Turn, [failure, unable, sorry, free]), !.
role_rule(_, _, _, _, setting(Awaited, clerk, Turn), order_read_back, 85, role(ask_confirm)) :-
    has(Turn, [readback, check]),
    \+ has(Turn, [failure, unable, sorry, free, success]),
    ( memberchk(agreed, Turn) -> Awaited \== booking, memberchk(readback, Turn) ; true ).
role_rule(new, _, _, _, setting(readback, customer, Turn), corrected_order, 30, answer(reject)) :-
    \+ has(Turn, [yes, right]).
role_rule(new, _, _, _, setting(booking, clerk, Turn), other_offer, 30, answer(fail)) :- \+ has(Turn, [booked, success]).
role_rule(offered, _, _, _, setting(readback, _, Turn), corrected_order, 90, both(suggest, reject)) :-
    \+ has(Turn, [yes, good, right, okay, take]).

% Rules for cues: cue_rule(+Cue, +Mood, +Standing, +Cues, +Setting, -Rule, -Certainty, -Effect)

cue_rule(greet, _, _, _, setting(_, _, Turn), greeting, 50, Effect) :-
    (   \+ memberchk(early, Turn), Turn = [First|_], memberchk(First, [thank, okay, good, acknowledge]),
        \+ has(Turn, [time, question])
    ->  Effect = close  % "Thank you. Good afternoon."
    ;   Effect = greet
    ).
cue_rule(thank, _, _, _, setting(_, _, _), thanks, 50, thank).
cue_rule(thank, _, _, _, setting(help, _, Turn), nothing_more, 30, close) :- \+ has(Turn, [yes, question, want]).
cue_rule(thank, _, _, _, setting(none, clerk, Turn), clerks_thanks, 30, close) :-
    \+ has(Turn, [question, booked, time, word]).
cue_rule(bye, _, _, _, _, farewell, 50, close).
cue_rule(bye, plain, Standing, _, _, farewell, 60, role(none)) :- Standing \== none.
cue_rule(meet, Mood, Standing, _, _, until_we_meet, 50, close) :- ( Mood == plain -> true ; Standing == none ).
cue_rule(meet, plain, Standing, _, setting(Awaited, _, _), until_we_meet, 30, Effect) :-
    (   Standing == none -> Awaited == offer, Effect = answer(consent)
    ;   Standing == offered -> Awaited \== none, Effect = role(accept)
    ;   Effect = role(confirm)
    ).
cue_rule(welcome, _, _, _, setting(_, _, Turn), welcome, 30, close) :- \+ has(Turn, [question, booked, time]).
cue_rule(enough, plain, _, Cues, _, nothing_more, 50, close) :- \+ has(Cues, [right, booked, check]).
cue_rule(enough, plain, none, _, setting(offer, customer, Turn), nothing_more, 50, answer(reject)) :-
    \+ has(Turn, [yes, good, take, agreed]).
cue_rule(acknowledge, plain, none, _, _, acknowledgement, 32, answer(acknowledge)).
cue_rule(when, Mood, Standing, Cues, _, asks_when, 50, ask_time) :-
    \+ memberchk(search, Cues),
    ( Mood == question ; Cues = [when|_] ; Standing == none, \+ memberchk(word, Cues) ), !.
cue_rule(hour, question, none, Cues, setting(_, Part, Turn), asks_when, 40, ask_time) :-
    (   Part == clerk -> \+ has(Turn, [time, check, help])
    ;   Part == peer, ( memberchk(wh, Cues) -> true ; Cues == [question, hour] )
    ).

cue_rule(yes, _, Standing, _, Setting, Rule, 45, Effect) :- assent(Standing, yes, Setting, Rule, Effect).
cue_rule(okay, plain, Standing, _, Setting, Rule, 35, Effect) :- assent(Standing, okay, Setting, Rule, Effect).
cue_rule(tag, plain, none, _, _, acknowledgement, 20, answer(acknowledge)).
cue_rule(good, plain, Standing, _, Setting, Rule, 45, Effect) :- assent(Standing, good, Setting, Rule, Effect).
cue_rule(take, _, Standing, _, Setting, Rule, 60, Effect) :- assent(Standing, take, Setting, Rule, Effect).
cue_rule(right, plain, Standing, _, Setting, Rule, 50, Effect) :- assent(Standing, right, Setting, Rule, Effect).
cue_rule(Cue, plain, Standing, Cues, Setting, Rule, 35, Effect) :-
    ( Cue == can ; Cue == free ),
    ( Standing == none -> \+ memberchk(word, Cues) ; Standing == offered ),
    assent(Standing, good, Setting, Rule, Effect).
cue_rule(it_is, plain, none, [it_is], Setting, Rule, 45, Effect) :- assent(none, yes, Setting, Rule, Effect).
cue_rule(prefer, plain, offered, _, _, chosen_offer, 40, role(accept)).
cue_rule(it_is, Mood, offered, Cues, Setting, Rule, Certainty, Effect) :-
    cue_rule(settling, Mood, offered, Cues, Setting, Rule, Certainty, Effect).
cue_rule(settling, plain, offered, _, setting(_, _, Turn), chosen_offer, 45, role(Role)) :-
    ( memberchk(agreed, Turn), \+ has(Turn, [good, take]) -> Role = confirm ; Role = accept ).
cue_rule(Cue, plain, none, Cues, setting(none, peer, Turn), second_thoughts, 30, answer(reject)) :-
    ( Cue == no -> true ; Cue == not, \+ memberchk(word, Cues) ),
    memberchk(agreed, Turn),
    has(Turn, [busy, have, unable, change]).
cue_rule(sorry, _, none, _, setting(none, _, Turn), second_thoughts, 30, answer(reject)) :-
    memberchk(agreed, Turn),
    memberchk(time, Turn),
    has(Turn, [no, prefer, busy, word]).

cue_rule(no, _, none, _, Setting, Rule, 50, Effect) :- dissent(Setting, Rule, Effect).
cue_rule(no, plain, new, _, Setting, Rule, 50, Effect) :- dissent(Setting, Rule, Effect).
cue_rule(no, plain, offered, _, _, refusal, 60, role(reject)).
cue_rule(not, plain, none, Cues, Setting, Rule, 45, Effect) :-
    (   memberchk(word, Cues)
    ->  Setting = setting(offer, peer, Turn), \+ has(Turn, [unsure, yes, good, take]),
        Rule = excuse, Effect = answer(reject)
    ;   dissent(Setting, Rule, Effect)
    ).
cue_rule(not, plain, Standing, _, _, Rule, 75, Effect) :- objection(Standing, Rule, Effect).
cue_rule(unable, plain, Standing, _, Setting, Rule, 90, Effect) :- inability(Standing, Setting, Rule, Effect).
cue_rule(unable, plain, new, _, setting(none, _, Turn), withdrawal, 160, role(reject)) :-
    memberchk(early, Turn),
    \+ has(Turn, [limit, need, want]).
cue_rule(bad, _, Standing, _, Setting, Rule, 85, Effect) :- inability(Standing, Setting, Rule, Effect).
cue_rule(busy, plain, Standing, Cues, setting(Awaited, Part, Turn), Rule, 60, Effect) :-
    (   Standing == none
    ->  Awaited == offer, ( memberchk(sorry, Turn) -> true ; \+ has(Turn, [yes, good, take, okay]) ),
        Rule = excuse, Effect = answer(reject)
    ;   ( Standing \== new ; Part \== clerk, \+ has(Cues, [order, want, search]) ), objection(Standing, Rule, Effect)
    ).
cue_rule(word, plain, none, _, setting(offer, peer, Turn), excuse, 10, answer(reject)) :-
    \+ has(Turn, [yes, okay, good, take, right, unsure, thank, bye, meet, greet, acknowledge, order, booked, tag]),
    (   memberchk(time, Turn) -> Turn = [word|_]
    ;   selectchk(word, Turn, Others), has(Others, [word, meeting, known]), \+ has(Turn, [can, free, question, want])
    ).
cue_rule(known, plain, none, _, setting(offer, peer, Turn), excuse, 10, answer(reject)) :-
    \+ has(Turn, [yes, okay, good, take, booked]).
cue_rule(day_off, plain, Standing, Cues, Setting, Rule, Certainty, Effect) :-
    cue_rule(have, plain, Standing, Cues, Setting, Rule, Certainty, Effect).
cue_rule(have, plain, Standing, Cues, Setting, Rule, Certainty, Effect) :-
    Setting = setting(offer, peer, _),
    Standing \== new, \+ memberchk(free, Cues),
    cue_rule(busy, plain, Standing, Cues, Setting, Rule, Certainty, Effect).
cue_rule(off, Mood, Standing, Cues, Setting, Rule, Certainty, Effect) :-
    Setting = setting(_, _, Turn),
    \+ ( Standing == new, memberchk(unable, Turn) ),  % "I can't get away, but I'm off on Thursday"
    cue_rule(busy, Mood, Standing, Cues, Setting, Rule, Certainty, Effect).
cue_rule(limit, plain, new, Cues, setting(offer, _, _), not_before, 150, both(constrain, reject)) :-
    has(Cues, [unable, not, busy]).
cue_rule(when, question, Standing, _, setting(_, peer, _), frame_of_a_question, 48, role(Role)) :-
    ( Standing == new -> Role = constrain ; Standing \== none, Role = none ).
cue_rule(take, plain, none, _, setting(none, _, Turn), done, 65, answer(confirm)) :-
    memberchk(agreed, Turn), Turn = [take|_].
cue_rule(formerly, _, Standing, _, _, former_plan, 70, role(absent)) :- Standing \== none.
cue_rule(sorry, _, none, _, setting(Awaited, _, Turn), apology, 30, answer(reject)) :-
    ( Awaited == offer ; Awaited == check ),
    \+ has(Turn, [yes, good, take, right, acknowledge, check]).
cue_rule(sorry, _, none, _, setting(booking, _, Turn), apology, 30, answer(fail)) :-
    ( has(Turn, [booked, success]) -> memberchk(time, Turn), memberchk(question, Turn) ; true ).
cue_rule(failure, _, Standing, _, setting(_, clerk, _), failed_booking, 95, Effect) :-
    ( Standing == none -> Effect = answer(fail) ; Effect = both(reject, fail) ).
cue_rule(cancel, _, Standing, Cues, _, cancellation, 100, Effect) :-
    \+ memberchk(if, Cues),
    ( Standing == none -> Effect = answer(cancel) ; Effect = both(reject, cancel) ).
cue_rule(right, plain, none, _, setting(Awaited, customer, Turn), nothing_more, 55, close) :-
    \+ memberchk(Awaited, [readback, check, offer]),
    has(Turn, [thank, no, not]).
cue_rule(not, plain, none, _, setting(help, _, Turn), nothing_more, 30, close) :- \+ memberchk(question, Turn).
cue_rule(postpone, _, none, _, setting(_, _, Turn), postponement, 60, answer(postpone)) :- \+ memberchk(time, Turn).

cue_rule(propose, _, Standing, _, _, proposal, 35, role(suggest)) :- Standing \== none.
cue_rule(Cue, question, none, _, setting(none, peer, Turn), invitation, 20, role(suggest)) :-
    ( Cue == meeting ; Cue == propose ),
    memberchk(early, Turn),
    \+ has(Turn, [time, when, wh, want]).
cue_rule(prefer, _, new, _, setting(offer, _, Turn), counter_proposal, 30, answer(reject)) :- \+ has(Turn, [yes, good]).
cue_rule(Cue, _, _, _, setting(readback, _, Turn), corrected_order, 40, answer(reject)) :-
    memberchk(Cue, [change, prefer, order, limit, search]),
    \+ has(Turn, [yes, okay, good, right, take]).
cue_rule(question, _, none, _, setting(readback, _, Turn), go_ahead, 10, answer(accept)) :-
    \+ has(Turn, [no, not, unable, bad, change, prefer, order, search, time]).
cue_rule(limit, plain, settled, [limit], _, until_we_meet, 90, Effect) :- ( Effect = close ; Effect = role(none) ).
cue_rule(need, plain, new, _, setting(_, peer, _), requirement, 25, role(constrain)).
cue_rule(so, question, Standing, _, setting(Awaited, _, Turn), inference, 50, role(ask_confirm)) :-
    Standing \== none,
    ( Awaited == offer -> true ; Awaited == none, \+ has(Turn, [early, propose]) ),
    \+ ( Standing == new, has(Turn, [busy, unable, bad]) ).
cue_rule(known, question, new, Cues, _, known_event, 50, role(ask_confirm)) :-
    once(append(Before, [known|_], Cues)), \+ has(Before, [word, with]),
    \+ has(Cues, [propose, change, can, free, good, later, earlier, prefer, query, want, offering]).
cue_rule(check, _, Standing, Cues, setting(Awaited, Part, Turn), check, 90, role(ask_confirm)) :-
    \+ has(Cues, [prefer, want, search]),
    Awaited \== readback, \+ ( Awaited == booking, Standing == none ),
    \+ ( Part == customer, Standing == none, \+ memberchk(agreed, Turn) ),
    ( Standing \== none ; \+ memberchk(time, Turn) ),
    \+ memberchk(success, Turn), !.
cue_rule(readback, plain, none, _, setting(readback, customer, Turn), go_ahead, 30, answer(accept)) :-
    \+ has(Turn, [no, change, time]).
cue_rule(readback, _, Standing, _, setting(Awaited, clerk, Turn), order_read_back, 60, role(ask_confirm)) :-
    \+ has(Turn, [failure, unable, sorry, when, success, free]),
    ( Standing \== none ; Awaited == correction ), !.
cue_rule(question, _, none, _, setting(correction, clerk, Turn), order_read_back, 20, role(ask_confirm)) :-
    \+ has(Turn, [when, time, wh]).

cue_rule(booked, plain, Standing, Cues, setting(Awaited, Part, Turn), booking_made, 70, Effect) :-
    Awaited \== help, \+ ( Awaited == time, Part == customer ),
    \+ has(Cues, [if, want, search, free]),
    \+ ( Standing == new, Part == peer, has(Turn, [question, propose]) ),
    \+ ( Part == clerk, Awaited \== booking, memberchk(question, Turn), \+ has(Turn, [help, agreed]) ),
    \+ ( memberchk(free, Turn), \+ memberchk(agreed, Turn), Standing \== none ),
    ( Part == customer -> ( Awaited == readback ; memberchk(agreed, Turn) ) ; true ),
    \+ ( Part == clerk, Awaited \== booking, has(Turn, [readback, check]) ),
    (   Awaited == readback -> Effect = answer(accept)
    ;   Standing == none -> Effect = answer(book)
    ;   Effect = both(confirm, book)
    ).
cue_rule(Cue, plain, none, _, setting(booking, clerk, Turn), order_carried_out, 10, answer(book)) :-
    ( Cue == word ; Cue == order ),
    \+ has(Turn, [sorry, unable, failure, bad, time, when, offering, readback, check, unsure, bye, welcome]).
cue_rule(success, _, Standing, _, setting(_, _, Turn), booking_made, 80, Effect) :-
    ( memberchk(agreed, Turn) ; has(Turn, [booked, order]) ), !,
    ( Standing == none -> Effect = answer(book) ; Effect = both(confirm, book) ).

% assent(+Standing, +Cue, +Setting, -Rule, -Effect)
assent(offered, _, setting(Awaited, Part, Turn), assent, role(Role)) :-
    \+ ( Part == clerk, has(Turn, [readback, check]) ),
    ( Awaited == check -> Role = confirm ; Role = accept ).
assent(settled, _, setting(Awaited, _, _), assent, role(Role)) :- ( Awaited == offer -> Role = accept ; Role = confirm ).
assent(own, _, setting(offer, _, _), assent, role(accept)).
assent(new, Cue, Setting, Rule, Effect) :-
    memberchk(Cue, [yes, okay]),
    Setting = setting(_, _, Turn), \+ is_negative(Turn),
    assent(none, Cue, Setting, Rule, Effect).
assent(none, Cue, setting(Awaited, Part, Turn), Rule, answer(Answer)) :-
    (   Awaited == readback -> Rule = go_ahead, Answer = accept, \+ has(Turn, [change, no])
    ;   Awaited == check -> Rule = affirmation, Answer = confirm
    ;   Awaited == booking -> Rule = booking_made, Cue == take, Answer = book
    ;   Awaited == offer, ( Cue == take ; is_unreserved(Turn) ), \+ is_taking_the_order(Part, Turn)
    ->  Rule = assent, Answer = accept
    ;   Cue == take -> Rule = assent, Answer = consent
    ;   Cue == okay, Awaited \== time, Rule = acknowledgement, Answer = acknowledge
    ).

% A clerk's "Sure. For how many?" grants nothing yet.
is_taking_the_order(clerk, Turn) :- has(Turn, [question, readback, check, time]), \+ memberchk(free, Turn).

dissent(setting(help, _, _), nothing_more, close) :- !.
dissent(setting(other, customer, Turn), nothing_more, close) :- memberchk(thank, Turn), !.
dissent(setting(Awaited, _, _), refusal, answer(reject)) :- memberchk(Awaited, [offer, check, readback]).
dissent(setting(time, _, Turn), nothing_else, answer(reject)) :- memberchk(no, Turn), \+ memberchk(time, Turn).

objection(new, absence, role(absent)) :- !.
objection(Standing, refusal, role(reject)) :- Standing \== none.

inability(none, setting(Awaited, Part, Turn), Rule, Effect) :- !,
    \+ ( has(Turn, [yes, take]), \+ has(Turn, [contrast, sorry, no]) ),
    \+ ( Awaited == booking, has(Turn, [booked, success]) ),
    (   Part == clerk, memberchk(Awaited, [booking, none]) -> Rule = failed_booking, Effect = answer(fail)
    ;   (   memberchk(Awaited, [none, time]) -> ( memberchk(sorry, Turn) ; Part == peer, \+ memberchk(thank, Turn) )
        ;   \+ memberchk(Awaited, [other, help, ending])
        )
    ->  Rule = refusal, Effect = answer(reject)
    ).
inability(Standing, _, Rule, Effect) :- objection(Standing, Rule, Effect).
