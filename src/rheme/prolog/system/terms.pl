% Integers and terms, beyond what is native.
:- module('$integers_and_terms',
          [ between/3, succ/2, plus/3, divmod/4,
            (=@=)/2, (\=@=)/2, ?= /2, subsumes_term/2, unify_with_occurs_check/2,
            cyclic_term/1, duplicate_term/2, term_variables/3, numbervars/1, numbervars/3, compound_name_arity/3,
            compound_name_arguments/3, del_attrs/1, nb_current/2, nb_delete/1, term_hash/2
          ]).

between(Low, High, Number) :- integer(Low), integer(High), var(Number), !,
    Low =< High,
    count_up(Low, High, Number).
between(Low, High, Number) :-
    must_be(integer, Low),
    (   ( High == inf ; High == infinite )
    ->  ( var(Number) -> count_from(Low, Number) ; must_be(integer, Number), Low =< Number )
    ;   must_be(integer, High), must_be(integer, Number),
        Low =< Number, Number =< High
    ).

count_up(Low, High, Number) :- Low =:= High, !, Number = Low.
count_up(Low, _, Low).
count_up(Low, High, Number) :- Next is Low + 1, count_up(Next, High, Number).

count_from(Low, Low).
count_from(Low, Number) :- Next is Low + 1, count_from(Next, Number).

succ(Before, After) :- integer(Before), Before >= 0, var(After), !,
    After is Before + 1.
succ(Before, After) :-
    (   var(Before)
    ->  ( var(After) -> instantiation_error(After) ; natural(After), After > 0, Before is After - 1 )
    ;   natural(Before), natural(After), After =:= Before + 1
    ).

natural(Number) :-
    must_be(integer, Number),
    ( Number >= 0 -> true ; type_error(not_less_than_zero, Number) ).

plus(A, B, Sum) :-
    (   nonvar(A), nonvar(B) -> must_be(integer, A), must_be(integer, B), Sum is A + B
    ;   nonvar(A) -> must_be(integer, A), must_be(integer, Sum), B is Sum - A
    ;   must_be(integer, B), must_be(integer, Sum), A is Sum - B
    ).

divmod(Dividend, Divisor, Quotient, Remainder) :- Quotient is Dividend div Divisor, Remainder is Dividend mod Divisor.

A =@= B :- A == B, !.
A =@= B :-
    copy_term_nat(A, CopyA),
    copy_term_nat(B, CopyB),
    term_variables(CopyA, Variables),
    term_variables(CopyB, Variables),
    CopyA == CopyB.

A \=@= B :- \+ A =@= B.

?=(A, B) :- ( unifiable(A, B, Bindings) -> Bindings == [] ; true ).

subsumes_term(General, Specific) :-
    \+ \+ ( copy_term_nat(General-Specific, Pattern-Instance),
            term_variables(Instance, Before),
            Pattern = Instance,
            term_variables(Before, After),
            Before == After
          ).

unify_with_occurs_check(A, B) :- A = B, acyclic_term(A).

cyclic_term(Term) :- \+ acyclic_term(Term).

duplicate_term(Term, Copy) :- copy_term(Term, Copy).

term_variables(Term, Variables, Tail) :-
    term_variables(Term, Closed),
    append(Closed, Tail, Variables).

numbervars(Term) :- numbervars(Term, 0, _).
numbervars(Term, Start, End) :-
    must_be(integer, Start),
    term_variables(Term, Variables),
    number_each(Variables, Start, End).

number_each([], End, End).
number_each(['$VAR'(Number)|Variables], Number, End) :-
    Next is Number + 1,
    number_each(Variables, Next, End).

compound_name_arity(Term, Name, Arity) :-
    ( var(Term) -> true ; must_be(compound, Term) ),
    functor(Term, Name, Arity),
    must_be(compound, Term).

compound_name_arguments(Term, Name, Arguments) :-
    ( var(Term) -> true ; must_be(compound, Term) ),
    Term =.. [Name|Arguments],
    must_be(compound, Term).

del_attrs(Variable) :-
    ( get_attrs(Variable, att(Module, _, _)) -> del_attr(Variable, Module), del_attrs(Variable) ; true ).

nb_current(Name, Value) :-
    (   atom(Name)
    ->  true
    ;   '$globals'(Names), member(Name, Names), \+ sub_atom(Name, 0, _, _, $)
    ),
    '$global'(Name, Value).

nb_delete(Name) :- nb_setval(Name, '$unset').

term_hash(Term, Hash) :-
    ( ground(Term) -> format(codes(Codes), '~k', [Term]), foldl(mix_code, Codes, 0, Hash) ; true ).

mix_code(Code, Before, After) :- After is (Before * 131 + Code) mod 16777213.
