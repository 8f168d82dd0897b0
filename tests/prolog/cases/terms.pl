% Terms: type tests, construction, copying, ordering, mutation and small integer relations.

holds(Test, Terms, Hits) :- findall(T, (member(T, Terms), call(Test, T)), Hits).
samples([a, 'B c', 0, -7, 2.5, 123456789012345678901234567890, f(x), [a], {}, {a}, -(1)]).

% Type tests and unification
case((samples(S), holds(atom, S, _L))).
case((samples(S), holds(number, S, _L))).
case((samples(S), holds(integer, S, _L))).
case((samples(S), holds(float, S, _L))).
case((samples(S), holds(atomic, S, _L))).
case((samples(S), holds(compound, S, _L))).
case((samples(S), holds(callable, S, _L))).
case((var(X), X = Y, var(Y), Y = a, nonvar(X))).
case((is_list([]), is_list([a, _]), \+ is_list([a|_]), \+ is_list([a|b]))).
case((ground(f(a, [1])), \+ ground(f(a, [g(_)])))).
case((f(X, g(Y), Y) = f(a, _Z, X))).
case((f(X, X) \= f(a, b), 1 \= 1.0, var(X))).
case((unify_with_occurs_check(f(X, Y), f(Y, g(X))))).
case((unify_with_occurs_check(f(X, _Y), f(a, g(X))))).
case((\+ \+ (X = f(X), cyclic_term(X)), acyclic_term(f(Y, Y)))).

% Construction
case((functor(np(det, n), _N, _A))).
case((functor(2.5, _N, _A))).
case((functor(T, s, 3), T = s(A, B, _), A \== B)).
case((functor(_T, leaf, 0), functor(_U, 7, 0))).
case((functor(_, _, 2))).
case((functor(_, f, _))).
case((functor(_, f, two))).
case((functor(_, f(a), 1))).
case((arg(2, s(np, vp), _X))).
case((arg(0, f(a), _) ; arg(2, f(a), _))).
case((arg(_N, f(a, b, a), a))).
case((arg(one, f(a), _))).
case((arg(1, leaf, _))).
case((arg(1, _, _))).
case((likes(kim, f(x)) =.. _L, 3 =.. _M)).
case((_T =.. [likes, kim, [a]], _U =.. [leaf])).
case((_ =.. [f|_])).
case((_ =.. [_, a])).
case((_ =.. [f|a])).
case((_ =.. [])).
case((compound_name_arguments(T, f, [1, 2]), compound_name_arity(T, _N, _A))).
case((copy_term(f(X, Y, X), f(a, b, _Z)), var(X), var(Y))).
case((copy_term([a|T], [_|U]), T \== U)).
case((term_variables(f(X, g(Y, X), [Z|Y]), L), L == [X, Y, Z])).
case((term_variables(f(a), _L))).

% Order
case((compare(_A, 1, 2), compare(_B, b, a), compare(_C, f(X), f(X)))).
case((compare(_A, 1.0, 1), compare(_B, 1, a), compare(_C, z, a(a)), compare(_D, _, 1.0))).
case((compare(_A, z(a), a(a, a)), compare(_B, f(b), g(a)), compare(_C, f(a, z), f(b, a)))).
case((compare(_A, 18446744073709551616, 5), compare(_B, -18446744073709551616, -5))).
case((compare(less, 1, 2))).
case((compare(1, 1, 2))).
case((abc @< abd, ab @< abc, 'Z' @< a, '' @=< '', b @> a, b @>= b)).
case((f(X) == f(X), f(X) \== f(_), 1 \== 1.0)).
case((sort([pear, 3, f(x), apple, 1.5, 3, g(a, b), pear], _L))).
case((sort([], _L), msort([b, a, c, a, b], _M))).
case((sort([f(X), f(X)], _L))).
case((sort([b|_], _))).
case((sort(word, _))).
case((sort(0, @>=, [1, 3, 2, 3], _L), sort(0, @>, [1, 3, 2, 3], _M))).
case((sort(1, @<, [f(2, a), f(1, b), f(2, c)], _L))).
case((sort(2, @>=, [a-1, b-2, c-1, d-2], _L))).
case((sort(1, @=<, [b-2, a-9, b-1], _L))).
case((keysort([b-2, a-9, b-1, a-9, a-0], _L))).
case((keysort([a-1, b], _))).
case((keysort([a-1, _], _))).
case((predsort(compare, [c, a, b, a], _L))).
case((f(X, Y) =@= f(Y, X), f(X, X) \=@= f(X, Y), f(X) \=@= f(a))).
case((subsumes_term(f(X, Y), f(a, a)), var(X), var(Y))).
case((subsumes_term(f(X, X), f(_, _)))).
case((subsumes_term(X, f(X)))).
case((?=(a, b), ?=(X, X), \+ ?=(X, a))).

% Mutation and numbering
case((T = f(a, b), setarg(1, T, z))).
case((T = f(a), ( setarg(1, T, z), fail ; true ))).
case((T = f(a), setarg(2, T, z))).
case((T = count(0), ( between(1, 5, I), arg(1, T, A), B is A + I, nb_setarg(1, T, B), fail ; true ))).
case((T = box(none), \+ \+ (X = 1, nb_setarg(1, T, g(X, [X]))))).
case((T = f(g(a)), duplicate_term(T, U), arg(1, U, G), setarg(1, G, b))).
case((T = f(X, _, X), numbervars(T, 0, _End), print(T))).
case((T = f(_, _, _), numbervars(T, 25, _End), writeq(T))).

% Integers
case((length([a, b, c], _N))).
case((length([a|T], 3), T = [b, c])).
case((length([a|_T], N), N >= 3, !)).
case((length([a, b|_], 1))).
case((length(_, -1))).
case((length(_, two))).
case((between(-1, 2, _X))).
case((between(3, 2, _) ; between(1, 3, 4))).
case((between(1, inf, X), X * X > 50, !)).
case((between(1, _, _))).
case((between(1, 3, a))).
case((between(9223372036854775806, 9223372036854775809, _X))).
case((succ(3, _X), succ(_Y, 4))).
case((succ(_, 0))).
case((succ(a, _))).
case((plus(1, 2, _X), plus(1, _Y, 5), plus(_Z, 7, 5))).
case((plus(_, _, 1))).
