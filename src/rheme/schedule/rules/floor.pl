% Who waits for what: floor(Waiter, Awaited, Service).
%   Awaited  an answer to an `offer`, a `check`, a `readback` of an order or an offer of `help`; a `time`, or its
%            `ending`; a `booking`; a new readback after a `correction`; some `other` answer; or `none`.
%   Service  clerk(Speaker) or customer(Speaker) where one books for the other, and else `none`.

:- module(floor, [open_floor/1, awaited/5, service/5, next_floor/5]).
:- use_module(clauses).

open_floor(floor(none, none, none)).

% awaited(+Floor, +Speaker, +Stage, +Deal, -Awaited)
% An offer stays open to those who have not answered it, until the talk has gone astray.
awaited(floor(Waiter, Kind, _), Speaker, Stage, deal(table(Times, Proposer, Answers), _, _), Awaited) :-
    (   Waiter \== Speaker, Kind \== none -> Awaited = Kind
    ;   Times = [_|_], Proposer \== Speaker, Proposer \== none, \+ memberchk(Speaker-_, Answers),
        \+ memberchk(astray, Stage)
    ->  Awaited = offer
    ;   Awaited = none
    ).

% service(+Floor, +Speaker, +Cues, -Service, -Part), where the speaker's Part is `clerk`, `customer` or `peer`.
service(floor(_, _, Known), Speaker, Cues, Service, Part) :-
    (   is_clerks_talk(Known, Cues) -> Service = clerk(Speaker)
    ;   Known \== none -> Service = Known
    ;   first_sign(Cues, Speaker, Service) -> true
    ;   Service = none
    ),
    (   Service == none -> Part = peer
    ;   ( Service = clerk(Speaker) ; Service = customer(Other), Other \== Speaker ) -> Part = clerk
    ;   Part = customer
    ).

% To read an order back, or to offer more help, settles the parts whatever was thought before.
is_clerks_talk(Known, Cues) :-
    memberchk(time, Cues), \+ memberchk(early, Cues),
    (   memberchk(readback, Cues) -> has(Cues, [order, check])
    ;   Known == none, memberchk(check, Cues), memberchk(order, Cues)
    ).
is_clerks_talk(Known, Cues) :-
    Known \== none,
    has(Cues, [offering, help]), memberchk(question, Cues),
    \+ has(Cues, [search, want, enough, thank]).

% Who asks for a booking is the customer, and who offers to make one is the clerk.
first_sign(Cues, Speaker, customer(Speaker)) :- memberchk(search, Cues), \+ has(Cues, [offering, need]).
first_sign(Cues, Speaker, clerk(Speaker)) :-
    memberchk(order, Cues), has(Cues, [offering, readback, booked, success, when]), \+ has(Cues, [want, query]).
first_sign(Cues, Speaker, customer(Speaker)) :- memberchk(order, Cues), has(Cues, [want, query, need, early]).
first_sign(Cues, Speaker, clerk(Speaker)) :-
    memberchk(readback, Cues), memberchk(time, Cues), \+ memberchk(question, Cues).

% next_floor(+Acts, +Speaker, +Setting, +Service, -Floor)
next_floor(Acts, Speaker, setting(Awaited, Part, Cues), Service, floor(Speaker, Kind, Service)) :-
    (   memberchk(ask_confirm, Acts) -> ( Part == clerk -> Kind = readback ; Kind = check )
    ;   Awaited == readback, memberchk(reject, Acts) -> Kind = correction
    ;   memberchk(suggest, Acts) -> Kind = offer
    ;   memberchk(ask_time, Acts) -> ( memberchk(ending, Cues) -> Kind = ending ; Kind = time )
    ;   Part == customer, memberchk(accept, Acts), ( Awaited == readback ; \+ has(Cues, [search, when]) )
    ->  Kind = booking
    ;   memberchk(help, Cues), Part \== customer -> Kind = help
    ;   Part == clerk, memberchk(offering, Cues), memberchk(order, Cues), memberchk(free, Cues) -> Kind = readback
    ;   Part == peer, has(Cues, [good, okay, propose]), \+ memberchk(wh, Cues) -> Kind = none  % "Does that work?"
    ;   memberchk(question, Cues), \+ has(Acts, [accept, confirm]) -> Kind = other
    ;   Kind = none
    ).
