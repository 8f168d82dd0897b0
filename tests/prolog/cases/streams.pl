% Streams. A goal's stream is the last argument of a closure, so that no handle or path reaches a binding.

scratch(Goal) :-
    tmp_file(case, File),
    setup_call_cleanup(true, once(call(Goal, File)), ( exists_file(File) -> delete_file(File) ; true )).
using(File, Mode, Options, Steps) :-
    setup_call_cleanup(open(File, Mode, S, Options), once(steps(Steps, S)), close(S)).
% A step is a goal whose first argument, the stream, is left out; do(Goal) is any other goal.
steps([], _).
steps([do(Goal)|Steps], S) :- !, call(Goal), steps(Steps, S).
steps([Step|Steps], S) :- Step =.. [Name|Args], Goal =.. [Name, S|Args], call(Goal), steps(Steps, S).
visits([], _).
visits([visit(Mode, Options, Steps)|Vs], File) :- using(File, Mode, Options, Steps), visits(Vs, File).
file(Visits) :- scratch(visits(Visits)).
text(Text, Steps) :- text(Text, [], Steps).
text(Text, Options, Steps) :-
    file([visit(write, [encoding(utf8)], [write(Text)]), visit(read, [encoding(utf8)|Options], Steps)]).
bytes(Steps, Reads) :- file([visit(write, [type(binary)], Steps), visit(read, [type(binary)], Reads)]).
written(Steps, Codes) :- file([visit(write, [], Steps), visit(read, [], [read_stream_to_codes(Codes)])]).
from_string(Text, Steps) :- setup_call_cleanup(open_string(Text, S), once(steps(Steps, S)), close(S)).
% The culprit of an error about a stream is a handle or a path, so it is dropped.
refused(Goal, Kind) :- catch((Goal, Kind = accepted), error(E, _), kind(E, Kind)).
kind(permission_error(Action, Type, _), permission(Action, Type)) :- !.
kind(existence_error(Type, _), existence(Type)) :- !.
kind(E, E).
as_input(S, Goal) :- current_input(Old), setup_call_cleanup(set_input(S), once(Goal), set_input(Old)).
as_output(S, Goal) :- current_output(Old), setup_call_cleanup(set_output(S), once(Goal), set_output(Old)).
not_at_end(S) :- \+ at_end_of_stream(S).
open_missing(File) :- open(File, read, _).
use_closed(File) :- open(File, write, S), close(S), write(S, late).
comes_and_goes(File) :- \+ exists_file(File), using(File, write, [], []), exists_file(File).
reread(S, A, B) :- stream_property(S, position(P)), read(S, A), set_stream_position(S, P), read(S, B).

% Characters, codes and bytes
case((text(ab, [get_char(_A), get_char(_B), get_char(_C)]))).
case((text(ab, [get_code(_A), get_code(_B), get_code(_C)]))).
case((text(ab, [peek_char(_A), peek_char(_B), get_char(_C), peek_code(_D)]))).
case((text('', [peek_char(_A), peek_code(_B), get_char(_C)]))).
case((text(ab, [get_char(b)]))).
case((text('a\n\tb', [get_char(_), get_char(_A), get_code(_B)]))).
case((text('é語𝔘', [get_char(_A), peek_code(_B), get_char(_C), get_code(_D)]))).
case((text(a, [not_at_end, get_char(_A), at_end_of_stream]))).
case((text('abc;d', [skip(0';), get_char(_A)]))).
case((written([put_char(a), put_code(0'b), nl, tab(2), flush_output], _L))).
case((written([writeq('A b'), write(' '), print(1 + 2), format('~a', [x])], _L))).
case((bytes([put_byte(0), put_byte(255)], [get_byte(_A), peek_byte(_B), get_byte(_C), peek_byte(_D), get_byte(_E)]))).
case((bytes([put_byte(13), put_byte(10)], [get_byte(_A), get_byte(_B)]))).
case((bytes([put_byte(_)], []))).
case((file([visit(write, [encoding(utf8)], [put_char(é)]),
            visit(read, [type(binary)], [get_byte(_A), get_byte(_B)])]))).
case((file([visit(write, [type(binary)], [put_byte(233)]), visit(read, [encoding(iso_latin_1)], [get_char(_A)])]))).
case((put_char(_))).
case((put_char(ab))).

% Lines
case((text('one\ntwo', [read_line_to_string(_A), read_line_to_string(_B), read_line_to_string(_C)]))).
case((text('a\r\n\nb\n',
           [read_line_to_codes(_A), read_line_to_codes(_B), read_line_to_codes(_C), read_line_to_codes(_D)]))).
case((text('hello world', [read_string(5, _A), read_string(_N, _B)]))).
case((text('a , b', [read_string(',', ' ', _Sep, _A), read_string(',', ' ', _End, _B)]))).
case((text('a\nb\nc', [line_count(_A), skip(10), line_count(_B)]))).

% Terms
case((text('a. f(b).\n[c].', [read(_A), read(_B), read(_C), read(_D)]))).
case((text('% nothing\n/* at all */\n', [read(_A)]))).
case((text('\'a. b\'. 1.5. x =.. y.', [read(_A), read(_B), read(_C)]))).
case((text('a.% comment\nb.', [read(_A), read(_B)]))).
case((text('f(X, Y, X). g(X).', [read(f(1, 2, _A)), read(g(3))]))).
case((text('f(X, _, _Y, X).', [read_term(f(1, 2, 3, _), [variable_names(_Names)])]))).
case((text('f(X, _, Y, X).', [read_term(f(1, 2, 3, _), [variables(_Vars)])]))).
case((text('f(X, Y, X, _).', [read_term(f(1, 2, _, 3), [singletons(_Names)])]))).
case((text('"ab". "ab".', [read_term(_A, [double_quotes(atom)]), read_term(_B, [double_quotes(chars)])]))).
case((text('', [read_term(_T, [variable_names(_Names)])]))).
case((text('unfinished(term)', [read(_)]))).
case((text('a b. next.', [alias(bad)], [do(\+ catch(read(bad, _), error(_, _), fail)), read(_A)]))).
case((text('a b. next.', [alias(quiet)], [do(\+ read_term(quiet, _, [syntax_errors(quiet)])), read(_A)]))).
case((text('first. second.', [reposition(true)], [read(_), reread(_A, _B)]))).
case((file([visit(write, [], [writeq(f('A b', -1, -a, [x|y], 'a\nb')), write('.\n')]), visit(read, [], [read(_T)])]))).

% The end of a file
case((text('', [eof_action(eof_code)], [get_char(_A), get_char(_B), get_code(_C), read(_D)]))).
case((refused(text('', [eof_action(error)], [get_char(_), get_char(_)]), _Kind))).
case((refused(text('a.', [eof_action(error)], [read(_), read(_), read(_)]), _Kind))).
case((text('', [eof_action(error)], [peek_char(_A), peek_char(_B), get_char(_C)]))).
case((text('', [eof_action(reset)], [get_char(_A), get_char(_B)]))).

% Opening, closing, aliases and properties
case((file([visit(write, [], [write(a)]), visit(append, [], [write(b)]), visit(read, [], [read_string(_, _S)])]))).
case((file([visit(write, [], [write(long)]), visit(write, [], [write(b)]), visit(read, [], [read_string(_, _S)])]))).
case((scratch(comes_and_goes))).
case((refused(scratch(open_missing), _Kind))).
case((refused(scratch(use_closed), _Kind))).
case((refused(text(a, [write(x)]), _Kind))).
case((refused(written([get_char(_)], _), _Kind))).
case((open(_, read, _))).
case((open(name, _, _))).
case((open(name, sideways, _))).
case((open(name, 3, _))).
case((close(_))).
case((close(no_such_stream))).
case((get_char(no_such_stream, _))).
case((set_input(no_such_stream))).
case((set_output(_))).
case((text(ab, [alias(source)], [do(get_char(source, _A)), get_char(_B), stream_property(alias(_Alias))]))).
case((text(ab, [alias(gone)], []), get_char(gone, _))).
case((file([visit(write, [alias(log)], [do(format(log, '~w.', [entry]))]), visit(read, [], [read(_T)])]))).
case((text(a, [stream_property(mode(_M)), stream_property(input), stream_property(type(_T))]))).
case((bytes([stream_property(mode(_M)), stream_property(output), stream_property(type(_T))], []))).
case((text('ab c.', [as_input((get_char(_A), peek_char(_B), get_code(_C), read(_D)))]))).
case((written([as_output((write(a), nl))], _L), write(back))).

% Streams in memory
case((with_output_to(atom(_A), (write(a), nl, writeq('B'))))).
case((with_output_to(string(_S), write(a)), with_output_to(codes(_L), write(b)), with_output_to(chars(_M), write(c)))).
case((with_output_to(atom(_A), (write(a), with_output_to(atom(B), write(b)), write(B), write(B))))).
case((with_output_to(atom(_A), (member(X, [1, 2]), write(X))))).
case((( with_output_to(atom(_), (write(lost), fail)) ; write(back) ))).
case((catch(with_output_to(atom(_), (write(lost), throw(out))), out, write(back)))).
case((from_string('f(x). g.', [read(_A), read(_B), read(_C)]))).
case((from_string("aλ", [get_char(_A), peek_char(_B), get_code(_C), get_char(_D)]))).
case((from_string('one\ntwo\n', [read_line_to_string(_A), read_line_to_string(_B), at_end_of_stream]))).
