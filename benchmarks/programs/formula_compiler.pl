% Parses a sheet of arithmetic formulas with a backtracking grammar, compiles them
% into one program for a stack machine, and runs that program.

main :-
    sheet(1, 190, Lines),
    compile_lines(Lines, [], Code),
    length(Code, Size),
    run(Code, [], 0, Result),
    format('instructions: ~d~nresult: ~d~n', [Size, Result]).

compile_lines([], Code, Code).
compile_lines([Line|Lines], Code0, Code) :-
    once(phrase(expression(Tree), Line)),
    phrase(emit(Tree), Instructions, [store]),
    append(Code0, Instructions, Code1),
    compile_lines(Lines, Code1, Code).

expression(add(A, B)) --> product(A), [0'+], expression(B).
expression(A) --> product(A).

product(mul(A, B)) --> factor(A), [0'*], product(B).
product(A) --> factor(A).

factor(num(N)) --> digit(D), digits(D, N).
factor(neg(A)) --> [0'-], factor(A).
factor(A) --> [0'(], expression(A), [0')].

digits(N0, N) --> digit(D), !, { N1 is N0 * 10 + D }, digits(N1, N).
digits(N, N) --> [].

digit(D) --> [C], { C >= 0'0, C =< 0'9, D is C - 0'0 }.

emit(num(N)) --> [push(N)].
emit(neg(A)) --> emit(A), [neg].
emit(add(A, B)) --> emit(A), emit(B), [add].
emit(mul(A, B)) --> emit(A), emit(B), [mul].

run([], _, Total, Total).
run([I|Is], Stack0, Total0, Total) :-
    step(I, Stack0, Stack, Total0, Total1),
    run(Is, Stack, Total1, Total).

step(push(N), S, [N|S], T, T).
step(neg, [A|S], [B|S], T, T) :- B is -A.
step(add, [B, A|S], [C|S], T, T) :- C is (A + B) mod 1000003.
step(mul, [B, A|S], [C|S], T, T) :- C is A * B mod 1000003.
step(store, [A|S], S, T0, T) :- T is (T0 * 7 + A) mod 1000003.

sheet(I, N, []) :- I > N, !.
sheet(I, N, [Line|Lines]) :-
    Depth is 4 + I * I mod 11 mod 4,
    phrase(formula(Depth, I), Line),
    J is I + 1,
    sheet(J, N, Lines).

formula(0, Seed) --> !, literal(Seed).
formula(Depth, Seed) -->
    { Next is (Seed * 7919 + 13) mod 65521, Below is Depth - 1, Kind is Next mod 3 },
    literal(Next), operator(Kind), [0'(], formula(Below, Next), [0')].

literal(Seed) --> { N is Seed mod 1000, number_codes(N, Codes) }, Codes.

operator(0) --> [0'+].
operator(1) --> [0'*].
operator(2) --> [0'+, 0'-].
