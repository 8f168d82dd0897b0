% Type checks, error terms and assertions.
:- multifile(error:has_type/2).

error:has_type(even, X) :- integer(X), X mod 2 =:= 0.

case(must_be(integer, 1)).
case(must_be(integer, a)).
case(must_be(integer, _)).
case(must_be(atom, 1)).
case(must_be(callable, 1)).
case(must_be(var, a)).
case(must_be(ground, f(_))).
case(must_be(nonvar, _)).
case(must_be(positive_integer, 0)).
case(must_be(nonneg, -1)).
case(must_be(negative_integer, 0)).
case(must_be(between(1,3), 5)).
case(must_be(between(1,inf), 5)).
case(must_be(between(1.0,3), 2.5)).
case(must_be(oneof([a]), b)).
case(must_be(boolean, a)).
case(must_be(pair, a)).
case(must_be(char, ab)).
case(must_be(code, -1)).
case(must_be(text, 1)).
case(must_be(text, "ab")).
case(must_be(cyclic, a)).
case(must_be(list, [a|_])).
case(must_be(list, [a|b])).
case(must_be(list(integer), [1,a])).
case(must_be(list(integer), a)).
case(must_be(list_or_partial_list, [a|_])).
case(must_be(chars, [1])).
case(must_be(codes, [a])).
case(must_be(unheard_of, a)).
case(must_be(_, a)).
case(must_be(even, 2)).
case(must_be(even, 3)).
case(is_of_type(list(even), [2,4])).
case(is_of_type(float, 1)).
case(is_of_type(stream, user_output)).

case(type_error(a, b)).
case(domain_error(a, b)).
case(existence_error(a, b)).
case(existence_error(a, b, c)).
case(permission_error(a, b, c)).
case(instantiation_error(a)).
case(uninstantiation_error(a)).
case(resource_error(a)).
case(representation_error(a)).
case(syntax_error(a)).

case(assertion(_ = 1)).
case(assertion(fail)).
case(assertion(throw(oops))).
case(debugging(quiet)).
case(debug(quiet, 'unseen ~w', [a])).
case((debug(loud), debugging(loud), nodebug(loud), \+ debugging(loud))).
