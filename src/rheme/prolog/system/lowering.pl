% Clauses in the form that the annotator reads, where a set of variables is an integer with a bit for each.
%
% The lowest bit stands for values of which nothing is known. An argument is variable(Bit) or term(Set). A body is a
% list of goal(Source, Set, Kind, State), whose states are left for instantiation.pl to fill in. The kinds are:
%
%   call(Number, Arguments)          of one of the program's predicates
%   given(About, Bound, Flows)       a built-in or library goal: see signatures.pl
%   meta(Given, Loose, Parts, Form)  one that calls others, with any values in Loose. Each part is Hole-Body, and
%                                    Form is the source with a hole for each goal that may be rewritten
%   unify(Left, Right), or(First, Second), if(Condition, Then, Else), cut, fail
:- module('$lowering', ['$number_predicates'/1, '$lower'/3, '$leaf'/2, '$cuts'/1, '$set_of'/2]).

:- dynamic(numbered/4).         % a name, an arity, a module and a number

'$number_predicates'(Predicates) :- retractall(numbered(_, _, _, _)), foldl(number_predicate, Predicates, 1, _).

number_predicate(predicate(Module, Name/Arity, _, _), Number, Next) :-
    assertz(numbered(Name, Arity, Module, Number)),
    Next is Number + 1.

%  '$lower'(+Module, +Clause, -Rule): `fact` if it is a ground one.
'$lower'(_, clause(Head, Body, _), fact) :- Body == true, ground(Head), !.
'$lower'(Module, Clause, rule(Copy, Variables, Arguments, Goals)) :-
    copy_term(Clause, Copy),
    Copy = clause(Head, Body, _),
    term_variables(Head-Body, Variables),
    give_bits(Variables, 2),
    arguments(Head, Arguments),
    ( Body == true -> Goals = [] ; body(Body, Module, Goals, []) ).

give_bits([], _).
give_bits([Variable|Variables], Bit) :-
    put_attr(Variable, '$lowering', Bit), Next is 2 * Bit, give_bits(Variables, Next).

'$set_of'(Term, Set) :- term_variables(Term, Variables), add_bits(Variables, 0, Set).

add_bits([], Set, Set).
add_bits([Variable|Variables], Before, Set) :-
    ( get_attr(Variable, '$lowering', Bit) -> After is Before \/ Bit ; After is Before \/ 1 ),
    add_bits(Variables, After, Set).

arguments(Goal, Arguments) :- Goal =.. [_|Terms], each_argument(Terms, Arguments).

each_argument([], []).
each_argument([Term|Terms], [Argument|Arguments]) :-
    (   var(Term), get_attr(Term, '$lowering', Bit) -> Argument = variable(Bit)
    ;   '$set_of'(Term, Set), Argument = term(Set)
    ),
    each_argument(Terms, Arguments).

body(Body, Module, Goals, Rest) :-
    (   nonvar(Body), Body = (First, Second)
    ->  body(First, Module, Goals, Middle), body(Second, Module, Middle, Rest)
    ;   '$set_of'(Body, Set), kind(Body, Module, Kind), Goals = [goal(Body, Set, Kind, _)|Rest]
    ).

kind(Goal, _, Kind) :- \+ callable(Goal), !, opaque(Goal, call/1, unknown, Kind).
kind(!, _, cut) :- !.
kind(fail, _, fail) :- !.
kind(false, _, fail) :- !.
kind(Left = Right, _, unify(One, Other)) :- !, each_argument([Left, Right], [One, Other]).
kind((Left ; Right), Module, Kind) :- !,
    body(Right, Module, Else, []),
    (   nonvar(Left), ( Left = (_ -> _) ; Left = (_ *-> _) )
    ->  kind(Left, Module, if(If, Then, _)), Kind = if(If, Then, Else)
    ;   body(Left, Module, First, []), Kind = or(First, Else)
    ).
kind(Goal, Module, if(If, Then, [goal(fail, 0, fail, _)])) :- ( Goal = (A -> B) ; Goal = (A *-> B) ), !,
    body(A, Module, If, []), body(B, Module, Then, []).
kind(Module:Goal, _, Kind) :- !,
    ( atom(Module) -> passing(call/1, Goal, Module, Kind) ; opaque(Module:Goal, call/1, unknown, Kind) ).
kind(Goal, Module, Kind) :-
    functor(Goal, Name, Arity),
    (   '$predicate'(Module:Goal, Owner, _, _)
    ->  (   number_of(Module:Goal, Name, Arity, Owner, Number)
        ->  arguments(Goal, Arguments), Kind = call(Number, Arguments)
        ;   system_kind(Goal, Module, Owner, Kind)
        )
    ;   opaque(Goal, Name/Arity, consults, Kind)        % it may yet be asserted
    ).

% An import may have been given another name.
number_of(Goal, Name, Arity, Owner, Number) :-
    (   numbered(Name, Arity, Owner, Number) -> true
    ;   '$library'(Owner, Library), Library == false, '$handle'(Goal, Handle),
        numbered(Original, Arity, Owner, Number), functor(Head, Original, Arity), '$handle'(Owner:Head, Handle)
    ).

opaque(Goal, Name, Effect, given(about(Name, effect(Rank, Name, []), Size, many), Set, [])) :-
    '$effect_rank'(Effect, Rank),
    ( Effect == unknown -> Size = large ; Size = small ),
    '$set_of'(Goal, Set).

system_kind(Goal, Module, _, Kind) :- stands_for(Goal, Inner), !,
    functor(Goal, Name, Arity), passing(Name/Arity, Inner, Module, Kind).
system_kind(Goal, Module, Owner, Kind) :-
    '$signature'(Goal, Owner, About, Bound, Flows),
    (   calls(Goal, Owner, Loose, Inner, Form, Made, Results)
    ->  append(Flows, Results, All), given(About, Made, All, Given),
        '$set_of'(Loose, Set), maplist(part(Module), Inner, Parts),
        Kind = meta(Given, Set, Parts, Form)
    ;   given(About, Bound, Flows, Kind)
    ).

given(About, Bound, Flows, given(About, Set, Sets)) :- '$set_of'(Bound, Set), maplist(flow, Flows, Sets).

flow(From-To, Before-After) :- '$set_of'(From, Before), '$set_of'(To, After).

part(Module, Hole-Body, Hole-Goals) :- body(Body, Module, Goals, []).

% A goal that does just what another does.
passing(Name, Inner, Module, Kind) :-
    body(Inner, Module, Goals, []),
    (   Goals = [goal(_, _, Only, _)], ( Only = call(_, _) ; Only = given(_, _, _) )
    ->  Kind = Only
    ;   term_variables(Inner, Variables), pairs_keys_values(Flows, Variables, Variables),
        given(about(Name, effect(0, Name, []), small, one), Inner, Flows, Given),
        Kind = meta(Given, 0, [_-Goals], none)
    ).

stands_for(&(First, Second), (First, Second)).
stands_for((_ => Goals), Goals).
stands_for(phrase(Body, List), Goal) :- parsing(Body, List, [], Goal).
stands_for(phrase(Body, List, Rest), Goal) :- parsing(Body, List, Rest, Goal).
stands_for(Call, Goal) :- Call =.. [call, Closure|Extra], applied(Closure, Extra, Goal).

parsing(Body, List, Rest, Goal) :-
    (   strip_module(Body, _, Plain), nonvar(Plain),
        catch('$expansion':body(Body, List, Rest, Known), error(_, _), fail)
    ->  Goal = Known
    ;   Goal = call(_, Body, List, Rest)
    ).

% A goal that is not known has a number for its module, and holds all that it might bind.
applied(Closure, Extra, Goal) :-
    (   \+ callable(Closure) -> Goal = 0:[Closure|Extra]
    ;   Closure = Module:Inner -> Goal = Module:Plain, applied(Inner, Extra, Plain)
    ;   Closure =.. Parts, append(Parts, Extra, All), Goal =.. All
    ).

%  calls(+Goal, +Owner, -Loose, -Parts, -Form, -Bound, -Flows): the flows start from what the first part leaves.
calls(\+ Goal, _, [], [Hole-Goal], \+ Hole, [], []).
calls(not(Goal), _, [], [Hole-Goal], not(Hole), [], []).
calls(forall(Condition, Action), _, [], [_-(Condition, Action)], none, [], []).
calls(findall(Template, Goal, List), _, [], [Hole-Goal], findall(Template, Hole, List), List, [Template-List]).
calls(once(Goal), _, [], [Hole-Goal], once(Hole), Goal, Flows) :-
    term_variables(Goal, Variables), pairs_keys_values(Flows, Variables, Variables).
calls(Goal, _, [], [_-Plain], none, Search-List, [Template-List]) :-
    ( Goal = bagof(Template, Search, List) ; Goal = setof(Template, Search, List) ),
    unquantified(Search, Plain).
calls(Goal, '$yall', Goal, [_-Inner], none, Goal, []) :-
    Goal =.. [Name, Parameters, Body|Extra],
    (   Name == (/) -> Left = Extra
    ;   ( nonvar(Parameters), Parameters = _/List -> true ; List = Parameters ),
        is_list(List), same_length(List, Taken), append(Taken, Left, Extra) -> true
    ;   Left = []
    ),
    applied(Body, Left, Inner).
% A list stands for its elements: they are ground or unbound if it is.
calls(Goal, '$apply', Closure, [_-Inner], none, Goal, Flows) :-
    Goal =.. [maplist, Closure|Lists],
    applied(Closure, Lists, Inner), pairs_keys_values(Flows, Lists, Lists).
calls(Goal, Owner, Loose, Parts, Form, Goal, []) :-
    functor(Goal, Name, Arity), functor(Modes, Name, Arity),
    once('$meta_head'(Modes, Owner)),
    Goal =.. [_|Arguments], Modes =.. [_|Kinds],
    foldl(called_argument, Kinds, Arguments, Holes, Parts, []),
    Parts \== [],
    ( Name == catch -> Loose = [] ; Loose = Goal ),
    Form =.. [Name|Holes].

called_argument(Kind, Argument, Hole, Parts, Rest) :-
    (   Kind == 0 -> Parts = [Hole-Argument|Rest]
    ;   Hole = Argument,
        (   integer(Kind) -> length(Extra, Kind), applied(Argument, Extra, Goal), Parts = [_-Goal|Rest]
        ;   Kind == (^) -> unquantified(Argument, Goal), Parts = [_-Goal|Rest]
        ;   Parts = Rest
        )
    ).

unquantified(Goal, Plain) :- ( nonvar(Goal), Goal = _^Inner -> unquantified(Inner, Plain) ; Plain = Goal ).

%  '$leaf'(+Goals, -Goal): each of them and of those within them, other than branches.
'$leaf'(Goals, Leaf) :- member(Goal, Goals), arg(3, Goal, Kind), leaf(Kind, Goal, Leaf).

leaf(or(First, Second), _, Leaf) :- !, ( '$leaf'(First, Leaf) ; '$leaf'(Second, Leaf) ).
leaf(if(If, Then, Else), _, Leaf) :- !, ( '$leaf'(If, Leaf) ; '$leaf'(Then, Leaf) ; '$leaf'(Else, Leaf) ).
leaf(meta(_, _, Parts, _), Goal, Leaf) :- !, ( member(_-Goals, Parts), '$leaf'(Goals, Leaf) ; Leaf = Goal ).
leaf(_, Goal, Goal).

%  '$cuts'(+Source): it may cut its clause.
'$cuts'(Goal) :-
    nonvar(Goal),
    (   Goal == ! -> true
    ;   ( Goal = (First, Second) ; Goal = (First ; Second) ) -> ( '$cuts'(First) -> true ; '$cuts'(Second) )
    ;   ( Goal = (_ -> Then) ; Goal = (_ *-> Then) ; Goal = _:Then ) -> '$cuts'(Then)
    ).

% The printer binds variables to their names.
attr_unify_hook(_, _).
