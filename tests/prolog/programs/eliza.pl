% An ELIZA with ranked patterns, replies used in rotation and a memory, talking to a fixed script.

:- dynamic used/2, memory/1.

% pattern(Rank, Name, Pattern, Replies); a variable in a pattern stands for any run of words.
pattern(5, family, [_, my, one_of([mother, father, sister], Who), X],
        [[tell, me, more, about, your, Who], [why, do, you, say, your, Who, X, ?]]).
pattern(3, state, [_, i, am, X],
        [[how, long, have, you, been, X, ?], [do, you, like, being, X, ?]]).
pattern(4, want, [_, i, one_of([want, need], Verb), X],
        [[why, do, you, Verb, X, ?]]).
pattern(2, about_me, [_, you, X, me, _],
        [[what, makes, you, think, 'I', X, you, ?]]).
pattern(1, because, [because, _],
        [[is, that, the, only, reason, ?]]).

swap(i, you).  swap(me, you).  swap(my, your).  swap(am, are).  swap(you, me).  swap(your, my).

reflect(W, R) :- swap(W, R), !.
reflect(W, W).

match([], []).
match([P|Ps], Words) :-
    var(P), !,
    append(Run, Rest, Words),
    match(Ps, Rest),
    maplist(reflect, Run, P).
match([one_of(Set, W)|Ps], [W|Words]) :- !, memberchk(W, Set), match(Ps, Words).
match([W|Ps], [W|Words]) :- match(Ps, Words).

words(Line, Words) :-
    text_to_string(Line, String),
    string_lower(String, Lower),
    split_string(Lower, " ", ".,!?", Parts),
    findall(W, (member(P, Parts), string_length(P, N), N > 0, atom_string(W, P)), Words).

rotate(Name, Replies, Reply) :-
    ( retract(used(Name, N)) -> true ; N = 0 ),
    succ(N, M), assertz(used(Name, M)),
    length(Replies, Len), I is N mod Len,
    nth0(I, Replies, Reply).

remember(Words) :- match([_, my, X], Words), !, assertz(memory(X)).
remember(_).

reply(Words, Reply) :-
    findall(Rank-(Name-Rs), (pattern(Rank, Name, P, Rs), once(match(P, Words))), Found),
    keysort(Found, Sorted),
    last(Sorted, _-(Name-Replies)), !,
    rotate(Name, Replies, Reply).
reply(_, [earlier, you, said, your, X]) :- retract(memory(X)), !.
reply(_, [please, go, on]).

say(Nested) :-
    flatten(Nested, [First|Words]),
    sub_atom(First, 0, 1, After, Initial), sub_atom(First, 1, After, 0, Tail),
    upcase_atom(Initial, Capital),
    format("~a~a", [Capital, Tail]),
    forall(member(W, Words), ( W == (?) -> write(W) ; format(" ~w", [W]) )),
    nl.

script("Hello there.").
script("I am tired of my job.").
script("Because nobody listens!").
script("I am sure my sister hides my keys.").
script("Well, I need a holiday from you.").
script("You never answer me, do you?").
script("My father agrees with me.").
script("It rains.").
script("I am cold.").

main :-
    forall(script(Line),
           ( format("> ~s~n", [Line]), words(Line, Ws), reply(Ws, R), remember(Ws), say(R) )).
