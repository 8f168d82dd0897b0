% The way in: a run of turns, each turn(Number, Speaker, Now, Readings).

:- use_module(turns).

% follow(+Turns, +Order, +Explain, +State0, -Results, -State, -Outcome). A dialog begins with the state `none`.
follow(Turns, Order, Explain, State0, Results, State, Outcome) :-
    ( State0 == none -> opening_state(State1) ; State1 = State0 ),
    results(Turns, Order, Explain, State1, State, Results),
    outcome(State, Outcome).

results([], _, _, State, State, []).
results([turn(Number, Speaker, Now, Readings)|Turns], Order, Explain, State0, State, [Result|Results]) :-
    interpret(Readings, utterance(Number, Speaker, Now, Order), State0, State1, Full),
    shown(Explain, Full, Result),
    results(Turns, Order, Explain, State1, State, Results).

shown(true, Result, Result).
shown(false, result(Acts, Times, _), result(Acts, Times, none)).
