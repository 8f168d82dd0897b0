% Arithmetic: evaluable functions, big integers, word boundaries, floats and errors.

values([], []).
values([E|Es], [V|Vs]) :- V is E, values(Es, Vs).
show(Es) :- values(Es, Vs), writeq(Vs), nl.
% The last digits of a transcendental function depend on the C library.
rounded([]).
rounded([E|Es]) :- V is E, format('~10f~n', [V]), rounded(Es).
factorial(0, 1) :- !.
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.

% Small numbers
case((show([2 + 3 * 4, 2 - 3 - 4, -(5), +(5), - (-(5))]))).
case((show([1 + 2.5, 2 * 1.5, 3 - 3.0]))).
case((show([7 / 2, -7 / 2, 1 / 3, 6.0 / 3]))).
case((show([7 // 2, -7 // 2, 7 // -2, -7 // -2]))).
case((show([7 div 2, -7 div 2, 7 div -2, -7 div -2]))).
case((show([7 mod 3, -7 mod 3, 7 mod -3, -7 mod -3, 6 mod -3]))).
case((show([7 rem 3, -7 rem 3, 7 rem -3, -7 rem -3]))).
case((show([abs(-3), abs(-2.5), sign(-3), sign(0), sign(2.5), sign(-2.5)]))).
case((show([min(2, 3), max(2, 3), min(2, 1.5), max(2, 1.5)]))).
case((show([2 ^ 10, 0 ^ 0, (-2) ^ 3, 1 ^ -5, (-1) ^ -3, 2.0 ^ 3]))).
case((show([2.0 ** 3, 4 ** 0.5, 2.0 ** -1]))).
case((show([12 /\ 10, 12 \/ 10, xor(12, 10), \ 5, -8 /\ 255]))).
case((show([1 << 4, 37 >> 2, -37 >> 2, -1 << 3, 5 >> 70]))).
case((show([truncate(2.7), truncate(-2.7), floor(2.7), floor(-2.1), ceiling(2.1), ceiling(-2.7)]))).
case((show([round(2.5), round(2.4), round(-2.6), integer(2.5), integer(-0.4)]))).
case((show([float(3), float_integer_part(-2.75), float_fractional_part(-2.75)]))).
case((show([gcd(12, 18), gcd(-12, 18), gcd(0, 5), msb(1000)]))).
case((show([copysign(2.0, -0.0), copysign(-2.5, 1)]))).
case((show([0'a + 1, 0xff, 0b101 * 0o17]))).
case((E = 1 + X, X = 2 * 3, _Y is E * E)).
case((3 is 3.0)).
case((rounded([pi, e, sqrt(2), exp(1), log(10)]))).
case((rounded([sin(1), cos(1), tan(1)]))).
case((rounded([asin(0.5), acos(0.5), atan(1), atan2(1, -1), atan(-1, 2)]))).
case((rounded([sinh(1), cosh(1), tanh(1), asinh(1), acosh(2), atanh(0.5)]))).
case((rounded([log10(1000), log10(0.5)]))).
case((show([sqrt(16), exp(0), sin(0), cos(0)]))).
case((divmod(-7, 2, _Q, _R))).

% Comparison
case((1 =:= 1.0, 1 =\= 2, 1 < 1.5, 2 >= 2.0, 2 =< 1 + 1, 3 > 2)).
case((0.1 + 0.2 =:= 0.3)).
case((0.0 =:= -0.0)).
case((2 ^ 64 > 2 ^ 63, -(2 ^ 64) < 0, 2 ^ 70 > 1.0e20, 2 ^ 70 < 1.0e22)).

% Word boundaries
case((show([1152921504606846975 + 1, 1152921504606846976 - 1, -1152921504606846976 - 1]))).
case((show([1 << 59, 1 << 60, 1 << 61, 1 << 62, 1 << 63, 1 << 64]))).
case((show([1073741824 * 1073741824, -1073741824 * 1073741824, 4294967296 * 4294967296]))).
case((show([-(-1152921504606846976), abs(-1152921504606846976), -1152921504606846976 // -1]))).
case((show([9223372036854775807 + 1, -9223372036854775808 - 1, 9223372036854775808 - 1]))).
case((show([-(-9223372036854775808), abs(-9223372036854775808), -9223372036854775808 * -1]))).
case((show([-9223372036854775808 // -1, -9223372036854775808 mod -1, -9223372036854775808 rem -1]))).
case((show([3037000499 * 3037000499, 3037000500 * 3037000500]))).
case((show([\ 9223372036854775807, \ 1152921504606846975, 3 << 62, -3 << 62]))).
case((X is 2 ^ 60 - 1, Y is X + 1 - 1, X == Y, Y = 1152921504606846975)).
case((X is 2 ^ 100 - 2 ^ 100 + 1, arg(X, f(a), _A))).
case((X is 2 ^ 63, X = 9223372036854775808, integer(X))).
case((show([truncate(1.0e18), truncate(2.0e18), floor(9.3e18), ceiling(-9.3e18), round(1.0e20)]))).

% Big integers
case((factorial(30, _F))).
case((factorial(60, A), factorial(58, B), _Q is A // B)).
case((show([3 ^ 100, (-7) ^ 33]))).
case((show([10 ^ 30 // 7, -(10 ^ 30) // 7, -(10 ^ 30) div 7]))).
case((show([10 ^ 30 mod 7, -(10 ^ 30) mod 7, -(10 ^ 30) rem 7, -5 mod 10 ^ 30]))).
case((show([10 ^ 50 // (10 ^ 25 + 1), 10 ^ 50 mod (10 ^ 25 + 3), gcd(6 ^ 40, 15 ^ 30)]))).
case((show([2 ^ 100 >> 98, -(2 ^ 100 + 1) >> 99, msb(2 ^ 100), sign(-(2 ^ 100))]))).
case((show([(2 ^ 80 - 1) /\ -256, -(2 ^ 80) \/ 5, xor(2 ^ 80, -1), \ (2 ^ 80)]))).
case((show([float(2 ^ 80), 2 ^ 80 + 0.5, max(2 ^ 80, 3), min(2 ^ 80, 3)]))).

% Printing floats
case((show([0.1 + 0.2, 0.1, 100.0, 1.5e3, 123456.789]))).
case((show([1.0e10, 1.0e14, 1.0e15, 1.0e16, 1.0e22, 1.0e100]))).
case((show([0.001, 0.0001, 0.00001, 1.5e-7, 1.0e-100]))).
case((show([-0.0, 0.0 * -1, abs(-0.0)]))).
case((show([1.7976931348623157e308, 2.2250738585072014e-308, epsilon]))).
case((show([float(9007199254740993), 2.0 / 3]))).
case((inf > 1.0e308, -inf < 0)).
case((\+ nan =:= nan)).

% Errors
case((_ is _ + 1)).
case((E = foo, _ is E + 1)).
case((E = foo(1, 2), _ is E)).
case((E = a, 1 < E)).
case((_ =:= 1)).
case((_ is 1 / 0)).
case((_ is 1 // 0)).
case((_ is 1 mod 0)).
case((_ is 1 rem 0)).
case((_ is 2 ^ 80 div 0)).
case((_ is 1.0 / 0)).
case((_ is 7.0 // 2)).
case((_ is 7 mod 2.0)).
case((_ is 1.0 << 2)).
case((_ is \ 2.5)).
case((_ is sqrt(-1))).
case((_ is log(-1))).
case((_ is asin(2))).
case((_ is 1.0e308 * 10)).
case((_ is exp(1000))).
case((_ is float(10 ^ 400))).
