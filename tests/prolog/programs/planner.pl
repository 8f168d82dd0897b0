% A STRIPS planner that searches breadth first over states kept as ordered sets.

:- use_module(library(ordsets)).
:- use_module(library(assoc)).

% action(Name, Preconditions, Guard, Adds, Deletes)
action(walk(A, B), [robot(A)], (door(A, B, none)), [robot(B)], [robot(A)]).
action(pass(A, B), [robot(A), holding(Key)], (door(A, B, Key), Key \== none), [robot(B)], [robot(A)]).
action(take(X), [robot(R), at(X, R), free], true, [holding(X)], [at(X, R), free]).
action(drop(X), [robot(R), holding(X)], true, [at(X, R), free], [holding(X)]).
action(prop(cellar), [robot(hall), holding(key)], true, [propped], []).
action(slip(A, B), [robot(A), propped], door(A, B, key), [robot(B)], [robot(A)]).

doorway(hall, study, none).
doorway(hall, kitchen, none).
doorway(hall, cellar, key).

door(A, B, Lock) :- doorway(A, B, Lock) ; doorway(B, A, Lock).

satisfied([], _).
satisfied([Fact|Facts], State) :- member(Fact, State), satisfied(Facts, State).

successor(State, Name, Next) :-
    action(Name, Pre, Guard, Add, Del),
    satisfied(Pre, State),
    Guard,
    list_to_ord_set(Add, AddSet),
    list_to_ord_set(Del, DelSet),
    ord_subtract(State, DelSet, Kept),
    ord_union(Kept, AddSet, Next).

plan(Facts, Goals, Plan, Seen) :-
    sort(Facts, Start),
    list_to_assoc([Start-start], Parents0),
    search([Start|Back]-Back, Goals, Parents0, Parents, End),
    retrace(End, Parents, [], Plan),
    assoc_to_keys(Parents, States),
    length(States, Seen).

search(Front-Back, _, _, _, _) :- Front == Back, !, fail.
search([State|_]-_, Goals, Parents, Parents, State) :- satisfied(Goals, State), !.
search([State|Front]-Back0, Goals, Parents0, Parents, End) :-
    findall(Name-Next, successor(State, Name, Next), Moves),
    foldl(enqueue(State), Moves, Parents0/Back0, Parents1/Back),
    search(Front-Back, Goals, Parents1, Parents, End).

enqueue(_, _-Next, Parents/Back, Parents/Back) :- get_assoc(Next, Parents, _), !.
enqueue(From, Name-Next, Parents0/[Next|Back], Parents/Back) :- put_assoc(Next, Parents0, Name-From, Parents).

retrace(State, Parents, Plan0, Plan) :-
    get_assoc(State, Parents, Link),
    ( Link = Name-From -> retrace(From, Parents, [Name|Plan0], Plan) ; Plan = Plan0 ).

task(Goals) :-
    format('Goal ~w~n', [Goals]),
    (   plan([robot(hall), free, at(key, study), at(jam, cellar)], Goals, Plan, Seen)
    ->  forall(nth1(I, Plan, Step), format('~t~d~4|. ~w~n', [I, Step])),
        format('  ~d states seen~n', [Seen])
    ;   format('  impossible~n')
    ).

main :-
    task([robot(cellar)]),
    task([at(jam, kitchen)]),
    task([holding(jam), holding(key)]).
