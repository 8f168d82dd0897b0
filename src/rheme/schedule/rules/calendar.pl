% Calendar arithmetic. A day is its number from 1 January of the year 1, a Monday, as in Python.
% A run of days is days(Start, End, Grain), without its End.

:- module(calendar, [day_number/4, civil_date/4, weekday/2, weekday_from/3, month_days/3, easter/2,
                     is_in_the_calendar/1, unit_at/4, add_length/4, length_minutes/2]).

% day_number(+Year, +Month, +Day, -Number). Years are counted from March, so that the leap day comes last.
day_number(Year, Month, Day, Number) :-
    Months is Year * 12 + Month - 3,
    Y is Months // 12,
    Number is 365 * Y + Y // 4 - Y // 100 + Y // 400 + (153 * (Months mod 12) + 2) // 5 + Day - 306.

% civil_date(+Number, -Year, -Month, -Day)
civil_date(Number, Year, Month, Day) :-
    Days is Number + 305,
    Era is Days mod 146097,
    Y is (Era - Era // 1460 + Era // 36524 - Era // 146096) // 365,
    InYear is Era - 365 * Y - Y // 4 + Y // 100,
    M is (5 * InYear + 2) // 153,
    Day is InYear - (153 * M + 2) // 5 + 1,
    Month is (M + 2) mod 12 + 1,
    Year is Days // 146097 * 400 + Y + M // 10.

weekday(Number, Weekday) :- Weekday is (Number - 1) mod 7 + 1.

% weekday_from(+From, +Weekday, -Number): the first such weekday that is not before From.
weekday_from(From, Weekday, Number) :- Number is From + (Weekday - From) mod 7.

% A month past 12 lies in a later year.
month_days(Year, Month, days(Start, End, month)) :-
    day_number(Year, Month, 1, Start),
    Next is Month + 1,
    day_number(Year, Next, 1, End).

% Python's dates run from the year 1 to 9999. A margin leaves room for hours and zones.
is_in_the_calendar(days(Start, End, _)) :- Start > 365, Start < End, End < 3651000.

% The Gregorian computus, as Meeus gives it.
easter(Year, Number) :-
    A is Year mod 19, B is Year // 100, C is Year mod 100,
    H is (19 * A + B - B // 4 - (B - (B + 8) // 25 + 1) // 3 + 15) mod 30,
    L is (32 + 2 * (B mod 4) + 2 * (C // 4) - H - C mod 4) mod 7,
    Day is H + L - 7 * ((A + 11 * H + 22 * L) // 451) + 22,
    day_number(Year, 3, Day, Number).

% unit_at(+Unit, +Day, +Offset, -Days): so many units on from the one that contains Day.
unit_at(day, Day, Offset, days(Start, End, day)) :- !, Start is Day + Offset, End is Start + 1.
unit_at(workday, Day, Offset, days(Start, End, day)) :- !, add_workdays(Offset, Day, Start), End is Start + 1.
unit_at(week, Day, Offset, days(Start, End, week)) :- !, Start is Day - (Day - 1) mod 7 + 7 * Offset, End is Start + 7.
unit_at(weekend, Day, Offset, days(Start, End, day)) :- !,
    unit_at(week, Day, Offset, days(_, End, _)),
    Start is End - 2.
unit_at(fortnight, Day, Offset, days(Start, End, week)) :- !,
    Start is Day - (Day - 1) mod 7 + 14 * Offset,
    End is Start + 14.
unit_at(Unit, Day, Offset, days(Start, End, Grain)) :-
    months_in(Unit, Size),
    civil_date(Day, Year, Month, _),
    First is ((Year * 12 + Month - 1) // Size + Offset) * Size + 1,
    Last is First + Size,
    day_number(0, First, 1, Start),
    day_number(0, Last, 1, End),
    ( Size < 12 -> Grain = month ; Grain = year ).

months_in(month, 1).
months_in(quarter, 3).
months_in(semester, 6).
months_in(year, 12).
months_in(decade, 120).
months_in(century, 1200).

days_in(day, 1).
days_in(week, 7).
days_in(weekend, 7).
days_in(fortnight, 14).

% add_length(+Length, +Sign, +Day, -Later). A month after 31 January is the last of February.
add_length(none, _, Day, Day).
add_length(length(Count, Per, Unit, More), Sign, Day, Later) :-
    (   days_in(Unit, Size) -> Next is Day + Sign * (Count * Size // Per)
    ;   Unit == workday -> Steps is Sign * (Count // Per), add_workdays(Steps, Day, Next)
    ;   months_in(Unit, Size)
    ->  civil_date(Day, Year, Month, Date),
        Target is Month + Sign * (Count * Size // Per),
        month_days(Year, Target, days(Start, End, _)),
        Next is min(Start + Date, End) - 1 + Sign * (Count * Size mod Per * 30 // Per)
    ;   Next = Day
    ),
    add_length(More, Sign, Next, Later).

add_workdays(0, Day, Day) :- !.
add_workdays(Steps, Day, Later) :-
    Next is Day + sign(Steps),
    ( (Next - 1) mod 7 < 5 -> Left is Steps - sign(Steps) ; Left = Steps ),
    add_workdays(Left, Next, Later).

% length_minutes(+Length, -Minutes) fails for days and longer units.
length_minutes(none, 0).
length_minutes(length(Count, Per, Unit, More), Minutes) :-
    seconds_in(Unit, Size),
    length_minutes(More, Rest),
    Minutes is Count * Size // (60 * Per) + Rest.

seconds_in(second, 1).
seconds_in(minute, 60).
seconds_in(hour, 3600).
