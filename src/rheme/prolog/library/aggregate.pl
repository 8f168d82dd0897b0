% Counts, sums, extremes and collections over the solutions of a goal.
:- module('$aggregate', [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

% The spare variable in each state makes it a fresh term on every call, safe to update in place.
aggregate_all(Template, _, _) :- var(Template), !, instantiation_error(Template).
aggregate_all(count, Goal, Count) :- !, aggregate_all(sum(1), Goal, Count).
aggregate_all(sum(X), Goal, Sum) :- !,
    State = sum(0, _),
    (   call(Goal), arg(1, State, SoFar), Next is SoFar + X, nb_setarg(1, State, Next), fail
    ;   arg(1, State, Sum)
    ).
aggregate_all(max(X), Goal, Max) :- !, extreme(max(SoFar, X), SoFar, X, Goal, Max).
aggregate_all(min(X), Goal, Min) :- !, extreme(min(SoFar, X), SoFar, X, Goal, Min).
aggregate_all(max(X, Witness), Goal, Result) :- !, witnessed(max, X, Witness, Goal, Result).
aggregate_all(min(X, Witness), Goal, Result) :- !, witnessed(min, X, Witness, Goal, Result).
aggregate_all(Template, Goal, Result) :-
    plan(Template, Row, Plan),
    unquantified(Goal, Plain),
    findall(Row, Plain, Rows),
    summarise(Plan, Rows, Result).

extreme(Better, SoFar, X, Goal, Result) :-
    State = best(none, _),
    (   call(Goal),
        arg(1, State, SoFar),
        ( SoFar == none -> Next is X ; Next is Better ),
        nb_setarg(1, State, Next),
        fail
    ;   arg(1, State, Best), Best \== none, Result = Best
    ).

witnessed(Kind, X, Witness, Goal, Result) :-
    State = best(none, _),
    (   call(Goal),
        arg(1, State, SoFar),
        ( SoFar == none -> must_be(number, X) ; beats(Kind, X, SoFar) ),
        nb_setarg(1, State, X),
        nb_setarg(2, State, Witness),
        fail
    ;   State = best(Best, BestWitness), Best \== none, Result =.. [Kind, Best, BestWitness]
    ).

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
    foldl(better(Kind), Rows, First-Witness, Best-BestWitness),
    Result =.. [Kind, Best, BestWitness].
summarise(columns(Name, Plans), Rows, Result) :- summarise_columns(Plans, Rows, Parts), Result =.. [Name|Parts].

better(Kind, X-Witness, SoFar-Old, Best) :-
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
