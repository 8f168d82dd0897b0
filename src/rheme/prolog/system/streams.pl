% Opening, closing and describing streams, and their characters.
:- module('$streams',
          [ open/3, open/4, open_string/2, close/1, close/2, current_input/1, current_output/1, flush_output/0,
            stream_property/2, set_stream/2, set_stream_position/2, at_end_of_stream/0, line_count/2, line_position/2,
            character_count/2, with_output_to/2, get_char/1, get_char/2, peek_char/1, peek_char/2, get_code/1,
            get_code/2, peek_code/1, peek_code/2, get_byte/1, get_byte/2, peek_byte/1, peek_byte/2, put_char/1,
            put_code/1, put_byte/1, nl/0, nl/1, read_string/3, read_string/5, get_single_char/1, prompt/2,
            '$capture'/3, '$is_sink'/1
          ]).

:- dynamic(described/2).    % a stream, and a property that only this module knows

:- forall(( Number = 0, Alias = user_input, Mode = read
          ; Number = 1, Alias = user_output, Mode = append
          ; Number = 2, Alias = user_error, Mode = append
          ),
          ( assertz(described('$stream'(Number), alias(Alias))), assertz(described('$stream'(Number), mode(Mode))) )).

open(File, Mode, Stream) :- open(File, Mode, Stream, []).
open(File, Mode, Stream, Options) :-
    ( var(File) -> instantiation_error(File) ; true ),
    must_be(atom, Mode),
    must_be(list, Options),
    ( var(Stream) -> true ; uninstantiation_error(Stream) ),
    ( memberchk(Mode-Direction, [read-input, write-output, append-output]) -> true ; domain_error(io_mode, Mode) ),
    ( '$is_text'(File), \+ number(File) -> '$text'(File, atom, Name) ; domain_error(source_sink, File) ),
    maplist(check_option, Options),
    option(type(Type), Options, text),
    ( Type == binary -> Encoding = octet ; option(encoding(Encoding), Options, utf8) ),
    '$new_stream'(Direction, '', Opened),
    catch('$host'(open, [Opened, Name, Mode, Encoding], Path), Error, ( '$drop_stream'(Opened), throw(Error) )),
    '$stream_mode'(Opened, backed, true),
    maplist(describe(Opened), [file_name(Path), mode(Mode), encoding(Encoding)]),
    option(eof_action(Action), Options, eof_code),
    maplist(set_stream(Opened), [type(Type), eof_action(Action)]),
    forall(member(alias(Alias), Options), set_stream(Opened, alias(Alias))),
    Stream = Opened.

check_option(Option) :-
    (   \+ ground(Option) -> instantiation_error(Option)
    ;   Option = alias(Alias), atom(Alias)
    ->  ( is_stream(Alias) -> permission_error(open, source_sink, Option) ; true )
    ;   memberchk(Option, [ type(text), type(binary), eof_action(error), eof_action(eof_code), eof_action(reset),
                            reposition(true), reposition(false), encoding(_), bom(_), buffer(_), lock(_) ])
    ->  true
    ;   domain_error(stream_option, Option)
    ).

describe(Stream, Property) :- assertz(described(Stream, Property)).

open_string(Text, Stream) :- '$new_stream'(input, Text, Stream).

set_stream(Alias, Property) :-
    '$stream'(Alias, any, Stream),
    (   var(Property) -> instantiation_error(Property)
    ;   Property = alias(Name)
    ->  '$alias'(Name, Stream), retractall(described(_, Property)), describe(Stream, Property)
    ;   Property = type(Type) -> set_mode(Stream, binary, Type)
    ;   Property = eof_action(Action) -> set_mode(Stream, error, Action), set_mode(Stream, reset, Action)
    ;   Property = buffer(Kind) -> ( Kind == full -> set_mode(Stream, line, full) ; set_mode(Stream, line, line) )
    ;   Property = encoding(Encoding), Stream = '$stream'(Number), Number > 2, has_mode(Stream, backed)
    ->  recode(Stream, Encoding)
    ;   memberchk(Property, [encoding(utf8), newline(_), tty(_)]) -> true
    ;   domain_error(stream_property, Property)
    ).

% What was read ahead is read again.
recode(Stream, Encoding) :-
    (   described(Stream, encoding(Old)), Old == Encoding -> true
    ;   has_mode(Stream, output) -> flush_output(Stream), '$host'(recode, [Stream, Encoding, 0], _)
    ;   '$stream_position'(Stream, Before, Line, Column),
        '$host'(recode, [Stream, Encoding, Before], Count),
        set_stream_position(Stream, '$stream_position'(Count, Line, Column))
    ),
    retractall(described(Stream, encoding(_))),
    describe(Stream, encoding(Encoding)).

set_mode(Stream, Mode, Wanted) :-
    ( Mode == Wanted -> State = true ; State = false ),
    '$stream_mode'(Stream, Mode, State).
has_mode(Stream, Mode) :- '$stream_mode'(Stream, Mode, State), State == true.

close(Alias) :-
    '$stream'(Alias, any, Stream),
    ( has_mode(Stream, output) -> call_cleanup(flush_output(Stream), release(Stream)) ; release(Stream) ).

close(Stream, Options) :-
    must_be(list, Options),
    forall(member(Option, Options),
           (   \+ ground(Option) -> instantiation_error(Option)
           ;   memberchk(Option, [force(true), force(false)]) -> true
           ;   domain_error(close_option, Option)
           )),
    ( memberchk(force(true), Options) -> catch(close(Stream), error(io_error(_, _), _), true) ; close(Stream) ).

release(Stream) :-
    (   Stream = '$stream'(Number), Number < 3
    ->  true
    ;   '$stream_mode'(Stream, backed, Backed),
        retractall(described(Stream, _)),
        '$drop_stream'(Stream),
        ( Backed == true -> '$host'(close, [Stream], _) ; true )
    ).

current_input(Stream) :- current(current_input, Stream).
current_output(Stream) :- current(current_output, Stream).

current(Which, Stream) :-
    '$stream'(Which, any, Current),
    (   var(Stream) -> Stream = Current
    ;   is_stream(Stream) -> '$stream'(Stream, any, Current)
    ;   domain_error(stream, Stream)
    ).

stream_property(Alias, Property) :-
    (   var(Alias) -> '$streams'(Streams), member(Stream, Streams), Alias = Stream
    ;   is_stream(Alias) -> '$stream'(Alias, any, Stream)
    ;   domain_error(stream, Alias)
    ),
    (   var(Property) -> true
    ;   memberchk(Property, [ input, output, file_name(_), mode(_), alias(_), position(_), end_of_stream(_), type(_),
                              eof_action(_), reposition(_), encoding(_), tty(_), line_count(_) ]) -> true
    ;   domain_error(stream_property, Property)
    ),
    property(Property, Stream).

property(Property, Stream) :- described(Stream, Property).
property(input, Stream) :- has_mode(Stream, input).
property(output, Stream) :- has_mode(Stream, output).
property(type(Type), Stream) :- ( has_mode(Stream, binary) -> Type = binary ; Type = text ).
property(position('$stream_position'(Count, Line, Column)), Stream) :- '$stream_position'(Stream, Count, Line, Column).
property(line_count(Line), Stream) :- line_count(Stream, Line).
property(reposition(Possible), Stream) :-
    ( has_mode(Stream, input), Stream \== '$stream'(0) -> Possible = true ; Possible = false ).
property(eof_action(Action), Stream) :-
    ( has_mode(Stream, error) -> Action = error ; has_mode(Stream, reset) -> Action = reset ; Action = eof_code ).
property(end_of_stream(State), Stream) :-
    has_mode(Stream, input),
    (   has_mode(Stream, past) -> State = past
    ;   Stream \== '$stream'(0), at_end_of_stream(Stream) -> State = at
    ;   State = not
    ).
property(tty(true), Stream) :- '$host'(is_terminal, [Stream], true).

set_stream_position(Alias, Position) :-
    ( var(Position) -> instantiation_error(Position) ; '$stream'(Alias, any, Stream) ),
    ( Position = '$stream_position'(Count, Line, Column) -> true ; domain_error(stream_position, Position) ),
    ( property(reposition(true), Stream) -> true ; permission_error(reposition, stream, Alias) ),
    '$reposition'(Stream, Count, Line, Column),
    ( has_mode(Stream, backed) -> '$host'(reposition, [Stream, Count], _) ; true ).

line_count(Stream, Line) :- '$stream_position'(Stream, _, Line, _).
line_position(Stream, Column) :- '$stream_position'(Stream, _, _, Column).
character_count(Stream, Count) :- '$stream_position'(Stream, Count, _, _).

with_output_to(Sink, Goal) :-
    '$stream'(current_output, any, Outer),
    '$capture'(Sink, Stream, '$streams':setup_call_cleanup(set_output(Stream), once(Goal), restore_output(Outer))).

restore_output(Stream) :- ( is_stream(Stream) -> set_output(Stream) ; true ).

'$is_sink'(Sink) :- nonvar(Sink), sink(Sink, _, _, _).

sink(atom(Text), atom, Text, _).
sink(string(Text), string, Text, _).
sink(codes(Text), codes, Text, []).
sink(chars(Text), chars, Text, []).
sink(codes(Text, Tail), codes, Text, Tail).
sink(chars(Text, Tail), chars, Text, Tail).

%  '$capture'(+Sink, -Stream, +Goal): the sink gets what the qualified goal writes to the stream.
'$capture'(Sink, Stream, Goal) :-
    ( var(Sink) -> instantiation_error(Sink) ; sink(Sink, Kind, Text, Tail) -> true ; domain_error(output_sink, Sink) ),
    setup_call_cleanup('$new_stream'(output, '', Stream), written(Goal, Stream, Kind, Written), '$drop_stream'(Stream)),
    ( ( Kind == codes ; Kind == chars ) -> append(Written, Tail, Text) ; Text = Written ).

written(Goal, Stream, Kind, Text) :- once(Goal), '$take'(Stream, Kind, Text).

flush_output :- flush_output(current_output).
at_end_of_stream :- at_end_of_stream(current_input).

get_char(Char) :- '$get'(current_input, char, take, Char).
get_code(Code) :- '$get'(current_input, code, take, Code).
get_byte(Byte) :- '$get'(current_input, byte, take, Byte).
peek_char(Char) :- '$get'(current_input, char, peek, Char).
peek_code(Code) :- '$get'(current_input, code, peek, Code).
peek_byte(Byte) :- '$get'(current_input, byte, peek, Byte).
get_char(Stream, Char) :- '$get'(Stream, char, take, Char).
get_code(Stream, Code) :- '$get'(Stream, code, take, Code).
get_byte(Stream, Byte) :- '$get'(Stream, byte, take, Byte).
peek_char(Stream, Char) :- '$get'(Stream, char, peek, Char).
peek_code(Stream, Code) :- '$get'(Stream, code, peek, Code).
peek_byte(Stream, Byte) :- '$get'(Stream, byte, peek, Byte).

put_char(Char) :- put_char(current_output, Char).
put_code(Code) :- put_code(current_output, Code).
put_byte(Byte) :- put_byte(current_output, Byte).
nl :- put_code(current_output, 0'\n).
nl(Stream) :- put_code(Stream, 0'\n).

read_string(Stream, Length, String) :-
    ( var(Length) -> Most = -1 ; must_be(nonneg, Length), Most = Length ),
    codes_until(Stream, Most, [], _, Codes),
    string_codes(String, Codes),
    ( var(Length) -> length(Codes, Length) ; true ).

read_string(Stream, Separators, Padding, Separator, String) :-
    '$text'(Separators, codes, Ends),
    codes_until(Stream, -1, Ends, End, Codes),
    split_string(Codes, [], Padding, [Bare]),
    Separator = End, String = Bare.

codes_until(_, 0, _, -1, []) :- !.
codes_until(Stream, Most, Ends, End, Codes) :-
    get_code(Stream, Code),
    (   memberchk(Code, [-1|Ends])
    ->  End = Code, Codes = []
    ;   Codes = [Code|Rest], Fewer is Most - 1, codes_until(Stream, Fewer, Ends, End, Rest)
    ).

get_single_char(Code) :-
    (   stream_property(user_input, tty(true))
    ->  '$publish', '$host'(key, [], Code)
    ;   read_string(user_input, '\n', ' \t', End, Line),
        ( string_code(1, Line, First) -> Code = First ; Code = End )
    ).

prompt(Old, New) :- '$host'(prompt, [], Old), '$host'(prompt, [New], _).
