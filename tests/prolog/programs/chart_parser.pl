% An active chart parser that keeps its edges in the database, run on a left-recursive, ambiguous grammar.

:- dynamic edge/5.

rule(s, [np, vp]).
rule(np, [det, n]).
rule(np, [np, pp]).
rule(np, [pron]).
rule(vp, [v, np]).
rule(vp, [v]).
rule(vp, [vp, pp]).
rule(pp, [p, np]).

word(she, pron).    word(her, pron).    word(her, det).
word(the, det).     word(a, det).       word(duck, n).
word(duck, v).      word(saw, v).       word(saw, n).
word(pier, n).      word(lens, n).      word(fog, n).
word(on, p).        word(with, p).      word(in, p).

% edge(From, To, Category, Needed, FoundInReverse)
add_edge(I, J, Cat, Needed, Found) :-
    edge(I, J, Cat, Needed, Found), !.
add_edge(I, J, Cat, Needed, Found) :-
    assertz(edge(I, J, Cat, Needed, Found)),
    consequences(Needed, I, J, Cat, Found).

consequences([], I, J, Cat, Found) :-
    tree(Cat, Found, Tree),
    for_each(rule(Mother, [Cat|Rest]), add_edge(I, J, Mother, Rest, [Tree])),
    for_each(edge(H, I, Mother, [Cat|Rest], Before), add_edge(H, J, Mother, Rest, [Tree|Before])).
consequences([Next|Rest], I, J, Cat, Found) :-
    for_each((edge(J, K, Next, [], Kids), tree(Next, Kids, Tree)), add_edge(I, K, Cat, Rest, [Tree|Found])).

tree(Cat, Reversed, Tree) :-
    reverse(Reversed, Kids),
    Tree =.. [Cat|Kids].

for_each(Generator, Action) :- call(Generator), once(Action), fail.
for_each(_, _).

scan([], N, N).
scan([W|Ws], I, N) :-
    J is I + 1,
    for_each(word(W, Cat), add_edge(I, J, Cat, [], [W])),
    scan(Ws, J, N).

parse(Words) :-
    retractall(edge(_, _, _, _, _)),
    scan(Words, 0, N),
    findall(T, (edge(0, N, s, [], Kids), tree(s, Kids, T)), Trees),
    findall(x, edge(_, _, _, _, _), Edges),
    length(Trees, NT), length(Edges, NE),
    write(Words), nl,
    write(NT), write(' parses from '), write(NE), write(' edges'), nl,
    for_each(member(T, Trees), (tab(2), write(T), nl)).

main :-
    parse([she, saw, her, duck]),
    parse([the, duck, saw, a, saw, on, the, pier]),
    parse([she, saw, her, on, the, pier, with, a, lens, in, the, fog]),
    parse([duck, the, on]).
