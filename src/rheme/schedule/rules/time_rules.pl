% What a mention may mean: time(Days, Minutes, Zone). A rule fills the days, the minutes or both, from the date of
% the dialog or from the focus: a list of said(Time, Turn, Speaker, Role), the most recent first.

:- module(time_rules, [meanings/3]).
:- use_module(calendar).
:- use_module(clocks).
:- use_module(dates).
:- use_module(merging).
:- use_module(negotiation).

% meanings(+Mention, +Scene, -Mergings), where the Scene is scene(Now, Order, Focus, Meeting, First).
meanings(Mention, Scene, Mergings) :-
    findall(partial(Certainty, Rule, Dated-Time), rule(Mention, Scene, Rule, Certainty, Dated, Time), Partials),
    mergings(Partials, All),
    complete(All, Mergings).

% A rule for the hours may depend on the day, but only a rule for the date can vouch for it.
complete([], []).
complete([merging(Certainty, Dated-Time, Rules)|All], Mergings) :-
    Time = time(_, Minutes, Zone),
    (   Dated == dated, nonvar(Minutes)
    ->  ( var(Zone) -> Zone = none ; true ), Mergings = [merging(Certainty, Time, Rules)|More]
    ;   Mergings = More
    ),
    complete(All, More).

rule(mention(_, _, _, _, Zone), _, stated_zone, 100, _, time(_, _, Zone)) :- Zone \== none.
rule(mention(Date, Hours, _, Length, _), Scene, Rule, Certainty, dated, Time) :-
    (   is_moment(Date) -> moment_rule(Date, Length, Scene, Rule, Certainty, Time)
    ;   Date == none -> dayless_rule(Hours, Scene, Rule, Certainty, Time)
    ;   Time = time(Days, _, _), date_rule(Date, Scene, Rule, Certainty, Days)
    ).
rule(mention(Date, Hours, Part, Length, _), Scene, Rule, Certainty, _, Time) :-
    \+ is_moment(Date),
    (   Hours = hours(_, _, _)
    ->  Time = time(Days, Minutes, _),
        may_be(Hours, Half, Plain),
        lasting(Plain, Length, Minutes),
        (   is_ambiguous(Hours) -> half_rule(Plain, Half, Date, Part, Scene, Rule, Certainty, Days)
        ;   Rule = stated_clock, Certainty = 50
        )
    ;   Hours == same -> same_hours_rule(Scene, Rule, Certainty, Time)
    ;   Part = daypart(Opens, Closes, _) -> part_rule(Opens, Closes, Scene, Rule, Certainty, Time)
    ;   hourless_rule(Date, Scene, Rule, Certainty, Time)
    ).

lasting(at(Start, none), Length, at(Start, End)) :- Length \== none, !, End is Start + Length.
lasting(Minutes, _, Minutes).

view(scene(Now, Order, _, _, _), From, Focus, view(From, Today, Focus, Order)) :- Today is Now // 1440.
today(scene(Now, _, _, _, _), Today) :- Today is Now // 1440.
earlier(scene(_, _, Focus, _, _), Said) :- member(Said, Focus).

is_refusal(reject).
is_refusal(absent).

% Dates

date_rule(Date, Scene, deictic, Certainty, Days) :-
    today(Scene, Today),
    view(Scene, Today, none, View),
    denotes(Date, View, Days),
    % A weekday that fits its number only months from now suggests another reading: "Saturday 8".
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

fits_focus(period(day, _), Focus, _) :- !, is_one_day(Focus, _).
fits_focus(shift(_, _, _), Focus, Role) :- !, Role \== absent, ( Role == reject -> is_one_day(Focus, _) ; true ).
fits_focus(_, _, _).

is_one_day(days(Day, End, _), Day) :- End =:= Day + 1.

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
    ( Date = day(none, _, _, _) ; Date = span(day(none, _, _, _), day(none, _, _, _)) ; Date = nth(none, _, _, _, _) ), !,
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

found_from(From, Date, Scene, Days) :-
    Scene = scene(_, Order, _, _, _),
    today(Scene, Today),
    % Seen from the day before, a weekday may be today's.
    ( From =:= Today, Days = days(Start, _, _), Start == Today -> Seen is Today - 1 ; Seen = Today ),
    denotes(Date, view(From, Seen, none, Order), Found),
    Found = Days.

% No date: one part of an earlier time changes, and its day stays.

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
    may_be(hours(clock(Hour, Minute, exact), To, none), _, Minutes).

% The times of the latest turn that put any forward, unless a day has been refused or chosen since.
on_offer(Scene, Said) :-
    once(earlier(Scene, said(_, Turn, _, _))),
    Said = said(_, Turn, _, Role),
    earlier(Scene, Said),
    \+ is_refusal(Role).

same_hours_rule(Scene, same_hours(Turn), 80, time(_, Minutes, Zone)) :-
    Minutes = at(_, _),
    once(( earlier(Scene, said(time(_, Minutes, Zone), Turn, _, Role)), Role \== absent )).
same_hours_rule(Scene, clock_of_now, 10, time(_, at(Start, none), _)) :-
    Scene = scene(Now, _, [], _, _),
    Start is Now mod 1440.

% A part of the day, which may pick one of the times on offer: "the afternoon one".

part_rule(Opens, Closes, _, stated_part, 50, time(_, part(Start, End), _)) :- Start is 60 * Opens, End is 60 * Closes.
part_rule(Opens, Closes, Scene, offered_hours(Turn), 45, Time) :-
    findall(Turn-Offer, ( on_offer(Scene, said(Offer, Turn, _, suggest)), Offer = time(_, at(_, _), _) ), Offers),
    Offers = [_, _|_],
    findall(Turn-Offer, ( member(Turn-Offer, Offers), Offer = time(_, At, _), lies_in(At, Opens, Closes) ), [Turn-Time]).

% No hours.

hourless_rule(Date, _, whole_day, 30, time(_, none, _)) :- Date \== none.
hourless_rule(Date, Scene, offered_hours(Turn), 25, time(Days, Minutes, Zone)) :-
    Date = day(_, _, _, _),
    Minutes = at(_, _),
    once(( earlier(Scene, said(time(Days, Minutes, Zone), Turn, _, suggest)),
           Days = days(Start, _, _),
           found_from(Start, Date, Scene, Days) )).
hourless_rule(shift(_, _, focus), Scene, same_hours(Turn), 35, time(_, Minutes, Zone)) :-
    once(earlier(Scene, said(time(_, Minutes, Zone), Turn, _, _))),
    Minutes = at(_, _).

% Morning or afternoon: half_rule(+Minutes, +Half, +Date, +Part, +Scene, -Rule, -Certainty, -Days)

half_rule(Minutes, Half, _, _, _, usual_hours, Certainty, _) :-
    start_of(Minutes, Start),
    ( Start >= 7 * 60 + 31, Start < 19 * 60 + 31 -> Certainty = 30 ; Half == pm -> Certainty = 2 ; Certainty = 1 ).
half_rule(Minutes, _, _, daypart(Opens, Closes, _), _, stated_part, 100, _) :- lies_in(Minutes, Opens, Closes).
half_rule(Minutes, _, _, _, scene(_, _, _, meeting(_, Opens, Closes), _), hours_of_the_event, 45, _) :-
    Opens \== none,
    lies_in(Minutes, Opens, Closes).
half_rule(Minutes, _, _, _, Scene, earlier_part(Turn), 50, _) :-
    once(earlier(Scene, said(time(_, part(Opens, Closes), _), Turn, _, Role))),
    \+ is_refusal(Role),
    start_of(Minutes, Start),
    Start >= Opens - 60, Start =< Closes.
half_rule(Minutes, _, Date, _, Scene, near_hours(Turn), 32, _) :-
    once(( earlier(Scene, said(time(_, Earlier, _), Turn, _, _)), Earlier \== none )),
    start_of(Minutes, Start),
    (   Earlier = at(First, Last), Last \== none -> true
    ;   Earlier \= part(_, _), start_of(Earlier, First), Last = First
    ),
    ( Date == none -> Reach = 180 ; Reach = 90 ),
    Start >= First - Reach, Start =< Last + Reach.
half_rule(Minutes, pm, _, _, Scene, still_ahead, 35, Days) :-
    Scene = scene(Now, _, _, _, _),
    start_of(Minutes, Start),
    Start - 720 < Now mod 1440, Start >= Now mod 1440,
    today(Scene, Today),
    unit_at(day, Today, 0, Days),
    \+ ( earlier(Scene, said(time(days(Day, _, _), _, _), _, _, suggest)), Day > Today ).

lies_in(Minutes, Opens, Closes) :- start_of(Minutes, Start), Start >= 60 * Opens - 30, Start =< 60 * Closes.

% Expressions that fix the day and the minute at once.

is_moment(today).
is_moment(option(_)).
is_moment(past(_)).
is_moment(passage(_, _)).
is_moment(shift(Length, _, _)) :- length_minutes(Length, _).
is_moment(stretch(Length, _)) :- length_minutes(Length, _).

% Time that has elapsed is counted at the offset from UTC of its start, whatever the clocks do meanwhile.
moment_rule(today, Length, scene(Now, _, _, _, _), now, 60, Time) :- moment(Now, Length, _, Time).
moment_rule(shift(Amount, Sign, _), Length, scene(Now, _, _, _, _), from_now, 60, Time) :-
    length_minutes(Amount, Minutes),
    Start is Now + Sign * Minutes,
    moment(Start, Length, since(Now), Time).
moment_rule(shift(Amount, Sign, focus), _, Scene, counting_on(Turn), 120, Time) :-
    once(( earlier(Scene, said(time(days(Day, _, _), at(From, To), Zone), Turn, _, Role)), Role \== absent )),
    length_minutes(Amount, Minutes),
    Start is 1440 * Day + From + Sign * Minutes,
    ( To == none -> Length = none ; Length is To - From ),
    moment(Start, Length, Zone, Time).
moment_rule(stretch(Amount, Sign), _, scene(Now, _, _, _, _), from_now, 60, Time) :-
    length_minutes(Amount, Length),
    Start is Now + min(Sign, 0) * Length,
    moment(Start, Length, since(Now), Time).
moment_rule(past(Minute), _, Scene, same_hour(Turn), 60, time(Days, at(Start, none), Zone)) :-
    once(earlier(Scene, said(time(Days, at(From, _), Zone), Turn, _, _))),
    ( Minute < 0 -> Start is (From + 59) // 60 * 60 + Minute ; Start is From // 60 * 60 + Minute ).
moment_rule(option(0), _, scene(_, _, _, _, said(Time, Turn, _, _)), first_suggestion(Turn), 120, Time).
moment_rule(option(Rank), _, Scene, option(Turn), 120, Time) :-
    once(( earlier(Scene, said(_, Turn, _, suggest)),
           findall(Offered, earlier(Scene, said(Offered, Turn, _, suggest)), Backwards),
           Backwards = [_, _|_] )),
    (   Rank =:= -1 -> Backwards = [Time|_]
    ;   Rank =:= -3 -> Backwards = [_, Time, _]
    ;   Rank =:= -2 -> once(earlier(Scene, said(Latest, _, _, _))), exclude(overlap(Latest), Backwards, [Time])
    ;   reverse(Backwards, Options), nth1(Rank, Options, Time)
    ).
moment_rule(option(1), _, scene(_, _, [_, _|_], _, said(Time, Turn, _, _)), first_suggestion(Turn), 60, Time).
moment_rule(passage(both(From, Leaving), both(To, Arriving)), _, Scene, passage, 60, time(Days, at(Start, End), _)) :-
    meanings(mention(From, Leaving, none, none, none), Scene, [merging(_, Departure, _)|_]),
    Departure = time(Days, at(Start, _), _),
    Scene = scene(Now, Order, _, Meeting, First),
    Later = scene(Now, Order, [said(Departure, none, none, suggest)], Meeting, First),
    meanings(mention(To, Arriving, none, none, none), Later, [merging(_, time(days(Last, _, _), at(Clock, _), _), _)|_]),
    Days = days(Day, _, _),
    End is (Last - Day) * 1440 + Clock,
    End > Start.

moment(Start, Length, Zone, time(Days, Minutes, Zone)) :-
    Day is Start // 1440,
    Clock is Start mod 1440,
    unit_at(day, Day, 0, Days),
    lasting(at(Clock, none), Length, Minutes).
