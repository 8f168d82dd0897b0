% Which pieces belong together. A mention is mention(Date, Hours, Part, Length, Zone), with `none` for what it lacks.

:- module(mentions, [mentions/2, is_length/1]).
:- use_module(calendar).
:- use_module(clauses).

% mentions(+Clauses, -Grouped): each clause has mentions for pieces. Clauses that share a mention become one.
mentions([], []).
mentions([clause(Cues, Pieces)|Clauses], Grouped) :-
    ( is_courtesy(Cues, Pieces) -> Moved = [] ; turned(Pieces, Cues, Turned), moved(Turned, Cues, Moved) ),
    group(Moved, [], Mentions),
    joined(Clauses, Cues, Mentions, Grouped).

is_length(mention(none, none, none, _, _)).

% "How can I help you today?" puts no day forward.
is_courtesy(Cues, [shift(length(0, _, _, _), _, _)]) :- has(Cues, [help, enough, bye, thank, welcome]).

% A bound says when the speaker can: "I can't before 5" is "after 5".
turned(Pieces, Cues, Turned) :-
    select(hours(Clock, none, Bound), Pieces, hours(Clock, none, Opposite), Turned),
    memberchk(Bound-Opposite, [before-after, until-after, after-before]),
    \+ memberchk(hours(_, _, none), Pieces),
    is_negative(Cues), !.
turned(Pieces, _, Pieces).

% "Push it back an hour" is "an hour later".
moved(Pieces, Cues, [shift(Length, Sign, focus)|Rest]) :-
    select(Length, Pieces, Rest),
    Length = length(_, _, _, _),
    (   memberchk(earlier, Cues) -> Sign = -1
    ;   has(Cues, [later, change]), Rest == [] -> Sign = 1
    ), !.
moved(Pieces, _, Pieces).

% group(+Pieces, +Mentions0, -Mentions), with the latest mention first.
group([], Mentions, Mentions).
group([Piece|Pieces], Mentions0, Mentions) :-
    (   Piece == or -> alternative(Pieces, Mentions0, Mentions)
    ;   Piece == limit -> apart(Pieces, Mentions0, Mentions)
    ;   Piece == ending -> ended(Pieces, Rest), group(Rest, Mentions0, Mentions)
    ;   Mentions0 = [Last|Earlier], add(Piece, Last, Mention) -> group(Pieces, [Mention|Earlier], Mentions)
    ;   opened(Piece, Pieces, Mentions0, Mentions)
    ).

opened(Piece, Pieces, Mentions0, Mentions) :-
    add(Piece, mention(none, none, none, none, none), Mention),
    group(Pieces, [Mention|Mentions0], Mentions).

% "Any day next week but Monday" are two, and "Thursday only after 3" is one.
apart([Piece|Pieces], Mentions0, Mentions) :- Piece = day(_, _, _, _), !, opened(Piece, Pieces, Mentions0, Mentions).
apart(Pieces, Mentions0, Mentions) :- group(Pieces, Mentions0, Mentions).

% "At 3 or 4 on Tuesday" are both on Tuesday.
alternative([Piece|Pieces], [Last|Earlier], Mentions) :- \+ memberchk(Piece, [or, ending, limit]), !,
    opened(Piece, Pieces, [], Later),
    (   Last = mention(none, Hours, Part, Length, Zone), last(Later, mention(Date, Other, Otherwise, _, _)),
        Other-Otherwise \== none-none
    ->  Completed = mention(Date, Hours, Part, Length, Zone)
    ;   Completed = Last
    ),
    append(Later, [Completed|Earlier], Mentions).
alternative(Pieces, Mentions0, Mentions) :- group(Pieces, Mentions0, Mentions).

ended([hours(Clock, none, none)|Pieces], [hours(Clock, none, end)|Pieces]) :- !.
ended(Pieces, Pieces).

add(_, mention(option(_), _, _, _, _), _) :- !, fail.
add(option(Rank), Mention, mention(option(Rank), none, none, none, none)) :- !,
    Mention = mention(none, none, none, none, none).
add(hours(From, To, Bound), mention(Date, Old, Part, Length, Zone), mention(Date, Hours, Part, Length, Zone)) :- !,
    (   ( Old == none ; Old == same ) -> Hours = hours(From, To, Bound)
    ;   Old = hours(Start, none, Opening), To == none, memberchk(Bound, [until, end]), memberchk(Opening, [none, after])
    ->  Hours = hours(Start, From, none)
    ;   Old = hours(Start, none, after), Bound-To == before-none -> Hours = hours(Start, From, none)
    ).
add(same, mention(Date, Old, Part, Length, Zone), mention(Date, same, Part, Length, Zone)) :- !, Old == none.
add(daypart(From, To, Half), mention(Date, Hours, Old, Length, Zone), Mention) :- !,
    Old == none,
    Mention = mention(Date, Hours, daypart(From, To, Half), Length, Zone).
add(length(Count, Per, Unit, More), mention(Date, Hours, Part, Old, Zone), Mention) :- !,
    Old == none,
    ( length_minutes(length(Count, Per, Unit, More), Minutes), Minutes >= 5 -> Length = Minutes ; Length = none ),
    Mention = mention(Date, Hours, Part, Length, Zone).
add(zone(Zone), mention(Date, Hours, Part, Length, _), mention(Date, Hours, Part, Length, Zone)) :- !.
add(both(Date, Time), Mention0, Mention) :- !, add(Date, Mention0, Mention1), add(Time, Mention1, Mention).
add(New, mention(Old, Hours, Part, Length, Zone), mention(Date, Hours, Part, Length, Zone)) :-
    (   Old == none -> Date = New
    ;   inside(New, Old, Date) -> true
    ;   inside(Old, New, Date)
    ).

% "Tuesday" and "next week"; "the 3rd" and "in May"; "Monday" and "two weeks from now".
inside(day(none, none, Weekday, none), Period, day(Week, none, Weekday, none)) :- week_of(Period, Week).
inside(day(none, none, Weekday, Number), Period, day(Period, none, Weekday, Number)) :-
    Number \== none,
    ( Period = month(_, _, _) ; Period = period(month, _) ).
inside(span(From, To), Period, span(First, Last)) :- inside(From, Period, First), inside(To, Period, Last).
inside(nth(none, Rank, Count, Unit, Weekday), Period, nth(Period, Rank, Count, Unit, Weekday)) :-
    ( Period = month(_, _, _) ; Period = period(month, _) ).
inside(period(day, that), Week, day(Week, same, none, none)) :- week_of(Week, Week).

week_of(period(Unit, Which), period(Unit, Which)) :- memberchk(Unit, [week, weekend]).
week_of(around(Unit, Base), around(Unit, Base)).
week_of(nth(Within, Rank, 1, week, none), nth(Within, Rank, 1, week, none)).
week_of(beside(none, week, Sign, Base), beside(none, week, Sign, Base)).
week_of(shift(Length, Sign, Base), around(week, shift(Length, Sign, Base))) :-
    Length = length(Count, _, Unit, _),
    ( Unit == day -> Count > 2 ; \+ length_minutes(Length, _) ).

% A mention runs on into a later clause, unless either passes judgement on its own part:
% "So tomorrow, 9:30?", but not "Today is hopeless. At 3?"
joined(Clauses, Cues, Mentions, Grouped) :-
    Mentions = [Last|Earlier],
    \+ has(Cues, [unable, bad, busy, off, not, cancel, formerly, good, okay, take, limit]),
    \+ ( memberchk(need, Cues), Last = mention(none, none, _, none, _) ),
    next_with_pieces(Clauses, Between, clause(More, [Piece|Pieces]), Rest),
    \+ has(More, [unable, bad, busy, not, no, contrast, prefer, or, bye, meet]),
    \+ ( memberchk(question, More), is_statement(Cues, Last) ),
    continues(Piece, Last, Mention), !,
    group(Pieces, [Mention|Earlier], Longer),
    append(Cues, More, All),
    append(Between, Rest, Others),
    joined(Others, All, Longer, Grouped).
joined(Clauses, Cues, Mentions, [clause(Cues, InOrder)|Grouped]) :-
    reverse(Mentions, Given),
    maplist(on_the_same_weekday, Given, InOrder),
    mentions(Clauses, Grouped).

% "The same time next week" is also the same day.
on_the_same_weekday(mention(Date, Hours, Part, Length, Zone), mention(Day, Hours, Part, Length, Zone)) :-
    ( Hours == same, Date = period(week, _) -> Day = day(Date, same, none, none) ; Day = Date ).

% A question does not complete the time of these: "Sunday it is. At 2?" "I leave at 12. Monday?"
is_statement(Cues, Last) :-
    \+ memberchk(question, Cues),
    ( has(Cues, [it_is, have]) -> true ; memberchk(word, Cues), Last = mention(none, _, _, _, _) ).

continues(ending, Mention, Mention) :- !.
continues(Piece, Last, Mention) :- Piece \== or, Piece \== limit, add(Piece, Last, Mention).

next_with_pieces([Clause|Clauses], Between, Next, Rest) :-
    (   Clause = clause(Cues, [])
    ->  \+ is_negative(Cues), Between = [Clause|More], next_with_pieces(Clauses, More, Next, Rest)
    ;   Between = [], Next = Clause, Rest = Clauses
    ).
