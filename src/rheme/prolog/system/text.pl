% Atoms and strings, beyond what is native.
:- module('$text',
          [ sub_atom/5, sub_string/5, text_concat/3, text_to_string/2, number_string/2, term_to_atom/2, term_string/2,
            term_string/3, atom_to_term/3, sformat/3, read_term_from_atom/3, upcase_atom/2, downcase_atom/2,
            string_upper/2, string_lower/2, normalize_space/2, char_type/2, code_type/2, atomics_to_string/2,
            write_to_codes/2
          ]).

sub_atom(Atom, Before, Length, After, Part) :-
    atom_length(Atom, Size),
    ( var(Part) -> true ; atom_length(Part, Known) ),
    sub_text(Atom, atom, Size, Before, Length, After, Part, Known).

sub_string(Text, Before, Length, After, Part) :-
    ( string(Text) -> String = Text ; '$text'(Text, string, String) ),
    string_length(String, Size),
    ( var(Part) -> true ; string_length(Part, Known) ),
    sub_text(String, string, Size, Before, Length, After, Part, Known).

sub_text(Whole, Kind, Size, Before, Length, After, Part, Known) :-
    optional_integer(Before), optional_integer(Length), optional_integer(After),
    Length = Known,
    (   integer(Before)
    ->  (   integer(Length) -> true
        ;   integer(After) -> Length is Size - Before - After
        ;   Most is Size - Before, between(0, Most, Length)
        )
    ;   integer(After)
    ->  Most is Size - After,
        ( integer(Length) -> Before is Most - Length ; between(0, Most, Before), Length is Most - Before )
    ;   nonvar(Part)
    ->  '$find'(Whole, Kind, Part, 0, First),
        occurrence(Whole, Kind, Part, First, Before)
    ;   integer(Length)
    ->  Most is Size - Length, between(0, Most, Before)
    ;   between(0, Size, Before), Most is Size - Before, between(0, Most, Length)
    ),
    After is Size - Before - Length,
    '$piece'(Whole, Kind, Before, Length, Part).

optional_integer(Term) :- ( var(Term) -> true ; integer(Term) -> true ; type_error(integer, Term) ).

% Looking ahead leaves no choice point after the last.
occurrence(Whole, Kind, Part, Here, Place) :-
    Next is Here + 1,
    ( '$find'(Whole, Kind, Part, Next, Later) -> ( Place = Here ; occurrence(Whole, Kind, Part, Later, Place) )
    ; Place = Here
    ).

text_concat(First, Second, Whole) :-
    (   member(Text, [First, Second, Whole]), string(Text) -> Kind = string
    ;   member(Text, [First, Second, Whole]), nonvar(Text), Text = [Element|_]
    ->  ( integer(Element) -> Kind = codes ; Kind = chars )
    ;   Kind = atom
    ),
    maplist(given_string, [First, Second, Whole], [A, B, C]),
    string_concat(A, B, C),
    maplist(wanted_text(Kind), [First, Second, Whole], [A, B, C]).

given_string(Text, String) :- ( var(Text) -> true ; '$text'(Text, string, String) ).
wanted_text(Kind, Text, String) :- ( var(Text) -> '$text'(String, Kind, Text) ; true ).

text_to_string(Text, String) :- '$text'(Text, string, String).

atomics_to_string(Parts, String) :- atomic_list_concat(Parts, Atom), atom_string(Atom, String).

number_string(Number, String) :-
    (   var(String)
    ->  must_be(number, Number), '$text'(Number, string, String)
    ;   split_string(String, [], ' \t\n', [Bare]), atom_number(Bare, Number)
    ).

term_to_atom(Term, Atom) :-
    ( var(Atom), nonvar(Term) -> format(atom(Atom), '~W', [Term, [quoted(true), numbervars(true)]])
    ; '$parse'(Atom, user, Term, _)
    ).

term_string(Term, String) :- term_string(Term, String, []).
term_string(Term, String, Options) :-
    (   var(String)
    ->  format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(String, Term, Options)
    ).

atom_to_term(Atom, Term, Bindings) :- '$parse'(Atom, user, Term, Bindings).

read_term_from_atom(Text, Term, Options) :-
    string_concat(Text, ' .', Clause),
    setup_call_cleanup(open_string(Clause, In), read_term(In, Term, Options), close(In)).

sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).
write_to_codes(Term, Codes) :- format(codes(Codes), '~w', [Term]).

upcase_atom(Atom, Upper) :- '$recased'(Atom, atom, upper, Upper).
downcase_atom(Atom, Lower) :- '$recased'(Atom, atom, lower, Lower).
string_upper(String, Upper) :- '$recased'(String, string, upper, Upper).
string_lower(String, Lower) :- '$recased'(String, string, lower, Lower).

normalize_space(Output, Text) :-
    split_string(Text, ' \t\n\r\f\v', [], Pieces),
    exclude(is_empty, Pieces, Words),
    atomic_list_concat(Words, ' ', Normal),
    format(Output, '~a', [Normal]).

is_empty(String) :- string_length(String, 0).

char_type(Char, Type) :- character_type(Char, Type, char).
code_type(Code, Type) :- character_type(Code, Type, code).

character_type(Given, Type, Form) :-
    (   var(Given)
    ->  ( nonvar(Type), inverse(Type, Code) -> true ; between(0, 0x10FFFF, Code) ),
        in_form(Form, Code, Given)
    ;   code_of(Given, Code)
    ),
    (   nonvar(Type), \+ type_name(Type)
    ->  domain_error(char_type, Type)
    ;   Code < 0
    ->  Type = end_of_file
    ;   nonvar(Type)
    ->  once(has_type(Type, Code, Form))
    ;   has_type(Type, Code, Form)
    ).

code_of(Given, Code) :-
    (   integer(Given) -> Code = Given
    ;   Given == end_of_file -> Code = -1
    ;   string(Given), string_length(Given, 1) -> string_code(1, Given, Code)
    ;   char_code(Given, Code)
    ).

in_form(code, Code, Code).
in_form(char, Code, Char) :- char_code(Char, Code).

is_character(Given, Form, Code) :- ( var(Given) -> in_form(Form, Code, Given) ; code_of(Given, Code) ).

inverse(upper(Given), Code) :- nonvar(Given), code_of(Given, Lower), '$cases'(Lower, _, Code).
inverse(lower(Given), Code) :- nonvar(Given), code_of(Given, Upper), '$cases'(Upper, Code, _).
inverse(to_lower(Given), Code) :- inverse(lower(Given), Code).
inverse(to_upper(Given), Code) :- inverse(upper(Given), Code).
inverse(digit(Weight), Code) :- integer(Weight), between(0, 9, Weight), Code is 0'0 + Weight.

type_name(Type) :-
    functor(Type, Name, Arity),
    (   Arity =:= 0
    ->  memberchk(Name, [ alnum, alpha, csym, csymf, ascii, white, cntrl, digit, space, graph, print, upper, lower,
                          punct, end_of_file, end_of_line, newline, period, quote, paren ])
    ;   memberchk(Name/Arity, [digit/1, xdigit/1, upper/1, lower/1, to_lower/1, to_upper/1, code/1])
    ).

has_type(alnum, Code, _) :- '$in_class'(alnum, Code).
has_type(alpha, Code, Form) :- '$in_class'(alnum, Code), \+ has_type(digit, Code, Form).
has_type(csym, Code, _) :- ( Code =:= 0'_ -> true ; '$in_class'(alnum, Code) ).
has_type(csymf, Code, Form) :- has_type(csym, Code, Form), \+ has_type(digit, Code, Form).
has_type(ascii, Code, _) :- Code < 128.
has_type(white, Code, _) :- memberchk(Code, ` \t`).
has_type(cntrl, Code, _) :- ( Code < 32 -> true ; between(127, 159, Code) ).
has_type(digit, Code, _) :- Code >= 0'0, Code =< 0'9.
has_type(space, Code, _) :- '$in_class'(space, Code).
has_type(graph, Code, _) :- '$in_class'(printable, Code), Code =\= 32.
has_type(print, Code, _) :- '$in_class'(printable, Code).
has_type(upper, Code, _) :- '$in_class'(upper, Code).
has_type(lower, Code, _) :- '$in_class'(lower, Code).
has_type(punct, Code, Form) :- has_type(graph, Code, Form), \+ '$in_class'(alnum, Code).
has_type(end_of_line, Code, _) :- memberchk(Code, `\n\r`).
has_type(newline, 0'\n, _).
has_type(period, Code, _) :- memberchk(Code, `.?!`).
has_type(quote, Code, _) :- memberchk(Code, `'"\``).
has_type(paren, Code, _) :- memberchk(Code, `()[]{}`).
has_type(digit(Weight), Code, Form) :- has_type(digit, Code, Form), Weight is Code - 0'0.
has_type(xdigit(Weight), Code, _) :- '$cases'(Code, Lower, _), nth0(Weight, `0123456789abcdef`, Lower).
has_type(upper(Given), Code, Form) :-
    '$in_class'(upper, Code), '$cases'(Code, Lower, _), is_character(Given, Form, Lower).
has_type(lower(Given), Code, Form) :-
    '$in_class'(lower, Code), '$cases'(Code, _, Upper), is_character(Given, Form, Upper).
has_type(to_lower(Given), Code, Form) :-
    '$cases'(Code, _, Upper), ( is_character(Given, Form, Upper) -> true ; code_of(Given, Code) ).
has_type(to_upper(Given), Code, Form) :-
    '$cases'(Code, Lower, _), ( is_character(Given, Form, Lower) -> true ; code_of(Given, Code) ).
has_type(code(Code), Code, _).
