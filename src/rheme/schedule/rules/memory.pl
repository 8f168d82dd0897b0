% What is remembered of a dialog: memory(Focus, First, Meeting, Length, Guests).
%   Focus    the recent times, the latest first, each said(Time, Turn, Speaker, Role).
%   First    the first suggestion, in the same form, or `none`.
%   Meeting  what is to be held, its Length in minutes, and the Guests who are named for it.

:- module(memory, [no_memory/1, noted/3, remembered/3, with_length/3]).

% More than this is forgotten, so that a turn costs the same however long the dialog is.
most_times(12).
most_guests(20).

no_memory(memory([], none, none, none, [])).

% noted(+Items, +Memory0, -Memory). The event is the first that is named; guests are the names after "with".
noted([], Memory, Memory).
noted([Item|Items], Memory0, Memory) :-
    (   Item = meeting(_, _, _), Memory0 = memory(Focus, First, none, Length, Guests)
    ->  Memory1 = memory(Focus, First, Item, Length, Guests)
    ;   Item == with, names(Items, [Name|Names]),
        atomic_list_concat([Name|Names], ' ', Guest),
        Memory0 = memory(Focus, First, Meeting, Length, Guests),
        \+ memberchk(Guest, Guests),
        most_guests(Most), \+ length(Guests, Most)
    ->  Memory1 = memory(Focus, First, Meeting, Length, [Guest|Guests])
    ;   Memory1 = Memory0
    ),
    noted(Items, Memory1, Memory).

names([person(Name)|Items], [Name|Names]) :- !, names(Items, Names).
names(_, []).

% remembered(+Said, +Memory0, -Memory)
remembered(Said, memory(Focus0, First0, Meeting, Length, Guests), Memory) :-
    Said = said(Time, _, _, Role),
    ( selectchk(said(Time, _, _, Role), Focus0, Others) -> true ; Others = Focus0 ),
    most_times(Most),
    ( length(Others, Most) -> once(append(Focus, [_], Others)) ; Focus = Others ),
    ( Role == suggest, improves(Time, First0) -> First = Said ; First = First0 ),
    Memory = memory([Said|Focus], First, Meeting, Length, Guests).

% The first suggestion is the first with a clock time, or until then the first with a day.
improves(time(days(_, _, day), _, _), none).
improves(time(_, at(_, _), _), said(time(_, Minutes, _), _, _, _)) :- Minutes \= at(_, _).

with_length(Length, memory(Focus, First, Meeting, _, Guests), memory(Focus, First, Meeting, Length, Guests)).
