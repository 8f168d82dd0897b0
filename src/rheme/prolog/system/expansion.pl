% Grammar rules, and the hooks that rewrite terms and goals as they are loaded.
:- module('$expansion', [phrase/2, phrase/3, dcg_translate_rule/2, expand_term/2, expand_goal/2]).

:- dynamic((user:term_expansion/2, user:goal_expansion/2)).
:- multifile((user:term_expansion/2, user:goal_expansion/2)).

phrase(Body, List) :- phrase(Body, List, []).
phrase(Qualified, List, Rest) :-
    must_begin_list(List),
    must_begin_list(Rest),
    strip_module(Qualified, Module, Body),
    (   var(Body) -> instantiation_error(Body)
    ;   is_nonterminal(Body) -> '$meta'(Body, List, Rest, Module)
    ;   body(Body, From, To, Goal), From = List, To = Rest, '$meta'(Goal, Module)
    ).

must_begin_list(List) :- ( var(List) -> true ; List == [] -> true ; List = [_|_] -> true ; type_error(list, List) ).

is_nonterminal(Body) :- callable(Body), \+ construct(Body).

construct([]).          construct([_|_]).       construct(!).           construct({}).
construct({_}).         construct((_, _)).      construct((_ ; _)).     construct('|'(_, _)).
construct((_ -> _)).    construct((_ *-> _)).   construct(\+ _).        construct(_:_).

dcg_translate_rule((Left --> Right), (Head :- Body)) :-
    (   nonvar(Left), Left = (Nonterminal, Pushback)
    ->  extended(Nonterminal, From, To, Head),
        body(Right, From, Middle, First),
        terminals(Pushback, To, Middle, Second),
        Body = (First, Second)
    ;   extended(Left, From, To, Head),
        body(Right, From, To, Body)
    ).

% The words that a rule begins with go into its head, where they are indexed.
hoisted((Head :- Body), Clause) :-
    (   Body = (From = Words, Rest), is_input(Head, From), nonvar(Words)
    ->  From = Words, Clause = (Head :- Rest)
    ;   Body = (From = Words), is_input(Head, From)
    ->  From = Words, Clause = Head
    ;   Clause = (Head :- Body)
    ).

is_input(Qualified, Variable) :-
    var(Variable),
    strip_module(Qualified, _, Head),
    functor(Head, _, Arity),
    Place is Arity - 1,
    arg(Place, Head, Input),
    Input == Variable.

extended(Nonterminal, From, To, Goal) :-
    (   var(Nonterminal) -> instantiation_error(Nonterminal)
    ;   Nonterminal = Module:Plain -> Goal = Module:Inner, extended(Plain, From, To, Inner)
    ;   \+ callable(Nonterminal) -> type_error(callable, Nonterminal)
    ;   construct(Nonterminal) -> permission_error(define, dcg_nonterminal, Nonterminal)
    ;   Nonterminal =.. Parts, append(Parts, [From, To], Longer), Goal =.. Longer
    ).

body(Body, From, To, phrase(Body, From, To)) :- var(Body), !.
body(Module:Body, From, To, Module:Goal) :- !, body(Body, From, To, Goal).
body((A, B), From, To, (First, Second)) :- !, body(A, From, Middle, First), body(B, Middle, To, Second).
body((A ; B), From, To, (First ; Second)) :- !, body(A, From, To, First), body(B, From, To, Second).
body('|'(A, B), From, To, Goal) :- !, body((A ; B), From, To, Goal).
body((A -> B), From, To, (If -> Then)) :- !, body(A, From, Middle, If), body(B, Middle, To, Then).
body((A *-> B), From, To, (If *-> Then)) :- !, body(A, From, Middle, If), body(B, Middle, To, Then).
body(\+ A, From, To, (\+ Goal, To = From)) :- !, body(A, From, _, Goal).
body({Goal}, From, To, (Goal, To = From)) :- !.
body({}, From, To, To = From) :- !.
body(!, From, To, (!, To = From)) :- !.
body(Body, From, To, Goal) :- ( Body == [] ; Body = [_|_] ; string(Body) ), !, terminals(Body, From, To, Goal).
body(Body, From, To, Goal) :- extended(Body, From, To, Goal).

terminals(Words, From, To, From = Open) :-
    ( string(Words) -> string_codes(Words, List) ; must_be(list, Words), List = Words ),
    append(List, To, Open).

expand_term(Term, Expanded) :-
    '$source_module'(Module),
    (   var(Term) -> Expanded = Term
    ;   hook(Module, term_expansion(Term, Rewritten))
    ->  ( is_list(Rewritten) -> maplist(expand_clause(Module), Rewritten, Expanded)
        ; expand_clause(Module, Rewritten, Expanded)
        )
    ;   expand_clause(Module, Term, Expanded)
    ).

hook(Module, Goal) :- Module \== user, '$predicate'(Module:Goal, Module, _, _), '$meta'(Goal, Module).
hook(_, Goal) :- '$meta'(Goal, user).

expand_clause(Module, Term, Clause) :-
    (   var(Term) -> Clause = Term
    ;   Term = (_ --> _) -> dcg_translate_rule(Term, Rule), hoisted(Rule, Plain), expand_clause(Module, Plain, Clause)
    ;   Term = (Head :- Body), expands_goals(Module) -> expand_body(Body, Module, New), Clause = (Head :- New)
    ;   Term = (:- Body), expands_goals(Module) -> expand_body(Body, Module, New), Clause = (:- New)
    ;   Clause = Term
    ).

expands_goals(Module) :-
    ( '$predicate'(Module:goal_expansion(_, _), _, Count, _) ; '$predicate'(user:goal_expansion(_, _), _, Count, _) ),
    Count > 0.

expand_goal(Goal, Expanded) :- '$source_module'(Module), expand_body(Goal, Module, Expanded).

expand_body(Goal, Module, Expanded) :-
    (   \+ callable(Goal) -> Expanded = Goal
    ;   hook(Module, goal_expansion(Goal, Rewritten)), Rewritten \=@= Goal -> expand_body(Rewritten, Module, Expanded)
    ;   predicate_property(Module:Goal, meta_predicate(Modes))
    ->  Goal =.. [Name|Arguments], Modes =.. [_|Kinds],
        maplist(expand_argument(Module), Kinds, Arguments, New),
        Expanded =.. [Name|New]
    ;   Expanded = Goal
    ).

expand_argument(Module, Kind, Argument, Expanded) :-
    ( Kind == 0 -> expand_body(Argument, Module, Expanded) ; Expanded = Argument ).
