% Control: cut, conditionals, negation, call/N, exceptions, cleanup and the all-solutions predicates.

digit(1).
digit(2).
digit(3).
first_digit(X) :- digit(X), !.
first_digit(none).
cut_in_branch(X) :- ( digit(X), X > 1, ! ; X = other ).
cut_in_branch(last).
cut_in_then(X) :- digit(X), ( X >= 2 -> ! ; true ).
cut_in_then(last).
cut_in_else(X) :- digit(X), ( X < 2 -> true ; ! ).
cut_in_else(last).
cut_in_condition(X) :- ( digit(X), !, X > 1 -> true ; X = else ).
cut_in_condition(last).
cut_by_variable(G, X) :- digit(X), G.
seven(A, B, C, D, E, F, [A, B, C, D, E, F]).
sink(0) :- throw(bottom).
sink(N) :- N > 0, M is N - 1, sink(M), write(unreached).
depth(0, 0) :- !.
depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.
word(run, verb, 3).
word(dog, noun, 3).
word(walk, verb, 4).
word(run, noun, 3).
word(apple, noun, 5).

% Cut
case((first_digit(_X))).
case((first_digit(none))).
case((cut_in_branch(_X))).
case((cut_in_then(_X))).
case((cut_in_else(_X))).
case((cut_in_condition(_X))).
case((cut_by_variable(!, _X))).
case((digit(_X), !, digit(_Y))).
case((digit(_X), call(!))).
case((call((digit(_X), !)), digit(_Y))).
case((digit(_X), \+ (!, fail))).
case((digit(_X), catch(!, _, true))).
case((digit(_X), findall(Y, (digit(Y), !), _L))).
case((G = (digit(X), ! ; X = 9), call(G))).
case((!, fail ; true)).
case((once(digit(_X)), ignore(fail), ignore(digit(_Y)))).
case((repeat, write(once), !)).

% Conditionals and negation
case((digit(X) -> Y = X ; Y = none)).
case((fail -> true)).
case((true -> digit(_X) ; fail)).
case((X = 1, fail -> Y = then ; Y = else(X))).
case((digit(X), ( X =:= 1 -> Y = one ; X =:= 2 -> Y = two ; Y = many ))).
case((( true -> fail ), write(no) ; write(yes))).
case((C = (true -> X = 1), call((C ; X = 2)))).
case((call((true -> X = 1)) ; X = 2)).
case((digit(X) *-> Y = X ; Y = none)).
case((digit(7) *-> Y = then ; Y = else)).
case((digit(X) *-> X > 1)).
case((digit(X) *-> X > 5 ; X = else)).
case(((digit(X), !) *-> true ; X = else)).
case((\+ digit(4), \+ \+ X = 1, var(X))).
case((\+ digit(_))).
case((not(digit(0)), \+ false)).
case((forall(digit(X), (write(X), nl)))).
case((forall(digit(X), X < 3))).
case((forall(fail, throw(never)))).

% call/N
case((call(seven(a, b), c, d, e, f, _L))).
case((call(seven, 1, 2, 3, 4, 5, 6, _L))).
case((call(call, call, digit, _X))).
case((call(',', digit(X), X > 1))).
case((call(;, X = 1, X = 2))).
case((G = user:digit, call(G, _X))).
case((call(_))).
case((call(_, a))).
case((G = 3, call(G))).
case((G = (fail, 1), call(G))).
case((G = (write(a), _), call(G))).
case((G = 3, call(G, a))).
case((call(no_such_predicate, 1, 2))).
case((depth(100000, _D))).

% Exceptions
case((catch(throw(ball(1)), ball(_X), true))).
case((catch((X = 1, throw(ball(X))), ball(_Y), true))).
case((catch(catch(throw(outer), inner, write(inner)), outer, write(outer)))).
case((catch(catch(throw(a), a, throw(b)), _B, true))).
case((catch(digit(_X), _, fail))).
case((catch((digit(X), X > 1, throw(found(X))), found(_Y), true))).
case((catch((catch(digit(_), _, write(wrong)), throw(late)), late, write(right)))).
case((catch((digit(X), ( X =:= 3 -> throw(third) ; true )), third, X = caught))).
case((catch(throw(a), a, digit(_X)))).
case((catch(sink(5000), _B, true))).
case((catch(findall(X, (digit(X), throw(at(X))), _), at(_Y), true))).
case((catch(throw(pair(X, X)), pair(1, _Y), true))).
case((throw(_))).
case((throw(error(domain_error(category, adverb), here)))).

% Cleanup
case((setup_call_cleanup(write(setup), write(call), write(cleanup)), write(after))).
case((setup_call_cleanup(true, fail, write(cleanup)) ; write(after))).
case((catch(setup_call_cleanup(true, throw(x), write(cleanup)), x, write(caught)))).
case((setup_call_cleanup(fail, write(call), write(cleanup)))).
case((setup_call_cleanup(true, (X = 1 ; X = 2), write(cleanup)), write(X))).
case((once((setup_call_cleanup(true, digit(X), write(cleanup)), write(X))), write(after))).
case((setup_call_cleanup(digit(_X), true, fail))).
case((catch((setup_call_cleanup(true, digit(_), write(cleanup)), throw(x)), x, write(caught)))).
case((call_cleanup(true, write(cleanup)))).

% All solutions
case((findall(X-Y, (digit(X), digit(Y), X < Y), _L))).
case((findall(X, fail, _L), findall(X, digit(X), _M, [end]))).
case((findall(X-L, (digit(X), findall(Y, (digit(Y), Y < X), L)), _R))).
case((findall(X, (true ; true), [A, B]), A \== B, A \== X)).
case((findall(_, _, _))).
case((bagof(W, word(W, _C, _N), _L))).
case((bagof(W, N^word(W, _C, N), _L))).
case((bagof(X, (digit(X), X > 3), _L))).
case((setof(W, C^N^word(W, C, N), _L))).
case((setof(N-W, (C, N)^word(W, C, N), _L))).
case((setof(C-Ws, setof(W, N^word(W, C, N), Ws), _L))).
case((G = C^word(W, C, _N), setof(W, G, _L))).
case((setof(X, digit(X), [3|_]))).
case((bagof(X, (X = A ; X = B), L), L == [A, B])).
case((setof(X, X^_, _))).
