% What a clause does: move(Role, Answer, Asks, Greets, Thanks, Closes). The Role is what the clause does with its
% own times, and the Answer is to what was on the table. Each rule fills a part or two, and leaves the rest open.
%
% A rule for a cue is Name(+Cue, +Mood, +Standing, +Cues, +Setting, -Rule, -Certainty, -Effect).
%   Mood      `question` or `plain`.
%   Standing  of the clause's times: `offered` by another, `settled`, the speaker's `own`, `new`, or `none`.
%   Cues      those of the clause.
%   Setting   setting(Awaited, Part, Turn): what the others wait for and the speaker's part, as in floor.pl, and the
%             cues of the whole turn, among them `time`, and the stage as in turns.pl.

:- module(act_rules, [best_move/5]).
:- use_module(assent_rules).
:- use_module(booking_rules).
:- use_module(courtesy_rules).
:- use_module(merging).
:- use_module(proposal_rules).
:- use_module(refusal_rules).
:- use_module(role_rules).

% best_move(+Cues, +Times, +Standing, +Setting, -Merging), with `none` for what no rule has filled.
best_move(Cues, Times, Standing, Setting, Best) :-
    ( memberchk(question, Cues) -> Mood = question ; Mood = plain ),
    sort(Cues, Kinds),
    findall(partial(Certainty, Rule, Move),
            ( rule(Kinds, Times, Mood, Standing, Cues, Setting, Rule, Certainty, Effect), move(Effect, Move) ),
            Partials),
    mergings(Partials, [Best|_]),
    Best = merging(_, move(Role, Answer, Asks, Greets, Thanks, Closes), _),
    closed([Role, Answer, Asks, Greets, Thanks, Closes]).

rule(_, [Time|_], Mood, Standing, Cues, Setting, Rule, Certainty, Effect) :-
    role_rule(Standing, Time, Mood, Cues, Setting, Rule, Certainty, Effect).
rule(Kinds, _, Mood, Standing, Cues, Setting, Rule, Certainty, Effect) :-
    member(Cue, Kinds),
    (   courtesy_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ;   assent_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ;   refusal_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ;   proposal_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ;   booking_rule(Cue, Mood, Standing, Cues, Setting, Rule, Certainty, Effect)
    ).

move(role(Role), move(Role, _, _, _, _, _)).
move(answer(Answer), move(_, Answer, _, _, _, _)).
move(both(Role, Answer), move(Role, Answer, _, _, _, _)).
move(ask_time, move(_, _, ask_time, _, _, _)).
move(greet, move(_, _, _, greet, _, _)).
move(thank, move(_, _, _, _, thank, _)).
move(close, move(_, _, _, _, _, close)).

closed([]).
closed([Part|Parts]) :- ( var(Part) -> Part = none ; true ), closed(Parts).
