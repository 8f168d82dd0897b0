% The layout of portray_clause/1 and listing/1.
:- dynamic(empty/1).

long(abcdefghijklmnopqrstuvwxyz).

case(portray_clause(foo)).
case(portray_clause('A b'(X, _, X, [1,2|_], 'it''s'))).
case(portray_clause(_)).
case(portray_clause([a,b])).
case(portray_clause(-)).
case(portray_clause((a :- true))).
case(portray_clause((a, b))).
case(portray_clause((a(X) :- b(X, Y), !, c(Y, _)))).
case(portray_clause((a :- b, (c ; d), (e -> f ; g -> h ; i)))).
case(portray_clause((a :- (b *-> c ; d), (e -> f)))).
case(portray_clause((a :- (b ; c) ; d))).
case(portray_clause((a :- (b -> c), d ; e))).
case(portray_clause((a :- b -> (c -> d ; e) ; f, g))).
case(portray_clause((a :- b -> (c -> d)))).
case(portray_clause((a :- \+ b, \+ (c, d), \+ (e ; f), \+ \+ g))).
case(portray_clause((a(X) :- X, m:b, X = 1 + 2, X is a * (b + c), X = -1, X = (a, b)))).
case(portray_clause((a :- forall(b, (c, d)), findall(X, (e(X) ; f), _), catch(g, _, (h, i))))).
case(portray_clause((a :- forall(b, c), once((d, e)), f((g, h))))).
case(portray_clause((a :- forall(b, \+ c), findall(x, once((d, e)), _)))).
case(portray_clause((:- a, b))).
case(portray_clause((a --> b, {c}, [d]))).
case((length(L, 28), portray_clause(L-L))).
case((long(X), portray_clause(f(X, X, X)))).
case((long(X), portray_clause((a :- f(X, X, g(X, b)))))).
case((long(X), portray_clause((a :- f(a, g(X, X, X)))))).
case((long(X), portray_clause((a :- _ = [X, X, X])))).
case((long(X), portray_clause((a :- f(a, [X, X, X]))))).
case((long(X), portray_clause((a :- f([X, g(X, X, X), X|_]))))).
case(forall(between(68, 70, N), (format(atom(A), '~*c', [N, 0'a]), portray_clause((a :- f(A, b)))))).
case(forall(between(68, 70, N), (format(atom(A), '~*c', [N, 0'a]), portray_clause((a :- f([A, b])))))).
case((current_output(S), portray_clause(S, f(X, X)), fail)).
case(\+ \+ (dif(X, a), portray_clause(f(X)))).

case((assertz(p(1)), assertz((p(X) :- q(X, Y), \+ r(Y, _))), listing(p))).
case((assertz(s(a, b)), listing(s/2))).
case((assertz(g(a, b)), listing(g//0))).
case(listing(empty/1)).
case((assertz(u), assertz(v), listing([u/0, v/0]))).
case(listing(absent/1)).
