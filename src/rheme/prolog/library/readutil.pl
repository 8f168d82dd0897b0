% Reading a line, a stream or a file at once.
:- module('$readutil',
          [ read_line_to_codes/2, read_line_to_string/2, read_stream_to_codes/2, read_stream_to_codes/3,
            read_file_to_codes/3, read_file_to_string/3, read_file_to_terms/3, phrase_from_file/2,
            phrase_from_file/3, phrase_from_stream/2, copy_stream_data/2
          ]).

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

% The line comes without its LF or CR LF, and is `end_of_file` when none is left.
read_line_to_codes(Stream, Line) :-
    get_code(Stream, First),
    ( First =:= -1 -> Line = end_of_file ; rest_of_line(First, Stream, Codes), Line = Codes ).

rest_of_line(Code, Stream, Codes) :-
    (   ( Code =:= 0'\n ; Code =:= -1 )
    ->  Codes = []
    ;   get_code(Stream, Next),
        ( Code =:= 0'\r, Next =:= 0'\n -> Codes = [] ; Codes = [Code|Rest], rest_of_line(Next, Stream, Rest) )
    ).

read_line_to_string(Stream, Line) :-
    read_line_to_codes(Stream, Codes),
    ( Codes == end_of_file -> Line = end_of_file ; string_codes(String, Codes), Line = String ).

read_stream_to_codes(Stream, Codes) :- read_stream_to_codes(Stream, Codes, []).

read_stream_to_codes(Stream, Codes, Tail) :- remaining_codes(Stream, Read, Tail), Codes = Read.

remaining_codes(Stream, Codes, Tail) :-
    get_code(Stream, Code),
    ( Code =:= -1 -> Codes = Tail ; Codes = [Code|Rest], remaining_codes(Stream, Rest, Tail) ).

read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []),
    setup_call_cleanup(open_with(File, Options, Stream), read_stream_to_codes(Stream, Codes, Tail), close(Stream)).

read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_with(File, Options, Stream), remaining_codes(Stream, Codes, []), close(Stream)),
    string_codes(Text, Codes),
    String = Text.

read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    include(named([module, double_quotes, syntax_errors]), Options, Syntax),
    setup_call_cleanup(open_with(File, Options, Stream), remaining_terms(Stream, Syntax, Read, Tail), close(Stream)),
    Terms = Read.

remaining_terms(Stream, Syntax, Terms, Tail) :-
    read_term(Stream, Term, Syntax),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|Rest], remaining_terms(Stream, Syntax, Rest, Tail) ).

open_with(File, Options, Stream) :-
    (   option(type(binary), Options) -> Opening = [encoding(octet)]
    ;   include(named([encoding, bom]), Options, Opening)
    ),
    open(File, read, Stream, Opening).

named(Names, Option) :- functor(Option, Name, 1), memberchk(Name, Names).

% The whole input is read first.
phrase_from_file(Body, File) :- phrase_from_file(Body, File, []).
phrase_from_file(Body, File, Options) :- read_file_to_codes(File, Codes, Options), phrase(Body, Codes).
phrase_from_stream(Body, Stream) :- read_stream_to_codes(Stream, Codes), phrase(Body, Codes).

copy_stream_data(In, Out) :-
    (   stream_property(In, type(binary)) -> copy_each(get_byte(In), put_byte(Out))
    ;   copy_each(get_code(In), put_code(Out))
    ).

copy_each(Get, Put) :- call(Get, Item), ( Item =:= -1 -> true ; call(Put, Item), copy_each(Get, Put) ).
