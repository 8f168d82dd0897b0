% Printing errors and warnings, each with its place.
:- module('$messages',
          [print_message/2, print_message_lines/3, '$message_text'/2, '$errors_of'/2, '$report'/1, '$report'/2]).

:- dynamic((user:message_hook/3, prolog:message//1, collecting/0, collected/1)).
:- multifile((user:message_hook/3, prolog:message//1)).

print_message(Kind, Located) :-
    location(Located, Message, Place),
    (   user:message_hook(Message, Kind, []) -> true
    ;   ( Kind == silent ; Kind = debug(_) ) -> true
    ;   text(Message, 'unknown message: ~w', Text),
        (   memberchk(Kind, [error, warning])
        ->  format(string(Line), '~w~w: ~w', [Place, Kind, Text])
        ;   format(string(Line), '% ~w', [Text])
        ),
        ( Kind == error, collecting -> assertz(collected(Line)) ; format(user_error, '~w~n', [Line]) )
    ).

%  '$report'(+File:Line, +Ball): an exception that nothing caught.
'$report'(Place, Ball) :- uncaught(Ball, Message), print_message(error, '$at'(Place, Message)).
'$report'(Ball) :- uncaught(Ball, Message), print_message(error, Message).

uncaught(Ball, Message) :- ( Ball = error(_, _) -> Message = Ball ; Message = unhandled_exception(Ball) ).

%  '$errors_of'(+Goal, -Lines): the errors that a qualified goal reports are listed instead of printed.
'$errors_of'(Goal, Lines) :-
    setup_call_cleanup(asserta(collecting, Reference), once(Goal), erase(Reference)),
    findall(Line, retract(collected(Line)), Lines).

location(Located, Message, Place) :- subsumes_term('$at'(_:_, _), Located), !,
    Located = '$at'(Path:Line, Message),
    '$host'(short_path, [Path], File),
    format(atom(Place), '~w:~d: ', [File, Line]).
location(Message, Message, Place) :-
    (   prolog_load_context(file, Path)
    ->  '$host'(short_path, [Path], File),
        (   subsumes_term(error(syntax_error(_), position(_, _, _)), Message)
        ->  Message = error(_, position(Line, Column, _)), format(atom(Place), '~w:~d:~d: ', [File, Line, Column])
        ;   source_location(_, Line), format(atom(Place), '~w:~d: ', [File, Line])
        )
    ;   Place = ''
    ).

'$message_text'(Ball, Text) :- text(Ball, 'uncaught exception: ~w', Text).

text(Message, Otherwise, Text) :-
    copy_term_nat(Message, Copy),
    (   nonvar(Copy), prolog:message(Copy, Lines, [])
    ->  with_output_to(string(Text), maplist(put_element(current_output, ''), Lines))
    ;   nonvar(Copy), catch(with_output_to(string(Text), '$wording'(Copy)), error(_, _), fail)
    ->  true
    ;   with_output_to(string(Text), '$say'(Otherwise, [Copy]))
    ).

print_message_lines(Stream, Prefix, Lines) :-
    ( atom(Prefix) -> Start = Prefix ; Start = '' ),
    format(Stream, Start, []), maplist(put_element(Stream, Start), Lines), nl(Stream).

put_element(Stream, Prefix, Element) :-
    (   Element == nl -> nl(Stream), format(Stream, Prefix, [])
    ;   Element == flush -> true
    ;   ( Element = Format-Arguments ; Element = ansi(_, Format, Arguments) ) -> format(Stream, Format, Arguments)
    ;   format(Stream, Element, [])
    ).
