% Type checks, and the ISO error terms.
:- module('$error',
          [ must_be/2, is_of_type/2, type_error/2, domain_error/2, existence_error/2, existence_error/3,
            permission_error/3, instantiation_error/1, uninstantiation_error/1, resource_error/1,
            representation_error/1, syntax_error/1
          ]).

% Programs add types as clauses of error:has_type/2. It is dynamic so that clause/2 can tell which types exist.
:- '$library'(error, true).
:- multifile(error:has_type/2).
:- dynamic(error:has_type/2).

type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).
existence_error(Kind, Culprit, Place) :- throw(error(existence_error(Kind, Culprit, Place), _)).
permission_error(Action, Kind, Culprit) :- throw(error(permission_error(Action, Kind, Culprit), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).
resource_error(Resource) :- throw(error(resource_error(Resource), _)).
representation_error(Limit) :- throw(error(representation_error(Limit), _)).
syntax_error(Reason) :- throw(error(syntax_error(Reason), _)).

must_be(Type, X) :-
    (   var(Type) -> instantiation_error(Type)
    ;   error:has_type(Type, X) -> true
    ;   clause(error:has_type(Type, _), _) -> reject(Type, X)
    ;   existence_error(type, Type)
    ).

is_of_type(Type, X) :- ( var(Type) -> instantiation_error(Type) ; error:has_type(Type, X) ).

reject(var, X) :- !, uninstantiation_error(X).
reject(_, X) :- var(X), !, instantiation_error(X).
reject(ground, X) :- !, instantiation_error(X).
reject(cyclic, X) :- !, domain_error(cyclic_term, X).
reject(acyclic, X) :- !, domain_error(acyclic_term, X).
reject(list, X) :- !, reject_list(list, X).
reject(proper_list, X) :- !, reject_list(proper_list, X).
reject(list_or_partial_list, X) :- !, type_error(list, X).
reject(chars, X) :- !, reject(list(char), X).
reject(codes, X) :- !, reject(list(code), X).
reject(list(Type), X) :- !, ( is_list(X) -> maplist(must_be(Type), X) ; reject_list(list(Type), X) ).
reject(list_of(Type), X) :- !, reject(list(Type), X).
reject(Type, X) :- type_error(Type, X).

reject_list(Type, X) :- '$skip_list'(_, X, End), ( var(End) -> instantiation_error(X) ; type_error(Type, X) ).

error:has_type(any, _).
error:has_type(acyclic, X) :- acyclic_term(X).
error:has_type(atom, X) :- atom(X).
error:has_type(atomic, X) :- atomic(X).
error:has_type(between(Low, High), X) :-
    (   integer(Low), ( integer(High) ; unbounded(High) ) -> integer(X) ; number(X) ),
    X >= Low,
    ( unbounded(High) -> true ; X =< High ).
error:has_type(boolean, X) :- ( X == true -> true ; X == false ).
error:has_type(callable, X) :- callable(X).
error:has_type(char, X) :- atom(X), atom_length(X, 1).
error:has_type(chars, X) :- error:has_type(list(char), X).
error:has_type(code, X) :- integer(X), X >= 0, X =< 0x10ffff.
error:has_type(codes, X) :- error:has_type(list(code), X).
error:has_type(compound, X) :- compound(X).
error:has_type(constant, X) :- atomic(X).
error:has_type(cyclic, X) :- \+ acyclic_term(X).
error:has_type(encoding, X) :- atom(X), memberchk(X, [octet, ascii, iso_latin_1, text, utf8, unicode_be, unicode_le]).
error:has_type(float, X) :- float(X).
error:has_type(ground, X) :- ground(X).
error:has_type(integer, X) :- integer(X).
error:has_type(list, X) :- is_list(X).
error:has_type(list(Type), X) :- is_list(X), maplist(is_of_type(Type), X).
error:has_type(list_of(Type), X) :- error:has_type(list(Type), X).
error:has_type(list_or_partial_list, X) :- '$skip_list'(_, X, End), ( var(End) -> true ; End == [] ).
error:has_type(negative_integer, X) :- integer(X), X < 0.
error:has_type(nonneg, X) :- integer(X), X >= 0.
error:has_type(nonvar, X) :- nonvar(X).
error:has_type(number, X) :- number(X).
error:has_type(oneof(Choices), X) :- nonvar(X), \+ \+ memberchk(X, Choices).
error:has_type(pair, X) :- nonvar(X), X = _-_.
error:has_type(positive_integer, X) :- integer(X), X > 0.
error:has_type(proper_list, X) :- is_list(X).
error:has_type(rational, X) :- number(X), \+ float(X).
error:has_type(stream, X) :- is_stream(X).
error:has_type(string, X) :- string(X).
error:has_type(symbol, X) :- atom(X).
error:has_type(text, X) :- once(( atom(X) ; string(X) ; error:has_type(chars, X) ; error:has_type(codes, X) )).
error:has_type(type, X) :- nonvar(X), \+ \+ clause(error:has_type(X, _), _).
error:has_type(var, X) :- var(X).

unbounded(High) :- ( High == inf -> true ; High == infinite ).
