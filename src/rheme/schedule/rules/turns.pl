% One turn: every reading is interpreted against the state of the dialog, and the most certain one wins.
%
% The state is state(Number, Memory, Deal, Floor).
%   Memory  memory(Focus, First, Meeting, Length, Guests): recent times, the first suggestion, and what is to be held.
%   Floor   floor(Waiter, Awaited, Service): who waits for what, and clerk(Speaker), customer(Speaker) or `none`.

:- module(turns, [opening_state/1, interpret/6, outcome/2]).
:- use_module(act_rules).
:- use_module(clauses).
:- use_module(mentions).
:- use_module(negotiation).
:- use_module(neighbours).
:- use_module(time_rules).

% Older times are forgotten, so that a turn costs the same however long the dialog is.
focus_size(12).

opening_state(state(0, memory([], none, none, none, []), Deal, floor(none, none, none))) :- no_deal(Deal).

% interpret(+Readings, +Speaker, +Clock, +State0, -State, -Result)
% A reading is Cost-Items, the Clock is clock(Now, Order), and the Result is turn(Acts, Times, Rules).
interpret(Readings, Speaker, Clock, State0, State, Result) :-
    interpretations(Readings, Speaker, Clock, State0, Scored),
    sort(1, @>=, Scored, [scored(_, State, Result)|_]).

interpretations([], _, _, _, []).
interpretations([Reading|Readings], Speaker, Clock, State, [Scored|Others]) :-
    interpretation(Reading, Speaker, Clock, State, Scored),
    interpretations(Readings, Speaker, Clock, State, Others).

interpretation(Cost-Items, Speaker, Clock, state(Last, Memory0, Deal0, Floor0), scored(Score, State, Result)) :-
    Number is Last + 1,
    awaited(Floor0, Speaker, Deal0, Awaited),
    wanted(Awaited, Deal0, Memory0, Wanted),
    vetted(Items, Wanted, Vetted),
    noted(Vetted, Memory0, Memory1),
    ( Awaited == ending -> clauses([ending|Vetted], Split) ; clauses(Vetted, Split) ),
    mentions(Split, Clauses),
    turn_cues(Clauses, Said),
    ( Deal0 \= deal(_, none, _) -> append(Said, [agreed], Cues) ; Number =< 2 -> append(Said, [early], Cues) ; Cues = Said ),
    service(Floor0, Speaker, Cues, Service, Part),
    Turn = turn(Number, Speaker, Clock, setting(Awaited, Part, Cues), Deal0),
    steps(Clauses, Turn, Memory1, Memory2, Deal0, Deal1, Steps),
    summary(Steps, Certainty, Moves, Times, Rules),
    acts(Moves, Part, Cues, Acts),
    floor(Acts, Moves, Cues, Speaker, Part, Awaited, Floor0, Service, Floor),
    booked_hours(Service, Memory2, Deal1, Deal),
    doubts(Items, Vetted, Cost, Doubt),
    Score is Certainty - Doubt,
    State = state(Number, Memory2, Deal, Floor),
    refined(Times, Part, [], Listed),
    Result = turn(Acts, Listed, Rules).

% A reading is the worse for each piece that turned out to be no time.
doubts([], [], Doubt, Doubt).
doubts([Item|Items], [Kept|Vetted], Doubt0, Doubt) :-
    ( Kept == word, Item \== word -> Doubt1 is Doubt0 + 30 ; Doubt1 = Doubt0 ),
    doubts(Items, Vetted, Doubt1, Doubt).

% What the speaker is expected to answer. An offer stays open to those who have not answered it.
awaited(floor(Waiter, Kind, _), Speaker, deal(table(Times, Proposer, Answers), _, _), Awaited) :-
    (   Waiter \== Speaker, Kind \== none -> Awaited = Kind
    ;   Times = [_|_], Proposer \== Speaker, Proposer \== none, \+ memberchk(Speaker-_, Answers) -> Awaited = offer
    ;   Awaited = none
    ).

wanted(Awaited, deal(table(Offers, _, _), _, _), memory(Focus, _, _, _, _), Wanted) :-
    (   memberchk(Awaited, [time, ending]) -> Wanted = time
    ;   memberchk(Awaited, [other, readback]) -> Wanted = other
    ;   Awaited == offer, Offers = [_, _|_] -> Wanted = choice
    ;   Focus == [] -> Wanted = none
    ;   Wanted = talk
    ).

% The event is the first that is named; guests are the names after "with".
noted([], Memory, Memory).
noted([Item|Items], Memory0, Memory) :-
    (   Item = meeting(_, _, _), Memory0 = memory(Focus, First, none, Length, Guests)
    ->  Memory1 = memory(Focus, First, Item, Length, Guests)
    ;   Item == with, names(Items, [Name|Names]), Memory0 = memory(Focus, First, Meeting, Length, Guests),
        atomic_list_concat([Name|Names], ' ', Guest), \+ memberchk(Guest, Guests), \+ nth1(20, Guests, _)
    ->  Memory1 = memory(Focus, First, Meeting, Length, [Guest|Guests])
    ;   Memory1 = Memory0
    ),
    noted(Items, Memory1, Memory).

names([person(Name)|Items], [Name|Names]) :- !, names(Items, Names).
names(_, []).

turn_cues([], []).
turn_cues([clause(Cues, Mentions)|Clauses], All) :-
    ( member(Mention, Mentions), \+ is_length(Mention, _) -> All = [time|Own] ; All = Own ),
    append(Cues, Rest, Own),
    turn_cues(Clauses, Rest).

is_length(mention(none, none, none, Length, _), Length).

% Who asks for a booking is the customer, and who offers to make one is the clerk.
service(floor(_, _, Known), Speaker, Cues, Service, Part) :-
    (   memberchk(time, Cues), has(Cues, [readback, check]), \+ memberchk(early, Cues),
        ( memberchk(readback, Cues) -> has(Cues, [order, check]) ; Known == none, memberchk(order, Cues) )
    ->  Service = clerk(Speaker)
    ;   Known \== none, has(Cues, [offering, help]), memberchk(question, Cues), \+ has(Cues, [search, want, enough, thank])
    ->  Service = clerk(Speaker)
    ;   Known \== none -> Service = Known
    ;   memberchk(search, Cues), \+ has(Cues, [offering, need]) -> Service = customer(Speaker)
    ;   memberchk(order, Cues), has(Cues, [offering, readback, booked, success, when]), \+ has(Cues, [want, query])
    ->  Service = clerk(Speaker)
    ;   memberchk(order, Cues), has(Cues, [want, query, need, early]) -> Service = customer(Speaker)
    ;   memberchk(readback, Cues), memberchk(time, Cues), \+ memberchk(question, Cues)
    ->  Service = clerk(Speaker)
    ;   Service = none
    ),
    (   Service == none -> Part = peer
    ;   ( Service = clerk(Speaker) ; Service = customer(Other), Other \== Speaker ) -> Part = clerk
    ;   Part = customer
    ).

steps([], _, Memory, Memory, Deal, Deal, []).
steps([Clause|Clauses], Turn, Memory0, Memory, Deal0, Deal, [Step|Steps]) :-
    step(Clause, Turn, Memory0, Memory1, Deal0, Deal1, Step),
    steps(Clauses, Turn, Memory1, Memory, Deal1, Deal, Steps).

% Times and acts are resolved together: each good meaning of the times is tried with the rules for acts.
step(clause(Cues, Mentions), Turn, Memory0, Memory, Deal0, Deal, step(Certainty, Moves, Times, Rules)) :-
    Turn = turn(Number, Speaker, clock(Now, Order), Setting, Before),
    Memory0 = memory(Focus0, First0, Meeting, Length0, Guests),
    times(Mentions, scene(Now, Order, Focus0, Meeting, First0), Number, Speaker, Candidates),
    best_move(Candidates, Cues, Speaker, Before, Focus0, Setting, best(_, Said, Times, Rules, Certainty)),
    bygone(Times, Now, Said, Move),
    Move = move(Role, Answer0, _, _, _, _),
    (   Rules = rules(_, Fired), is_idle(Answer0, Fired, Speaker, Setting, Deal0) -> Answer = none
    ;   Role == constrain, Deal0 = deal(table(_, _, Answers), _, _), memberchk(Speaker-yes, Answers) -> Answer = Answer0
    ;   implied(Role, Answer0, Times, Speaker, Before, Answer)
    ),
    carried_out(Role, Answer, Times, Turn, Focus0, Deal0, Deal),
    focused(Times, Role, Answer, Turn, Deal0, Focus0, Focus),
    (   Role == suggest, Times = [Time|_], improves(Time, First0) -> First = said(Time, Number, Speaker, Role)
    ;   First = First0
    ),
    (   member(mention(_, _, _, Length, _), Mentions), is_meeting_length(Length, Cues, Setting)
    ->  ( ( Times == [] ; Length0 == none, Setting = setting(_, peer, _) ) -> Limits = constrain ; Limits = none )
    ;   Length = Length0,
        ( Mentions = [Mention], is_length(Mention, _), memberchk(need, Cues) -> Limits = constrain ; Limits = none )
    ),
    Moves = [Move, Answer, Limits],
    Memory = memory(Focus, First, Meeting, Length, Guests).

% A day that is over is not put forward: "it has hurt since yesterday".
bygone(Times, Now, move(suggest, A, B, C, D, E), move(none, A, B, C, D, E)) :-
    \+ ( member(time(days(_, End, _), _, _), Times), End > Now // 1440 ), Times \== [], !.
bygone(_, _, Move, Move).

% The first suggestion is the first with a clock time, or until then the first with a day.
improves(time(days(_, _, day), _, _), none).
improves(time(_, at(_, _), _), said(time(_, Minutes, _), _, _, _)) :- Minutes \= at(_, _).

is_meeting_length(Length, Cues, setting(Awaited, _, _)) :-
    Length \== none, Length =< 12 * 60,
    \+ is_negative(Cues),
    (   has(Cues, [need, want, free, can, propose, meeting, order, question, good]) -> true
    ;   Cues == [] -> true
    ;   memberchk(Awaited, [other, time, ending])
    ).

% times(+Mentions, +Scene, +Number, +Speaker, -Candidates), each times(Certainty, Times, Rules).
times([], _, _, _, [times(0, [], [])]).
times([Mention|Mentions], Scene, Number, Speaker, Candidates) :-
    (   \+ is_length(Mention, _), meanings(Mention, Scene, [Best|Others])
    ->  Best = merging(Certainty, Time, Rules),
        (   Mentions == []
        ->  findall(times(Less, [Other], [Why]), ( member(merging(Less, Other, Why), [Best|Others]), Less > Certainty - 15 ),
                    Candidates)
        ;   Scene = scene(Now, Order, Focus, Meeting, First),
            Later = scene(Now, Order, [said(Time, Number, Speaker, mention)|Focus], Meeting, First),
            times(Mentions, Later, Number, Speaker, [times(More, Times, Whys)|_]),
            Least is min(Certainty, max(More, Certainty * (1 - sign(More)))),
            Candidates = [times(Least, [Time|Times], [Rules|Whys])]
        )
    ;   times(Mentions, Scene, Number, Speaker, Candidates)
    ).

best_move([times(Sure, Times, Why)|Candidates], Cues, Speaker, Deal, Focus, Setting, Best) :-
    standing(Times, Speaker, Deal, Focus, Standing),
    moves(Cues, Times, Standing, Setting, [merging(Certainty, Move, Rules)|_]),
    Move = move(_, _, _, _, _, _),
    term_variables(Move, Open),
    maplist(=(none), Open),
    % Who takes up an offer means all of it.
    ( Move = move(accept, _, _, _, _, _), Times = [time(_, at(_, _), _)|_] -> Bonus = 20 ; Bonus = 0 ),
    Score is Sure + Certainty + Bonus,
    % Between readings, what counts is that a time is plausible, and more so that it is one already spoken of.
    ( Times == [] -> Fit = 0 ; Standing == new -> Fit is min(Sure - 60, 0) ; Fit = 10 ),
    (   Candidates \== [], best_move(Candidates, Cues, Speaker, Deal, Focus, Setting, Other),
        Other = best(Better, _, _, _, _), Better > Score
    ->  Best = Other
    ;   Best = best(Score, Move, Times, rules(Why, Rules), Fit)
    ).

% What sounds like an excuse is small talk from a speaker who has just accepted, and a meeting is cancelled once.
is_idle(reject, Rules, Speaker, _, deal(table(_, _, Answers), _, _)) :-
    memberchk(excuse, Rules), \+ memberchk(refusal, Rules),
    memberchk(Speaker-yes, Answers).
is_idle(book, _, _, setting(_, peer, Turn), deal(table(Offers, _, Answers), none, _)) :-
    \+ memberchk(time, Turn),
    ( Offers == [] -> true ; memberchk(_-no, Answers) ).
is_idle(cancel, _, _, setting(none, _, Turn), deal(table([], _, _), none, _)) :- has(Turn, [okay, acknowledge]).

% To be away at a time that is on offer is to refuse it.
implied(absent, none, Times, Speaker, deal(table(Offers, Proposer, _), _, _), refuse) :-
    Proposer \== Speaker,
    member(Time, Times), member(Offer, Offers),
    overlap(Time, Offer),
    ( Time = time(_, none, _) ; Offer \= time(_, none, _) ),
    Time = time(days(Start, End, _), _, _), Offer = time(days(First, Last, _), _, _), Start =< First, End >= Last, !.
implied(constrain, none, [time(Days, bound(Bound, Limit), _)], Speaker, deal(table(Offers, Proposer, _), _, _), reject) :-
    Proposer \== Speaker,
    Offers = [time(Days, at(Start, _), _)],
    ( Bound == after -> Start < Limit ; Start > Limit ), !.
implied(none, consent, [], Speaker, deal(table([_], Proposer, Answers), none, _), accept) :-
    Proposer \== Speaker, \+ memberchk(_-no, Answers), !.
implied(_, Answer, _, _, _, Answer).

carried_out(Role, Answer, Times, turn(Number, Speaker, _, setting(Awaited, Part, _), Before), Focus, Deal0, Deal) :-
    (   Answer == book -> played(Role, Times, Speaker, Deal0, Deal1), answered(book, Speaker, Deal1, Deal)
    ;   (   Awaited == readback, memberchk(Answer, [reject, cancel]) -> Deal1 = Deal0
        ;   Awaited == time, Answer == reject, Deal0 = deal(table(_, Speaker, _), _, _) -> Deal1 = Deal0
        ;   memberchk(Answer, [reject, cancel, fail]), memberchk(said(_, Number, _, suggest), Focus)
        ->  % An excuse that follows the speaker's own suggestion is for what stood before it.
            answered(Answer, Speaker, Before, deal(_, Agreed, Booked)),
            Deal0 = deal(Table, _, _),
            Deal1 = deal(Table, Agreed, Booked)
        ;   answered(Answer, Speaker, Deal0, Deal1)
        ),
        (   Role == suggest
        ->  findall(Time, member(said(Time, Number, _, suggest), Focus), Earlier),
            exclude([Vague]>>( Vague = time(_, none, _), member(Exact, Times), overlap(Vague, Exact) ), Earlier, Others),
            append(Others, Times, Offers),
            played(suggest, Offers, Speaker, Deal1, Deal)
        ;   Role == ask_confirm, Part == clerk -> played(read_back, Times, Speaker, Deal1, Deal)
        ;   Role == absent, Answer \== refuse -> Deal = Deal1
        ;   played(Role, Times, Speaker, Deal1, Deal)
        )
    ).

focused([], _, Answer, turn(Number, Speaker, _, _, _), deal(table([Time], _, _), _, _), Focus0, Focus) :-
    Answer == reject, !,
    remembered(said(Time, Number, Speaker, reject), Focus0, Focus).
focused([], _, _, _, _, Focus, Focus).
focused([Time|Times], Role, _, Turn, Deal, Focus0, Focus) :-
    Turn = turn(Number, Speaker, _, _, _),
    remembered(said(Time, Number, Speaker, Role), Focus0, Focus1),
    focused(Times, Role, none, Turn, Deal, Focus1, Focus).

remembered(Said, Focus0, [Said|Focus]) :-
    Said = said(Time, _, _, Role),
    ( selectchk(said(Time, _, _, Role), Focus0, Others) -> true ; Others = Focus0 ),
    focus_size(Size),
    ( length(Others, Size) -> once(append(Focus, [_], Others)) ; Focus = Others ).

summary([], 0, [], [], []).
summary([step(Sure, Own, Said, Why)|Steps], Certainty, Moves, Times, Rules) :-
    summary(Steps, Rest, Later, Others, Rules1),
    Certainty is Sure + Rest,
    Own = [move(Role, _, Asks, Greets, Thanks, Closes)|More],
    append([Greets|More], [Role, Asks, Thanks, Closes|Later], Moves),
    Why = rules(Whys, Fired),
    append(Fired, Rules1, Rules),
    findall(Role-Time-Rule, ( nth1(N, Said, Time), nth1(N, Whys, Rule) ), Own1),
    append(Own1, Others, Times).

% A time is listed once, and a day not beside a time on that day, unless it is answered: "Thursday, but after 7".
refined([], _, _, []).
refined([Role-Time-Rules|Said], Part, Before, Listed) :-
    (   (   memberchk(Time, Before)
        ;   Time = time(Days, none, _), \+ is_answered(Role, Part, Said),
            ( member(_-time(Days, Minutes, _)-_, Said) ; member(time(Days, Minutes, _), Before) ), Minutes \== none
        ;   Role-Part == reject-clerk, memberchk(same_hours(_), Rules), memberchk(same_day(_), Rules)  % "not then"
        )
    ->  Listed = More, Seen = Before
    ;   Listed = [timed(Time, Rules)|More], Seen = [Time|Before]
    ),
    refined(Said, Part, Seen, More).

is_answered(reject, _, _).
is_answered(absent, _, _).
is_answered(accept, peer, [suggest-_-_|_]).

% The acts of the contract, each once. To acknowledge is an act only in a turn that does little else.
acts(Moves, Part, Cues, Acts) :-
    findall(Act, ( member(Move, Moves), act(Move, Act) ), All),
    list_to_set(All, Set),
    exclude(is_outdone(Set, Part, Cues), Set, Kept),
    ( Kept == [] -> Acts = [other] ; Acts = Kept ).

act(absent, constrain) :- !.
act(book, confirm) :- !.
act(Move, reject) :- memberchk(Move, [refuse, fail, cancel]), !.
act(Move, Move) :- Move \== none, Move \== consent, Move \== postpone.

is_outdone(Acts, _, _, acknowledge) :- has(Acts, [accept, reject, confirm, ask_confirm]).
is_outdone(Acts, _, Cues, reject) :- 
    memberchk(accept, Acts),
    \+ has(Cues, [unable, bad, busy, off, cancel, no, sorry, prefer]), \+ ( memberchk(not, Cues), \+ memberchk(word, Cues) ).
is_outdone(Acts, _, _, suggest) :- memberchk(ask_confirm, Acts).
is_outdone(Acts, clerk, _, Act) :- memberchk(Act, [close, ask_time, constrain]), memberchk(ask_confirm, Acts).
is_outdone(Acts, clerk, _, accept) :- has(Acts, [ask_confirm, confirm, suggest, ask_time]).
is_outdone(Acts, _, Cues, greet) :- memberchk(close, Acts), \+ memberchk(early, Cues), \+ has(Acts, [accept, reject, suggest]).
is_outdone(Acts, customer, _, ask_time) :- memberchk(suggest, Acts).
is_outdone(Acts, _, Cues, accept) :- 
    memberchk(confirm, Acts),
    ( memberchk(agreed, Cues) -> true ; \+ has(Cues, [yes, okay, good, take]) ).
is_outdone(Acts, _, _, confirm) :- has(Acts, [ask_confirm, reject]).

% floor(+Acts, +Moves, +Cues, +Speaker, +Part, +Awaited, +Floor0, +Service, -Floor)
floor(Acts, _, Cues, Speaker, Part, Awaited, _, Service, floor(Speaker, Kind, Service)) :-
    (   memberchk(ask_confirm, Acts) -> ( Part == clerk -> Kind = readback ; Kind = check )
    ;   Awaited == readback, memberchk(reject, Acts) -> Kind = correction
    ;   memberchk(suggest, Acts) -> Kind = offer
    ;   memberchk(ask_time, Acts) -> ( memberchk(ending, Cues) -> Kind = ending ; Kind = time )
    ;   Part == customer, memberchk(accept, Acts), ( Awaited == readback ; \+ has(Cues, [search, when]) ) -> Kind = booking
    ;   memberchk(help, Cues), Part \== customer -> Kind = help
    ;   Part == clerk, memberchk(offering, Cues), memberchk(order, Cues), memberchk(free, Cues) -> Kind = readback
    ;   memberchk(question, Cues), \+ has(Acts, [accept, confirm]) -> Kind = other
    ;   Kind = none
    ).

% An order keeps its clock time when only its day is changed.
booked_hours(Service, memory(Focus, _, _, _, _), deal(Table, Agreed0, Booked0), deal(Table, Agreed, Booked)) :-
    Service \== none,
    Agreed0 = time(days(Day, End, day), none, _), End =:= Day + 1,
    member(said(time(_, at(Start, Last), Zone), _, _, Role), Focus), Role \== absent, !,
    Agreed = time(days(Day, End, day), at(Start, Last), Zone),
    ( Booked0 == Agreed0 -> Booked = Agreed ; Booked = Booked0 ).
booked_hours(_, _, Deal, Deal).

% outcome(+State, -Outcome): outcome(Agreed, Offers, Event, Guests). A length that was given sets the end.
outcome(state(_, memory(_, _, Meeting, Length, Guests), deal(table(Offers, _, Answers), Settled, _), _), Outcome) :-
    (   Settled = time(Days, at(Start, none), Zone), Length \== none
    ->  End is Start + Length, Agreed = time(Days, at(Start, End), Zone)
    ;   Agreed = Settled
    ),
    ( Answers == [] -> Open = Offers ; Open = [] ),
    ( Meeting = meeting(Event, _, _) -> true ; Event = none ),
    reverse(Guests, InOrder),
    Outcome = outcome(Agreed, Open, Event, InOrder).
