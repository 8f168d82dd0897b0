% Grammar rules over character codes for layout, words and numbers: library(dcg/basics).
:- module('$dcg_basics',
          [ string_without//2, string//1, remainder//1, eos//0, eol//0,
            blank//0, blanks//0, nonblank//1, nonblanks//1, blanks_to_nl//0, white//0, whites//0,
            alpha_to_lower//1, digit//1, digits//1, integer//1, float//1, number//1,
            xdigit//1, xdigits//1, xinteger//1, prolog_var_name//1, atom//1
          ]).

string_without(Ends, Codes) --> { string(Ends) -> string_codes(Ends, Stops) ; Stops = Ends }, up_to(Stops, Codes).

up_to(Stops, [Code|Codes]) --> [Code], { \+ memberchk(Code, Stops) }, !, up_to(Stops, Codes).
up_to(_, []) --> [].

% The shortest match comes first, so what follows the string decides where it ends.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

remainder(Rest, Rest, []).

eos([], []).

eol --> ( [0'\n] -> [] ; [0'\r, 0'\n] -> [] ; eos ).

blank --> [Code], { nonvar(Code), code_type(Code, space) }.

blanks --> ( blank -> blanks ; [] ).

nonblank(Code) --> [Code], { code_type(Code, graph) }.

nonblanks([Code|Codes]) --> nonblank(Code), !, nonblanks(Codes).
nonblanks([]) --> [].

blanks_to_nl --> ( [0'\n] -> [] ; blank -> blanks_to_nl ; eos ).

white --> [Code], { nonvar(Code), ( Code =:= 32 -> true ; Code =:= 0'\t ) }.

whites --> ( white -> whites ; [] ).

alpha_to_lower(Lower) -->
    [Code],
    {   var(Code)
    ->  Code = Lower
    ;   Code =\= 0'_, code_type(Code, csymf),
        char_code(Letter, Code), downcase_atom(Letter, Small), atom_codes(Small, [Lower|_])
    }.

digit(Code) --> [Code], { integer(Code) -> Code >= 0'0, Code =< 0'9 ; between(0'0, 0'9, Code) }.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

% Given a number, these rules write it; given a variable, they read one.
integer(Integer) --> { integer(Integer) }, !, written('~d', Integer).
integer(Integer) --> whole_part(Codes, []), { number_codes(Read, Codes), Integer = Read }.

float(Float) --> ( { float(Float) } -> written('~w', Float) ; number(Read), { float(Read), Float = Read } ).

number(Number) --> { nonvar(Number) }, !, written('~w', Number).
number(Number) -->
    whole_part(Codes, Rest),
    (   [0'.], some_digits(Fraction, Exponent)
    ->  { Rest = [0'.|Fraction] }, ( exponent(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent(Exponent)
    ->  { Rest = [0'., 0'0|Exponent] }
    ;   { Rest = [] }
    ),
    { number_codes(Number, Codes) }.

whole_part(Codes, Rest) --> sign(Codes, Digits), some_digits(Digits, Rest).

exponent([0'e|Codes]) --> ( [0'e] -> [] ; [0'E] ), whole_part(Codes, []).

sign(Codes, Rest) --> ( [0'-] -> { Codes = [0'-|Rest] } ; [0'+] -> { Codes = Rest } ; { Codes = Rest } ).

some_digits([Code|Codes], Rest) --> digit(Code), ( some_digits(Codes, Rest) -> [] ; { Codes = Rest } ).

xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

xinteger(Integer) --> { integer(Integer) }, !, written('~16r', Integer).
xinteger(Integer) -->
    sign(Minus, []),
    xdigit(First),
    xdigits(Weights),
    { foldl(shift_in, Weights, First, Size), ( Minus == [] -> Integer = Size ; Integer is -Size ) }.

shift_in(Weight, SoFar, Value) :- Value is SoFar * 16 + Weight.

prolog_var_name(Name) -->
    [First],
    { First == 0'_ -> true ; code_type(First, upper) },
    !,
    name_codes(Codes),
    { atom_codes(Name, [First|Codes]) }.

name_codes([Code|Codes]) --> [Code], { code_type(Code, csym) }, !, name_codes(Codes).
name_codes([]) --> [].

atom(Term) --> { must_be(nonvar, Term) }, written('~w', Term).

written(Format, Term, Codes, Rest) :- format(codes(Text), Format, [Term]), append(Text, Rest, Codes).
