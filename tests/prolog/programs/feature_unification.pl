% Feature structures as open lists, with path equations in the manner of PATR.

:- op(700, xfx, ===).
:- op(800, xfx, ord).

unify(X, X) :- !.
unify([F:V|Rest], Dag) :-
    value(F, Dag, W, Others),
    unify(V, W),
    unify(Rest, Others).

value(F, [F:V|Rest], V, Rest) :- !.
value(F, [Pair|Rest], V, [Pair|Others]) :- value(F, Rest, V, Others).

denotes(X, X) :- var(X), !.
denotes(Dag:Path, V) :- !, follow(Path, Dag, V).
denotes(X, X).

follow(F:Path, Dag, V) :- !, value(F, Dag, Sub, _), follow(Path, Sub, V).
follow(F, Dag, V) :- value(F, Dag, V, _).

A === B :- denotes(A, X), denotes(B, Y), unify(X, Y).

rule(S, [NP, VP]) :-
    S:cat === s, NP:cat === np, VP:cat === vp,
    S:head === VP:head, VP:head:subj === NP:head, NP:head:case === nom.
rule(VP, [V, NP]) :-
    VP:cat === vp, V:cat === v, NP:cat === np,
    VP:head === V:head, V:head:obj === NP:head, NP:head:case === acc.
rule(NP, [D, N]) :-
    NP:cat === np, D:cat === det, N:cat === n,
    NP:head === N:head, D:head === N:head.

W ord der :- det(W, masc, nom).
W ord den :- det(W, masc, acc).
W ord die :- det(W, fem, _).
W ord hund :- noun(W, masc, dog).
W ord katze :- noun(W, fem, cat).
W ord ich :- W:cat === np, W:head:case === nom, W:head:agr:per === 1, W:head:pred === speaker.
W ord sieht :- verb(W, 3, see).
W ord sehe :- verb(W, 1, see).

det(W, G, C) :- W:cat === det, W:head:agr:gen === G, W:head:case === C.
noun(W, G, P) :- W:cat === n, W:head:agr:gen === G, W:head:agr:per === 3, W:head:pred === P.
verb(W, Per, P) :- W:cat === v, W:head:pred === P, W:head:subj:agr:per === Per.

recognise(Dag, [Word|Ws], Ws) :- Entry ord Word, unify(Dag, Entry).
recognise(Dag, S0, S) :- rule(Mother, Kids), unify(Dag, Mother), sequence(Kids, S0, S).

sequence([], S, S).
sequence([K|Ks], S0, S) :- recognise(K, S0, S1), sequence(Ks, S1, S).

closed(T, []) :- var(T), !.
closed([P|T], [P|Ps]) :- closed(T, Ps).

show(Dag, Indent) :-
    closed(Dag, Pairs), msort(Pairs, Sorted),
    forall(member(F:V, Sorted),
           (   tab(Indent), write(F), write(':'),
               (   var(V) -> write(' ?'), nl
               ;   atomic(V) -> tab(1), write(V), nl
               ;   nl, show(V, Indent + 2)
               ) )).

test(Words) :-
    S:cat === s,
    ( recognise(S, Words, []) -> write(Words), nl, show(S, 2) ; write(*), write(Words), nl ).

main :-
    test([die, katze, sieht, den, hund]),
    test([ich, sehe, die, katze]),
    test([den, hund, sieht, die, katze]),
    test([ich, sieht, den, hund]).
