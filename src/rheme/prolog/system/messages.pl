% Errors and warnings in words: where, what, and what to try.
:- module('$messages', [print_message/2, print_message_lines/3, '$message_text'/2, '$errors_of'/2]).

:- dynamic((user:message_hook/3, prolog:message//1, collecting/0, collected/1)).
:- multifile((user:message_hook/3, prolog:message//1)).

print_message(Kind, Message) :-
    (   user:message_hook(Message, Kind, []) -> true
    ;   ( Kind == silent ; Kind = debug(_) ) -> true
    ;   '$message_text'(Message, Text),
        (   memberchk(Kind, [error, warning])
        ->  location(Message, Place), format(string(Line), '~w~w: ~w', [Place, Kind, Text])
        ;   format(string(Line), '% ~w', [Text])
        ),
        ( Kind == error, collecting -> assertz(collected(Line)) ; format(user_error, '~w~n', [Line]) )
    ).

%  '$errors_of'(+Goal, -Lines): the errors that a qualified goal reports are listed instead of printed.
'$errors_of'(Goal, Lines) :-
    setup_call_cleanup(asserta(collecting, Reference), once(Goal), erase(Reference)),
    findall(Line, retract(collected(Line)), Lines).

location(Message, Place) :-
    (   prolog_load_context(file, Path)
    ->  '$host'(short_path, [Path], File),
        (   subsumes_term(error(syntax_error(_), position(_, _, _)), Message)
        ->  Message = error(_, position(Line, Column, _)), format(atom(Place), '~w:~d:~d: ', [File, Line, Column])
        ;   source_location(_, Line), format(atom(Place), '~w:~d: ', [File, Line])
        )
    ;   Place = ''
    ).

'$message_text'(Message, Text) :-
    copy_term_nat(Message, Copy),
    (   nonvar(Copy), prolog:message(Copy, Lines, [])
    ->  with_output_to(string(Text), maplist(put_element(current_output, ''), Lines))
    ;   nonvar(Copy), catch(with_output_to(string(Text), message(Copy)), error(_, _), fail)
    ->  true
    ;   with_output_to(string(Text), say('uncaught exception: ~w', [Copy]))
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

% Terms are quoted, and cut short if they are deep.
say(Format, Terms) :- maplist(shown, Terms, Texts), format(Format, Texts).

shown(Term, Text) :-
    term_variables(Term, Variables),
    maplist(=('$VAR'('_')), Variables),
    format(string(Text), '~W', [Term, [quoted(true), numbervars(true), max_depth(12), spacing(next_argument)]]).

words(Name, Words) :-
    ( atom(Name) -> atomic_list_concat(Parts, '_', Name), atomic_list_concat(Parts, ' ', Words) ; shown(Name, Words) ).

message(error(Formal, Context)) :-
    nonvar(Formal),
    ( nonvar(Context), Context = context(Indicator, Detail) -> true ; true ),
    ( ground(Indicator), Indicator = Name/Arity -> format('~q/~d: ', [Name, Arity]) ; true ),
    formal(Formal),
    (   atomic(Detail) -> format(' (~w)', [Detail])
    ;   nonvar(Context), Context = position(Line, Column, _), \+ prolog_load_context(file, _)
    ->  format(' (line ~d, column ~d)', [Line, Column])
    ;   true
    ).
message(format(Format, Arguments)) :- format(Format, Arguments).
message(time_limit_exceeded) :- write('the time limit was reached').
message(failed(Qualified)) :- strip_module(Qualified, _, Goal), say('the goal failed: ~w', [Goal]).
message(unfinished_conditional) :- write('an `:- if` has no `:- endif`').
message(singletons(Names)) :-
    atomic_list_concat(Names, ', ', List),
    format('singleton variables: ~w. Check the spelling, or begin the name with _', [List]).
message(discontiguous(Indicator)) :-
    say('the clauses of ~w are not together. If that is meant, say `:- discontiguous ~w.`', [Indicator, Indicator]).
message(redefined(Indicator, Path)) :-
    '$host'(short_path, [Path], File),
    format('~q replaces the one in ~w. To add to it, say `:- multifile ~q.` in both', [Indicator, File, Indicator]).
message(not_imported(Module:Head, Target:_)) :-
    functor(Head, Name, Arity),
    say('~w is not imported from ~w, because ~w has one already', [Name/Arity, Module, Target]).

formal(instantiation_error) :- write('an argument is not sufficiently instantiated').
formal(uninstantiation_error(Culprit)) :- say('expected an unbound variable, found ~w', [Culprit]).
formal(type_error(evaluable, Indicator)) :- say('~w is not a number or an arithmetic function', [Indicator]).
formal(type_error(Type, Culprit)) :- words(Type, Words), format('type error: expected ~w, ', [Words]), say('found ~w', [Culprit]).
formal(domain_error(Domain, Culprit)) :-
    words(Domain, Words), format('domain error: expected ~w, ', [Words]), say('found ~w', [Culprit]).
formal(existence_error(procedure, Indicator)) :-
    say('unknown procedure ~w', [Indicator]),
    strip_module(Indicator, Module, Name/_),
    '$predicates'(_, All),
    findall([Other, Arity], ( member(Owner:Other/Arity, All), memberchk(Owner, [Module, user, system]) ), Known),
    ( '$host'(nearest_predicate, [Name, Known], [Meant, Count]) -> say('. Did you mean ~w?', [Meant/Count]) ; true ).
formal(existence_error(source_sink, File)) :- say('there is no file ~w', [File]).
formal(existence_error(Kind, Culprit)) :- words(Kind, Words), format('there is no ~w ', [Words]), say('~w', [Culprit]).
formal(permission_error(Action, Kind, Culprit)) :-
    words(Kind, Words), format('no permission to ~w ~w ', [Action, Words]), say('~w', [Culprit]),
    (   Kind == static_procedure, Culprit = Name/Arity, functor(Head, Name, Arity)
    ->  ( predicate_property(user:Head, built_in) -> write('. It is built in: choose another name')
        ; say('. Declare it with `:- dynamic ~w.`', [Culprit])
        )
    ;   true
    ).
formal(representation_error(Limit)) :- words(Limit, Words), format('cannot represent: ~w', [Words]).
formal(evaluation_error(Problem)) :- words(Problem, Words), format('arithmetic error: ~w', [Words]).
formal(resource_error(memory)) :-
    write('out of memory. Look for a recursion that does not end, or raise --stack-limit or --program-limit').
formal(resource_error(Resource)) :- words(Resource, Words), format('limit reached: ~w', [Words]).
formal(syntax_error(Problem)) :- ( syntax_problem(Problem, Words) -> true ; words(Problem, Words) ), format('syntax error: ~w', [Words]).
formal(format(Problem)) :- format('format: ~w', [Problem]).
formal(format_argument_type(Letter, Culprit)) :- format('format: ~~~w cannot write ', [Letter]), say('~w', [Culprit]).
formal(io_error(Action, Culprit)) :- format('cannot ~w ', [Action]), say('~w', [Culprit]).
formal(python_error(Type, Text)) :- format('Python raised ~w: ~w', [Type, Text]).

syntax_problem(operator_expected, 'operator expected. Is a comma or a full stop missing before this?').
syntax_problem(operator_clash, 'the priorities of the operators clash. Add parentheses').
syntax_problem(unbalanced_brackets, 'the brackets do not balance').
syntax_problem(cannot_start_term, 'a term is missing here').
syntax_problem(end_of_clause, 'the clause ends where a term is needed').
syntax_problem(end_of_file, 'the text ends without a full stop').
syntax_problem(end_of_clause_expected, 'there is more after the full stop').
syntax_problem(end_of_file_in_quoted, 'this quote is not closed').
syntax_problem(end_of_file_in_block_comment, 'this comment is not closed').
syntax_problem(undefined_char_escape, 'unknown escape. Write \\\\ for a backslash').
syntax_problem(illegal_encoding, 'this is not UTF-8. Save the file as UTF-8').
