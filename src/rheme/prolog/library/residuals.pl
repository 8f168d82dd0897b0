% The goals that stand for the constraints on a term's variables.
:- module('$residuals', [copy_term/3, frozen/2]).

% ?- dif(X, a), copy_term(X, Y, Goals).  Goals = [dif(Y,a)].
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Constrained),
    (   Constrained == []
    ->  copy_term_nat(Term, Copy), Goals = []
    ;   plain_copy(Term, Constrained, Copy, Goals)
    ).

% Unifying the copy with the original gives goals about the term's own variables.
frozen(Term, Goal) :-
    term_attvars(Term, Constrained),
    maplist(get_attrs, Constrained, Attributes),
    term_variables(Constrained-Attributes, Variables),
    plain_copy(Variables, Constrained, Variables, Goals),
    ( Goals = [First|Rest] -> conjunction(Rest, First, Goal) ; Goal = true ).

conjunction([], Goal, Goal).
conjunction([Next|Goals], Goal, (Goal, Rest)) :- conjunction(Goals, Next, Rest).

% An attribute_goals//1 hook may bind variables or drop attributes as it reports them; findall/3 undoes that.
plain_copy(Term, Constrained, Copy, Goals) :-
    findall(Plain, described(Term, Constrained, Plain), [Copy-Goals]).

described(Term, Constrained, Plain) :-
    sort(Constrained, Oldest),
    variable_goals(Oldest, Goals, []),
    !,
    copy_term_nat(Term-Goals, Plain).

variable_goals([]) --> [].
variable_goals([Variable|Variables]) -->
    ( { attvar(Variable), get_attrs(Variable, Attributes) } -> module_goals(Attributes, Variable) ; [] ),
    variable_goals(Variables).

module_goals([], _, Goals, Goals).
module_goals(att(Module, Value, Attributes), Variable, Goals, Rest) :-
    (   nonvar(Variable) -> Goals = Later
    ;   '$predicate'(Module:attribute_goals(_, _, _), _, _, _), Module:attribute_goals(Variable, Goals, Later) -> true
    ;   Goals = [put_attr(Variable, Module, Value)|Later]
    ),
    module_goals(Attributes, Variable, Later, Rest).
