% Delayed goals, dif/2, and the goals that describe them.
% The constraints are undone, so that only plain terms are left to compare.
residue(Goal, Term, Copy-Goals) :- findall(C-G, ( call(Goal), copy_term(Term, C, G) ), [Copy-Goals]).

case(freeze(a, write(now))).
case((freeze(X, write(X)), write(first), X = a)).
case((freeze(X, fail), X = a)).
case((freeze(X, write(1)), freeze(X, write(2)), X = a)).
case((freeze(X, member(_, [1,2])), X = a)).
case((freeze(X, write(x)), freeze(Y, write(y)), X = Y, write(joined), Y = a)).
case((freeze(X, X > 1), member(X, [1,2,3]))).
case((freeze(X, throw(oops)), X = a)).
case(frozen(_, _)).
case(\+ \+ (freeze(X, true), frozen(X, G), G == freeze(X, user:true))).
case(residue((freeze(X, a), freeze(X, b)), X, _)).

case(dif(a, b)).
case(dif(a, a)).
case(dif(X, X)).
case((dif(X, a), member(X, [a,b]))).
case((dif(X, Y), X = Y)).
case((dif(X, Y), X = Z, Y = Z)).
case((dif(X, Y), X = f(A), Y = f(B), A = 1, member(B, [1,2]))).
case((dif(f(X,Y), f(1,2)), member(X, [1,2]), member(Y, [1,2]))).
case((dif(f(X,Y), f(Y,X)), X = Y)).
case((dif(f(X,X), f(Y,Z)), Y = Z, X = Z)).
case((dif([X,Y], [a,b]), [X,Y] = [a,b])).
case((dif(X, Y), dif(Y, Z), dif(X, Z), maplist(between(1, 3), [X,Y,Z]))).
case((dif(X, a), freeze(X, write(X)), member(X, [a,b]))).
case(residue(dif(a, X), X, _)).
case(residue(dif(X, Y), X-Y, _)).
case(residue(dif(f(X), f(a)), X, _)).
case(residue(dif(f(X,Y), f(a,b)), X-Y, _)).
case(residue((dif(f(X,Y), f(a,b)), X = a), Y, _)).
case(residue((dif(f(X,Y), f(a,b)), X = c), Y, _)).
case(residue((dif(X, a), dif(X, b)), X, _)).

case(when(nonvar(a), write(now))).
case((when(nonvar(X), write(X)), X = f(a))).
case((when(ground(X+Y), write(X+Y)), X = 1, write(half), Y = 2)).
case((when(ground(X), write(X)), X = f(Y), write(half), Y = 2)).
case((when(?=(X,Y), write(known)), X = Y, X = a)).
case((when(?=(f(X,Y), f(a,b)), write(known)), Y = c, write(after), X = a)).
case((when((nonvar(X) ; nonvar(Y)), write(once)), Y = 1, X = 2)).
case((when((nonvar(X), nonvar(Y)), write(both)), Y = 1, write(half), X = 2)).
case((when(nonvar(X), write(1)), when(nonvar(X), write(2)), X = a)).
case(when(_, true)).
case(when(foo, true)).
case(residue(when(ground(X+Y), a), X-Y, _)).
case(residue(when((nonvar(X) ; nonvar(Y)), a), X-Y, _)).
case(residue((when((nonvar(X), nonvar(Y)), a), X = 1), Y, _)).

case(copy_term(f(X,X,_), _, _)).
case(residue(put_attr(X, colour, red), X, _)).
