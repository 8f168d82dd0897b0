% Symbolic algebra: differentiation, simplification by rewriting, polynomials and solving by isolation.

d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C), !.
d(U+V, X, A+B) :- d(U, X, A), d(V, X, B).
d(U-V, X, A-B) :- d(U, X, A), d(V, X, B).
d(U*V, X, A*V+U*B) :- d(U, X, A), d(V, X, B).
d(U/V, X, (A*V-U*B)/V^2) :- d(U, X, A), d(V, X, B).
d(U^N, X, N*U^M*A) :- integer(N), M is N-1, d(U, X, A).
d(sin(U), X, cos(U)*A) :- d(U, X, A).
d(cos(U), X, -sin(U)*A) :- d(U, X, A).
d(exp(U), X, exp(U)*A) :- d(U, X, A).
d(log(U), X, A/U) :- d(U, X, A).

simplify(E, E) :- atomic(E), !.
simplify(E, S) :-
    E =.. [F|As], maplist(simplify, As, Bs), E1 =.. [F|Bs],
    ( rewrite(E1, E2) -> simplify(E2, S) ; S = E1 ).

rewrite(E, V) :- E =.. [Op, A, B], integer(A), integer(B), memberchk(Op, [+, -, *]), V is E.
rewrite(0+X, X).    rewrite(X+0, X).    rewrite(X-0, X).    rewrite(X-X, 0).
rewrite(0*_, 0).    rewrite(_*0, 0).    rewrite(1*X, X).    rewrite(X*1, X).
rewrite(X^1, X).    rewrite(_^0, 1).    rewrite(X/X, 1).    rewrite(X*X, X^2).
rewrite(X+(-Y), X-Y).
rewrite(X*(-Y), -(X*Y)).
rewrite(X*N, N*X) :- integer(N).
rewrite(M*(N*X), M*N*X) :- integer(M), integer(N).

% A polynomial is its list of coefficients, the constant first.
poly(x, [0, 1]).
poly(N, [N]) :- integer(N).
poly(A+B, P) :- poly(A, Q), poly(B, R), add(Q, R, P).
poly(A-B, P) :- poly(A+(-1)*B, P).
poly(A*B, P) :- poly(A, Q), poly(B, R), times(Q, R, P).
poly(_^0, [1]).
poly(A^N, P) :- N > 0, M is N-1, poly(A*A^M, P).

add([], P, P) :- !.
add(P, [], P) :- !.
add([A|P], [B|Q], [C|R]) :- C is A+B, add(P, Q, R).

times([], _, []).
times([A|P], Q, R) :- findall(C, (member(B, Q), C is A*B), S), times(P, Q, T), add(S, [0|T], R).

horner([], _, 0).
horner([C|Cs], X, V) :- horner(Cs, X, W), V is C+X*W.

occurs(X, X) :- !.
occurs(X, T) :- compound(T), arg(_, T, A), occurs(X, A), !.

isolate(X = R, X, R) :- !.
isolate(L = R, X, S) :- inverse(L, R, Part, R1), occurs(X, Part), !, isolate(Part = R1, X, S).

inverse(A+B, R, A, R-B).    inverse(A+B, R, B, R-A).
inverse(A-B, R, A, R+B).    inverse(A-B, R, B, A-R).
inverse(A*B, R, A, R/B).    inverse(A*B, R, B, R/A).
inverse(A^2, R, A, sqrt(R)).
inverse(exp(A), R, A, log(R)).

main :-
    forall(member(E, [3*x^2+2*x-7, sin(x)*cos(x), log(x^2+1), exp(2*x)/x, (x-a)^3, x^(-2)]),
           ( d(E, x, D), simplify(D, S), write(d(E) = S), nl )),
    forall(member(E, [(x+1)^6, (2*x-3)^3*(x+5)]),
           ( once(poly(E, P)), horner(P, 1000000, V), format('~w: ~w, at a million ~d~n', [E, P, V]) )),
    forall(member(Eq, [3*exp(x-1)+2 = 11, 20-(2*x+1)^2 = 4]),
           ( isolate(Eq, x, S), V is S, format('~w gives x = ~w = ~4f~n', [Eq, S, V]) )).
