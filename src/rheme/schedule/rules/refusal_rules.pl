% Saying no: outright, with an excuse, or on second thoughts. The arguments are described in act_rules.pl.

:- module(refusal_rules, [refusal_rule/8]).
:- use_module(clauses).

% Outright

refusal_rule(no, _, none, _, Setting, Rule, 50, Effect) :- dissent(Setting, Rule, Effect).
refusal_rule(no, plain, new, _, Setting, Rule, 50, Effect) :- dissent(Setting, Rule, Effect).
refusal_rule(no, plain, offered, _, _, refusal, 60, role(reject)).
refusal_rule(not, plain, none, Cues, Setting, Rule, 45, Effect) :-
    \+ memberchk(word, Cues),
    dissent(Setting, Rule, Effect).
refusal_rule(not, plain, Standing, _, _, Rule, 75, Effect) :- objection(Standing, Rule, Effect).
refusal_rule(unable, plain, Standing, Cues, Setting, Rule, 90, Effect) :-
    inability(Standing, Cues, Setting, Rule, Effect).
refusal_rule(bad, _, Standing, Cues, Setting, Rule, 85, Effect) :- inability(Standing, Cues, Setting, Rule, Effect).
refusal_rule(limit, plain, new, Cues, setting(offer, _, _), not_before, 150, both(constrain, reject)) :-
    has(Cues, [unable, not, busy]).                                         % "I'm away until Monday"
refusal_rule(except, plain, offered, _, _, refusal, 120, role(reject)).                     % "any day but Friday"
refusal_rule(prefer, _, new, _, setting(offer, _, Turn), counter_proposal, 30, answer(reject)) :-
    \+ has(Turn, [yes, good]).

% With an excuse or an apology

refusal_rule(busy, plain, Standing, Cues, Setting, Rule, 60, Effect) :- engaged(Standing, Cues, Setting, Rule, Effect).
refusal_rule(off, plain, Standing, Cues, Setting, Rule, 60, Effect) :-
    Setting = setting(_, _, Turn),
    \+ ( Standing == new, memberchk(unable, Turn) ),                        % "I can't get away, but I'm off on Monday"
    engaged(Standing, Cues, Setting, Rule, Effect).
refusal_rule(have, plain, Standing, Cues, Setting, Rule, 60, Effect) :-
    may_be_engaged(Standing, Cues, Setting, Rule, Effect).
refusal_rule(day_off, plain, Standing, Cues, Setting, Rule, 60, Effect) :-
    may_be_engaged(Standing, Cues, Setting, Rule, Effect).
refusal_rule(formerly, _, Standing, _, _, former_plan, 70, role(absent)) :- Standing \== none.
refusal_rule(sorry, _, none, _, setting(Awaited, _, Turn), apology, 30, answer(reject)) :-
    memberchk(Awaited, [offer, check]),
    \+ has(Turn, [yes, good, take, right, acknowledge, check]).

% People who accept say so. Those who answer an offer by talking of something else are giving a reason.
refusal_rule(not, plain, none, Cues, setting(offer, peer, Turn), excuse, 45, answer(reject)) :-
    memberchk(word, Cues),
    \+ has(Turn, [unsure, yes, good, take]).
refusal_rule(known, plain, none, _, setting(offer, peer, Turn), excuse, 10, answer(reject)) :-
    \+ has(Turn, [yes, okay, good, take, booked]).
refusal_rule(word, plain, none, _, setting(offer, peer, Turn), excuse, 10, answer(reject)) :-
    \+ has(Turn, [yes, okay, good, take, right, unsure, thank, bye, meet, greet, acknowledge, order, booked, tag]),
    (   memberchk(time, Turn) -> Turn = [word|_]
    ;   selectchk(word, Turn, Others), has(Others, [word, meeting, known]), \+ has(Turn, [can, free, question, want])
    ).

% On second thoughts

refusal_rule(no, plain, none, _, setting(none, peer, Turn), second_thoughts, 30, answer(reject)) :- retracts(Turn).
refusal_rule(not, plain, none, Cues, setting(none, peer, Turn), second_thoughts, 30, answer(reject)) :-
    \+ memberchk(word, Cues),
    retracts(Turn).
refusal_rule(sorry, _, none, _, setting(none, _, Turn), second_thoughts, 30, answer(reject)) :-
    memberchk(agreed, Turn), memberchk(time, Turn),
    has(Turn, [no, prefer, busy, word]).
refusal_rule(unable, plain, new, _, setting(none, _, Turn), withdrawal, 160, role(reject)) :-
    memberchk(early, Turn),                                                 % from what was agreed before the dialog
    \+ has(Turn, [limit, need, want]).
refusal_rule(cancel, _, Standing, Cues, _, cancellation, 100, Effect) :-
    \+ memberchk(if, Cues),
    ( Standing == none -> Effect = answer(cancel) ; Effect = both(reject, cancel) ).
refusal_rule(postpone, _, none, _, setting(_, _, Turn), postponement, 60, answer(postpone)) :-
    \+ memberchk(time, Turn).

% dissent(+Setting, -Rule, -Effect): what a plain "no" does.
dissent(setting(help, _, _), nothing_more, close).
dissent(setting(other, customer, Turn), nothing_more, close) :- memberchk(thank, Turn).
dissent(setting(time, _, Turn), nothing_else, answer(reject)) :- memberchk(no, Turn), \+ memberchk(time, Turn).
dissent(setting(Awaited, Part, Turn), refusal, answer(reject)) :-
    memberchk(Awaited, [offer, check, readback]),
    \+ ( Awaited-Part == offer-peer, concedes(Turn) ).

% objection(+Standing, -Rule, -Effect). Only a time that has been put forward can be refused.
objection(new, absence, role(absent)) :- !.
objection(Standing, refusal, role(reject)) :- Standing \== none.

inability(none, Cues, setting(Awaited, Part, Turn), Rule, Effect) :- !,
    (   has(Turn, [yes, take]), \+ has(Turn, [contrast, sorry, no])
    ->  Turn = [yes, unable|Rest], \+ has(Rest, [word, take])                   % "Yeah, I can't"
    ;   true
    ),
    \+ concedes(Turn),
    \+ ( Awaited == booking, has(Turn, [booked, success]) ),
    (   Part == clerk, memberchk(Awaited, [booking, none])
    ->  \+ memberchk(bye, Cues), Rule = failed_booking, Effect = answer(fail)
    ;   (   memberchk(Awaited, [none, time]) -> is_unprompted_refusal(Cues, Part, Turn)
        ;   \+ memberchk(Awaited, [other, help, ending])
        )
    ->  Rule = refusal, Effect = answer(reject)
    ).
inability(Standing, _, _, Rule, Effect) :- objection(Standing, Rule, Effect).

% Unasked, "I can't" takes a yes back. A complaint about something else does not.
is_unprompted_refusal(Cues, Part, Turn) :-
    (   memberchk(sorry, Turn) -> ( memberchk(astray, Turn) -> memberchk(unable, Cues) ; true )
    ;   Part == peer, \+ memberchk(thank, Turn),
        (   memberchk(time, Turn) -> true
        ;   memberchk(unable, Cues), \+ has(Turn, [astray, unknown_verb]) -> true
        ;   \+ memberchk(word, Turn), \+ ( memberchk(astray, Turn), memberchk(bad, Cues) )
        )
    ).

engaged(none, _, setting(offer, _, Turn), excuse, answer(reject)) :- !,
    ( ( memberchk(sorry, Turn) ; regrets(Turn) ) -> true ; \+ has(Turn, [yes, good, take, okay, unsure]) ).
engaged(Standing, Cues, setting(_, Part, _), Rule, Effect) :-
    ( Standing == new -> Part \== clerk, \+ has(Cues, [order, want, search]) ; true ),
    objection(Standing, Rule, Effect).

% "I have tickets on Friday" is an excuse if Friday has been put forward, or if the speaker goes on to ask for
% another time. Otherwise it is a suggestion.
may_be_engaged(Standing, Cues, Setting, Rule, Effect) :-
    Setting = setting(_, Part, Turn),
    Part \== clerk, \+ has(Cues, [free, order]),
    (   Standing == new -> selectchk(time, Turn, Others), memberchk(time, Others), has(Turn, [propose, want, change])
    ;   Standing == none -> Part == peer
    ;   true
    ),
    engaged(Standing, Cues, Setting, Rule, Effect).

retracts(Turn) :-
    (   memberchk(agreed, Turn) -> has(Turn, [busy, have, unable, change, time])
    ;   memberchk(time, Turn), memberchk(word, Turn), \+ has(Turn, [early, good, take])
    ).
