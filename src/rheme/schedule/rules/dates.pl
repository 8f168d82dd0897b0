% The days that a date expression denotes, from a point of view: view(From, Today, Focus, Order).
% What recurs is looked for from the day From. "Tomorrow" counts from Today, and "the day after" from the
% days in Focus, or from Today if that is `none`. Order, `day_first` or `month_first`, is the locale's.

:- module(dates, [denotes/3, recurs/1, anaphoric/1]).
:- use_module(calendar).

% denotes(+Date, +View, -Days): the first occurrence that is not over, or else the only one.
denotes(Date, View, Days) :-
    View = view(From, _, _, _),
    (   recurs(Date)
    ->  occurrence(Date, View, Days), Days = days(_, End, _), End > From
    ;   occurrence(Date, View, Days)
    ), !.

% The words do not say which week, month or year.
recurs(day(Within, none, _, _)) :- open_ended(Within).
recurs(figures(none, _, _)).
recurs(month(none, none, _)).
recurs(season(none, none, _)).
recurs(feast(none, none, _, _)).
recurs(nth(Within, _, _, _, _)) :- open_ended(Within).
recurs(around(_, Base)) :- recurs(Base).
recurs(portion(_, Base)) :- recurs(Base).
recurs(span(From, To)) :- recurs(From), ( To = stretch(_, _) -> true ; recurs(To) ).

open_ended(none) :- !.
open_ended(Date) :- recurs(Date).

anaphoric(focus).
anaphoric(period(_, Which)) :- ( Which == none -> true ; counts_from_focus(Which) ).
anaphoric(day(Within, Which, _, _)) :- ( counts_from_focus(Which) -> true ; anaphoric(Within) ).
anaphoric(nth(Within, _, _, _, _)) :- anaphoric(Within).
anaphoric(shift(_, _, Base)) :- anaphoric(Base).
anaphoric(beside(_, _, _, Base)) :- anaphoric(Base).
anaphoric(span(From, _)) :- anaphoric(From).
anaphoric(portion(_, Base)) :- anaphoric(Base).

counts_from_focus(that).
counts_from_focus(following).
counts_from_focus(previous).

single(Day, days(Day, End, day)) :- End is Day + 1.

% occurrence(+Date, +View, -Days) gives the occurrences of what recurs in order, beginning near From.
occurrence(today, view(_, Today, _, _), Days) :- single(Today, Days).
occurrence(focus, view(_, Today, Focus, _), Days) :- ( Focus == none -> single(Today, Days) ; Days = Focus ).
occurrence(year(Number, Years), view(_, Today, _, _), days(Start, End, year)) :-
    civil_date(Today, Now, _, _),
    ( Number < 100 -> Year is Now + 20 - (Now + 20 - Number) mod 100 ; Year = Number ),
    Last is Year + Years,
    day_number(Year, 1, 1, Start),
    day_number(Last, 1, 1, End).
occurrence(day(Within, Which, Weekday, Number), View, Days) :-
    (   Number \== none -> numbered_day(Within, Weekday, Number, View, Day)
    ;   Weekday == none -> fail
    ;   Within == none -> pointed_weekday(Which, Weekday, View, Day)
    ;   occurrence(Within, View, days(Start, _, _)), weekday_from(Start, Weekday, Day)
    ),
    single(Day, Days).
occurrence(figures(Within, One, Other), View, Days) :-
    View = view(_, _, _, Order),
    ( ( One > 12 ; Order == day_first, Other =< 12 ) -> Day = One, Month = Other ; Day = Other, Month = One ),
    occurrence(day(month(Within, none, Month), none, none, Day), View, Days).
occurrence(month(Within, Which, Month), View, Days) :- yearly(Within, Which, month(Month), View, Days).
occurrence(season(Within, Which, Month), View, Days) :- yearly(Within, Which, season(Month), View, Days).
occurrence(feast(Within, Which, Date, After), View, Days) :- yearly(Within, Which, feast(Date, After), View, Days).
occurrence(period(Unit, Which), View, Days) :-
    pointed_unit(Which, Unit, View, Day, Offset),
    unit_at(Unit, Day, Offset, Days).
occurrence(shift(Length, Sign, Base), View, days(Start, End, Grain)) :-
    denotes(Base, View, days(First, Last, Grain)),
    add_length(Length, Sign, First, Start),
    ( Grain == day -> End is Start + Last - First ; add_length(Length, Sign, Last, End) ).
occurrence(stretch(Length, Sign), view(_, Today, _, _), Days) :- stretch(Sign, Length, Today, Days).
occurrence(nth(Within, Rank, Count, Unit, Weekday), View, Days) :-
    (   Within \== none -> occurrence(Within, View, Whole)
    ;   Unit == none -> units_from(month, View, Whole)
    ;   units_from(year, View, Whole)
    ),
    nth(Unit, Weekday, Rank, Count, Whole, Days).
occurrence(beside(Weekday, Unit, Sign, Base), View, Days) :-
    denotes(Base, View, days(Start, End, _)),
    ( Sign > 0 -> Edge is End - 1 ; Edge = Start ),
    (   Unit == none -> From is Edge + 4 * Sign - 3, weekday_from(From, Weekday, Day), single(Day, Days)
    ;   Unit == weekend, Sign > 0 -> Later is Edge + 2, unit_at(weekend, Later, 0, Days)
    ;   unit_at(Unit, Edge, Sign, Days)
    ).
occurrence(around(Unit, Base), View, Days) :-
    occurrence(Base, View, days(Day, _, _)),
    (   Unit == weekend, weekday(Day, 1) -> Start is Day - 2, End is Day + 1, Days = days(Start, End, day)
    ;   unit_at(Unit, Day, 0, Days)
    ).
occurrence(portion(Share, Base), View, Days) :-
    occurrence(Base, View, Whole),
    portion(Share, Whole, View, Days).
occurrence(span(From, To), View, days(Start, End, Grain)) :-
    span(From, To, View, days(Start, _, First), days(_, End, Last)),
    Start < End,
    ( First == Last -> Grain = First ; Grain = day ).

units_from(Unit, view(From, _, _, _), Days) :- between(0, 14, Offset), unit_at(Unit, From, Offset, Days).

% With its month, a day is taken at its word, whatever the weekday. Without, the weekday picks the month.
numbered_day(Within, Weekday, Number, View, Day) :-
    ( Within == none -> units_from(month, View, days(Start, End, _)) ; occurrence(Within, View, days(Start, End, _)) ),
    Day is Start + Number - 1,
    Day < End,
    ( Within == none, Weekday \== none -> weekday(Day, Weekday) ; true ).

% "Tuesday", said on a Tuesday, is a week away. "Next Tuesday" is that of next week.
pointed_weekday(none, Weekday, view(From, Today, _, _), Day) :-
    ( From =:= Today -> First is From + 1 ; First = From ),
    between(0, 60, Weeks),
    Start is First + 7 * Weeks,
    weekday_from(Start, Weekday, Day).
pointed_weekday(this, Weekday, view(_, Today, _, _), Day) :- weekday_from(Today, Weekday, Day).
pointed_weekday(coming, Weekday, view(_, Today, _, _), Day) :- From is Today + 1, weekday_from(From, Weekday, Day).
pointed_weekday(last, Weekday, view(_, Today, _, _), Day) :- From is Today - 7, weekday_from(From, Weekday, Day).
pointed_weekday(before_last, Weekday, view(_, Today, _, _), Day) :-
    From is Today - 14,
    weekday_from(From, Weekday, Day).
pointed_weekday(Which, Weekday, View, Day) :-
    memberchk(Which, [next, after_next, that, following, previous]),
    (   Which == following, View = view(_, _, days(_, From, _), _) -> true
    ;   occurrence(period(week, Which), View, days(From, _, _))
    ),
    weekday_from(From, Weekday, Day).

% pointed_unit(+Which, +Unit, +View, -Day, -Offset)
pointed_unit(Which, _, View, Day, Offset) :-
    memberchk(Which-Offset, [none-0, that-0, following-1, previous-(-1)]), !,
    occurrence(focus, View, days(Start, End, _)),
    ( Offset > 0 -> Day is End - 1 ; Day = Start ).
pointed_unit(coming, weekend, view(_, Today, _, _), Day, 0) :- !, Day is Today + 2.
pointed_unit(Which, _, view(_, Today, _, _), Today, Offset) :-
    memberchk(Which-Offset, [this-0, next-1, coming-1, last-(-1), after_next-2, before_last-(-2)]).

yearly(none, none, What, View, Days) :- !,
    View = view(From, _, _, _),
    civil_date(From, Now, _, _),
    between(-1, 8, Offset),
    Year is Now + Offset,
    in_year(What, Year, View, Days).
yearly(none, Which, What, View, Days) :- !,
    View = view(_, Today, Focus, Order),
    pointed_year(Which, Today, Edge, Day, Skipped),
    call_nth((yearly(none, none, What, view(Day, Today, Focus, Order), Days), passes(Edge, Days, Day)), Skipped).
yearly(Within, _, What, View, Days) :-
    occurrence(Within, View, days(Start, _, _)),
    civil_date(Start, Year, _, _),
    in_year(What, Year, View, Days).

% pointed_year(+Which, +Today, -Edge, -Day, -N): the Nth occurrence whose Edge is after Day.
pointed_year(Which, Today, end, Day, 1) :- memberchk(Which, [this, that]), !, Day is Today - 90.
pointed_year(Which, Today, start, Today, 1) :- memberchk(Which, [next, coming, following]), !.
pointed_year(after_next, Today, start, Today, 2) :- !.
pointed_year(before_last, Today, end, Day, 1) :- !, Day is Today - 730.
pointed_year(_, Today, end, Day, 1) :- Day is Today - 365.

passes(start, days(Start, _, _), Day) :- Start > Day.
passes(end, days(_, End, _), Day) :- End > Day.

in_year(month(Month), Year, _, Days) :- month_days(Year, Month, Days).
in_year(season(Month), Year, _, days(Start, End, day)) :-
    Last is Month + 3,
    day_number(Year, Month, 21, Start),
    day_number(Year, Last, 21, End).
in_year(feast(Date, After), Year, view(_, Today, Focus, Order), Days) :-
    (   Date == easter -> easter(Year, Reference)
    ;   day_number(Year, 1, 1, From), denotes(Date, view(From, Today, Focus, Order), days(Reference, _, _))
    ),
    Day is Reference + After,
    single(Day, Days).

stretch(Sign, length(Count, 1, quarter, none), Today, days(Start, End, month)) :- Sign =\= 0, !,
    First is min(Sign, Sign * Count),
    Last is max(Sign, Sign * Count),
    unit_at(quarter, Today, First, days(Start, _, _)),
    unit_at(quarter, Today, Last, days(_, End, _)).
stretch(-1, Length, Today, days(Start, Today, day)) :- !, add_length(Length, -1, Today, Start).
stretch(Sign, Length, Today, days(Start, End, day)) :-
    Start is Today + Sign,
    add_length(Length, 1, Today, Last),
    End is Last + 1.

% nth(+Unit, +Weekday, +Rank, +Count, +Whole, -Days). A week belongs where its Thursday does.
nth(Unit, Weekday, Rank, Count, days(Opens, Closes, _), days(Start, End, Grain)) :-
    marked_by(Unit, Weekday, Mark, Counted),
    (   Rank > 0 -> From = Opens, First is (Rank - 1) * Count
    ;   ( Mark == none -> From is Closes - 1 ; From is Closes - 7 ), First is 1 + Rank * Count
    ),
    ( Mark == none -> Day = From ; weekday_from(From, Mark, Day) ),
    Last is First + Count - 1,
    (   Unit == none -> Start is Day + 7 * First, End is Start + 1, Grain = day
    ;   unit_at(Counted, Day, First, days(Start, _, Grain)), unit_at(Counted, Day, Last, days(_, End, _))
    ),
    Start < Closes.

marked_by(none, Weekday, Weekday, day) :- !.
marked_by(week, _, 4, week) :- !.
marked_by(weekend, _, 6, weekend) :- !.
marked_by(Unit, _, none, Unit).

portion(rest, days(First, End, Grain), view(_, Today, _, _), days(Start, End, Grain)) :- !,
    ( Today < End -> Start is max(First, Today) ; Start = First ).
portion(Half, days(First, Last, Grain), _, days(Start, End, Smaller)) :- memberchk(Half, [first_half, second_half]), !,
    (   Grain == year -> unit_at(month, First, 6, days(Middle, _, Smaller))
    ;   ( Last - First >= 28, Last - First =< 31 -> Middle is First + 15 ; Middle is (First + Last) // 2 ),
        Smaller = day
    ),
    ( Half == first_half -> Start = First, End = Middle ; Start = Middle, End = Last ).
portion(Share, days(First, _, week), _, days(Start, End, day)) :- !,
    memberchk(Share-From-To, [start-0-3, middle-1-4, end-3-7]),
    Start is First + From,
    End is First + To.
portion(Share, days(First, _, year), _, days(Start, End, month)) :- !,
    memberchk(Share-From-To, [start-0-4, middle-4-8, end-8-12]),
    unit_at(month, First, From, days(Start, _, _)),
    unit_at(month, First, To, days(End, _, _)).
portion(Share, days(First, Last, _), _, days(Start, End, day)) :-
    Third is (Last - First + 2) // 3,
    memberchk(Share-From, [start-0, middle-1, end-2]),
    Start is First + From * min(Third, max(10, Third - 1)),
    ( Share == end -> End = Last ; End is Start + min(Third, max(10, Third - 1)) ).

% The end that says more is found first: "9 to 12 June", "May to October 2027".
span(From, stretch(Length, _), View, First, days(Start, End, day)) :- !,
    denotes(From, View, First),
    First = days(Start, _, _),
    add_length(Length, 1, Start, End).
span(From, To, View, First, Last) :-
    recurs(From),
    \+ ( To = day(none, _, _, _), \+ From = month(_, _, _) ), !,
    denotes(To, View, Last),
    Last = days(Limit, _, _),
    Back is Limit - 400,
    seen_from(Back, View, Earlier),
    findall(Days, ( occurrence(From, Earlier, Days), Days = days(Start, _, _), Start =< Limit ), All),
    last(All, First).
% "Monday to Thursday", said on a Monday, has begun.
span(From, To, View, First, Last) :-
    View = view(Today, Today, _, _), From = day(none, none, Weekday, none), weekday(Today, Weekday), !,
    span(day(none, this, Weekday, none), To, View, First, Last).
span(From, To, View, First, Last) :-
    denotes(From, View, First),
    First = days(Start, _, _),
    seen_from(Start, View, Later),
    denotes(To, Later, Last).

seen_from(Day, view(_, Today, Focus, Order), view(Day, Today, Focus, Order)).
