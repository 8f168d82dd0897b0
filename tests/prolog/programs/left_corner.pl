% A left-corner parser with agreement, an empty determiner and a link table computed from the grammar.

:- op(1100, xfx, --->).
:- dynamic link/2.

s(s(NP, VP))          ---> [np(N, NP), vp(N, VP)].
np(N, np(D, Nom))     ---> [det(N, D), nom(N, Nom)].
np(sg, np(Name))      ---> [name(Name)].
np(pl, and(A, B))     ---> [np(_, A), conj, np(_, B)].
det(_, poss(NP))      ---> [np(_, NP), genitive].
det(pl, bare)         ---> [].
nom(N, Noun)          ---> [noun(N, Noun)].
nom(N, adj(A, Nom))   ---> [adj(A), nom(N, Nom)].
vp(N, vp(V))          ---> [iv(N, V)].
vp(N, vp(V, NP))      ---> [tv(N, V), np(_, NP)].

lex(the, det(_, the)).
lex(a, det(sg, a)).
lex(ada, name(ada)).
lex(bo, name(bo)).
lex(and, conj).
lex('''s', genitive).
lex(old, adj(old)).
lex(W, noun(N, Stem)) :- member(Stem, [goat, aunt, turnip]), inflect(Stem, sg, pl, N, W).
lex(W, iv(N, Stem)) :- member(Stem, [snore, bleat]), inflect(Stem, pl, sg, N, W).
lex(W, tv(N, Stem)) :- member(Stem, [eat, like]), inflect(Stem, pl, sg, N, W).

inflect(Stem, N, _, N, Stem).
inflect(Stem, _, N, N, Word) :- atom_concat(Stem, s, Word).

corner(Low, High) :- ( Mother ---> [First|_] ), functor(Mother, High, _), functor(First, Low, _).

build_links :-
    retractall(link(_, _)),
    forall(corner(A, B), note(A, B)).

note(A, B) :- link(A, B), !.
note(A, B) :-
    assertz(link(A, B)),
    forall(corner(B, C), note(A, C)).

linked(Cat, Goal) :- functor(Cat, A, _), functor(Goal, B, _), ( A == B -> true ; link(A, B) ).

parse(Goal, [W|S1], S) :- lex(W, Cat), linked(Cat, Goal), climb(Cat, Goal, S1, S).
parse(Goal, S0, S) :- ( Cat ---> [] ), linked(Cat, Goal), climb(Cat, Goal, S0, S).

climb(Goal, Goal, S, S).
climb(Cat, Goal, S0, S) :-
    ( Mother ---> [Cat|Sisters] ),
    linked(Mother, Goal),
    parse_all(Sisters, S0, S1),
    climb(Mother, Goal, S1, S).

parse_all([], S, S).
parse_all([C|Cs], S0, S) :- parse(C, S0, S1), parse_all(Cs, S1, S).

try(Words) :-
    writeq(Words), nl,
    (   parse(s(Tree), Words, []) *-> format('    ~q~n', [Tree])
    ;   format('    no parse~n')
    ),
    fail.
try(_).

main :-
    build_links,
    forall(setof(A, link(A, B), As), format('~w can start with ~w~n', [B, As])),
    try([old, goats, eat, the, turnip]),
    try([ada, '''s', aunt, '''s', goat, bleats]),
    try([ada, and, bo, '''s', goats, like, turnips]),
    try([a, goats, snore]).
