% Greeting, thanking, acknowledging and taking leave. The arguments are described in act_rules.pl.

:- module(courtesy_rules, [courtesy_rule/8]).
:- use_module(clauses).

courtesy_rule(greet, _, _, _, setting(_, _, Turn), greeting, 50, Effect) :-
    (   Turn = [First|_], memberchk(First, [thank, okay, good, acknowledge]), \+ has(Turn, [early, time, question])
    ->  Effect = close                                                      % "Thank you. Good afternoon."
    ;   Effect = greet
    ).

courtesy_rule(answering, _, _, _, setting(_, _, Turn), greeting, 50, Effect) :-            % "thanks for calling"
    ( memberchk(early, Turn) -> Effect = greet ; Effect = thank ).
courtesy_rule(help, question, _, _, setting(none, _, Turn), greeting, 30, greet) :- memberchk(early, Turn).

courtesy_rule(thank, _, _, _, _, thanks, 50, thank).
courtesy_rule(thank, _, _, _, setting(help, _, Turn), nothing_more, 30, close) :- \+ has(Turn, [yes, question, want]).
courtesy_rule(thank, _, _, _, setting(none, clerk, Turn), clerks_thanks, 30, close) :-
    \+ has(Turn, [question, booked, time, word]).

courtesy_rule(acknowledge, plain, none, _, _, acknowledgement, 32, answer(acknowledge)).
courtesy_rule(tag, plain, none, _, _, acknowledgement, 20, answer(acknowledge)).

courtesy_rule(bye, _, _, _, _, farewell, 50, close).
courtesy_rule(bye, plain, Standing, _, _, farewell, 60, role(none)) :- Standing \== none.   % "enjoy your weekend"
courtesy_rule(welcome, _, _, _, setting(_, _, Turn), welcome, 30, close) :- \+ has(Turn, [question, booked, time]).
courtesy_rule(postpone, _, none, _, setting(none, peer, Turn), leave_it, 30, close) :-
    \+ has(Turn, [time, acknowledge, okay, cancel]).

% "See you then" also takes the time for granted.
courtesy_rule(meet, Mood, Standing, _, _, until_we_meet, 50, close) :- ( Mood == plain -> true ; Standing == none ).
courtesy_rule(meet, plain, Standing, _, setting(Awaited, _, _), until_we_meet, 30, Effect) :-
    (   Standing == none -> Awaited == offer, Effect = answer(consent)
    ;   Standing == offered -> Awaited \== none, Effect = role(accept)
    ;   Effect = role(confirm)
    ).
courtesy_rule(limit, plain, settled, Cues, _, until_we_meet, 90, Effect) :-                 % "until Friday"
    memberchk(Cues, [[limit], [settling, limit]]),
    ( Effect = close ; Effect = role(none) ).

% "That's all", and a "no" to an offer of more help.
courtesy_rule(enough, plain, _, Cues, _, nothing_more, 50, close) :- \+ has(Cues, [right, booked, check]).
courtesy_rule(enough, plain, none, _, setting(offer, customer, Turn), nothing_more, 50, answer(reject)) :-
    \+ has(Turn, [yes, good, take, agreed]).
courtesy_rule(right, plain, none, _, setting(Awaited, customer, Turn), nothing_more, 55, close) :-   % "that's it"
    \+ memberchk(Awaited, [readback, check, offer]),
    has(Turn, [thank, no, not]).
courtesy_rule(not, plain, none, _, setting(help, _, Turn), nothing_more, 30, close) :- \+ memberchk(question, Turn).
