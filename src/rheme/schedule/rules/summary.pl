% From the steps of a turn to what is reported of it: its acts and its times, each once.

:- module(summary, [summary/6]).
:- use_module(clauses).

% summary(+Steps, +Setting, -Certainty, -Acts, -Timed, -Rules)
summary(Steps, setting(_, Part, Cues), Certainty, Acts, Timed, Rules) :-
    gathered(Steps, 0, Certainty, [], Backwards, Said, Rules),
    reverse(Backwards, All),
    exclude(is_outdone(All, Part, Cues), All, Kept),
    ( Kept == [] -> Acts = [other] ; Acts = Kept ),
    listed(Said, Part, [], Timed).

gathered([], Certainty, Certainty, Acts, Acts, [], []).
gathered([step(More, Moves, Role, Timed, Fired)|Steps], Certainty0, Certainty, Acts0, Acts, Said, Rules) :-
    Certainty1 is Certainty0 + More,
    with_acts(Moves, Acts0, Acts1),
    with_role(Timed, Role, Said, Later),
    append(Fired, Others, Rules),
    gathered(Steps, Certainty1, Certainty, Acts1, Acts, Later, Others).

with_acts([], Acts, Acts).
with_acts([Move|Moves], Acts0, Acts) :-
    act(Move, Act),
    ( ( Act == none ; memberchk(Act, Acts0) ) -> Acts1 = Acts0 ; Acts1 = [Act|Acts0] ),
    with_acts(Moves, Acts1, Acts).

with_role([], _, Said, Said).
with_role([Time-Rules|Timed], Role, [Role-Time-Rules|Said], Later) :- with_role(Timed, Role, Said, Later).

% The rules tell more moves apart than are reported.
act(absent, constrain) :- !.
act(book, confirm) :- !.
act(refuse, reject) :- !.
act(fail, reject) :- !.
act(cancel, reject) :- !.
act(consent, none) :- !.
act(postpone, none) :- !.
act(Act, Act).

% is_outdone(+Acts, +Part, +Cues, +Act): beside the other acts of the turn, this one is only a manner of speaking.
is_outdone(Acts, Part, Cues, Act) :- outdone(Act, Acts, Part, Cues), !.

outdone(acknowledge, Acts, _, _) :- has(Acts, [accept, reject, confirm, ask_confirm]).
outdone(reject, Acts, _, Cues) :-
    memberchk(accept, Acts),
    \+ has(Cues, [unable, bad, busy, off, cancel, no, sorry, prefer]),
    \+ ( memberchk(not, Cues), \+ memberchk(word, Cues) ).
outdone(accept, Acts, clerk, _) :- has(Acts, [ask_confirm, confirm, suggest, ask_time]).
outdone(accept, Acts, _, Cues) :-
    memberchk(confirm, Acts),
    ( memberchk(agreed, Cues) -> true ; \+ has(Cues, [yes, okay, good, take]) ).
outdone(confirm, Acts, _, _) :- has(Acts, [ask_confirm, reject]).
outdone(suggest, Acts, _, _) :- memberchk(ask_confirm, Acts).
outdone(constrain, Acts, clerk, _) :- memberchk(ask_confirm, Acts).
outdone(close, Acts, clerk, _) :- memberchk(ask_confirm, Acts).
outdone(ask_time, Acts, clerk, _) :- memberchk(ask_confirm, Acts).
outdone(ask_time, Acts, customer, _) :- memberchk(suggest, Acts).
outdone(greet, Acts, _, Cues) :-
    memberchk(close, Acts), \+ memberchk(early, Cues), \+ has(Acts, [accept, reject, suggest]).

% listed(+Said, +Part, +Before, -Timed)
listed([], _, _, []).
listed([Role-Time-Rules|Said], Part, Before, Timed) :-
    (   ( memberchk(Time, Before) ; is_understood(Role, Time, Rules, Part, Said, Before) )
    ->  Timed = More, Seen = Before
    ;   Timed = [Time-Rules|More], Seen = [Time|Before]
    ),
    listed(Said, Part, Seen, More).

% A day is not listed beside a time on that day, unless it is itself answered: "Thursday, but after 7".
is_understood(Role, time(Days, none, _), _, Part, Said, Before) :-
    \+ is_answer(Role, Part, Said),
    ( member(_-time(Days, Minutes, _)-_, Said) ; member(time(Days, Minutes, _), Before) ),
    Minutes \== none.
% Nor is the "that time" at which a booking has failed.
is_understood(reject, _, Rules, clerk, _, _) :- memberchk(same_hours(_), Rules), memberchk(same_day(_), Rules).

is_answer(reject, _, _).
is_answer(absent, _, _).
is_answer(accept, peer, [suggest-_-_|_]).
