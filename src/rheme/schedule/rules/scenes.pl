% What a rule for times can see: scene(Now, Order, Focus, Meeting, First). Now is in minutes, Order is that of day
% and month in the locale, and the rest is as in memory.pl.

:- module(scenes, [today/2, view/4, earlier/2, on_offer/2, is_refusal/1, is_one_day/2]).

today(scene(Now, _, _, _, _), Today) :- Today is Now // 1440.

% view(+Scene, +From, +Focus, -View), as dates.pl wants it.
view(scene(Now, Order, _, _, _), From, Focus, view(From, Today, Focus, Order)) :- Today is Now // 1440.

% earlier(+Scene, ?Said) gives the times in focus, the latest first.
earlier(scene(_, _, Focus, _, _), Said) :- member(Said, Focus).

% on_offer(+Scene, ?Said) gives the times of the latest turn that had any, but for those that it refused.
on_offer(Scene, Said) :-
    once(earlier(Scene, said(_, Turn, _, _))),
    Said = said(_, Turn, _, Role),
    earlier(Scene, Said),
    \+ is_refusal(Role).

is_refusal(reject).
is_refusal(absent).

is_one_day(days(Day, End, _), Day) :- End =:= Day + 1.
