% The rules of library(dcg/basics).
:- use_module(library(dcg/basics)).

case(phrase(string_without(",", _), "ab,c", _)).
case(phrase(string(_), "ab", _)).
case(phrase((string(_), ":", remainder(_)), "a:b:c")).
case(phrase(eos, "a", _)).
case(phrase(eol, "\r\na", _)).
case(phrase(eol, "")).
case(phrase(blank, " a", _)).
case(phrase(blanks, " \n\ta", _)).
case(phrase(nonblank(_), "a")).
case(phrase(nonblanks(_), "ab c", _)).
case(phrase(blanks_to_nl, "  \n a", _)).
case(phrase(blanks_to_nl, " a", _)).
case(phrase(white, "\n")).
case(phrase(whites, " \t\n", _)).
case(phrase(alpha_to_lower(_), "A")).
case(phrase(alpha_to_lower(_), "1")).
case(phrase(digit(_), "7")).
case(phrase(digits(_), "12a", _)).
case(phrase(digits(_), "a", _)).
case(phrase(integer(_), "-12.5", _)).
case(phrase(integer(_), "+7")).
case(phrase(integer(_), "-", _)).
case(phrase(integer(42), _)).
case(phrase(float(_), "1.5")).
case(phrase(float(_), "1")).
case(phrase(float(1.5), _)).
case(phrase(number(_), "1.5e3x", _)).
case(phrase(number(_), "1.x", _)).
case(phrase(number(_), "2E-2")).
case(phrase(number(_), ".5", _)).
case(phrase(number(-3), _)).
case(phrase(xdigit(_), "f")).
case(phrase(xdigits(_), "1Fg", _)).
case(phrase(xinteger(_), "-fF")).
case(phrase(xinteger(255), _)).
case(phrase(prolog_var_name(_), "_Ab c", _)).
case(phrase(prolog_var_name(_), "ab", _)).
case(phrase(atom(ab), _)).
case(phrase(atom(_), "ab")).
