% Joining the large goals of a clause into parallel conjunctions, and saying why where that cannot be done.
%
% No goal is moved: a small one goes into the branch of a large one beside it. The remarks on a clause are:
%
%   parallel(Kind)                    for each goal that joins others: independent, conditional or stream
%   sequential(First, Second, Why)    Why is waits(Variables) or an effect
%   ahead(First, Second, Why)         a worker runs the second early, past a cut, an effect or a small goal
%   loop(Work, Passed), mapping(Name), unfolds(Name), search(Name)
:- module('$grouping', ['$annotate_rule'/5]).

%  '$annotate_rule'(+Number, +Predicate, +Rule, -Body, -Remarks)
'$annotate_rule'(Number, Predicate, Rule, Body, Remarks) :-
    Rule = rule(clause(_, Source, _), Variables, _, Goals),
    (   member(Goal, Goals), '$is_large'(Goal)
    ->  '$fill_states'(Number, Rule),
        arg(1, Predicate, Module),
        (   \+ '$finding'(0, mutator, _), '$unrolled'(Number, Predicate, Rule, loop(Work, Passed))
        ->  '$goal_name'(Work, Name), maplist(passed(Variables), Passed, Reasons), pairs_keys(Passed, Excused),
            Remarks = [loop(Name, Reasons)|Rest], Loop = loop(Number, Excused)
        ;   Remarks = Rest, Loop = none
        ),
        once(body(Goals, context(Module, Variables, Loop), Body, Rest, []))
    ;   Body = Source, Remarks = []
    ).

passed(Variables, _-Why, Reason) :-
    ( Why = accumulator(Set) -> members(Variables, Set, Found), Reason = accumulator(Found) ; Reason = Why ).

members(Variables, Set, Found) :- Rest is Set >> 1, chosen(Variables, Rest, Found).

chosen([], _, []).
chosen([Variable|Variables], Set, Found) :-
    ( Set /\ 1 =:= 1 -> Found = [Variable|More] ; Found = More ),
    Rest is Set >> 1,
    chosen(Variables, Rest, More).

% An item is item(Goal, Size, Text), where the text is the goal with its parts annotated.
body(Goals, Context, Body) -->
    items(Goals, Context, Items),
    searches(Items),
    { smalls(Items, Leading, Rest), texts(Leading, Texts, Later) },
    ( { Rest = [First|Others] } -> grow(Others, group([[First]], 0, []), Context, Later) ; { Later = [] } ),
    { joined(Texts, ',', Body) }.

items([], _, []) --> [].
items([Goal|Goals], Context, [item(Goal, Size, Text)|Items]) -->
    { Goal = goal(Source, _, Kind, State) },
    (   { nonvar(State), State \== none, '$is_large'(Goal) }
    ->  { Size = large }, within(Kind, Source, Context, Text)
    ;   { Size = small, Text = Source }
    ),
    items(Goals, Context, Items).

within(or(First, Second), _, Context, (One ; Other)) --> !,
    body(First, Context, One), body(Second, Context, Other).
within(if(If, Then, Else), Source, Context, Text) --> !,
    body(If, Context, Condition), body(Then, Context, Action),
    (   { Source = (Left ; _) }
    ->  body(Else, Context, Otherwise), { Text = (Arrow ; Otherwise) }
    ;   { Left = Source, Text = Arrow }
    ),
    { functor(Left, Name, 2), Arrow =.. [Name, Condition, Action] }.
within(meta(Given, _, Parts, Form), Source, Context, Text) --> !,
    parts(Parts, Context),
    { Given = given(about(Name, _, _, _), _, _), Parts = [_-Goals|_] },
    ( { over_goals(Name, Goals, Remark) } -> [Remark] ; [] ),
    { Form == none -> Text = Source ; Text = Form }.
within(_, Source, _, Source) --> [].

parts([], _) --> [].
parts([Hole-Goals|Parts], Context) --> body(Goals, Context, Hole), parts(Parts, Context).

over_goals(findall/_, [Goal|_], unfolds(Name)) :-
    Goal = goal(_, _, call(Number, _), _), '$is_or_parallel'(Number), '$goal_name'(Goal, Name).
over_goals(maplist/Arity, [Goal], mapping(maplist/Arity)) :- \+ '$finding'(0, mutator, _), is_work(Goal).

is_work(Goal) :- '$is_large'(Goal), '$goal_effect'([Goal], effect(Rank, _, _)), Rank < 2.

% The clauses of a large predicate have their own remark.
searches([]) --> [].
searches([item(Goal, Size, _)|Items]) -->
    (   { Size == small, '$is_generator'(Goal), smalls(Items, Between, [item(Next, _, _)|_]), is_work(Next),
          \+ barrier([item(Goal, _, _)|Between], _), '$goal_name'(Goal, Name) }
    ->  [search(Name)]
    ;   []
    ),
    searches(Items).

smalls(Items, Smalls, Rest) :-
    (   Items = [Item|Later], arg(2, Item, small) -> Smalls = [Item|More], smalls(Later, More, Rest)
    ;   Smalls = [], Rest = Items
    ).

texts([], Texts, Texts).
texts([item(_, _, Text)|Items], [Text|Texts], Rest) :- texts(Items, Texts, Rest).

joined([Term|Terms], Operator, Joint) :-
    ( Terms == [] -> Joint = Term ; Joint =.. [Operator, Term, Rest], joined(Terms, Operator, Rest) ).

% A group is group(Branches, Streams, Tests), with its last branch first.
grow(Items, Group, Context, Texts) -->
    { smalls(Items, Between, Rest) },
    (   { Rest = [Next|Later] }
    ->  { verdict(Group, Between, Next, Context, Verdict) },
        (   { Verdict = joins(Kind, Larger) }
        ->  [parallel(Kind)], grow(Later, Larger, Context, Texts)
        ;   ( { is_excused(Next, Context) } -> [] ; [Verdict] ),
            { expression(Group, Context, Text), texts(Between, Middle, More), Texts = [Text|Middle] },
            grow(Later, group([[Next]], 0, []), Context, More)
        )
    ;   { expression(Group, Context, Text), texts(Between, Last, []), Texts = [Text|Last] }
    ).

% The remark on the loop has told how it is passed.
is_excused(item(Goal, _, _), context(_, _, loop(Number, Excused))) :-
    ( '$leaf'([Goal], goal(_, _, call(Number, _), _)) -> true ; member(Other, Excused), Other == Goal ).

verdict(group(Branches, Streams, _), Between, Next, context(_, Variables, _), Verdict) :-
    Branches = [Last|Earlier],
    last(Branches, [item(goal(_, _, _, State), _, _)|_]), arg(2, State, Free),
    reverse(Branches, InOrder), append(InOrder, Members),
    set_of(Members, Old), Made is Old /\ Free,
    split(Between, Made, Free, Front, Back),
    append(Last, Front, Longer), append(Back, [Next], New),
    set_of(Front, Added), set_of(New, Used), Needed is (Old \/ Added) /\ Used /\ Free,
    Next = item(Goal, _, _), '$goal_name'(Goal, Second), '$goal_effect'([Goal], Effect), arg(1, Effect, Rank),
    maker(Members, Needed, Maker), '$goal_name'(Maker, First),
    append(Members, Between, Passed),
    (   Rank >= 2 -> Verdict = sequential(First, Second, Effect)
    ;   '$finding'(0, mutator, Mutator)
    ->  '$effect_rank'(changes, Changes), Verdict = sequential(First, Second, effect(Changes, Mutator, []))
    ;   Needed =\= 0, \+ ( Front == [], streams(Maker, Goal, Needed), \+ barrier([Next|Passed], _) )
    ->  members(Variables, Needed, Awaited), Verdict = sequential(First, Second, waits(Awaited))
    ;   barrier([Next|Passed], Why)
    ->  (   Rank > 0, Why = effect(Other, _, _), Other > 2 -> Verdict = sequential(First, Second, Why)
        ;   Verdict = ahead(First, Second, Why)
        )
    ;   Flowing is Streams \/ Needed, tests([New, Longer|Earlier], State, Flowing, Tests)
    ->  ( Needed =\= 0 -> Kind = stream ; Tests == [] -> Kind = independent ; Kind = conditional ),
        Verdict = joins(Kind, group([New, Longer|Earlier], Flowing, Tests))
    ;   Verdict = ahead(First, Second, small)
    ).

set_of(Items, Set) :- foldl(add_set, Items, 0, Set).

add_set(item(goal(_, Set, _, _), _, _), Before, After) :- After is Before \/ Set.

% The small goals up to the last that needs something that the group makes.
split([], _, _, [], []).
split([Item|Items], Made, Free, Front, Back) :-
    Item = item(goal(_, Set, _, _), _, _),
    ( Set /\ Made =:= 0 -> More = Made ; More is Made \/ (Set /\ Free) ),
    split(Items, More, Free, Later, Rest),
    ( Set /\ Made =:= 0, Later == [] -> Front = [], Back = [Item|Rest] ; Front = [Item|Later], Back = Rest ).

% The first large goal that has one of those variables, or else the last.
maker(Items, Needed, Goal) :- member(item(Goal, large, _), Items), arg(2, Goal, Set), Set /\ Needed =\= 0, !.
maker(Items, _, Goal) :- reverse(Items, Reversed), memberchk(item(Goal, large, _), Reversed).

barrier(Items, Why) :-
    maplist(arg(1), Items, Goals), '$goal_effect'(Goals, Effect),
    (   arg(1, Effect, Rank), Rank >= 2 -> Why = Effect
    ;   member(goal(Source, _, _, _), Goals), '$cuts'(Source) -> Why = cut
    ).

streams(Producer, Consumer, Bit) :- has_list(Producer, walks, Bit), has_list(Consumer, consumes, Bit), !.

has_list(goal(_, _, call(Number, Arguments), _), Property, Bit) :-
    '$finding'(Number, Property, Places), nth0(Index, Arguments, variable(Bit)), Places >> Index /\ 1 =:= 1.
has_list(goal(Source, _, meta(given(about(maplist/_, _, _, _), _, _), _, [_-[Goal]], _), _), _, Bit) :-
    is_work(Goal), arg(Place, Source, List), Place > 1, var(List), '$set_of'(List, Bit).

%  What must hold for the branches to be independent. It fails if two of them have a variable that is surely unbound.
tests(Branches, State, Streams, Tests) :-
    State = state(Ground, Free, _, _),
    maplist(set_of, Branches, Sets),
    foldl(repeated, Sets, 0-0, _-Twice),
    Common is Twice /\ \ (Ground \/ Streams),
    Common /\ Free =:= 0,
    Own is \ (Ground \/ Twice),
    reverse(Sets, InOrder), independence(InOrder, 0, Own, State, Others),
    ( Common =:= 0 -> Tests = Others ; Tests = [ground(Common)|Others] ).

repeated(Set, Seen0-Twice0, Seen-Twice) :- Twice is Twice0 \/ (Seen0 /\ Set), Seen is Seen0 \/ Set.

independence([], _, _, _, []).
independence([Whole|Sets], Earlier, Own, State, Tests) :-
    Set is Whole /\ Own,
    '$sharers'(Set, State, Reach), Left is Earlier /\ Reach,
    (   Left =:= 0 -> Tests = Rest
    ;   '$sharers'(Left, State, Back), Right is Set /\ Back, Tests = [indep(Left, Right)|Rest]
    ),
    All is Earlier \/ Set,
    independence(Sets, All, Own, State, Rest).

expression(group(Branches, Streams, Tests), context(Module, Variables, _), Text) :-
    reverse(Branches, InOrder), maplist(branch_text, InOrder, Texts), joined(Texts, &, Parallel),
    ( Streams =:= 0 -> All = Tests ; All = [dep(Streams)|Tests] ),
    (   All == [] -> Text = Parallel
    ;   maplist(test_goal(Variables), All, Goals), maplist('$standard'(Module), Goals, Calls),
        joined(Calls, ',', Conditions), Text = (Conditions => Parallel)
    ).

branch_text(Items, Text) :- texts(Items, Texts, []), joined(Texts, ',', Text).

test_goal(Variables, dep(Set), dep(Lists)) :- !, members(Variables, Set, Lists).
test_goal(Variables, Test, Goal) :-
    Test =.. [Name|Sets], maplist(operand(Variables), Sets, Terms), Goal =.. [Name|Terms].

operand(Variables, Set, Term) :- members(Variables, Set, Found), ( Found = [Only] -> Term = Only ; Term = Found ).
