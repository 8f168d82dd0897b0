% What a mention may mean: time(Days, Minutes, Zone). Each rule fills the days, the minutes, the zone or several.

:- module(time_rules, [meanings/3]).
:- use_module(calendar).
:- use_module(date_rules).
:- use_module(hour_rules).
:- use_module(merging).
:- use_module(negotiation).
:- use_module(scenes).

% meanings(+Mention, +Scene, -Mergings), the most certain first.
meanings(Mention, Scene, Mergings) :-
    findall(partial(Certainty, Rule, Dated-Time), rule(Mention, Scene, Rule, Certainty, Dated, Time), Partials),
    mergings(Partials, All),
    complete(All, Mergings).

% A rule for the hours may depend on the day, but only a rule for the date can vouch for it.
complete([], []).
complete([merging(Certainty, Dated-Time, Rules)|All], Mergings) :-
    Time = time(Days, Minutes, Zone),
    (   Dated == dated, nonvar(Minutes), is_in_the_calendar(Days)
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
rule(Mention, Scene, Rule, Certainty, _, Time) :-
    Mention = mention(Date, _, _, _, _), \+ is_moment(Date),
    hour_rule(Mention, Scene, Rule, Certainty, Time).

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
    meanings(mention(To, Arriving, none, none, none), Later, [merging(_, Arrival, _)|_]),
    Arrival = time(days(Last, _, _), at(Clock, _), _),
    Days = days(Day, _, _),
    End is (Last - Day) * 1440 + Clock,
    End > Start.

moment(Start, Length, Zone, time(Days, Minutes, Zone)) :-
    Day is Start // 1440,
    Clock is Start mod 1440,
    unit_at(day, Day, 0, Days),
    lasting(at(Clock, none), Length, Minutes).
