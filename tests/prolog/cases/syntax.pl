% Reading: operators, numbers, quotes, comments, brackets and syntax errors.

:- op(700, xfx, ===>).
:- op(200, xfy, &).
:- op(150, yfx, @).
:- op(300, fy, ~).
:- op(300, fx, every).
:- op(100, yf, ++).
:- op(100, xf, ago).

% The structure is printed without operators, so that a misreading cannot be hidden by the writer.
reads(Text) :- term_to_atom(T, Text), numbervars(T, 0, _), shape(T), nl.
shape('$VAR'(N)) :- !, write(v), write(N).
shape([H|T]) :- !, write('cons('), shape(H), write(','), shape(T), write(')').
shape(T) :- atomic(T), !, writeq(T).
shape(T) :- T =.. [F|As], writeq(F), write('<'), forall(member(A, As), (shape(A), write(' '))), write('>').
spelling(Text, Codes) :- term_to_atom(A, Text), atom_codes(A, Codes).

% Operators
case((reads('1 + 2 * 3 - 4'))).
case((reads('(1 + 2) * (3 - 4)'))).
case((reads('a ^ b ^ c'), reads('a / b / c'), reads('a : b : c'))).
case((reads('h :- a, b ; c -> d ; \\+ e'))).
case((reads(':- dynamic a/1, b/2'))).
case((reads('?- a'), reads('s --> np, vp'))).
case((reads('X is Y mod 2 rem 3'))).
case((reads('a *-> b ; c'))).
case((reads('- a'), reads('- - a'), reads('\\+ \\+ a'))).
case((reads('-1'), reads('-(1)'), reads('-(-1)'), reads('-(-(1))'))).
case((reads('3 - 1'), reads('3 -1'), reads('3 - -1'), reads('a-1'))).
case((reads('- a ^ 2'), reads('-1 ^ 2'), reads('- a * b'))).
case((reads('-(a, b)'), reads('- (a, b)'))).
case((reads('\\+ (a, b)'), reads('\\+(a)'))).
case((reads('f(+, -, *)'), reads('[-]'), reads('[+|-]'))).
case((reads('(-) - (-)'), reads('(mod) = (is)'))).
case((reads('f((a :- b), (c, d))'))).
case((reads('1 =(2)'), reads('a mod(b)'))).
case((reads('a & b & c ===> f @ x @ y'))).
case((reads('~ ~ p & q'), reads('every man & dog'))).
case((reads('a ++ ++'), reads('days ago & b'))).
case((reads('X =.. Y'), reads('X \\== Y'), reads('X @=< Y'))).
case((setup_call_cleanup(op(650, xfy, then), reads('a then b then c'), op(0, xfy, then)))).
case((current_op(_P, _T, mod))).
case((setof(P-T, current_op(P, T, -), _L))).
case((op(1201, xfx, big))).
case((op(200, yfy, odd))).
case((op(_, xfx, odd))).
case((op(200, xfx, ','))).

% Numbers
case((reads('[0, 007, 123456789012345678901234567890]'))).
case((reads('[0b1011, 0o777, 0xFF, 0xff, -0x10]'))).
case((reads('[2\'101, 16\'ff, 36\'Z]'))).
case((reads('[0\'a, 0\'\\n, 0\'\'\', 0\'\\\\, 0\'", 0\'%]'))).
case((reads('[0\'\\x41\\, 0\'é]'))).
case((reads('[1.5, 1.0e3, 1.0E3, 2.5e-3, 2.5e+3, -0.5]'))).
case((reads('1_000_000'))).
case((reads('-9223372036854775808'), reads('0xFFFFFFFFFFFFFFFFFF'))).

% Names, variables and quotes
case((reads('f(X, Y, X, _, _, _Z, _Z)'))).
case((reads('[aB_9, ==>, #$&, !, ;, {}]'))).
case((reads('\'hello world\'(x)'))).
case((reads('été(Été, 日本語, Été)'))).
case((spelling('\'it\'\'s\'', _L))).
case((spelling('\'\\a\\b\\f\\n\\r\\t\\v\'', _L))).
case((spelling('\'\\\\\\\'\\"\\`\'', _L))).
case((spelling('\'\\101\\\\x42\\\\0\\\'', _L))).
case((spelling('\'\\u00e9\\U0001D518\'', _L))).
case((spelling('\'\\e\\s\'', _L))).
case((spelling('\'one\\\ntwo\'', _L))).
case((spelling('\'% /* kept */\'', _L))).
case((reads('"ab"'), reads('""'), reads('"a""b\'"'))).
case((reads('`ab`'))).

% Comments and brackets
case((reads('a /* one */ + /* two\n * three **/ b'))).
case((reads('f(a, % rest of the line )\n b)'))).
case((reads('\n\t f( a ,b ) .'))).
case((reads('[a, b | T]'), reads('[a|[b|[]]]'), reads('[ ]'))).
case((reads('[(a, b), (c ; d)]'))).
case((reads('{a, b}'), reads('{ }'), reads('{{a}}'), reads('\'{}\'(x)'))).
case((reads('{a :- b}'), reads('- {a}'))).
case((reads('(((a)))'), reads('\',\'(a, b)'), reads(';(a, b)'))).

% Syntax errors
case((reads('f(a'))).
case((reads('f(a))'))).
case((reads('f(a,)'))).
case((reads('f (a)'))).
case((reads('[a,]'))).
case((reads('[a|b|c]'))).
case((reads('[a|b, c]'))).
case((reads('[|a]'))).
case((reads('{a'))).
case((reads('(a]'))).
case((reads('a b'))).
case((reads('a = b = c'))).
case((reads('a :- b :- c'))).
case((reads('a ===> b ===> c'))).
case((reads('a * * b c'))).
case((reads('X(a)'))).
case((reads('\'open'))).
case((reads('"open'))).
case((reads('\'\\q\''))).
case((reads('a /* open'))).
case((reads('()'))).
