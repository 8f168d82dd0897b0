% Where the negotiation stands: deal(Table, Agreed, Booked).
%   Table   table(Times, Proposer, Answers): what was last put forward, and Speaker-yes or Speaker-no for each answer.
%   Agreed  a time that all who have spoken of it accept, or `none`.
%   Booked  the last one that was confirmed. A later booking that fails leaves it standing.

:- module(negotiation, [no_deal/1, standing/5, answered/4, played/5, overlap/2]).
:- use_module(clocks).

no_deal(deal(table([], none, []), none, none)).

% standing(+Times, +Speaker, +Deal, +Focus, -Standing)
standing([], _, _, _, none).
standing([Time|_], Speaker, deal(table(Times, Proposer, Answers), Agreed, _), Focus, Standing) :-
    (   member(Offer, Times), restates(Time, Offer)
    ->  (   Agreed \== none, restates(Time, Agreed), ( Proposer == Speaker ; memberchk(Speaker-yes, Answers) )
        ->  Standing = settled
        ;   Proposer == Speaker -> Standing = own
        ;   Standing = offered
        )
    ;   Agreed \== none, restates(Time, Agreed) -> Standing = settled
    ;   Time = time(Days, at(Start, _), _), Times = [time(Days, none, _)], Proposer \== Speaker,
        memberchk(said(time(_, at(Start, _), _), _, Proposer, suggest), Focus)
    ->  Standing = offered
    ;   Time = time(_, at(_, _), _), member(said(Offer, _, Other, suggest), Focus), Other \== Speaker,
        restates(Time, Offer)
    ->  Standing = offered
    ;   Standing = new
    ).

% restates(+Time, +Earlier): it says the same, or less.
restates(time(Days, Minutes, _), time(Days, Earlier, _)) :-
    (   Minutes == none -> true
    ;   Minutes = at(Start, _) -> Earlier = at(Start, _)
    ;   Minutes = part(From, To) -> Earlier \== none, start_of(Earlier, Start), Start >= From, Start < To
    ).

overlap(time(days(Start, End, _), Minutes, _), time(days(First, Last, _), Others, _)) :-
    Start < Last, First < End,
    (   extent(Minutes, From, To), extent(Others, Opens, Closes) -> From < Closes, Opens < To
    ;   Minutes \= bound(_, _)
    ).

extent(at(Start, End), Start, Last) :- ( End == none -> Last is Start + 1 ; Last = End ).
extent(part(Start, End), Start, End).

% A week is no appointment, nor is "after 3".
is_definite(time(days(_, _, day), Minutes, _)) :- Minutes \= bound(_, _).

% answered(+Answer, +Speaker, +Deal0, -Deal), for an answer that names no time.
answered(accept, Speaker, Deal0, Deal) :-
    Deal0 = deal(table([Time|Times], Proposer, _), _, _),
    Proposer \== Speaker, !,
    accepted([Time|Times], Speaker, Deal0, Deal).
answered(consent, Speaker, Deal0, Deal) :-
    Deal0 = deal(table(_, _, Answers), _, _),
    \+ memberchk(_-no, Answers), !,
    answered(accept, Speaker, Deal0, Deal).
answered(confirm, Speaker, Deal0, Deal) :-
    Deal0 = deal(table([Time], _, _), _, _), !,
    accepted([Time], Speaker, Deal0, Deal).
answered(book, _, deal(Table, Agreed, Booked0), deal(Table, Booked, Booked)) :- !,
    (   Table = table([Time], _, Answers), is_definite(Time), \+ ( Agreed \== none, memberchk(_-no, Answers) )
    ->  Booked = Time
    ;   Agreed \== none -> Booked = Agreed
    ;   Booked = Booked0
    ).
answered(reject, Speaker, Deal0, Deal) :- !,
    Deal0 = deal(table(Times, _, _), Agreed, _),
    ( Times == [], Agreed \== none -> refused([Agreed], Speaker, Deal0, Deal) ; refused(Times, Speaker, Deal0, Deal) ).
answered(fail, Speaker, deal(table(Times, Proposer, Answers), _, Booked), Deal) :- !,
    with_answer(Speaker-no, Answers, Later),
    Deal = deal(table(Times, Proposer, Later), Booked, Booked).
answered(Answer, _, _, Deal) :- memberchk(Answer, [cancel, postpone]), !, no_deal(Deal).
answered(_, _, Deal, Deal).

% played(+Role, +Times, +Speaker, +Deal0, -Deal)
played(_, [], _, Deal, Deal) :- !.
played(suggest, Said, Speaker, Deal0, deal(table(Times, Speaker, []), Agreed, Booked)) :- !,
    Deal0 = deal(table(Offers, Proposer, Answers), Agreed0, Booked),
    % Who repeats the day of an offer that still stands repeats its hours.
    (   Said = [Day], Day = time(_, none, _), Proposer-Answers == Speaker-[], include(restates(Day), Offers, [Whole])
    ->  Times = [Whole]
    ;   Times = Said
    ),
    % Once a time of day is in question, the day alone is no agreement.
    ( Agreed0 = time(_, Minutes, _), Minutes \= at(_, _) -> Agreed = Booked ; Agreed = Agreed0 ).
played(ask_confirm, [Said|_], _, Deal, Deal) :- Deal = deal(table([Time], _, _), _, _), restates(Said, Time), !.
played(read_back, Said, Speaker, deal(_, Agreed, Booked), deal(table([Time], Speaker, []), Agreed, Booked)) :-
    member(Time, Said), Time = time(_, at(_, _), _), !.
played(Role, [Said|_], Speaker, Deal, deal(table([Time], Speaker, []), Agreed, Booked)) :-
    memberchk(Role, [ask_confirm, read_back]), !,
    Deal = deal(_, Agreed, Booked),
    completed(Deal, Said, Time).
played(Role, Said, Speaker, Deal0, Deal) :- memberchk(Role, [accept, confirm]), !,
    maplist(completed(Deal0), Said, Times),
    accepted(Times, Speaker, Deal0, Deal).
played(Role, Times, Speaker, Deal0, Deal) :- memberchk(Role, [reject, absent]), !, refused(Times, Speaker, Deal0, Deal).
played(_, _, _, Deal, Deal).

% "Monday it is" takes the hours that were offered for Monday.
completed(deal(table(Times, _, _), Agreed, _), Said, Time) :-
    (   findall(Whole, ( member(Whole, Times), restates(Said, Whole) ), [Whole]) -> fuller(Said, Whole, Time)
    ;   Agreed \== none, restates(Said, Agreed) -> fuller(Said, Agreed, Time)
    ;   Time = Said
    ).

fuller(Said, Whole, Time) :- ( Said = time(_, at(_, End), _), End \== none -> Time = Said ; Time = Whole ).

% When those who are invited pick different offers, the latest pick is a new proposal.
accepted([Time|Times], Speaker, deal(table(Offers, Proposer, Answers), _, Booked), Deal) :-
    \+ ( member(Offer, Offers), overlap(Time, Offer) ),
    Proposer \== Speaker, Proposer \== none,
    member(Other-yes, Answers), Other \== Speaker, Other \== Proposer, !,
    Deal = deal(table([Time|Times], Speaker, []), Booked, Booked).
accepted(Times, Speaker, deal(table(Offers, Proposer0, Answers0), Agreed0, Booked), Deal) :-
    (   Times = [Time|_], member(Offer, Offers), restates(Time, Offer)
    ->  Proposer = Proposer0, ( Offers = [_] -> delete(Answers0, Speaker-_, Others) ; Others = [] )
    ;   Proposer = none, Others = []
    ),
    ( Times = [One], is_definite(One), \+ memberchk(_-no, Others) -> Agreed = One ; Agreed = Agreed0 ),
    with_answer(Speaker-yes, Others, Answers),
    Deal = deal(table(Times, Proposer, Answers), Agreed, Booked).

refused(Times, Speaker, deal(table(Offers, Proposer, Answers), Agreed0, Booked0), deal(Table, Agreed, Booked)) :-
    exclude(is_among(Times), Offers, Left),
    (   Left == [], Offers \== [] -> with_answer(Speaker-no, Answers, Later), Table = table(Offers, Proposer, Later)
    ;   Table = table(Left, Proposer, Answers)
    ),
    ( Booked0 \== none, is_among(Times, Booked0) -> Booked = none ; Booked = Booked0 ),
    ( Agreed0 \== none, is_among(Times, Agreed0) -> Agreed = Booked ; Agreed = Agreed0 ).

% Only a speaker's latest answer counts. In a crowd one is forgotten, and a yes sooner than a no.
with_answer(Speaker-Answer, Answers, [Speaker-Answer|Kept]) :-
    delete(Answers, Speaker-_, Others),
    (   length(Others, 50)
    ->  reverse(Others, Oldest),
        ( selectchk(_-yes, Oldest, Left) -> true ; Oldest = [_|Left] ),
        reverse(Left, Kept)
    ;   Kept = Others
    ).

is_among(Times, Time) :- member(Other, Times), overlap(Other, Time), !.
