% Lambda expressions: Parameters>>Body, and {Shared}/Parameters>>Body to keep variables from being renamed.
:- module('$yall',
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9
          ]).

:- meta_predicate
    '>>'(?, 0), '>>'(?, :, ?), '>>'(?, :, ?, ?), '>>'(?, :, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    '/'(?, 0), '/'(?, 1, ?), '/'(?, 2, ?, ?), '/'(?, 3, ?, ?, ?), '/'(?, 4, ?, ?, ?, ?),
    '/'(?, 5, ?, ?, ?, ?, ?), '/'(?, 6, ?, ?, ?, ?, ?, ?), '/'(?, 7, ?, ?, ?, ?, ?, ?, ?).

% ?- maplist([X,Y]>>(Y is X * X), [1,2,3], Squares).  Squares = [1,4,9].
'>>'(Parameters, Body) :- apply_lambda(Parameters, Body, []).
'>>'(Parameters, Body, A) :- apply_lambda(Parameters, Body, [A]).
'>>'(Parameters, Body, A, B) :- apply_lambda(Parameters, Body, [A, B]).
'>>'(Parameters, Body, A, B, C) :- apply_lambda(Parameters, Body, [A, B, C]).
'>>'(Parameters, Body, A, B, C, D) :- apply_lambda(Parameters, Body, [A, B, C, D]).
'>>'(Parameters, Body, A, B, C, D, E) :- apply_lambda(Parameters, Body, [A, B, C, D, E]).
'>>'(Parameters, Body, A, B, C, D, E, F) :- apply_lambda(Parameters, Body, [A, B, C, D, E, F]).
'>>'(Parameters, Body, A, B, C, D, E, F, G) :- apply_lambda(Parameters, Body, [A, B, C, D, E, F, G]).

'/'(Shared, Body) :- renamed(Shared, Body, Goal), call(Goal).
'/'(Shared, Body, A) :- renamed(Shared, Body, Goal), call(Goal, A).
'/'(Shared, Body, A, B) :- renamed(Shared, Body, Goal), call(Goal, A, B).
'/'(Shared, Body, A, B, C) :- renamed(Shared, Body, Goal), call(Goal, A, B, C).
'/'(Shared, Body, A, B, C, D) :- renamed(Shared, Body, Goal), call(Goal, A, B, C, D).
'/'(Shared, Body, A, B, C, D, E) :- renamed(Shared, Body, Goal), call(Goal, A, B, C, D, E).
'/'(Shared, Body, A, B, C, D, E, F) :- renamed(Shared, Body, Goal), call(Goal, A, B, C, D, E, F).
'/'(Shared, Body, A, B, C, D, E, F, G) :- renamed(Shared, Body, Goal), call(Goal, A, B, C, D, E, F, G).

apply_lambda(Head, Body, Arguments) :-
    (   nonvar(Head), Head = Shared/Formal
    ->  renamed(Shared, Formal-Body, Parameters-Goal)
    ;   copy_term_nat(Head-Body, Parameters-Goal)
    ),
    (   is_list(Parameters) -> true ; must_be(list, Parameters) ),
    (   bind(Parameters, Arguments, Extra)
    ->  ( Extra == [] -> call(Goal) ; apply(Goal, Extra) )
    ;   length(Parameters, Wanted), length(Arguments, Given), Wanted > Given,
        strip_module(Body, Module, Plain),
        domain_error(lambda_parameters, Head>>(Module:Plain))
    ).

bind([], Extra, Extra).
bind([X|Parameters], [X|Arguments], Extra) :- bind(Parameters, Arguments, Extra).

renamed(Shared, Term, Copy) :-
    (   var(Shared) -> instantiation_error(Shared)
    ;   ( Shared = {_} ; Shared == {} ) -> copy_term_nat(Shared-Term, Shared-Copy)
    ;   type_error(lambda_free, Shared)
    ).
