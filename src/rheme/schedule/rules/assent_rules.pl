% Saying yes, which accepts, confirms or only acknowledges, by what is awaited. The arguments are described in
% act_rules.pl.

:- module(assent_rules, [assent_rule/8]).
:- use_module(clauses).

assent_rule(take, _, Standing, _, Setting, Rule, 60, Effect) :- assent(Standing, take, Setting, Rule, Effect).
assent_rule(right, plain, Standing, Cues, Setting, Rule, 50, Effect) :-
    \+ is_negative(Cues),                                                   % "we are unable to"
    assent(Standing, right, Setting, Rule, Effect).
assent_rule(yes, _, Standing, _, Setting, Rule, 45, Effect) :- assent(Standing, yes, Setting, Rule, Effect).
assent_rule(good, plain, Standing, _, Setting, Rule, 45, Effect) :- assent(Standing, good, Setting, Rule, Effect).
assent_rule(okay, plain, Standing, _, Setting, Rule, 35, Effect) :- assent(Standing, okay, Setting, Rule, Effect).
assent_rule(can, plain, Standing, Cues, Setting, Rule, 35, Effect) :- ability(Standing, Cues, Setting, Rule, Effect).
assent_rule(free, plain, Standing, Cues, Setting, Rule, 35, Effect) :- ability(Standing, Cues, Setting, Rule, Effect).

% Words that say yes only on their own: "It is." "Right."
assent_rule(it_is, plain, none, [it_is], Setting, Rule, 45, Effect) :- assent(none, yes, Setting, Rule, Effect).
assent_rule(tag, plain, none, _, setting(offer, _, [tag|Rest]), assent, 30, answer(accept)) :-
    ( Rest == [] -> true ; Rest == [early] ).

% "Rather Monday", "Monday then", "Monday it is".
assent_rule(prefer, plain, offered, Cues, _, chosen_offer, 40, role(accept)) :- \+ is_negative(Cues).
assent_rule(settling, plain, offered, Cues, Setting, chosen_offer, 45, role(Role)) :- choosing(Cues, Setting, Role).
assent_rule(it_is, plain, offered, Cues, Setting, chosen_offer, 45, role(Role)) :- choosing(Cues, Setting, Role).

% "Actually I can."
assent_rule(change, plain, none, Cues, setting(none, peer, Turn), change_of_mind, 50, answer(accept)) :-
    has(Cues, [can, free, good, yes, take]), \+ memberchk(word, Cues),
    \+ has(Turn, [time, agreed, early, astray]), \+ is_negative(Turn).

% "Done", once the other has accepted.
assent_rule(take, plain, none, _, setting(none, Part, [take|Turn]), done, 65, answer(confirm)) :-
    Part \== customer,
    memberchk(agreed, Turn).

% assent(+Standing, +Cue, +Setting, -Rule, -Effect)
assent(offered, _, setting(Awaited, Part, Turn), assent, role(Role)) :-
    \+ ( Part == clerk, has(Turn, [readback, check]) ),
    ( Awaited == check -> Role = confirm ; Role = accept ).
assent(settled, _, setting(Awaited, _, _), assent, role(Role)) :-
    ( Awaited == offer -> Role = accept ; Role = confirm ).
assent(own, _, setting(offer, _, _), assent, role(accept)).
assent(new, Cue, Setting, Rule, Effect) :-                                  % "yes at 8?"
    memberchk(Cue, [yes, okay]),
    Setting = setting(_, _, Turn), \+ is_negative(Turn),
    assent(none, Cue, Setting, Rule, Effect).
assent(none, Cue, setting(Awaited, Part, Turn), Rule, answer(Answer)) :-
    (   Awaited == readback -> Rule = go_ahead, Answer = accept, \+ has(Turn, [change, no])
    ;   Awaited == check -> Rule = affirmation, Answer = confirm
    ;   Awaited == booking -> Rule = booking_made, Cue == take, \+ memberchk(offering, Turn), Answer = book
    ;   Awaited == offer, ( Cue == take ; is_unreserved(Part, Turn) ), \+ is_taking_the_order(Part, Turn)
    ->  Rule = assent, Answer = accept
    ;   Cue == take -> Rule = assent, Answer = consent
    ;   Cue == okay, Awaited \== time, Rule = acknowledgement, Answer = acknowledge
    ).

% "I can" says yes, but not "I can ask".
ability(Standing, Cues, Setting, Rule, Effect) :-
    ( Standing == none -> \+ memberchk(word, Cues) ; Standing == offered ),
    assent(Standing, good, Setting, Rule, Effect).

choosing(Cues, setting(_, _, Turn), Role) :-
    \+ is_negative(Cues),
    ( memberchk(agreed, Turn), \+ has(Turn, [good, take]) -> Role = confirm ; Role = accept ).

% The turn does not take back, or put off, what a mere "ok" seems to grant.
is_unreserved(Part, Turn) :-
    \+ has(Turn, [postpone, cancel]), \+ is_objection(Turn),
    ( memberchk(no, Turn) -> Part == peer, concedes(Turn) ; true ),         % a customer's "no, it's fine" declines
    \+ ( append(_, [unsure|After], Turn), \+ memberchk(yes, After) ).       % but "Let me see... yes"

is_objection(Turn) :-
    \+ memberchk(time, Turn), \+ concedes(Turn),
    (   has(Turn, [unable, bad]) -> true
    ;   regrets(Turn) -> true
    ;   append(_, [sorry|After], Turn), memberchk(word, Turn), \+ has(After, [yes, good])   % not "sorry I'm late, yes"
    ).

% A clerk's "Sure. For how many?" grants nothing yet.
is_taking_the_order(clerk, Turn) :- has(Turn, [question, readback, check, time]), \+ memberchk(free, Turn).
