% Which minutes of the day are meant.

:- module(hour_rules, [hour_rule/5, lasting/3]).
:- use_module(calendar).
:- use_module(clocks).
:- use_module(date_rules).
:- use_module(scenes).

% hour_rule(+Mention, +Scene, -Rule, -Certainty, -Time)
hour_rule(mention(Date, Hours, Part, Length, _), Scene, Rule, Certainty, Time) :-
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

% "At the same time."
same_hours_rule(Scene, same_hours(Turn), 80, time(_, Minutes, Zone)) :-
    Minutes = at(_, _),
    once(( earlier(Scene, said(time(_, Minutes, Zone), Turn, _, Role)), Role \== absent )).
same_hours_rule(Scene, clock_of_now, 10, time(_, at(Start, none), _)) :-
    Scene = scene(Now, _, [], _, _),
    Start is Now mod 1440.

% A part of the day, which may pick one of the times on offer: "the afternoon one".
part_rule(Opens, Closes, _, stated_part, 50, time(_, part(Start, End), _)) :- Start is 60 * Opens, End is 60 * Closes.
part_rule(Opens, Closes, Scene, offered_hours(Turn), 45, Time) :-
    findall(When-Timed, ( on_offer(Scene, said(Timed, When, _, suggest)), Timed = time(_, at(_, _), _) ), Offers),
    Offers = [_, _|_],
    findall(Offer, ( member(Offer, Offers), Offer = _-time(_, At, _), lies_in(At, Opens, Closes) ), [Turn-Time]).

% With no hours, a day is meant whole, or as it was offered.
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
