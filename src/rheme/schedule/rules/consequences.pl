% What a move comes to, given how the negotiation stands.

:- module(consequences, [answer/7, carried_out/7]).
:- use_module(clauses).
:- use_module(negotiation).

% answer(+Role, +Said, +Times, +Rules, +Turn, +Deal, -Answer): the clause's answer to what is on the table.
% It may be less than the rules for acts have Said, or more.
answer(Role, Said, Times, Rules, turn(utterance(_, Speaker, _, _), Setting, Before), Deal, Answer) :-
    (   is_idle(Said, Rules, Speaker, Setting, Deal) -> Answer = none
    ;   Said == reject, memberchk(counter_proposal, Rules), narrows(Times, Before) -> Answer = none
    ;   \+ ( Role == constrain, has_accepted(Speaker, Deal) ),
        Before = deal(table(_, Proposer, _), _, _), Proposer \== Speaker,
        implied(Role, Said, Times, Before, Implied)
    ->  Answer = Implied
    ;   Answer = Said
    ).

has_accepted(Speaker, deal(table(_, _, Answers), _, _)) :- memberchk(Speaker-yes, Answers).

% To prefer Sunday is not to refuse the weekend.
narrows([Time|_], deal(table([Offer], _, _), _, _)) :- Offer = time(_, none, _), overlap(Time, Offer).

% What sounds like an excuse is small talk from a speaker who has just accepted.
is_idle(reject, Rules, Speaker, _, Deal) :-
    memberchk(excuse, Rules), \+ memberchk(refusal, Rules),
    has_accepted(Speaker, Deal).
% "I'll tell him" books nothing unless a time stands.
is_idle(book, _, _, setting(_, peer, Turn), deal(table(Offers, _, Answers), none, _)) :-
    \+ memberchk(time, Turn),
    ( Offers == [] -> true ; memberchk(_-no, Answers) ).
% "Very well, it is cancelled" does not cancel again.
is_idle(cancel, _, _, setting(none, _, Turn), deal(table([], _, _), none, _)) :- has(Turn, [okay, acknowledge]).

% To be away for all of a time that is on offer is to refuse it.
implied(absent, none, Times, deal(table(Offers, _, _), _, _), refuse) :-
    member(Time, Times), member(Offer, Offers),
    overlap(Time, Offer),
    Time = time(days(Start, End, _), Minutes, _), Offer = time(days(First, Last, _), Offered, _),
    ( Minutes == none ; Offered \== none ),
    Start =< First, End >= Last.
% So is a bound that rules it out.
implied(constrain, none, [time(Days, bound(Bound, Limit), _)], deal(table([Offer], _, _), _, _), reject) :-
    Offer = time(Days, at(Start, _), _),
    ( Bound == after -> Start < Limit ; Start > Limit ).
% "Count me in" takes up the offer that stands, whatever has been said since.
implied(none, consent, [], deal(table([_], _, Answers), none, _), accept) :- \+ memberchk(_-no, Answers).

% carried_out(+Role, +Answer, +Times, +Turn, +Focus, +Deal0, -Deal). A booking is of the clause's own time;
% any other answer is to what stood before.
carried_out(Role, book, Times, turn(utterance(_, Speaker, _, _), _, _), _, Deal0, Deal) :- !,
    played(Role, Times, Speaker, Deal0, Deal1),
    answered(book, Speaker, Deal1, Deal).
carried_out(Role, Answer, Times, Turn, Focus, Deal0, Deal) :-
    after_answer(Answer, Turn, Focus, Deal0, Deal1),
    after_role(Role, Answer, Times, Turn, Focus, Deal1, Deal).

after_answer(Answer, turn(utterance(Number, Speaker, _, _), setting(Awaited, _, _), Before), Focus, Deal0, Deal) :-
    (   % To correct an order is not to withdraw it.
        Awaited == readback, memberchk(Answer, [reject, cancel])
    ->  Deal = Deal0
    ;   % "Anything earlier?" "No." leaves the offer as it is.
        Awaited == time, Answer == reject, Deal0 = deal(table(_, Speaker, _), _, _)
    ->  Deal = Deal0
    ;   % An excuse that follows the speaker's own suggestion is for what stood before it.
        memberchk(Answer, [reject, cancel, fail]), memberchk(said(_, Number, _, suggest), Focus)
    ->  answered(Answer, Speaker, Before, deal(_, Agreed, Booked)),
        Deal0 = deal(Table, _, _),
        Deal = deal(Table, Agreed, Booked)
    ;   answered(Answer, Speaker, Deal0, Deal)
    ).

after_role(Role, Answer, Times, turn(utterance(Number, Speaker, _, _), setting(_, Part, _), _), Focus, Deal0, Deal) :-
    (   Role == suggest
    ->  findall(Time, ( member(said(Time, Number, _, suggest), Focus), \+ is_narrowed(Time, Times) ), Earlier),
        reverse(Earlier, InOrder),
        append(InOrder, Times, Offers),
        played(suggest, Offers, Speaker, Deal0, Deal)
    ;   Role == ask_confirm, Part == clerk -> played(read_back, Times, Speaker, Deal0, Deal)
    ;   Role == absent, Answer \== refuse -> Deal = Deal0
    ;   Role == accept, Part == peer, Times = [Time], objector(Time, Speaker, Focus, Deal0, Other)
    ->  Deal0 = deal(_, Agreed, Booked),
        Deal = deal(table(Times, Speaker, [Other-no]), Agreed, Booked)
    ;   played(Role, Times, Speaker, Deal0, Deal)
    ).

% Someone else has refused the time, and has not come round to it.
objector(Time, Speaker, Focus, Deal, Other) :-
    member(said(_, _, Other, reject), Focus), Other \== Speaker,
    once(( member(said(Latest, _, Other, Role), Focus), overlap(Latest, Time) )),
    Role == reject,
    \+ ( Time = time(_, none, _), Latest \= time(_, none, _) ),
    \+ has_accepted(Other, Deal),
    Deal \= deal(table(_, Other, _), _, _).

% "Friday? Say at ten" is one offer.
is_narrowed(Vague, Times) :- Vague = time(_, none, _), member(Exact, Times), overlap(Vague, Exact), !.
