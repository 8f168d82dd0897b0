% One turn: every reading is interpreted against the state of the dialog, and the most certain one wins.
% The state is state(Memory, Deal, Floor), as memory.pl, negotiation.pl and floor.pl describe them.

:- module(turns, [opening_state/1, interpret/5, outcome/2]).
:- use_module(clauses).
:- use_module(floor).
:- use_module(memory).
:- use_module(mentions).
:- use_module(negotiation).
:- use_module(neighbours).
:- use_module(steps).
:- use_module(summary).

opening_state(state(Memory, Deal, Floor)) :- no_memory(Memory), no_deal(Deal), open_floor(Floor).

% interpret(+Readings, +Utterance, +State0, -State, -Result)
% A reading is Cost-Items, and the Utterance is utterance(Number, Speaker, Now, Order). The Result is
% result(Acts, Times, why(TimeRules, ActRules, Scores)), with a score for each reading. Of equals, the first wins.
interpret(Readings, Utterance, State0, State, result(Acts, Times, why(TimeRules, ActRules, Scores))) :-
    interpretations(Readings, Utterance, State0, Scored),
    pairs_keys(Scored, Scores),
    sort(1, @>=, Scored, [_-outcome(State, Acts, Timed, ActRules)|_]),
    pairs_keys_values(Timed, Times, TimeRules).

interpretations([], _, _, []).
interpretations([Reading|Readings], Utterance, State, [Scored|Others]) :-
    once(interpretation(Reading, Utterance, State, Scored)),
    interpretations(Readings, Utterance, State, Others).

interpretation(Cost-Given, Utterance, state(Memory0, Deal0, Floor0), Score-outcome(State, Acts, Timed, Rules)) :-
    Utterance = utterance(Number, Speaker, Now, _),
    stage(Number, Deal0, Memory0, Stage),
    awaited(Floor0, Speaker, Stage, Deal0, Awaited),
    expected(Awaited, Deal0, Memory0, Expected),
    unfolded(Given, Now, Items),
    vetted(Items, Expected, Vetted),
    noted(Vetted, Memory0, Memory1),
    ( Awaited == ending -> clauses([ending|Vetted], Split) ; clauses(Vetted, Split) ),
    mentions(Split, Clauses),
    turn_cues(Clauses, Stage, Cues),
    service(Floor0, Speaker, Cues, Service, Part),
    Setting = setting(Awaited, Part, Cues),
    steps(Clauses, turn(Utterance, Setting, Deal0), Memory1, Memory, Deal0, Deal1, Steps),
    summary(Steps, Setting, Certainty, Acts, Timed, Rules),
    next_floor(Acts, Speaker, Setting, Service, Floor),
    ( Service == none -> Deal = Deal1 ; with_ordered_hours(Memory, Deal1, Deal) ),
    doubts(Items, Vetted, Cost, Doubt),
    Score is Certainty - Doubt,
    State = state(Memory, Deal, Floor).

% What a bare number would be taken for, as vetted/3 wants it.
expected(Awaited, deal(table(Offers, _, _), _, _), memory(Focus, _, _, _, _), Expected) :-
    (   memberchk(Awaited, [time, ending]) -> Expected = time
    ;   memberchk(Awaited, [other, readback]) -> Expected = other
    ;   Awaited == offer, Offers = [_, _|_] -> Expected = choice
    ;   Focus == [] -> Expected = none
    ;   Expected = talk
    ).

% How far the dialog has come: `early`, `agreed`, and `astray` once several turns have gone by without a time.
stage(Number, deal(_, Agreed, _), memory(Focus, _, _, _, _), Stage) :-
    ( Focus = [said(_, Last, _, _)|_], Number - Last > 5 -> Later = [astray] ; Later = [] ),
    ( Agreed \== none -> Stage = [agreed|Later] ; Number =< 2 -> Stage = [early] ; Stage = Later ).

% The cues of all the clauses, with `time` before those that have one, and then the stage.
turn_cues([], Stage, Stage).
turn_cues([clause(Cues, Mentions)|Clauses], Stage, All) :-
    ( member(Mention, Mentions), \+ is_length(Mention) -> All = [time|Own] ; All = Own ),
    append(Cues, Rest, Own),
    turn_cues(Clauses, Stage, Rest).

% A reading is the worse for each piece that turned out to be no time.
doubts([], [], Doubt, Doubt).
doubts([Item|Items], [Kept|Vetted], Doubt0, Doubt) :-
    ( Kept == word, Item \== word -> Doubt1 is Doubt0 + 30 ; Doubt1 = Doubt0 ),
    doubts(Items, Vetted, Doubt1, Doubt).

% An order keeps its clock time when only its day is changed.
with_ordered_hours(memory(Focus, _, _, _, _), deal(Table, Agreed0, Booked0), deal(Table, Agreed, Booked)) :-
    Agreed0 = time(days(Day, End, day), none, _), End =:= Day + 1,
    member(said(time(_, at(Start, Last), Zone), _, _, Role), Focus), Role \== absent, !,
    Agreed = time(days(Day, End, day), at(Start, Last), Zone),
    ( Booked0 == Agreed0 -> Booked = Agreed ; Booked = Booked0 ).
with_ordered_hours(_, Deal, Deal).

% outcome(+State, -Outcome): outcome(Agreed, Offers, Event, Guests). A length that was given sets the end.
outcome(state(memory(_, _, Meeting, Length, Guests), deal(table(Offers, _, Answers), Settled, _), _), Outcome) :-
    (   Settled = time(Days, at(Start, none), Zone), Length \== none
    ->  End is Start + Length, Agreed = time(Days, at(Start, End), Zone)
    ;   Agreed = Settled
    ),
    ( Answers == [] -> Open = Offers ; Open = [] ),
    ( Meeting = meeting(Event, _, _) -> true ; Event = none ),
    reverse(Guests, InOrder),
    Outcome = outcome(Agreed, Open, Event, InOrder).
