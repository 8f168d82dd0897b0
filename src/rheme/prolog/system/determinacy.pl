% Whether a predicate's clauses exclude each other, by cuts, keys or opposite tests, and whether it has one solution.
:- module('$determinacy', ['$find_determinacy'/2, '$is_generator'/1, '$is_or_parallel'/1]).

%  '$find_determinacy'(+Definitions, +Component): calls within the component are first taken to have one solution.
'$find_determinacy'(Definitions, Members) :-
    forall(member(Number, Members), find_choice(Definitions, Number)),
    (   member(Number, Members), arg(Number, Definitions, definition(_, Rules)),
        ( '$finding'(Number, choice, open) ; member(Rule, Rules), rule_leaves_choice(Number, Rule) )
    ->  Solutions = many
    ;   Solutions = one
    ),
    forall(member(Member, Members), '$establish'(Member, solutions, Solutions)).

'$is_or_parallel'(Number) :-
    '$finding'(Number, choice, open), '$finding'(Number, size, large),
    '$finding'(Number, effect, effect(Rank, _, _)), Rank < 2.

find_choice(Definitions, Number) :-
    arg(Number, Definitions, definition(predicate(_, _/Arity, Kind, Clauses), _)),
    ( '$finding'(Number, call, pattern(Ground, _, _)) -> true ; Ground = 0 ),
    findall(Place, ( between(1, Arity, Place), Ground >> (Place - 1) /\ 1 =:= 1 ), Places),
    ( Kind == static, exclusive(Clauses, Places) -> Choice = exclusive ; Choice = open ),
    '$establish'(Number, choice, Choice).

% Only a few clauses are compared in pairs, so that the time stays linear.
exclusive([], _).
exclusive([Clause|Later], Places) :-
    (   ( Later == [] ; arg(2, Clause, Body), conjunct(Body, Goal), Goal == ! ) -> exclusive(Later, Places)
    ;   length(Later, Count), Count > 16 -> member(Place, Places), distinct_keys([Clause|Later], Place)
    ;   forall(member(Other, Later), excludes(Clause, Other, Places)), exclusive(Later, Places)
    ).

conjunct(Body, Goal) :-
    ( nonvar(Body), Body = (First, Second) -> ( conjunct(First, Goal) ; conjunct(Second, Goal) ) ; Goal = Body ).

distinct_keys(Clauses, Place) :- maplist(key(Place), Clauses, Keys), sort(Keys, Distinct), same_length(Keys, Distinct).

key(Place, clause(Head, _, _), Key) :-
    arg(Place, Head, Argument), nonvar(Argument),
    ( compound(Argument) -> compound_name_arity(Argument, Name, Arity), Key = Name/Arity ; Key = Argument ).

excludes(clause(Head1, Body1, _), clause(Head2, Body2, _), Places) :-
    maplist(argument_at(Head1), Places, Inputs), maplist(argument_at(Head2), Places, Others),
    (   unify_with_occurs_check(Inputs, Others)
    ->  (   test_on(Inputs, Body1, Test), ( refuted(Test) ; test_on(Inputs, Body2, Other), contrary(Test, Other) )
        ;   test_on(Inputs, Body2, Test), refuted(Test)
        )
    ;   true
    ).

argument_at(Head, Place, Argument) :- arg(Place, Head, Argument).

%  A comparison of inputs, as test(Family, Left, Right, Outcomes) with a bit each for less, equal and greater.
test_on(Inputs, Body, test(Family, Left, Right, Outcomes)) :-
    conjunct(Body, Goal), compound(Goal), compound_name_arguments(Goal, Name, [Left, Right]),
    comparison(Name, Family, Outcomes),
    term_variables(Inputs, Known), term_variables(Inputs-Goal, All), same_length(Known, All).

comparison(<, number, 4).       comparison(=<, number, 6).      comparison(=:=, number, 2).
comparison(>, number, 1).       comparison(>=, number, 3).      comparison(=\=, number, 5).
comparison(@<, term, 4).        comparison(@=<, term, 6).       comparison(==, term, 2).
comparison(@>, term, 1).        comparison(@>=, term, 3).       comparison(\==, term, 5).
comparison(=, term, 2).         comparison(\=, term, 5).

refuted(test(Family, Left, Right, Outcomes)) :-
    (   Left == Right -> Outcomes /\ 2 =:= 0
    ;   ( integer(Left), integer(Right) ; Family == term, ground(Left-Right) )
    ->  ( Left @< Right -> Outcomes /\ 4 =:= 0 ; Outcomes /\ 1 =:= 0 )
    ).

contrary(test(Family, Left, Right, Some), test(Family, First, Second, Others)) :-
    (   Left-Right == First-Second -> Some /\ Others =:= 0
    ;   Left-Right == Second-First, Some /\ (Others >> 2 \/ (Others /\ 2) \/ ((Others /\ 1) << 2)) =:= 0
    ).

rule_leaves_choice(Number, Rule) :-
    Rule = rule(_, _, _, Goals), leaves_choice(Goals), '$fill_states'(Number, Rule), leaves_choice(Goals).

leaves_choice(Goals) :-
    append(_, [Goal|Later], Goals), '$is_generator'(Goal), \+ memberchk(goal(_, _, cut, _), Later), !.

%  '$is_generator'(+Goal): it may have several solutions.
'$is_generator'(goal(Source, _, Kind, State)) :- several(Kind, Source), \+ is_directed(Source, Kind, State), !.

is_directed(Source, given(_, _, _), State) :-
    nonvar(State), State = state(Ground, _, _, _), nonvar(Source),
    ( Source = append(Input, _, _) ; Source = nth0(Input, _, _) ; Source = nth1(Input, _, _) ),
    '$set_of'(Input, Set), Set /\ \Ground =:= 0.

several(call(Number, _), _) :- '$finding'(Number, solutions, many).
several(given(about(_, _, _, many), _, _), _).
several(or(_, _), _).
several(if(If, Then, Else), Source) :-
    (   leaves_choice(Then) ; leaves_choice(Else)
    ;   ( Source = (_ *-> _) ; Source = ((_ *-> _) ; _) ), leaves_choice(If)
    ).
several(meta(given(about(Name/_, _, _, Solutions), _, _), _, Parts, _), _) :-
    (   Solutions == many
    ;   \+ memberchk(Name, [\+, not, once, ignore, forall, findall, aggregate_all, include, exclude, partition]),
        member(_-Goals, Parts), leaves_choice(Goals)
    ).
