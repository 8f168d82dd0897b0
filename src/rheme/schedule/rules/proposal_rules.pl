% Proposing a time, asking for one, and asking whether one is right. The arguments are described in act_rules.pl.

:- module(proposal_rules, [proposal_rule/8]).
:- use_module(clauses).

proposal_rule(propose, _, Standing, _, _, proposal, 35, role(suggest)) :- Standing \== none.
proposal_rule(propose, question, none, _, Setting, invitation, 20, role(suggest)) :- invites(Setting).
proposal_rule(meeting, question, none, _, Setting, invitation, 20, role(suggest)) :- invites(Setting).
proposal_rule(need, plain, new, _, setting(_, peer, _), requirement, 25, role(constrain)).

proposal_rule(when, Mood, Standing, Cues, setting(_, Part, _), asks_when, 50, ask_time) :-
    \+ ( Part == customer, memberchk(search, Cues) ),                                   % "find out when I am free"
    once(( Mood == question ; Cues = [when|_] ; Standing == none, \+ memberchk(word, Cues) )).
proposal_rule(when, question, Standing, _, setting(_, peer, _), frame_of_a_question, 48, role(Role)) :-
    ( Standing == new -> Role = constrain ; Standing \== none, Role = none ).           % "what time on Friday?"
proposal_rule(hour, question, none, Cues, setting(_, Part, Turn), asks_when, 40, ask_time) :-   % "and the date?"
    (   Part == clerk -> \+ has(Turn, [time, check, help])
    ;   Part == peer, ( memberchk(wh, Cues) -> true ; Cues == [question, hour] )
    ).

proposal_rule(check, _, Standing, Cues, setting(Awaited, Part, Turn), check, 90, role(ask_confirm)) :-
    Awaited \== readback,
    \+ has(Cues, [prefer, want, search]), \+ memberchk(success, Turn),
    (   Standing == none
    ->  Awaited \== booking, \+ memberchk(time, Turn), ( Part == customer -> memberchk(agreed, Turn) ; true )
    ;   true
    ).
proposal_rule(so, question, Standing, _, setting(Awaited, _, Turn), inference, 50, role(ask_confirm)) :-
    Standing \== none,                                                                  % "so Friday at 3?"
    ( Awaited == offer -> true ; Awaited == none, \+ has(Turn, [early, propose]) ),
    \+ ( Standing == new, has(Turn, [busy, unable, bad]) ).
proposal_rule(known, question, new, Cues, _, known_event, 50, role(ask_confirm)) :-     % "is our call at 3?"
    once(append(Before, [known|_], Cues)), \+ has(Before, [word, with]),
    \+ has(Cues, [propose, change, can, free, good, later, earlier, prefer, query, want, offering]).

% "Coffee?" suggests, though it names no time.
invites(setting(none, peer, Turn)) :- memberchk(early, Turn), \+ has(Turn, [time, when, wh, want]).
