% The way in: a run of turns, each turn(Speaker, Now, Readings).

:- use_module(turns).

% follow(+Turns, +Order, +Explain, +State0, -Results, -State, -Outcome). A dialog begins with the state `none`.
follow(Turns, Order, Explain, State0, Results, State, Outcome) :-
    ( State0 == none -> opening_state(State1) ; State1 = State0 ),
    results(Turns, Order, Explain, State1, State, Results),
    outcome(State, Outcome).

results([], _, _, State, State, []).
results([turn(Speaker, Now, Readings)|Turns], Order, Explain, State0, State, [Result|Results]) :-
    interpret(Readings, Speaker, clock(Now, Order), State0, State1, turn(Acts, Times, Rules)),
    ( Explain == true -> Result = turn(Acts, Times, Rules) ; unexplained(Times, Plain), Result = turn(Acts, Plain, []) ),
    results(Turns, Order, Explain, State1, State, Results).

unexplained([], []).
unexplained([timed(Time, _)|Times], [timed(Time, [])|Plain]) :- unexplained(Times, Plain).
