% format/2 and its column stops. Text is held back only from a fill point to the stop that ends its column.
:- module('$format', [format/1, format/2, format/3]).

format(Format) :- format(current_output, Format, []).
format(Format, Arguments) :- format(current_output, Format, Arguments).
format(Output, Format, Qualified) :-
    strip_module(Qualified, Module, Given),
    ( is_list(Given) -> Arguments = Given ; Arguments = [Given] ),
    '$text'(Format, codes, Codes),
    (   '$is_sink'(Output)
    ->  '$capture'(Output, Stream, '$format':columns(Codes, Arguments, Module, Stream, 0-0))
    ;   columns(Codes, Arguments, Module, Output, 0-0)
    ).

%  The last argument is the line and the column of the previous stop.
columns(Codes0, Arguments0, Module, Out, Previous) :-
    plain(Codes0, Codes1, Arguments0, Arguments1, Module, Out, Reached),
    (   Reached = fill(Fill)
    ->  setup_call_cleanup('$new_stream'(output, '', Held),
                           filled(Fill, Codes1, Codes, Arguments1, Arguments, Module, Held, Pieces, Stop),
                           '$drop_stream'(Held))
    ;   Pieces = [], Stop = Reached, Codes = Codes1, Arguments = Arguments1
    ),
    (   Stop == end
    ->  put_pieces(Pieces, 0, Out),
        ( Arguments == [] -> true ; format_error('too many arguments') )
    ;   pad(Stop, Pieces, Out, Previous, Next),
        columns(Codes, Arguments, Module, Out, Next)
    ).

filled(Fill, Codes0, Codes, Arguments0, Arguments, Module, Held, [Fill-Text|Pieces], Stop) :-
    plain(Codes0, Codes1, Arguments0, Arguments1, Module, Held, Reached),
    '$take'(Held, string, Text),
    (   Reached = fill(Next)
    ->  filled(Next, Codes1, Codes, Arguments1, Arguments, Module, Held, Pieces, Stop)
    ;   Pieces = [], Stop = Reached, Codes = Codes1, Arguments = Arguments1
    ).

pad(Stop, Pieces, Out, Previous, Next) :-
    (   append(Earlier, [Fill-Text|Later], Pieces), sub_string(Text, _, _, _, '\n')
    ->  append(Earlier, [Fill-Text], Finished),     % a new line begins a new column
        put_pieces(Finished, 0, Out),
        pad(Stop, Later, Out, Previous, Next)
    ;   '$stream_position'(Out, _, Line, Start),
        foldl(add_width, Pieces, Start, Reached),
        ( Previous = Line-Last -> true ; Last = 0 ),
        ( Stop = column(Column) -> true ; Stop = width(Width) -> Column is Last + Width ; Column = Reached ),
        Padding is max(Column - Reached, 0),
        ( Pieces == [] -> repeated(Padding, 0' , Out) ; put_pieces(Pieces, Padding, Out) ),
        Padded is Reached + Padding,
        Next = Line-Padded
    ).

add_width(_-Text, Before, After) :- string_length(Text, Length), After is Before + Length.

% What does not divide evenly goes to the last fill points.
put_pieces([], _, _).
put_pieces([Fill-Text|Pieces], Padding, Out) :-
    length(Pieces, Others),
    Share is Padding // (Others + 1),
    repeated(Share, Fill, Out),
    '$put_text'(Out, Text),
    Rest is Padding - Share,
    put_pieces(Pieces, Rest, Out).

repeated(Count, Code, Out) :- forall(between(1, Count, _), put_code(Out, Code)).

%  Write up to the next fill point, column stop or the end, and say which.
plain(Codes0, Codes, Arguments0, Arguments, Module, Out, Reached) :-
    '$put_literal'(Out, Codes0, Rest),
    (   Rest = [_|Directive]
    ->  parameter(Directive, Letters, Arguments0, Arguments1, Parameter),
        ( ( Letters = [0':, Letter|Codes1] ; Letters = [Letter|Codes1] ) -> true ; format_error('truncated format') ),
        (   column_directive(Letter, Parameter, Found)
        ->  Reached = Found, Codes = Codes1, Arguments = Arguments1
        ;   directive(Letter, Parameter, Arguments1, Arguments2, Module, Out),
            plain(Codes1, Codes, Arguments2, Arguments, Module, Out, Reached)
        )
    ;   Reached = end, Codes = [], Arguments = Arguments0
    ).

parameter([0'*|Codes], Codes, Arguments0, Arguments, Count) :- !,
    next(Arguments0, Count, Arguments),
    ( integer(Count), Count >= 0 -> true ; format_error('no or negative integer for `*\' argument') ).
parameter([0'`, Code|Codes], Codes, Arguments, Arguments, Code) :- !.
parameter(Codes0, Codes, Arguments, Arguments, Count) :- digits(Codes0, Codes, none, Count).

digits([Code|Codes0], Codes, Count0, Count) :- Code >= 0'0, Code =< 0'9, !,
    given(Count0, 0, Before),
    Count1 is 10 * Before + Code - 0'0,
    digits(Codes0, Codes, Count1, Count).
digits(Codes, Codes, Count, Count).

given(none, Default, Default) :- !.
given(Value, _, Value).

next([], _, _) :- format_error('too few arguments').
next([Argument|Arguments], Argument, Arguments).

format_error(Message) :- throw(error(format(Message), _)).

column_directive(0't, Parameter, fill(Fill)) :- given(Parameter, 0' , Fill).
column_directive(0'|, Parameter, Stop) :- ( Parameter == none -> Stop = here ; Stop = column(Parameter) ).
column_directive(0'+, Parameter, width(Width)) :- given(Parameter, 8, Width).

directive(0'~, _, Arguments, Arguments, _, Out) :- !, put_code(Out, 0'~).
directive(0'n, none, Arguments, Arguments, _, Out) :- !, nl(Out).
directive(0'n, Count, Arguments, Arguments, _, Out) :- !, repeated(Count, 0'\n, Out).
directive(0'N, _, Arguments, Arguments, _, Out) :- !, ( line_position(Out, 0) -> true ; nl(Out) ).
directive(0'W, _, Arguments0, Arguments, _, Out) :- !,
    next(Arguments0, Term, Arguments1),
    next(Arguments1, Options, Arguments),
    write_term(Out, Term, Options).
directive(0'@, _, Arguments0, Arguments, Module, Out) :- !,
    next(Arguments0, Goal, Arguments),
    with_output_to(string(Text), Module:Goal),
    '$put_text'(Out, Text).
directive(Letter, Parameter, Arguments0, Arguments, _, Out) :-
    next(Arguments0, Argument, Arguments),
    (   put_argument(Letter, Parameter, Argument, Out)
    ->  true
    ;   char_code(Char, Letter),
        ( memberchk(Letter, `acdDsefgrRI`) -> throw(error(format_argument_type(Char, Argument), _))
        ; existence_error(format_character, Char)
        )
    ).

put_argument(0'w, _, Term, Out) :- write(Out, Term).
put_argument(0'q, _, Term, Out) :- writeq(Out, Term).
put_argument(0'p, _, Term, Out) :- print(Out, Term).
put_argument(0'k, _, Term, Out) :- write_canonical(Out, Term).
put_argument(0'i, _, _, _).
put_argument(0'a, _, Text, Out) :- ( atomic(Text) -> write(Out, Text) ; '$is_text'(Text), '$put_text'(Out, Text) ).
put_argument(0's, _, Text, Out) :- '$is_text'(Text), '$put_text'(Out, Text).
put_argument(0'c, Parameter, Code, Out) :- integer(Code), given(Parameter, 1, Count), repeated(Count, Code, Out).
put_argument(0'd, none, Integer, Out) :- integer(Integer), write(Out, Integer).
put_argument(0'd, Places, Integer, Out) :- put_integer(Integer, Places, [], Out).
put_argument(0'D, Places, Integer, Out) :- put_integer(Integer, Places, `,`, Out).
put_argument(0'I, _, Integer, Out) :- put_integer(Integer, none, `_`, Out).
put_argument(0'e, Places, Number, Out) :- put_float(e, Places, Number, Out).
put_argument(0'f, Places, Number, Out) :- put_float(f, Places, Number, Out).
put_argument(0'g, Places, Number, Out) :- put_float(g, Places, Number, Out).
put_argument(0'r, Radix, Integer, Out) :- put_radix(Integer, Radix, 0'a, Out).
put_argument(0'R, Radix, Integer, Out) :- put_radix(Integer, Radix, 0'A, Out).

put_integer(Integer, Parameter, Separator, Out) :-
    integer(Integer),
    given(Parameter, 0, Places),
    ( Integer < 0 -> put_char(Out, -) ; true ),
    Whole is abs(Integer) // 10 ^ Places,
    number_codes(Whole, Digits),
    length(Digits, Length),
    put_groups(Digits, Length, Separator, Out),
    (   Places > 0
    ->  Padded is abs(Integer) mod 10 ^ Places + 10 ^ Places,
        number_codes(Padded, [_|Fraction]),
        '$put_text'(Out, [0'.|Fraction])
    ;   true
    ).

put_groups([], _, _, _).
put_groups([Digit|Digits], Length, Separator, Out) :-
    put_code(Out, Digit),
    Rest is Length - 1,
    ( Rest > 0, Rest mod 3 =:= 0 -> '$put_text'(Out, Separator) ; true ),
    put_groups(Digits, Rest, Separator, Out).

put_float(Style, Parameter, Expression, Out) :-
    Number is Expression,
    given(Parameter, 6, Places),
    (   integer(Number), Style == f
    ->  Scaled is Number * 10 ^ Places, put_integer(Scaled, Places, [], Out)
    ;   Float is float(Number), '$host'(format_float, [Float, Places, Style], Text), '$put_text'(Out, Text)
    ).

put_radix(Integer, Radix, Ten, Out) :-
    integer(Integer),
    ( integer(Radix), between(2, 36, Radix) -> true ; format_error('a radix from 2 to 36 is needed') ),
    ( Integer < 0 -> put_char(Out, -) ; true ),
    Magnitude is abs(Integer),
    radix_digits(Magnitude, Radix, Ten, [], Digits),
    '$put_text'(Out, Digits).

radix_digits(Integer, Radix, Ten, Later, Digits) :-
    Weight is Integer mod Radix,
    ( Weight < 10 -> Digit is 0'0 + Weight ; Digit is Ten + Weight - 10 ),
    Rest is Integer // Radix,
    ( Rest =:= 0 -> Digits = [Digit|Later] ; radix_digits(Rest, Radix, Ten, [Digit|Later], Digits) ).
