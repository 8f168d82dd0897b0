% Declaring predicates, changing them, and asking about them.
:- module('$declarations',
          [ (dynamic)/1, (multifile)/1, (discontiguous)/1, (meta_predicate)/1, (module_transparent)/1, (public)/1,
            (volatile)/1, mode/1, require/1, abolish/1, abolish/2, retractall/1, assert/2, asserta/2, assertz/2,
            clause/3, instance/2, current_predicate/1, current_predicate/2, predicate_property/2, '$indicated'/3
          ]).

dynamic(Predicates) :- declare(Predicates, user, dynamic).
multifile(Predicates) :- declare(Predicates, user, multifile).
discontiguous(Predicates) :- declare(Predicates, user, discontiguous).

% Other systems' compilers want these. They say nothing that this one needs.
public(_).
volatile(_).
module_transparent(_).
mode(_).
require(_).

declare(Predicates, Module, Property) :-
    forall(listed(Predicates, Module, Inner, Indicator),
           ( '$indicated'(Inner:Indicator, Owner, Head), '$declare'(Owner:Head, Property) )).

listed(Term, Module, Inner, Item) :-
    (   var(Term) -> instantiation_error(Term)
    ;   Term = Qualifier:Rest -> listed(Rest, Qualifier, Inner, Item)
    ;   ( Term = (A, B) ; Term = [A|B] ) -> ( listed(A, Module, Inner, Item) ; listed(B, Module, Inner, Item) )
    ;   Term \== [], Inner = Module, Item = Term
    ).

%  '$indicated'(:Indicator, -Module, -Head)
'$indicated'(Qualified, Module, Head) :-
    strip_module(Qualified, Outer, Indicator),
    (   var(Indicator) -> instantiation_error(Indicator)
    ;   Indicator = Named/Count -> Extra = 0
    ;   Indicator = Named//Count -> Extra = 2
    ;   type_error(predicate_indicator, Indicator)
    ),
    strip_module(Outer:Named, Module, Name),
    (   ( var(Name) ; var(Count) ) -> instantiation_error(Indicator)
    ;   \+ atom(Name) -> type_error(atom, Name)
    ;   \+ integer(Count) -> type_error(integer, Count)
    ;   Count < 0 -> domain_error(not_less_than_zero, Count)
    ;   Count > 1024 -> representation_error(max_procedure_arity)
    ;   Arity is Count + Extra, functor(Head, Name, Arity)
    ).

meta_predicate(Heads) :-
    forall(listed(Heads, user, Module, Head), declare_meta(Module, Head)).

declare_meta(Module, Head) :-
    Head =.. [_|Modes],
    meta_places(Modes, 1, Places),
    '$meta_arguments'(Module:Head, Places),
    assertz(system:'$meta_head'(Head, Module)).

meta_places([], _, 0).
meta_places([Mode|Modes], Bit, Places) :-
    Next is 2 * Bit,
    meta_places(Modes, Next, Later),
    ( ( integer(Mode) ; Mode == (:) ; Mode == (^) ; Mode == (//) ) -> Places is Later + Bit ; Places = Later ).

:- '$declare'(system:'$meta_head'(_, _), dynamic).
:- declare_meta('$declarations', meta_predicate(:)).
:- meta_predicate('$declarations':(dynamic(:), multifile(:), discontiguous(:))).

abolish(Indicator) :-
    '$indicated'(Indicator, Module, Head),
    '$abolish'(Module:Head).
abolish(Name, Arity) :- abolish(Name/Arity).

retractall(Head) :-
    '$changeable'(Head),
    \+ ( retract((Head :- _)), fail ).

assert(Clause, Reference) :- '$assert'(Clause, last, Reference).
assertz(Clause, Reference) :- '$assert'(Clause, last, Reference).
asserta(Clause, Reference) :- '$assert'(Clause, first, Reference).

clause(Head, Body, Reference) :-
    (   var(Reference)
    ->  '$clause'(Head, Body, Reference)
    ;   strip_module(Head, _, Plain),
        '$instance'(Reference, Module, Stored, Body),
        ( nonvar(Plain), Plain = _:_ -> Plain = Module:Stored ; Plain = Stored )
    ).

instance(Reference, Term) :-
    '$instance'(Reference, _, Head, Body),
    (   Head = '$record'(_, Value) -> Term = Value
    ;   Body == true -> Term = Head
    ;   Term = (Head :- Body)
    ).

current_predicate(Qualified) :-
    open_module(Qualified, Outer, Indicator),
    (   nonvar(Indicator), Indicator = Named//Count
    ->  ( integer(Count) -> Arity is Count + 2 ; true )
    ;   Indicator = Named/Arity
    ->  true
    ;   type_error(predicate_indicator, Indicator)
    ),
    open_module(Outer:Named, Module, Name),
    (   ( var(Name) ; atom(Name) ), ( var(Arity) ; integer(Arity) ) -> true
    ;   type_error(predicate_indicator, Indicator)
    ),
    users_predicate(Module, Name, Arity),
    ( Indicator = _//_ -> Count is Arity - 2 ; true ).

current_predicate(Name, Qualified) :-
    open_module(Qualified, Module, Head),
    ( nonvar(Head) -> functor(Head, Name, Arity) ; true ),
    users_predicate(Module, Name, Arity),
    functor(Head, Name, Arity).

%  Like strip_module/3, but the module may be unbound.
open_module(Qualified, Module, Plain) :-
    strip_module(Qualified, Outer, Term),
    ( nonvar(Term), Term = Inner:Rest, var(Inner) -> Module = Inner, Plain = Rest ; Module = Outer, Plain = Term ).

users_predicate(Module, Name, Arity) :-
    (   atom(Module), atom(Name), integer(Arity)
    ->  between(0, 1024, Arity)
    ;   '$predicates'(Name, All),
        member(Module:Name/Arity, All)
    ),
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, Owner, _, _),
    '$library'(Owner, Library), Library == false.

predicate_property(Qualified, Property) :-
    open_module(Qualified, Module, Head),
    (   atom(Module), nonvar(Head)
    ->  true
    ;   ( nonvar(Head) -> functor(Head, Name, Arity) ; true ),
        '$predicates'(Name, All),
        member(Module:Name/Arity, All),
        functor(Head, Name, Arity)
    ),
    '$predicate'(Module:Head, Owner, Count, File),
    ( nonvar(Property) -> once(property(Property, Module:Head, Owner, Count, File))
    ; property(Property, Module:Head, Owner, Count, File)
    ).

property(defined, _, _, _, _).
property(visible, _, _, _, _).
property(built_in, _:Head, Owner, _, _) :- is_built_in(Head, Owner).
property(system, _:Head, Owner, _, _) :- is_built_in(Head, Owner).
property(foreign, _, _, native, _).
property(interpreted, _, _, Count, _) :- integer(Count).
property(static, Goal, _, _, _) :- \+ '$declared'(Goal, dynamic).
property(dynamic, Goal, _, _, _) :- '$declared'(Goal, dynamic).
property(multifile, Goal, _, _, _) :- '$declared'(Goal, multifile).
property(discontiguous, Goal, _, _, _) :- '$declared'(Goal, discontiguous).
property(exported, Goal, _, _, _) :- '$declared'(Goal, exported).
property(iso, Goal, _, _, _) :- '$declared'(Goal, iso).
property(number_of_clauses(Count), _, _, Count, _) :- integer(Count).
property(file(File), _, _, _, File) :- File \== [].
property(imported_from(Name), Module:Head, Owner, _, _) :-
    Owner \== Module,
    ( is_built_in(Head, Owner) -> Name = system ; atom_concat($, Plain, Owner) -> Name = Plain ; Name = Owner ).
property(meta_predicate(Modes), _:Head, Owner, _, _) :-
    functor(Head, Name, Arity),
    functor(Modes, Name, Arity),
    once('$meta_head'(Modes, Owner)).

is_built_in(Head, Owner) :-
    '$library'(Owner, Library), Library == true,
    functor(Head, Name, Arity),
    functor(Modes, Name, Arity),
    once(builtin_property(Modes, _, _)).
