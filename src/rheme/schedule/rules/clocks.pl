% The minutes that a clock time may stand for, counted from midnight. Those of a time are
% at(Start, End), with `none` for the End of a point; part(Start, End); bound(Bound, Start); or `none`.

:- module(clocks, [may_be/3, is_ambiguous/1, start_of/2]).

% may_be(+Hours, ?Half, -Minutes): the half of the day, `am` or `pm`, is that in which they start.
may_be(hours(From, none, none), Half, at(Start, none)) :- !, minutes(From, Half, Start).
may_be(hours(From, none, Said), Half, bound(Bound, Start)) :- !,
    ( Said == end -> Bound = until ; Bound = Said ),
    minutes(From, Half, Start).
may_be(hours(From, To, _), Half, at(Start, End)) :-
    % The end that says which half of the day it is in settles the other, so as to make the range shortest.
    (   From = clock(_, _, none), To \= clock(_, _, none)
    ->  minutes(To, _, Last),
        findall(Length-(First-Opening), ( minutes(From, Opening, First), elapsed(First, Last, Length) ), Ranges),
        msort(Ranges, [Shortest-(Start-Half)|_])
    ;   minutes(From, Half, Start),
        findall(Length, ( minutes(To, _, Last), elapsed(Start, Last, Length) ), Lengths),
        min_list(Lengths, Shortest)
    ),
    End is Start + Shortest.

elapsed(First, Last, Minutes) :- Minutes is (Last - First - 1) mod 1440 + 1.

minutes(clock(Hour, Minute, Said), Half, Minutes) :-
    ( Hour =:= 12, Minute < 0, Said == am -> Full = 12 ; hour(Said, Hour, Full) ),  % a quarter to 12 in the morning
    ( Full < 12 -> Half = am ; Half = pm ),
    Minutes is 60 * Full + Minute.

hour(exact, Hour, Hour).
hour(am, Hour, Full) :- Full is Hour mod 12.
hour(pm, Hour, Full) :- Full is Hour mod 12 + 12.
hour(dark, Hour, Full) :- ( Hour mod 12 < 5 -> Full is Hour mod 12 + 24 ; Full is Hour + 12 ).
hour(none, Hour, Full) :- ( Full is Hour mod 12 ; Full is Hour mod 12 + 12 ).

is_ambiguous(hours(clock(_, _, none), To, _)) :- ( To == none -> true ; To = clock(_, _, none) ).

start_of(at(Start, _), Start).
start_of(part(Start, _), Start).
start_of(bound(_, Start), Start).
