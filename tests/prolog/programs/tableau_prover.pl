% A free-variable tableau prover for first-order logic, with Skolem terms and the occurs check.

:- op(400, fy, ~).
:- op(500, xfy, &).
:- op(600, xfy, v).
:- op(650, xfy, ->>).
:- op(700, xfx, <->).

% nnf(Formula, UniversalVariables, NormalForm, NextSkolem0, NextSkolem)
nnf(F, Vs, N) --> { unfold(F, G) }, !, nnf(G, Vs, N).
nnf(A & B, Vs, M & N) --> !, nnf(A, Vs, M), nnf(B, Vs, N).
nnf(A v B, Vs, M v N) --> !, nnf(A, Vs, M), nnf(B, Vs, N).
nnf(all(X, A), Vs, all(X, Vs, N)) --> !, nnf(A, [X|Vs], N).
nnf(ex(X, A), Vs, N) --> !, skolem(Vs, X), nnf(A, Vs, N).
nnf(Literal, _, Literal) --> [].

skolem(Vs, Term, I, J) :- J is I + 1, atom_concat(sk, I, Name), Term =.. [Name|Vs].

unfold(~ ~ A, A).
unfold(~ (A & B), ~ A v ~ B).
unfold(~ (A v B), ~ A & ~ B).
unfold(~ (A ->> B), A & ~ B).
unfold(~ (A <-> B), A & ~ B v ~ A & B).
unfold(~ all(X, A), ex(X, ~ A)).
unfold(~ ex(X, A), all(X, ~ A)).
unfold(A ->> B, ~ A v B).
unfold(A <-> B, A & B v ~ A & ~ B).

% closes(Agenda, Literals, InstancesLeft, Branches)
closes([A & B|Fs], Ls, K, N) :- !, closes([A, B|Fs], Ls, K, N).
closes([A v B|Fs], Ls, K, N) :- !, closes([A|Fs], Ls, K, L), closes([B|Fs], Ls, K, R), N is L + R.
closes([all(X, Vs, A)|Fs], Ls, K, N) :- !,
    succ(K1, K),
    instance(X, Vs, A, Fresh),
    append(Fs, [all(X, Vs, A)], Later),
    closes([Fresh|Later], Ls, K1, N).
closes([L|_], Ls, _, 1) :-
    ( L = ~ Opposite -> true ; Opposite = ~ L ),
    member(M, Ls),
    unify_with_occurs_check(M, Opposite).
closes([L|Fs], Ls, K, N) :- closes(Fs, [L|Ls], K, N).

instance(X, Vs, A, Fresh) :- copy_term(t(X, Vs, A), t(_, Vs, Fresh)).

theorem(F, K, Branches) :-
    nnf(~ F, [], N, 0, _),
    between(0, 4, K),
    closes([N], [], K, Branches), !.

problem(excluded_middle, p v ~ p).
problem(peirce, ((p ->> q) ->> p) ->> p).
problem(de_morgan, ~ (p & q) <-> ~ p v ~ q).
problem(converse, (p ->> q) ->> (q ->> p)).
problem(syllogism, all(X, man(X) ->> mortal(X)) & man(s) ->> mortal(s)).
problem(drinker, ex(X, drinks(X) ->> all(Y, drinks(Y)))).
problem(shift, ex(Y, all(X, r(X, Y))) ->> all(U, ex(V, r(U, V)))).
problem(bad_shift, all(X, ex(Y, r(X, Y))) ->> ex(V, all(U, r(U, V)))).
problem(barber, ~ ex(B, all(X, shaves(B, X) <-> ~ shaves(X, X)))).

main :-
    problem(Name, F),
    \+ \+ ( numbervars(F, 0, _), format('~w: ~q~n', [Name, F]) ),
    (   theorem(F, K, N)
    ->  format('    proved with ~d instances and ~d branches~n', [K, N])
    ;   format('    not proved~n')
    ),
    fail.
main.
