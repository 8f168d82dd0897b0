% Counts, sums, extremes and collections over the solutions of a goal.
:- module('$aggregate', [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

aggregate_all(Template, _, _) :- var(Template), !, instantiation_error(Template).
aggregate_all(count, Goal, Count) :- !, '$fold_solutions'('$aggregate':add, 1, Goal, 0, Count).
aggregate_all(sum(X), Goal, Sum) :- !, fold_values(add, X, Goal, 0, Sum).
aggregate_all(max(X), Goal, Max) :- !, fold_values(extreme(max), X, Goal, none, Best), Best \== none, Max = Best.
aggregate_all(min(X), Goal, Min) :- !, fold_values(extreme(min), X, Goal, none, Best), Best \== none, Min = Best.
aggregate_all(max(X, Witness), Goal, Result) :- !, witnessed(max, X, Witness, Goal, Result).
aggregate_all(min(X, Witness), Goal, Result) :- !, witnessed(min, X, Witness, Goal, Result).
aggregate_all(Template, Goal, Result) :-
    plan(Template, Row, Plan),
    unquantified(Goal, Plain),
    findall(Row, Plain, Rows),
    summarise(Plan, Rows, Result).

fold_values(Step, Expression, Goal, Start, End) :-
    '$fold_solutions'('$aggregate':Step, Value, '$aggregate':valued(Goal, Expression, Value), Start, End).

valued(Goal, Expression, Value) :- call(Goal), Value is Expression.

add(Value, Before, After) :- After is Before + Value.

extreme(_, Value, none, Value) :- !.
extreme(max, Value, Before, After) :- After is max(Before, Value).
extreme(min, Value, Before, After) :- After is min(Before, Value).

witnessed(Kind, X, Witness, Goal, Result) :-
    '$fold_solutions'('$aggregate':better(Kind), X-Witness, Goal, none, Best-BestWitness),
    Result =.. [Kind, Best, BestWitness].

better(_, X-Witness, none, After) :- !, must_be(number, X), After = X-Witness.
better(Kind, X-Witness, Best-Old, After) :- ( beats(Kind, X, Best) -> After = X-Witness ; After = Best-Old ).

beats(max, X, Y) :- X > Y.
beats(min, X, Y) :- X < Y.

% ?- aggregate_all(count, X, member(X, [a,b,a]), Count).  Count = 2.
aggregate_all(Template, Discriminator, Goal, Result) :-
    plan(Template, Row, Plan),
    unquantified(Goal, Plain),
    findall(Discriminator-Row, Plain, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Rows),
    summarise(Plan, Rows, Result).

% Like bagof/3, these give one answer for each binding of the goal's free variables.
aggregate(Template, Goal, Result) :-
    plan(Template, Row, Plan),
    bagof(Row, Goal, Rows),
    summarise(Plan, Rows, Result).

aggregate(Template, Discriminator, Goal, Result) :-
    plan(Template, Row, Plan),
    setof(Discriminator-Row, Goal, Pairs),
    pairs_values(Pairs, Rows),
    summarise(Plan, Rows, Result).

unquantified(Goal, Plain) :-
    strip_module(Goal, Module, Bare),
    ( nonvar(Bare), Bare = _^Inner -> unquantified(Module:Inner, Plain) ; Plain = Module:Bare ).

% A template asks for a Row from each solution, and has a Plan for summarising the rows.
plan(Template, Row, Plan) :-
    (   compound(Template), \+ operation(Template, _, _)
    ->  Template =.. [Name|Parts], maplist(column, Parts, Row, Plans), Plan = columns(Name, Plans)
    ;   column(Template, Row, Plan)
    ).

column(Template, Cell, Plan) :-
    (   var(Template) -> instantiation_error(Template)
    ;   operation(Template, Cell, Plan) -> true
    ;   domain_error(aggregate_template, Template)
    ).

operation(count, 1, count).
operation(sum(X), X, sum).
operation(bag(X), X, bag).
operation(set(X), X, set).
operation(max(X), X, max).
operation(min(X), X, min).
operation(max(X, Witness), X-Witness, witnessed(max)).
operation(min(X, Witness), X-Witness, witnessed(min)).

summarise(count, Rows, Count) :- length(Rows, Length), Count = Length.
summarise(sum, Rows, Sum) :- sum_list(Rows, Sum).
summarise(bag, Rows, Rows).
summarise(set, Rows, Set) :- sort(Rows, Set).
summarise(max, [X|Xs], Max) :- First is X, max_list([First|Xs], Max).
summarise(min, [X|Xs], Min) :- First is X, min_list([First|Xs], Min).
summarise(witnessed(Kind), [X-Witness|Rows], Result) :-
    First is X,
    foldl(better_row(Kind), Rows, First-Witness, Best-BestWitness),
    Result =.. [Kind, Best, BestWitness].
summarise(columns(Name, Plans), Rows, Result) :- summarise_columns(Plans, Rows, Parts), Result =.. [Name|Parts].

better_row(Kind, X-Witness, SoFar-Old, Best) :-
    Value is X,
    ( beats(Kind, Value, SoFar) -> Best = Value-Witness ; Best = SoFar-Old ).

summarise_columns([], _, []).
summarise_columns([Plan|Plans], Rows, [Part|Parts]) :-
    first_column(Rows, Cells, Rests),
    summarise(Plan, Cells, Part),
    summarise_columns(Plans, Rests, Parts).

first_column([], [], []).
first_column([[Cell|Rest]|Rows], [Cell|Cells], [Rest|Rests]) :- first_column(Rows, Cells, Rests).

% Unlike forall/2 this proves a conjunction, so bindings and constraints on the goal's own variables last.
% ?- foreach(member(X, [1,2]), dif(X, Y)), member(Y, [1,2,3]).  Y = 3.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Own, All),
    term_variables(Goal, Used),
    term_variables(Own-Used, OwnFirst),
    append(Own, Shared, OwnFirst),
    findall(Shared, Generator, Bindings),
    % Proving one instance may bind the goal's variables, so the instances are made from a copy.
    copy_term_nat(instance(Shared, Own, Goal), Pattern),
    prove_instances(Bindings, Pattern, Own).

prove_instances([], _, _).
prove_instances([Binding|Bindings], Pattern, Own) :-
    copy_term(Pattern, instance(Binding, Own, Goal)),
    call(Goal),
    prove_instances(Bindings, Pattern, Own).
