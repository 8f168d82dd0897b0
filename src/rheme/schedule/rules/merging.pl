% Every rule that matches gives partial(Certainty, Rule, Value). Values are compatible if they unify, and the
% certainty of a merging is the sum of its parts (Wiebe, O'Hara, Öhrström-Sandgren and McKeever, JAIR 9, 1998).

:- module(merging, [mergings/2]).

% mergings(+Partials, -Mergings): all maximal ones, each merging(Certainty, Value, Rules), the most certain first.
mergings(Partials, Mergings) :-
    findall(merging(Certainty, Value, Rules), merging(Partials, [], Value, 0, Certainty, Rules), Found),
    sort(1, @>=, Found, Mergings).

merging([], Left, Value, Certainty, Certainty, []) :- excluded(Left, Value).
merging([partial(More, Rule, Part)|Partials], Left, Value, Certainty0, Certainty, Rules) :-
    (   Part \= Value
    ->  merging(Partials, Left, Value, Certainty0, Certainty, Rules)
    ;   Value = Part,
        Certainty1 is Certainty0 + More,
        Rules = [Rule|Rest],
        merging(Partials, Left, Value, Certainty1, Certainty, Rest)
    ;   has_rival(Partials, Part),
        merging(Partials, [Part|Left], Value, Certainty0, Certainty, Rules)
    ).

% A part that fits may be left out only for the sake of a later one that it does not fit.
has_rival([partial(_, _, Other)|Partials], Part) :- ( Other \= Part -> true ; has_rival(Partials, Part) ).

excluded([], _).
excluded([Part|Left], Value) :- Part \= Value, excluded(Left, Value).
