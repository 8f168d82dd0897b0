% format/1,2,3: every directive, column stops, fill characters and errors.

% Text and terms
case((format('plain text'))).
case((format("codes ~w", [too]))).
case((format([c, h, a, r, s], []))).
case((format('', []))).
case((format('~w', single))).
case((format('~w', [[a, b]]))).
case((format('~w and ~w', ['A b', f('C', 1 + 2)]))).
case((format('~q and ~q', ['A b', f('C', 1 + 2)]))).
case((format('~p', ['A b' - 1]))).
case((format('~k', ['A' + 2 * 3]))).
case((format('~w ~q', ['$VAR'(1), '$VAR'(2)]))).
case((format('~W', [f('A', 1 + 2), [quoted(true), ignore_ops(true)]]))).
case((format('~a~a', ['A b', c]))).
case((format('~a', [42]))).
case((format('~s!', ["codes"]))).
case((format('~s', [[]]))).
case((format('~c~c', [104, 955]))).
case((format('~5c', [0'*]))).
case((format('~*c', [3, 0'-]))).
case((format('a~nb~3nc', []))).
case((format('a~Nb~n~Nc', []))).
case((format('100~~', []))).
case((format('~w~i~w', [a, b, c]))).
case((format('<~@>', [write(inner)]))).
case((format('<~@>', [format('~w-~w', [a, b])]))).

% Integers
case((format('~d ~d ~d', [0, 42, -42]))).
case((format('~d', [123456789012345678901234567890]))).
case((format('~2d ~2d ~0d', [1234, -1234, 1234]))).
case((format('~3d ~3d', [5, -5]))).
case((format('~D ~D ~D', [999, 1000, -1234567]))).
case((format('~2D', [123456789]))).
case((format('~D', [123456789012345678901234567890]))).
case((format('~I', [1234567]))).
case((format('~2r ~8r ~16r ~36r', [5, 64, 255, 35]))).
case((format('~16R ~16r', [48879, -255]))).
case((format('~16r', [18446744073709551616]))).

% Floats
case((format('~f', [3.14159265]))).
case((format('~2f ~4f', [3.14159, 2.5]))).
case((format('~0f ~0f', [2.4, 2.6]))).
case((format('~2f ~1f', [-1.005, 9.99]))).
case((format('~2f', [7]))).
case((format('~2f', [123456789012345678901234567890]))).
case((format('~1f', [1.0e20]))).
case((format('~20f', [0.1]))).
case((format('~*f', [3, 0.5]))).
case((format('~e ~3e', [1234.5678, 0.00012345]))).
case((format('~g ~g ~g', [0.5, 1234567.0, 0.00001]))).

% Columns
case((format('~w~10|~w', [left, next]))).
case((format('~w~t~10|~w', [left, next]))).
case((format('~t~w~10|~w', [right, next]))).
case((format('~t~w~t~10|~w', [mid, next]))).
case((format('~t~w~t~11|~w', [mid, next]))).
case((format('~w~t~w~20|', [left, right]))).
case((format('~w~t~w~t~w~21|', [a, b, c]))).
case((format('~`-t~30|', []))).
case((format('~w~`.t~w~24|', [chapter, 12]))).
case((format('~`*t~w~`=t~15|', [title]))).
case((format('~`0t~d~6|', [42]))).
case((format('~48t~2r~8|', [5]))).
case((format('~w~t~8+~w~t~8+~w', [a, b, c]))).
case((format('~t~d~5+~t~2f~10+', [12, 3.14159]))).
case((format('~w~t~+~w~t~+~w', [a, b, c]))).
case((format('~w~t~4|~w', [overflowing, next]))).
case((format('~w~t~4+~w~t~4+~w', [overflowing, b, c]))).
case((format('~w~|~t~w~6+', [label, 1]))).
case((format('~w~t~*|~w', [a, 7, b]))).
case((format('~w~t~6|~w~n~w~t~6|~w~n', [a, 1, bcd, 2]))).
case((write(abc), format('~t~w~10|', [x]))).
case((format('~w~t~8|~w', ['naïve', 'λ']))).

% Destinations
case((format(atom(_A), '~w-~w', [a, 1]))).
case((format(string(_S), '~t~a~5|', [ab]))).
case((format(codes(_L), '~d', [12]), format(chars(_M), '~d', [12]))).
case((format(codes(_L, T), '~a', [ab]), T = "c")).
case((\+ \+ (current_output(S), format(S, '~a~n', [here])))).

% Errors; the output goes to an atom, so that text written before the error does not count.
case((format(atom(_), '~w ~w', [one]))).
case((format(atom(_), '~w', [one, two]))).
case((format(atom(_), '~d', [1.5]))).
case((format(atom(_), '~c', [word]))).
case((format(atom(_), '~s', [f(x)]))).
case((format(atom(_), '~*c', [word, 0'a]))).
case((format(atom(_), '~y', [a]))).
case((format(atom(_), 'ends with ~', []))).
case((format(_, []))).
case((format(no_such_stream, 'a', []))).
