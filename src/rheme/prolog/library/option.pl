% Lists of options, each written Name(Value) or Name = Value.
:- module('$option', [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

option(Option, Options) :- lookup(Option, Options, Found, _), Option = Found.

option(Option, Options, Default) :- select_option(Option, Options, _, Default).

select_option(Option, Options, Rest) :- lookup(Option, Options, Found, Others), Option = Found, Rest = Others.

select_option(Option, Options, Rest, Default) :-
    (   lookup(Option, Options, Found, Others)
    ->  Option = Found, Rest = Others
    ;   arg(1, Option, Default), Rest = Options
    ).

% The search is by name alone, so that the first value given decides: option(a(1), [a(2),a(1)]) fails.
lookup(Option, Options, Found, Others) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Others)
    ->  true
    ;   Arity =:= 1, arg(1, Found, Value), selectchk(Name = Value, Options, Others)
    ).

% ?- merge_options([b(1),a=2], [a(3),c(4)], Merged).  Merged = [a(2),b(1),c(4)].
merge_options(New, Old, Merged) :-
    maplist(canonical, New, Preferred),
    maplist(canonical, Old, Defaults),
    (   Preferred == [] -> Merged = Defaults
    ;   Defaults == [] -> Merged = Preferred
    ;   exclude(overridden(Preferred), Defaults, Kept), append(Preferred, Kept, All), sort(All, Merged)
    ).

canonical(Option, Canonical) :- ( Option = (Name = Value) -> Canonical =.. [Name, Value] ; Canonical = Option ).

overridden(Options, Option) :- lookup(Option, Options, _, _).
