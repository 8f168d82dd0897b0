% Groundness, freeness and sharing, by abstract interpretation with one pattern for all the calls to a predicate.
%
% A state is `none` where no run arrives, or state(Ground, Free, Cliques, Flows). Two variables may share only if they
% are in one clique. For each flow From-To, the variables of To are ground as soon as those of From are.
% A pattern is `none`, or pattern(Ground, Free, Aliased) with a bit for each argument.
:- module('$instantiation', ['$find_patterns'/3, '$fill_states'/2, '$sharers'/3]).

:- dynamic((calling/2,          % a predicate that is being analysed, and its pattern so far
            answering/2,
            stale/1,            % it must be gone through again
            active/1,
            reader/2,           % a predicate, and one that has used its answers
            linked/1            % those two as one number
          )).

anything(pattern(0, 0, -1)).

%  '$find_patterns'(+Definitions, +Members, +Entries): nothing is known of calls to the entries.
'$find_patterns'(Definitions, Members, Entries) :-
    clear,
    forall(member(Number, Members), ( assertz(calling(Number, none)), assertz(answering(Number, none)) )),
    anything(Anything),
    forall(member(Number, Entries), widen_call(Number, Anything)),
    settle(Definitions),
    forall(( member(Number, Members), calling(Number, Call), Call \== none, answering(Number, Success) ),
           ( '$establish'(Number, call, Call), '$establish'(Number, success, Success) )),
    clear.

clear :- maplist(retractall, [calling(_, _), answering(_, _), stale(_), active(_), reader(_, _), linked(_)]).

settle(Definitions) :-
    findall(Number, stale(Number), Numbers),
    ( Numbers == [] -> true ; forall(member(Number, Numbers), refresh(Number, Definitions)), settle(Definitions) ).

make_stale(Number) :- ( stale(Number) -> true ; assertz(stale(Number)) ).

widen_call(Number, Pattern) :-
    calling(Number, Old), !,
    join_patterns(Old, Pattern, New),
    ( New == Old -> true ; once(retract(calling(Number, _))), assertz(calling(Number, New)), make_stale(Number) ).

refresh(Number, Definitions) :-
    (   \+ active(Number), retract(stale(Number))
    ->  assertz(active(Number)),
        once(calling(Number, Call)), once(answering(Number, Old)),
        arg(Number, Definitions, definition(predicate(_, _, Kind, _), Rules)),
        Context = solving(Number, Definitions),
        findall(Exit, ( exit(Rules, Call, Context, Exit) ; Kind \== static, anything(Exit) ), Exits),
        foldl(join_patterns, Exits, Old, New),
        (   New == Old -> true
        ;   once(retract(answering(Number, _))), assertz(answering(Number, New)),
            forall(reader(Number, Reader), make_stale(Reader))
        ),
        once(retract(active(Number))),
        refresh(Number, Definitions)
    ;   true
    ).

exit(Rules, _, _, pattern(-1, 0, 0)) :- memberchk(fact, Rules).
exit(Rules, Call, Context, Exit) :-
    member(rule(_, _, Arguments, Goals), Rules),
    enter(Arguments, Call, First),
    walk(Goals, Context, First, Last),
    Last \== none,
    abstract(Arguments, Last, Exit).

answer(solving(Caller, Definitions), Number, Call, Success) :- widen_call(Number, Call), !,
    refresh(Number, Definitions),
    Link is Number << 28 + Caller,
    ( linked(Link) -> true ; assertz(linked(Link)), assertz(reader(Number, Caller)) ),
    once(answering(Number, Success)).
answer(_, Number, Call, Success) :-
    (   '$finding'(Number, call, Known), join_patterns(Known, Call, Known),
        '$finding'(Number, success, Found), Found \== none
    ->  Success = Found
    ;   anything(Success)
    ).

%  '$fill_states'(+Number, +Rule): bind the state before each goal, once the patterns are found.
'$fill_states'(Number, rule(_, _, Arguments, Goals)) :-
    ( '$finding'(Number, call, Call) -> true ; anything(Call) ),
    enter(Arguments, Call, First),
    walk(Goals, settled, First, _).

join_patterns(none, Pattern, Pattern) :- !.
join_patterns(pattern(Ground1, Free1, Aliased1), Other, Joint) :-
    (   Other = pattern(Ground2, Free2, Aliased2)
    ->  Ground is Ground1 /\ Ground2, Free is Free1 /\ Free2, Aliased is Aliased1 \/ Aliased2,
        Joint = pattern(Ground, Free, Aliased)
    ;   Joint = pattern(Ground1, Free1, Aliased1)
    ).

% A clause's variables start unbound, and its head takes on the pattern as a goal takes on an answer.
enter(Arguments, pattern(Ground, Free, Aliased), State) :-
    Alone is Free /\ \Aliased,
    impose(Arguments, pattern(Ground, Alone, Aliased), state(0, -2, [], []), State).

impose(Arguments, pattern(Ground, Free, Aliased), State0, State) :-
    sort_arguments(Arguments, Ground, Free, Aliased, 0, Grounded, 0, Joined, Bound),
    make_ground(Grounded, State0, State1),
    bind_each(Bound, State1, State2),
    entangle(Joined, State2, State).

sort_arguments([], _, _, _, Grounded, Grounded, Joined, Joined, []).
sort_arguments([Argument|Arguments], Ground, Free, Aliased, Grounded0, Grounded, Joined0, Joined, Bound) :-
    arg(1, Argument, Set),
    (   Ground /\ 1 =:= 1
    ->  Grounded1 is Grounded0 \/ Set, Joined1 = Joined0, Bound = Rest
    ;   Grounded1 = Grounded0,
        ( Aliased /\ 1 =:= 1 -> Joined1 is Joined0 \/ Set ; Joined1 = Joined0 ),
        ( Free /\ 1 =:= 1 -> Bound = Rest ; Bound = [Set|Rest] )
    ),
    Ground1 is Ground >> 1, Free1 is Free >> 1, Aliased1 is Aliased >> 1,
    sort_arguments(Arguments, Ground1, Free1, Aliased1, Grounded1, Grounded, Joined1, Joined, Rest).

abstract(Arguments, State, pattern(Ground, Free, Aliased)) :-
    overlaps(Arguments, State, 0, 0, 0, Twice, Reaches),
    arg(2, State, Unbound),
    classify(Arguments, Reaches, Unbound, Twice, Ground, Free, Aliased).

overlaps([], _, _, _, Twice, Twice, []).
overlaps([Argument|Arguments], State, Seen, Reached, Twice0, Twice, [Reach|Reaches]) :-
    arg(1, Argument, Set),
    '$sharers'(Set, State, Reach),
    Twice1 is Twice0 \/ (Set /\ Reached) \/ (Reach /\ Seen),
    Seen1 is Seen \/ Set, Reached1 is Reached \/ Reach,
    overlaps(Arguments, State, Seen1, Reached1, Twice1, Twice, Reaches).

classify([], [], _, _, 0, 0, 0).
classify([Argument|Arguments], [Reach|Reaches], Unbound, Twice, Ground, Free, Aliased) :-
    classify(Arguments, Reaches, Unbound, Twice, Ground0, Free0, Aliased0),
    ( Reach =:= 0 -> Ground is 2 * Ground0 + 1 ; Ground is 2 * Ground0 ),
    ( Argument = variable(Bit), Bit /\ Unbound =\= 0 -> Free is 2 * Free0 + 1 ; Free is 2 * Free0 ),
    ( Reach /\ Twice =\= 0 -> Aliased is 2 * Aliased0 + 1 ; Aliased is 2 * Aliased0 ).

walk([], _, State, State).
walk([goal(_, _, Kind, Before)|Goals], Context, Before, State) :-
    ( Before == none -> State = none ; step(Kind, Context, Before, After), walk(Goals, Context, After, State) ).

step(cut, _, State, State).
step(fail, _, _, none).
step(call(Number, Arguments), Context, Before, After) :-
    abstract(Arguments, Before, Call),
    answer(Context, Number, Call, Success),
    ( Success == none -> After = none ; impose(Arguments, Success, Before, After) ).
step(given(_, Bound, Flows), _, Before, After) :- add_flows(Flows, Before, Middle), bind(Bound, Middle, After).
step(unify(Left, Right), _, Before, After) :-
    arg(1, Left, One), arg(1, Right, Other),
    add_flows([One-Other, Other-One], Before, Middle),
    (   is_fresh(Left, Other, Middle) -> assign(One, Right, Middle, After)
    ;   is_fresh(Right, One, Middle) -> assign(Other, Left, Middle, After)
    ;   Both is One \/ Other, bind(Both, Middle, After)
    ).
step(or(First, Second), Context, Before, After) :-
    walk(First, Context, Before, One), walk(Second, Context, Before, Other), join_states(One, Other, After).
step(if(If, Then, Else), Context, Before, After) :-
    walk(If, Context, Before, Middle), walk(Then, Context, Middle, One), walk(Else, Context, Before, Other),
    join_states(One, Other, After).
step(meta(given(_, Bound, Flows), Loose, Parts, _), Context, Before, After) :-
    bind(Loose, Before, Within),
    maplist(walk_part(Context, Within), Parts, [Last|_]),
    ( Last = state(Ground, _, _, _) -> true ; Ground = -1 ),
    fire(Flows, Ground, 0, Grounded, _),
    make_ground(Grounded, Before, Middle),
    bind(Bound, Middle, After).

walk_part(Context, Before, _-Goals, After) :- walk(Goals, Context, Before, After).

%  '$sharers'(+Set, +State, -Reach): those that are not ground, and all that may share with them.
'$sharers'(Set, state(Ground, _, Cliques, _), Reach) :-
    Open is Set /\ \Ground,
    ( Open =:= 0 -> Reach = 0 ; reach(Cliques, Open, Open, All), Reach is All /\ \Ground ).

reach([], _, Reach, Reach).
reach([Clique|Cliques], Set, Before, Reach) :-
    ( Clique /\ Set =:= 0 -> After = Before ; After is Before \/ Clique ),
    reach(Cliques, Set, After, Reach).

make_ground(Set, State0, State) :-
    '$sharers'(Set, State0, Reach),
    (   Reach =< 1 -> State = State0
    ;   State0 = state(Ground0, Free0, Cliques, Flows),
        Ground is Ground0 \/ (Set /\ -2), Free is Free0 /\ \Reach,
        fire(Flows, Ground, 0, More, Waiting),
        make_ground(More, state(Ground, Free, Cliques, Waiting), State)
    ).

add_flows(New, state(Ground, Free, Cliques, Old), State) :-
    fire(New, Ground, 0, Grounded, Waiting),
    append(Waiting, Old, Flows),
    make_ground(Grounded, state(Ground, Free, Cliques, Flows), State).

fire([], _, Grounded, Grounded, []).
fire([From-To|Flows], Ground, Before, Grounded, Waiting) :-
    ( From /\ \Ground =:= 0 -> After is Before \/ To, Waiting = Rest ; After = Before, Waiting = [From-To|Rest] ),
    fire(Flows, Ground, After, Grounded, Rest).

bind_each([], State, State).
bind_each([Set|Sets], Before, State) :- bind(Set, Before, After), bind_each(Sets, After, State).

% They may be bound to anything, and to each other.
bind(Set, State0, State) :-
    '$sharers'(Set, State0, Reach),
    State0 = state(Ground, Free0, Cliques, Flows),
    Free is Free0 /\ \Reach,
    add_clique(Reach, state(Ground, Free, Cliques, Flows), State).

entangle(Set, State0, State) :- '$sharers'(Set, State0, Reach), add_clique(Reach, State0, State).

add_clique(Clique, State0, State) :-
    (   Clique /\ (Clique - 1) =:= 0 -> State = State0
    ;   State0 = state(Ground, Free, Cliques, Flows),
        Outside is \ (Clique \/ Ground), not_within(Cliques, Outside, Others),
        State = state(Ground, Free, [Clique|Others], Flows)
    ).

not_within([], _, []).
not_within([Clique|Cliques], Outside, Kept) :-
    ( Clique /\ Outside =:= 0 -> Kept = Rest ; Kept = [Clique|Rest] ),
    not_within(Cliques, Outside, Rest).

is_fresh(variable(Bit), Other, State) :-
    arg(2, State, Free), Bit /\ Free /\ \Other =\= 0, '$sharers'(Bit, State, Bit).

% Giving a fresh variable a term leaves the term's own variables as they were.
assign(Bit, Value, state(Ground, Free0, Cliques, Flows), state(Ground, Free, All, Flows)) :-
    ( Value = variable(Other), Other /\ Free0 =\= 0 -> Free = Free0 ; Free is Free0 /\ \Bit ),
    arg(1, Value, Set), Open is Set /\ \Ground,
    maplist(joined_by(Bit, Open), Cliques, Wider),
    pairs_with(Open, Bit, Wider, All).

joined_by(Bit, Set, Clique, Wider) :- ( Clique /\ Set =:= 0 -> Wider = Clique ; Wider is Clique \/ Bit ).

pairs_with(Set, Bit, Cliques, All) :-
    (   Set =:= 0 -> All = Cliques
    ;   Rest is Set /\ (Set - 1), Pair is (Set - Rest) \/ Bit, pairs_with(Rest, Bit, [Pair|Cliques], All)
    ).

join_states(none, State, State) :- !.
join_states(State, none, State) :- !.
join_states(state(Ground1, Free1, Cliques1, Flows1), state(Ground2, Free2, Cliques2, Flows2), State) :-
    Ground is Ground1 /\ Ground2, Free is Free1 /\ Free2,
    foldl(still_open(Ground1), Cliques1, [], Some), foldl(still_open(Ground2), Cliques2, Some, All),
    sort(All, Cliques),
    include(holds(Ground2, Flows2), Flows1, Kept1), include(holds(Ground1, Flows1), Flows2, Kept2),
    append(Kept1, Kept2, Kept), sort(Kept, Flows),
    State = state(Ground, Free, Cliques, Flows).

still_open(Ground, Clique, Cliques, [Open|Cliques]) :- Open is Clique /\ \Ground.

holds(Ground, Flows, From-To) :- ( To /\ \Ground =:= 0 -> true ; memberchk(From-To, Flows) ).
