% Which days are meant. Deictic rules count from the date of the dialog, and anaphoric ones from an earlier time,
% whose turn they name (Wiebe, O'Hara, Öhrström-Sandgren and McKeever, JAIR 9, 1998).

:- module(date_rules, [date_rule/5, dayless_rule/5, found_from/4]).
:- use_module(calendar).
:- use_module(clocks).
:- use_module(dates).
:- use_module(scenes).

% date_rule(+Date, +Scene, -Rule, -Certainty, -Days)
date_rule(Date, Scene, deictic, Certainty, Days) :-
    today(Scene, Today),
    view(Scene, Today, none, View),
    denotes(Date, View, Days),
    % A weekday that fits its number only months from now suggests another reading: "el sábado 8".
    ( Date = day(none, _, W, N), W \== none, N \== none, Days = days(Start, _, _), Start > Today + 45 -> Certainty = 1
    ; Certainty = 30
    ).
date_rule(Date, Scene, Rule, Certainty, Days) :-
    (   recurs(Date) -> recurring_rule(Date, Scene, Rule, Certainty, Days)
    ;   anaphoric(Date)
    ->  once(( earlier(Scene, said(time(Focus, _, _), Turn, _, Role)), fits_focus(Date, Focus, Role) )),
        Rule = counting_on(Turn),
        Certainty = 80,
        today(Scene, Today),
        view(Scene, Today, Focus, View),
        denotes(Date, View, Days)
    ).
% A date that has just gone by is meant, if its weekday is right and next year's is not.
date_rule(Date, Scene, just_past, 35, Days) :-
    Date = day(Within, _, Weekday, Number),
    Weekday \== none, Number \== none,
    ( Within = month(none, none, _) -> Back = 120 ; Within == none, Back = 20 ),
    today(Scene, Today),
    From is Today - Back,
    view(Scene, From, none, View),
    denotes(Date, View, Days),
    Days = days(Day, _, _),
    Day < Today, weekday(Day, Weekday),
    \+ ( date_rule(Date, Scene, deictic, 30, days(Next, _, _)), weekday(Next, Weekday) ).
date_rule(day(Week, same, _, _), Scene, same_weekday(Turn), 90, Days) :-
    once(( earlier(Scene, said(time(Focus, _, _), Turn, _, _)), is_one_day(Focus, Day) )),
    weekday(Day, Weekday),
    view(Scene, Day, Focus, View),
    denotes(day(Week, none, Weekday, none), View, Days).
date_rule(day(Week, same, _, _), Scene, weekday_of_now, 10, Days) :-
    today(Scene, Today),
    weekday(Today, Weekday),
    view(Scene, Today, none, View),
    denotes(day(Week, none, Weekday, none), View, Days).

fits_focus(period(day, _), Focus, _) :- !, is_one_day(Focus, _).
fits_focus(shift(_, _, _), Focus, Role) :- !, Role \== absent, ( Role == reject -> is_one_day(Focus, _) ; true ).
fits_focus(_, _, _).

% The same day as an earlier time.
recurring_rule(Date, Scene, same_day(Turn), 90, Days) :-
    once(( earlier(Scene, said(time(Days, _, _), Turn, _, _)),
           Days = days(Start, _, _),
           today(Scene, Today), Start >= Today,
           found_from(Start, Date, Scene, Days) )).
% Within an earlier week, month or span.
recurring_rule(Date, Scene, within(Turn), 75, Days) :-
    once(( earlier(Scene, said(time(Period, _, _), Turn, _, Role)), \+ is_one_day(Period, _) )),
    \+ is_refusal(Role),
    Period = days(First, Last, _),
    today(Scene, Today),
    From is max(First, Today),
    found_from(From, Date, Scene, Days),
    Days = days(_, End, _), End =< Last.
% In the week or month of the latest time, or after it if that is an absence.
recurring_rule(Date, Scene, nearby(Turn), 40, Days) :-
    memberchk(Date, [day(none, _, _, _), span(day(none, _, _, _), day(none, _, _, _)), nth(none, _, _, _, _)]),
    once(earlier(Scene, said(time(Latest, _, _), Turn, _, Role))),
    Latest = days(Start, End, _),
    End - Start =< 62,
    today(Scene, Today),
    (   is_refusal(Role), \+ is_one_day(Latest, _), Date = day(none, _, _, none) -> First = End
    ;   Date = day(none, _, _, none) -> unit_at(week, Start, 0, days(First, _, _))
    ;   unit_at(month, Start, 0, days(First, _, _))
    ),
    From is max(First, Today),
    found_from(From, Date, Scene, Days).

% found_from(+From, +Date, +Scene, ?Days): the first such days that are not over by the day From.
found_from(From, Date, Scene, Days) :-
    Scene = scene(_, Order, _, _, _),
    today(Scene, Today),
    % Seen from the day before, a weekday may be today's.
    ( From =:= Today, Days = days(Start, _, _), Start == Today -> Seen is Today - 1 ; Seen = Today ),
    denotes(Date, view(From, Seen, none, Order), Found),
    Found = Days.

% dayless_rule(+Hours, +Scene, -Rule, -Certainty, -Time). With no date, one part of an earlier time changes, and
% its day stays.
dayless_rule(_, Scene, same_day(Turn), 60, time(Days, _, _)) :-
    once(( earlier(Scene, said(time(Days, Minutes, _), Turn, _, Role)),
           Days = days(Start, End, _), End - Start =< 7,
           \+ ( is_refusal(Role), Minutes == none ) )).
dayless_rule(_, Scene, today, 20, time(Days, _, _)) :- today(Scene, Today), unit_at(day, Today, 0, Days).
dayless_rule(Hours, Scene, tomorrow, 25, time(Days, _, _)) :-
    Hours = hours(_, _, _),
    Scene = scene(Now, _, _, _, _),
    \+ ( may_be(Hours, _, Minutes), start_of(Minutes, Start), Start >= Now mod 1440 ),
    today(Scene, Today),
    unit_at(day, Today, 1, Days).
dayless_rule(Hours, Scene, same_time(Turn), 70, time(Days, at(Start, _), _)) :-
    Hours = hours(_, _, none),
    once(( on_offer(Scene, said(time(Days, at(Start, _), _), Turn, _, _)), may_be(Hours, _, at(Start, _)) )).
dayless_rule(hours(To, none, end), Scene, end_of(Turn), 200, time(Days, Minutes, Zone)) :-
    once(earlier(Scene, said(time(Days, at(Start, _), Zone), Turn, _, _))),
    Hour is Start // 60,
    Minute is Start mod 60,
    may_be(hours(clock(Hour, Minute, exact), To, none), _, Minutes),
    Minutes = at(_, End), End - Start < 11 * 60.
