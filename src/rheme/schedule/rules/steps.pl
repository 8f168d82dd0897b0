% One clause at a time. Its times and its move are chosen together, and then they change the memory and the deal.
% The Turn is turn(Utterance, Setting, Deal), with the deal as it stood before the turn began.

:- module(steps, [steps/7]).
:- use_module(act_rules).
:- use_module(clauses).
:- use_module(consequences).
:- use_module(memory).
:- use_module(mentions).
:- use_module(negotiation).
:- use_module(time_rules).

% steps(+Clauses, +Turn, +Memory0, -Memory, +Deal0, -Deal, -Steps)
% Each is step(Certainty, Moves, Role, Timed, Rules), and Timed pairs each time with the rules that gave it.
steps([], _, Memory, Memory, Deal, Deal, []).
steps([Clause|Clauses], Turn, Memory0, Memory, Deal0, Deal, [Step|Steps]) :-
    step(Clause, Turn, Memory0, Memory1, Deal0, Deal1, Step),
    steps(Clauses, Turn, Memory1, Memory, Deal1, Deal, Steps).

step(clause(Cues, Mentions), Turn, Memory0, Memory, Deal0, Deal, step(Fit, Moves, Role, Timed, Rules)) :-
    Turn = turn(Utterance, Setting, _),
    Utterance = utterance(_, _, Now, Order),
    Memory0 = memory(Focus, First, Meeting, _, _),
    candidates(Mentions, scene(Now, Order, Focus, Meeting, First), Utterance, Candidates),
    choices(Candidates, Cues, Turn, Focus, Choices),
    sort(1, @>=, Choices, [_-choice(Fit, Timed, move(Meant, Said, Asks, Greets, Thanks, Closes), Rules)|_]),
    pairs_keys(Timed, Times),
    ( Meant == suggest, is_bygone(Times, Now) -> Role = none ; Role = Meant ),
    answer(Role, Said, Times, Rules, Turn, Deal0, Answer),
    carried_out(Role, Answer, Times, Turn, Focus, Deal0, Deal),
    focused(Times, Role, Answer, Utterance, Deal0, Memory0, Memory1),
    measured(Mentions, Times, Cues, Setting, Memory1, Memory, Limits),
    Moves = [Greets, Answer, Limits, Role, Asks, Thanks, Closes].

% candidates(+Mentions, +Scene, +Utterance, -Candidates), each Certainty-Timed.
% A lone mention keeps its meanings that are nearly as good as the best. Of several, each is seen from those before.
candidates([], _, _, [0-[]]).
candidates([Mention|Mentions], Scene, Utterance, Candidates) :-
    (   \+ is_length(Mention), meanings(Mention, Scene, [Best|Others])
    ->  Best = merging(Certainty, Time, Rules),
        (   Mentions == []
        ->  Least is Certainty - 15,
            good_ones([Best|Others], Least, Candidates)
        ;   Scene = scene(Now, Order, Focus, Meeting, First),
            Utterance = utterance(Number, Speaker, _, _),
            Later = scene(Now, Order, [said(Time, Number, Speaker, mention)|Focus], Meeting, First),
            candidates(Mentions, Later, Utterance, [More-Timed|_]),
            ( Timed == [] -> Least = Certainty ; Least is min(Certainty, More) ),
            Candidates = [Least-[Time-Rules|Timed]]
        )
    ;   candidates(Mentions, Scene, Utterance, Candidates)
    ).

good_ones([merging(Certainty, Time, Rules)|Mergings], Least, [Certainty-[Time-Rules]|Candidates]) :-
    Certainty > Least, !,
    good_ones(Mergings, Least, Candidates).
good_ones(_, _, []).

% Each candidate is tried with the rules for acts, and scored by the certainty of both.
choices([], _, _, _, []).
choices([Candidate|Candidates], Cues, Turn, Focus, [Choice|Choices]) :-
    choice(Candidate, Cues, Turn, Focus, Choice),
    choices(Candidates, Cues, Turn, Focus, Choices).

choice(Sure-Timed, Cues, turn(utterance(_, Speaker, _, _), Setting, Deal), Focus, Score-Choice) :-
    pairs_keys(Timed, Times),
    standing(Times, Speaker, Deal, Focus, Standing),
    best_move(Cues, Times, Standing, Setting, merging(Certainty, Move, Rules)),
    % Who takes up an offer means all of it.
    ( Move = move(accept, _, _, _, _, _), Times = [time(_, at(_, _), _)|_] -> Bonus = 20 ; Bonus = 0 ),
    Score is Sure + Certainty + Bonus,
    % Between readings, what counts is that a time is plausible, and more so that it is one already spoken of.
    ( Times == [] -> Fit = 0 ; Standing == new -> Fit is min(Sure - 60, 0) ; Fit = 10 ),
    Choice = choice(Fit, Timed, Move, Rules).

% A day that is over is not put forward: "it has hurt since yesterday".
is_bygone([First|Times], Now) :- \+ ( member(time(days(_, End, _), _, _), [First|Times]), End > Now // 1440 ).

% A plain "no" brings the time that it refuses back into focus.
focused([], _, reject, utterance(Number, Speaker, _, _), deal(table([Time], _, _), _, _), Memory0, Memory) :- !,
    remembered(said(Time, Number, Speaker, reject), Memory0, Memory).
focused([], _, _, _, _, Memory, Memory).
focused([Time|Times], Role, _, Utterance, Deal, Memory0, Memory) :-
    Utterance = utterance(Number, Speaker, _, _),
    remembered(said(Time, Number, Speaker, Role), Memory0, Memory1),
    focused(Times, Role, none, Utterance, Deal, Memory1, Memory).

% measured(+Mentions, +Times, +Cues, +Setting, +Memory0, -Memory, -Move). To say how long it takes is to constrain.
measured(Mentions, Times, Cues, Setting, Memory0, Memory, Move) :-
    (   member(mention(_, _, _, Length, _), Mentions), is_meeting_length(Length, Cues, Setting)
    ->  with_length(Length, Memory0, Memory),
        (   ( Times == [] ; Memory0 = memory(_, _, _, none, _), Setting = setting(_, peer, _) ) -> Move = constrain
        ;   Move = none
        )
    ;   Memory = Memory0,
        ( Mentions = [Mention], is_length(Mention), memberchk(need, Cues) -> Move = constrain ; Move = none )
    ).

is_meeting_length(Length, Cues, setting(Awaited, _, _)) :-
    Length \== none, Length =< 12 * 60,
    ( is_negative(Cues) -> has(Cues, [want, order]), \+ has(Cues, [unable, not]) ; true ),
    (   Cues == [] -> true
    ;   has(Cues, [need, want, free, can, propose, meeting, order, question, good]) -> true
    ;   memberchk(Awaited, [other, time, ending])
    ).
