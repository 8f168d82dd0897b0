% Searching, comparing and mapping terms.
:- module('$terms',
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3, mapargs/3, mapsubterms/3, subsumes_chk/2, subsumes/2,
            variant/2, nonground/2, term_singletons/2, same_functor/2, var_number/2
          ]).

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?).

% ?- sub_term(X, f(g(a), b)).  X = f(g(a),b) ; X = g(a) ; X = a ; X = b.
sub_term(Part, Term) :-
    (   compound(Term)
    ->  ( Part = Term ; compound_name_arguments(Term, _, Arguments), member(Inner, Arguments), sub_term(Part, Inner) )
    ;   Part = Term
    ).

% The predicates named `_term` match by unification, and those named `_var` by identity.
contains_term(Part, Term) :- sub_term(Part, Term), !.

contains_var(Part, Term) :- sub_term(Found, Term), Found == Part, !.

sub_var(Part, Term) :- contains_var(Part, Term).

free_of_term(Part, Term) :- \+ sub_term(Part, Term).

free_of_var(Part, Term) :- \+ contains_var(Part, Term).

occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

occurrences_of_var(Part, Term, Count) :- aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).

% ?- mapargs(succ, f(1, 2), Term).  Term = f(2,3).
mapargs(Goal, From, To) :-
    (   nonvar(From) -> same_shape(From, To, Xs, Ys)
    ;   nonvar(To) -> same_shape(To, From, Ys, Xs)
    ;   instantiation_error(From)
    ),
    maplist(Goal, Xs, Ys).

same_shape(Known, Other, Xs, Ys) :-
    (   compound(Known)
    ->  compound_name_arguments(Known, Name, Xs),
        same_length(Xs, Ys),
        compound_name_arguments(Shape, Name, Ys),
        Other = Shape
    ;   Other = Known, Xs = [], Ys = []
    ).

subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

variant(X, Y) :- X =@= Y.

% What the goal rewrites is not searched further.
mapsubterms(Goal, Term, Mapped) :-
    (   var(Term) -> Mapped = Term
    ;   call(Goal, Term, Rewritten) -> Mapped = Rewritten
    ;   is_list(Term) -> maplist(mapsubterms(Goal), Term, Mapped)
    ;   compound(Term) -> mapargs(mapsubterms(Goal), Term, Mapped)
    ;   Mapped = Term
    ).

subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

term_singletons(Term, Singletons) :- term_variables(Term, Variables), include(occurs_once(Term), Variables, Singletons).

occurs_once(Term, Variable) :- occurrences_of_var(Variable, Term, 1).

same_functor(A, B) :-
    ( nonvar(A) -> functor(A, Name, Arity) ; functor(B, Name, Arity) ),
    functor(A, Name, Arity),
    functor(B, Name, Arity).

var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).
