% Writing: quoting, operators, brackets, spacing and the options of write_term.

:- op(700, xfx, ===>).
:- op(200, xfy, &).
:- op(300, fy, ~).
:- op(600, fy, necessarily).
:- op(650, xfy, and).
:- op(100, yf, ++).
:- op(100, xf, ago).

each([]).
each([T|Ts]) :- writeq(T), nl, each(Ts).

% Atoms and numbers
case((write('two words'), write(''), write('It''s'))).
case((each([plain, aB_1, 'Upper', '_under', 'two words', '', '1st']))).
case((each(['a\nb', 'a\tb', 'back\\slash']))).
case((each(['\a\b\f\v\r']))).
case((each(['it''s', 'say "so"']))).
case((each([+, ==>, \, '+a', 'a.b', '.', '/*', '%']))).
case((each([[], {}, !, ;, ',', '|', '(', '{}x']))).
case((each([été, 'Été', 日本語, 'é a']))).
case((each([0, -7, 2.5, -0.125, 1.0e10, 123456789012345678901234567890]))).
case((writeln(f('A b', "hi")))).
case((print(f('A b', [1])))).

% Compounds, lists and curly terms
case((each([f(a, g(b, c)), 'A b'(c), ''(x)]))).
case((each([[a], [a, b, c], [a|b], [a, b|c], [[], [[]]]]))).
case((each([[(a, b)], [(a :- b)], [a = b, c - d], [a|(b, c)]]))).
case((each([f((a, b)), f((a :- b)), f(a = b), f(\+ a)]))).
case((each([{a}, {a, b}, {{a}}, '{}'(a, b)]))).
case((each([f(','), f('|'), f(;), f(!)]))).

% Infix operators
case((each([1 + 2 * 3, (1 + 2) * 3]))).
case((each([1 - 2 - 3, 1 - (2 - 3)]))).
case((each([a ^ b ^ c, (a ^ b) ^ c]))).
case((each([(a = b) = c, a = (b = c)]))).
case((each([a mod b, a is b, 1 rem 2]))).
case((each([f(x) is g(y), [a] mod [b]]))).
case((each([(a :- b, c), (a :- b ; c)]))).
case((each([(a -> b ; c), ((a ; b) -> c), (a *-> b)]))).
case((each([(a, b, c), ((a, b), c)]))).
case((each([(s --> np, [x], {y})]))).
case((each([a : b : c, a / 2, a // 2, a =.. b, a \= b, a @< b]))).
case((each([a ===> b & c, (a ===> b) & c]))).
case((each([a and b and c, (a and b) and c]))).
case((each(['A' and 'B', 'A' + 'B']))).
case((each([+(a, b, c), =(a), mod(a)]))).
case((each([a = (\+), # + #]))).

% Prefix and postfix operators
case((each([-a, +a, \a, \+a]))).
case((each([- - a, \+ \+ a, - \ a]))).
case((each([-(a + b), -(a) + b, -(a ^ b), (-a) ^ b]))).
case((each([\+ (a, b), \+ (a ; b)]))).
case((each([-f(x), -[a]]))).
case((each([(:- a), (?- a), (:- a, b)]))).
case((each([~ p, ~ ~ p, ~ (p and q), ~ p & q]))).
case((each([necessarily p, necessarily necessarily p, necessarily (p and q)]))).
case((each([a ++, a ++ ++, (a + b) ++]))).
case((each([days ago, f(days ago)]))).
case((each([a = -b, a - (-b), a * (-b), a = (\+ b)]))).

% Negative numbers
case((each([-(-1), -(-1.5)]))).
case((each([1 - 1, 1 - -1, 1 + -2, 2 * -3]))).
case((each([-1 + 2, -1.5 * -2]))).
case((each([2 ^ -1, 2 - -0.5]))).
case((each([f(-1), [-1, -2], a = -1, a is -1]))).

% Operators as atoms
case((each([f(+), f(-, *), f(:-), f(mod)]))).
case((each([[-], [+, *], [a|-]]))).
case((each([(+) + (+), (*) = (*)]))).
case((each([-(-), \+ (-)]))).
case((each([(mod) / 2, (-) / 1]))).

% write_canonical and write_term
case((write_canonical(f('A b', 1 + 2 * 3)))).
case((write_canonical((a :- b, c)))).
case((write_canonical(f(-1, -(1), -a)))).
case((write_canonical('$VAR'(1)))).
case((write('$VAR'(0) + '$VAR'(25) + '$VAR'(26) + '$VAR'(53)))).
case((writeq(f('$VAR'(1), '$VAR'(1, 2))))).
case((write_term('A b' + 1, []))).
case((write_term('A b' + 1, [quoted(true)]))).
case((write_term('A b' + 1, [quoted(false), ignore_ops(true)]))).
case((write_term((a, b ; -c), [quoted(true), ignore_ops(true)]))).
case((write_term('$VAR'(3), [numbervars(true)]))).
case((write_term('$VAR'(3), [numbervars(false), quoted(true)]))).
case((write_term(f(X, Y, X), [variable_names(['Subject' = X, 'Object' = Y])]))).
case((write_term([H|T], [quoted(true), variable_names(['H' = H, 'T' = T])]))).
case((write_term(f(a, [b, c], g(d, e)), [spacing(next_argument)]))).
case((write_term([1, 2, 3, 4, 5, 6, 7, 8], [max_depth(4)]))).
case((write_term(a(b(c(d(e(f))))), [max_depth(3)]))).
case((write_term(a = b, [priority(699)]), write_term(a = b, [priority(700)]))).
case((write_term((a, b), [priority(999)]))).
case((write_term(done, [fullstop(true), nl(true)]))).
case((write_term(+, [fullstop(true), nl(true)]))).
case((write_term(a, [quoted(true)|_]))).
case((write_term(a, quoted))).
case((write(_, a))).
case((write(no_such_stream, a))).
case((write(a), tab(3), write(b), tab(1 + 1), put_char(c), nl)).
case((current_output(S), writeq(S, 'A'), nl(S), write_term(S, 'B', [quoted(true)]), fail ; true)).
