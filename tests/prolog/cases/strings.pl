% Strings as a type of their own; they are made with atom_string/2, since double quotes read as codes.

s(Atom, String) :- atom_string(Atom, String).
split(Text, Separators, Pad) :- split_string(Text, Separators, Pad, Parts), writeq(Parts).

% The type and its conversions
case((s(word, S), string(S), atomic(S), \+ atom(S), \+ compound(S), \+ callable(S))).
case((string(word) ; string("word") ; string(_))).
case((s(word, S), s(word, T), S == T, S = T, S \= word)).
case((s(42, _S), s(2.5, _T), s('', _U))).
case((s('12', S), atom_string(A, S), atom(A))).
case((atom_string(_, _))).
case((s(b, B), s(a, A), s(a, C), sort([B, f(x), A, 1, C], _L))).
case((s(abc, A), s(abd, B), compare(_O, A, B))).
case((s('say "hi"\n', S), writeq(S), write(S), print(S))).
case((s('it''s a \\', S), writeq(f(S)))).
case((s(word, S), copy_term(f(S), _T), findall(S, true, _L))).
case((s(word, S), functor(S, _N, _A))).
case((s('two words', S), string_length(S, _N))).
case((string_length(abc, _N), string_length(123, _M), string_length('', _K))).
case((string_length(_, _))).
case((string_chars(S, [a, b]), string_chars(S, _L))).
case((string_codes(S, "ab"), string_codes(S, _L))).
case((string_codes(_S, []), string_chars(abc, _L))).
case((string_chars(_, _))).
case((s(word, S), string_to_atom(S, _A))).
case((text_to_string(abc, _S), text_to_string([a, b], _T), text_to_string("ab", _U))).
case((s(word, S), atom_length(S, _N), atom_chars(S, _L), atom_codes(S, _M))).
case((s(word, S), atom_concat(S, s, _A), upcase_atom(S, _U))).
case((s(word, S), atomic_list_concat([S, 1, S], '/', _A))).
case((string_upper('Mixed é', _U), string_lower('MIXED É', _L))).
case((s('語𝔘é', S), string_length(S, _N), string_codes(S, _L))).

% Concatenation and parts
case((string_concat(walk, ed, _S))).
case((string_concat(1, 2.5, _S))).
case((s(abc, S), string_concat(_A, _B, S))).
case((string_concat(_Stem, ing, singing))).
case((string_concat(un, _Rest, undo))).
case((string_concat(re, _, undo))).
case((string_concat(a, b, ab))).
case((string_concat(_, a, _))).
case((s(abc, S), string_code(1, S, _X), string_code(3, S, _Y))).
case((s(abc, S), ( string_code(0, S, _) ; string_code(4, S, _) ))).
case((string_code(2, 'aλb', _X))).
case((sub_string('hello world', 6, 5, _A, _S))).
case((sub_string(ab, _B, _L, _A, _S))).
case((s(an, S), sub_string(banana, _B, _L, _A, S))).
case((sub_string(walked, _B, _L, 0, ed))).
case((sub_string('größer', 2, 2, _A, _S))).
case((sub_string(abc, 2, 2, _, _))).
case((sub_string(_, _, _, _, _))).
case((s(walked, S), sub_atom(S, 0, 4, _, _A))).

% Splitting
case((split('a,b,c', ',', ''))).
case((split('a,,b,', ',', ''))).
case((split('', ',', ''))).
case((split('a b  c', ' ', ''))).
case((split('  a b  c ', ' ', ' '))).
case((split('a , b ,c', ',', ' '))).
case((split('  padded \n', '', ' \n'))).
case((split('k=v;x=y', '=;', ''))).
case((split('/usr//lib/', '/', ''))).
case((split('//a//b//', '/', '/'))).
case((split('Yes, it is.', ' ', ',.'))).
case((split('   ', '', ' '))).
case((split('一、二、三', '、', ''))).
case((split("a b", " ", ""))).
case((split(_, ',', ''))).

% Numbers and terms
case((s('42', S), number_string(_N, S))).
case((s('4x', S), number_string(_, S))).
case((number_string(17, _S), number_string(0.5, _T))).
case((s('12', S), atom_number(S, _N), number_codes(_M, S))).
case((term_string(f('A', [1, 2], a + b), _S))).
case((s('f(X, Y, X)', S), term_string(T, S), T = f(1, 2, _Z))).
case((s('f(X, Y)', S), term_string(f(1, 2), S, [variable_names(_Names)]))).
case((s('f(', S), term_string(_, S))).
case((s(word, S), term_to_atom(f(S), _A))).
case((read_term_from_atom('likes(kim, [a|b])', _T, []))).
case((term_string(_T, 'f("ab")', [double_quotes(string)]))).
case((normalize_space(atom(_A), '  the   old\n\tman '))).
case((normalize_space(string(_S), ' a  b '))).
case((normalize_space(codes(_L), ' a  b '), normalize_space(chars(_M), ' a  b '))).
case((normalize_space(atom(_A), '   '))).
case((s(word, S), format(string(_T), '~w ~q ~a ~s', [S, S, S, S]))).
