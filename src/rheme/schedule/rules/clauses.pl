% From the items of a turn to its clauses: clause(Cues, Pieces). Among the cues are `question`, and those that
% `not` has turned into their opposites. The pieces keep their order, with `or` between alternatives.

:- module(clauses, [clauses/2, has/2, is_negative/1, concedes/1, regrets/1]).
:- use_module(neighbours).

clauses(Items, Clauses) :-
    split(Items, plain, Split),
    tags(Split, Clauses).

% Within a sentence that opens with "¿" or "could you", every clause asks.
split([], _, []).
split([Item|Items], Mood0, Clauses) :-
    clause_items([Item|Items], false, Said, Pieces, End, Rest),
    ( ( Mood0 == question ; memberchk(opening, Said) ; opens_question(Said) ) -> Mood1 = question ; Mood1 = plain ),
    ( ( End == ask ; Mood1 == question ) -> negated([question|Said], Cues) ; negated(Said, Cues) ),
    ( End == comma -> Mood = Mood1 ; Mood = plain ),
    ( Said == [], Pieces == [] -> Clauses = More ; Clauses = [clause(Cues, Pieces)|More] ),
    split(Rest, Mood, More).

opens_question(Said) :- ( memberchk(query, Said) ; memberchk(offering, Said) ; Said = [wh|_] ), !.

% clause_items(+Items, +HasTime, -Cues, -Pieces, -End, -Rest)
clause_items([], _, [], [], stop, []).
clause_items([Item|Items], HasTime, Cues, Pieces, End, Rest) :-
    (   compound(Item) -> piece(Item, Items, HasTime, Cues, Pieces, End, Rest)
    ;   cue(Item, Items, HasTime, Cues, Pieces, End, Rest)
    ).

piece(person(_), Items, HasTime, [word|Cues], Pieces, End, Rest) :- !,
    clause_items(Items, HasTime, Cues, Pieces, End, Rest).
piece(meeting(_, _, _), Items, HasTime, [meeting|Cues], Pieces, End, Rest) :- !,
    clause_items(Items, HasTime, Cues, Pieces, End, Rest).
piece(Piece, Items, _, Cues, [Piece|Pieces], End, Rest) :- clause_items(Items, true, Cues, Pieces, End, Rest).

cue(stop, Rest, _, [], [], stop, Rest) :- !.
cue(ask, Rest, _, [], [], ask, Rest) :- !.
cue(comma, Rest, _, [], [], comma, Rest) :- !.
cue(but, Rest, _, [], [], stop, [contrast|Rest]) :- !.
cue(because, Rest, true, [], [], stop, Rest) :- !.
cue(same, Items, _, Cues, [same|Pieces], End, Rest) :- !, clause_items(Items, true, Cues, Pieces, End, Rest).
cue(today, Items, _, Cues, [today|Pieces], End, Rest) :- !, clause_items(Items, true, Cues, Pieces, End, Rest).
cue(Cue, Items, true, [], [], comma, [Cue|Items]) :- opens_clause(Cue, Items), !.
cue(Cue, Items, HasTime, Cues, Pieces, End, Rest) :-
    meant(Cue, Items, Cues, Later),
    ( separates(Cue, Mark) -> Pieces = [Mark|More] ; Pieces = More ),
    clause_items(Items, HasTime, Later, More, End, Rest).

% meant(+Cue, +Following, -Cues, ?Tail): most cues stand for themselves.
meant(glue, _, Cues, Cues) :- !.
meant(link, _, Cues, Cues) :- !.
meant(because, _, Cues, Cues) :- !.
meant(what_time, _, [query, when|Cues], Cues) :- !.
meant(except, _, [limit, except|Cues], Cues) :- !.
meant(vacancy, _, [query, vacancy, free|Cues], Cues) :- !.
meant(have, Following, [Cue|Cues], Cues) :- !,                              % "I have choir", but "I have Monday"
    ( Following = [Next|_], ( is_content(Next) ; Next == hour ) -> Cue = have ; Cue = propose ).
meant(unable, [word|_], [unable, unknown_verb|Cues], Cues) :- !.            % "I can't stop laughing"
meant(Cue, _, [Cue|Cues], Cues).

% Chats do without commas: "cant do tues how about weds".
opens_clause(propose, [Next|_]) :- compound(Next).
opens_clause(opening, _).
opens_clause(so, _).
opens_clause(query, _).

separates(or, or).
separates(limit, limit).
separates(except, limit).
separates(ending, ending).

% "Not" turns the next judgement of its clause around. Without one, it is a plain no.
negated([], []).
negated([Cue|Said], Cues) :-
    (   Cue == not -> scope(Said, Cues)
    ;   Cue == no, Said = [Next|Rest], memberchk(Next, [word, free, order]) -> scope([Next|Rest], Cues)
    ;   Cue == unable -> Cues = [unable|More], exclude(is_praise, Said, Rest), negated(Rest, More)
    ;   Cue == yes_or_if
    ->  ( Said = [Next|_], Next \== yes, \+ is_praise(Next) -> negated([if|Said], Cues) ; negated([yes|Said], Cues) )
    ;   Cue == indeed -> ( Said == [] -> Cues = [yes] ; negated(Said, Cues) )
    ;   Cue == if -> Cues = [if|More], exclude(==(not), Said, Rest), negated(Rest, More)
    ;   Cues = [Cue|More], negated(Said, More)
    ).

scope(Said, [Opposite|Cues]) :-
    append(Before, [Cue|After], Said),
    opposite(Cue, Opposite),
    ( Cue == bad -> Before == [] ; \+ memberchk(and, Before) ), !,
    append(Before, After, Others),
    exclude(is_praise, Others, Rest),
    negated(Rest, Cues).
scope(Said, [not|Cues]) :- exclude(==(not), Said, Rest), negated(Rest, Cues).

opposite(Cue, unable) :- is_praise(Cue).
opposite(bad, good).
opposite(busy, free).
opposite(cancel, word).
opposite(help, enough).
opposite(need, word).

is_praise(Cue) :- memberchk(Cue, [good, can, free, okay, right, take, booked, success, want, propose, have]).

% A tag belongs to the clause before it: "at 9, right?"
tags([], []).
tags([clause(Cues, Pieces)|Split], Clauses) :-
    (   Split = [clause([question|Said], [])|Rest], delete(Said, opening, [Tag]), tag(Tag, Added)
    ->  tags([clause([question, Added|Cues], Pieces)|Rest], Clauses)
    ;   Cues = [question|_], last(Cues, Tag), memberchk(Tag, [tag, not]), Pieces \== []
    ->  delete(Cues, Tag, Others), Clauses = [clause([check|Others], Pieces)|More], tags(Split, More)
    ;   Clauses = [clause(Cues, Pieces)|More], tags(Split, More)
    ).

tag(tag, check).
tag(right, check).
tag(check, check).
tag(yes, check).
tag(not, check).
tag(no, check).
tag(okay, propose).
tag(propose, propose).

% has(+Cues, +Kinds): one of them is there.
has(Cues, [Kind|Kinds]) :- ( memberchk(Kind, Cues) -> true ; has(Cues, Kinds) ).

% "Tight, but yes." "No, that's fine."
concedes(Cues) :-
    \+ memberchk(time, Cues),
    (   nextto(contrast, Cue, Cues), memberchk(Cue, [yes, okay, take, good]) -> true
    ;   append(_, [Last, good|After], Cues), memberchk(Last, [no, not]), \+ has(After, [contrast, word, thank]),
        \+ has(Cues, [unable, bad, busy, sorry, enough])
    ).

% "Good idea, but I'm away."
regrets(Cues) :-
    \+ has(Cues, [time, yes, take, okay]),
    append(_, [Turning|After], Cues), memberchk(Turning, [contrast, sorry]), has(After, [busy, off]), !.

is_negative(Cues) :- has(Cues, [unable, bad, busy, off, not, cancel, formerly]).
