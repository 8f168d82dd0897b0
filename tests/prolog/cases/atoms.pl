% Atoms: conversion, concatenation, sub-atoms, character classes and Unicode.

of_type(Type, Atom, Hits) :- atom_chars(Atom, Cs), findall(C, (member(C, Cs), char_type(C, Type)), Hits).

% Conversion
case((atom_codes(word, _L), atom_codes('', _M))).
case((atom_codes(_A, "two words"))).
case((atom_codes(A, "12"), atom(A))).
case((atom_codes(word, [0'w|_T]))).
case((atom_codes(_, [0'a|_]))).
case((atom_codes(_, _))).
case((atom_chars('a B', _L))).
case((atom_chars(A, ['1', '2']), atom(A))).
case((atom_chars(_, [a, _]))).
case((atom_chars(_, [a, f(b)]))).
case((char_code(a, _X), char_code(_C, 10))).
case((char_code(_, _))).
case((char_code(ab, _))).
case((atom_length(morpheme, _N), atom_length('', _M))).
case((atom_length(1234, _N))).
case((atom_length(_, _))).
case((atom_length(abc, three))).
case((atom_length(abc, 4))).
case((number_codes(_X, "42"), number_codes(_Y, "-2.5e3"), number_codes(_Z, "  7"))).
case((number_codes(_X, "0x1f"), number_codes(_Y, "0'a"))).
case((number_codes(-12, _L), number_chars(2.5, _M))).
case((number_codes(_X, "123456789012345678901234567890"))).
case((number_codes(_, "3 "))).
case((number_codes(_, "3rd"))).
case((number_codes(_, ""))).
case((number_chars(_, ['1'|_]))).
case((number_chars(7, ['0', '0', '7']))).
case((atom_number('3.25', _X), atom_number('-4', _Y), atom_number('0b11', _Z))).
case((atom_number(three, _) ; atom_number('', _))).
case((atom_number(_, _))).
case((name(X, "42"), integer(X), name(Y, "4.5"), float(Y), name(Z, "4x"), atom(Z))).
case((name(cat, _L), name(-3, _M))).
case((atom_to_term('p(X, Y, X)', p(1, 2, _Z), _Bindings))).
case((atom_to_term('f(_, _A)', f(a, b), _Bindings))).
case((atom_to_term(_, _, _))).
case((term_to_atom(f('A', 1 + 2, [x, y]), _A))).
case((term_to_atom(_T, 'np(det(the), n(dog))'))).

% Concatenation
case((atom_concat(walk, ed, _A))).
case((atom_concat(_Stem, ing, singing))).
case((atom_concat(un, _Rest, undo))).
case((atom_concat(_A, _B, abc))).
case((atom_concat(X, X, murmur))).
case((atom_concat(re, _, undo))).
case((atom_concat(x, 12, _A))).
case((atom_concat(a, _, _))).
case((atomic_list_concat([a, 1, 2.5, 'B'], _A))).
case((atomic_list_concat([], _A), atomic_list_concat([], '-', _B))).
case((atomic_list_concat([one, two, three], ', ', _A))).
case((atomic_list_concat(_L, ',', 'a,,b,'))).
case((atomic_list_concat(_L, ' and ', 'cats and dogs and 3'))).
case((atomic_list_concat(_L, ',', ''))).
case((atomic_list_concat([a, _X], -, 'a-b'))).
case((atomic_list_concat([a, _], _))).
case((atomic_list_concat(_, '', abc))).

% Sub-atoms
case((sub_atom(abc, _B, _L, _A, _S))).
case((sub_atom(banana, _B, _L, _A, ana))).
case((sub_atom(walked, _B, 2, 0, _S))).
case((sub_atom(walked, 1, _L, 1, _S))).
case((sub_atom(word, _B, 2, _A, _S))).
case((sub_atom(word, 2, _L, _A, _S))).
case((sub_atom(word, _B, _L, 3, _S))).
case((sub_atom(ab, _B, _L, _A, ''))).
case((sub_atom(ab, 3, _, _, _) ; sub_atom(ab, _, 3, _, _))).
case((sub_atom(_, _, _, _, a))).
case((sub_atom(abc, one, _, _, _))).

% Case and classes
case((upcase_atom('mixed Case 1', _U), downcase_atom('MIXED Case 1', _D))).
case((of_type(alpha, 'aZ_1 -', _L), of_type(alnum, 'aZ_1 -', _M))).
case((of_type(csym, 'aZ_1 -', _L), of_type(csymf, 'aZ_1 -', _M))).
case((of_type(space, 'a \t\n', _L), of_type(white, 'a \t\n', _M), of_type(end_of_line, 'a \r\n', _N))).
case((of_type(punct, 'a.,_ +1', _L), of_type(graph, 'a. \n', _M))).
case((of_type(upper, 'aZ1', _L), of_type(lower, 'aZ1', _M), of_type(digit, 'aZ1', _N))).
case((char_type('7', digit(_W)), char_type(f, xdigit(_X)))).
case((char_type(_C, digit(5)))).
case((char_type('A', upper(_L)), char_type(a, lower(_U)))).
case((char_type(_U, upper(a)), char_type(_L, lower('A')))).
case((code_type(0'7, digit(_W)), code_type(0'A, upper(_L)), code_type(32, space))).

% Unicode
case((atom_length('naïve', _N), atom_length('日本語', _M), atom_length('𝔘x', _K))).
case((atom_codes('é語𝔘', L), atom_codes(_A, L))).
case((atom_chars('λόγος', _L))).
case((sub_atom('größer', _B, _L, _A, 'ß'), sub_atom('日本語', 1, 1, _, _S))).
case((atom_concat(_A, _B, 'ñ語'))).
case((upcase_atom('éλж', _U), downcase_atom('ÉΛЖ', _D))).
case((of_type(alpha, 'é語→ж', _L), of_type(upper, 'éÉжЖ', _M))).
case((msort(['é', z, '語', a], _L), char_code(_C, 955))).
