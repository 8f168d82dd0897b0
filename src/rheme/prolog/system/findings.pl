% What the annotator has found of each numbered predicate, and what follows for goals. The properties are:
%
%   name       Name/Arity
%   effect     the worst that it may do, and the culprit: see signatures.pl
%   size       `large` if it can reach recursion, or else `small`
%   walks      a bit for each argument that is a list which it makes, or takes apart, an element at a time
%   consumes   those of them for whose elements it does something large
%   call       the pattern of all calls to it, and
%   success    that of their answers: see instantiation.pl
%   choice     `exclusive` if at most one clause can give answers to a call, or else `open`
%   solutions  `one` at most, or `many`
%
% The number 0 is the whole program, whose `mutator` is setarg/3 or nb_setarg/3 if it mentions one.
:- module('$findings',
          [ '$finding'/3, '$findings'/2, '$establish'/3, '$forget_findings'/0, '$is_large'/1, '$goal_effect'/2,
            '$goal_name'/2, '$worst'/2, '$by_way_of'/3
          ]).

:- dynamic(finding/3).

'$finding'(Number, Property, Value) :- finding(Number, Property, Found), !, Value = Found.
'$findings'(Number, Findings) :- findall(Property-Value, finding(Number, Property, Value), Findings).
'$establish'(Number, Property, Value) :- assertz(finding(Number, Property, Value)).
'$forget_findings' :- retractall(finding(_, _, _)).

'$is_large'(Goal) :- large_leaf(Goal, _).

large_leaf(Goal, Kind) :- '$leaf'([Goal], goal(_, _, Kind, _)), is_large(Kind), !.

is_large(call(Number, _)) :- finding(Number, size, large).
is_large(given(about(_, _, large, _), _, _)).
is_large(meta(Given, _, _, _)) :- is_large(Given).

%  A branch goes by the name of the first large goal in it.
'$goal_name'(Goal, Name) :-
    arg(3, Goal, Kind),
    ( name_of(Kind, Own) -> Name = Own ; large_leaf(Goal, Leaf) -> name_of(Leaf, Name) ; Name = (;)/2 ).

name_of(call(Number, _), Name) :- '$finding'(Number, name, Name).
name_of(given(about(Name, _, _, _), _, _), Name).
name_of(meta(Given, _, _, _), Name) :- name_of(Given, Name).
name_of(unify(_, _), (=)/2).

%  '$goal_effect'(+Goals, -Effect): calls to predicates whose effects are not yet found count as pure.
'$goal_effect'(Goals, Effect) :-
    findall(Found, ( '$leaf'(Goals, goal(_, _, Kind, _)), effect(Kind, Found) ), Effects),
    '$worst'(Effects, Effect).

effect(call(Number, _), Effect) :-
    '$finding'(Number, effect, Own), arg(1, Own, Rank), Rank > 0, '$by_way_of'(Number, Own, Effect).
effect(given(about(_, Effect, _, _), _, _), Effect) :- arg(1, Effect, Rank), Rank > 0.
effect(meta(Given, _, _, _), Effect) :- effect(Given, Effect).

% The middle of a long chain is left out, or the chains together would grow with the square of the program.
'$by_way_of'(Number, effect(Rank, Culprit, Chain), effect(Rank, Culprit, Longer)) :-
    '$finding'(Number, name, Name),
    (   Chain == [], Culprit == Name -> Longer = []
    ;   Chain = [First, Second, _, _, Last] -> Longer = [Name, First, Second, '...', Last]
    ;   Longer = [Name|Chain]
    ).

'$worst'(Effects, Worst) :- foldl(worse, Effects, effect(0, none, []), Worst).

worse(Effect, Before, After) :-
    arg(1, Effect, Rank), arg(1, Before, Most),
    ( Rank > Most -> After = Effect ; After = Before ).
