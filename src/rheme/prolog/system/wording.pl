% Errors and warnings in words: what is wrong, and what to try.
:- module('$wording', ['$wording'/1, '$say'/2]).

%  Fails if the message is not one of the system's.
'$wording'(Message) :- message(Message).
'$say'(Format, Terms) :- say(Format, Terms).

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
    (   ground(Indicator), Indicator = Name/Arity, \+ is_arithmetic(Formal), \+ atom_concat($, _, Name)
    ->  format('~q/~d: ', [Name, Arity])
    ;   true
    ),
    (   Formal = syntax_error(Problem), slip(Context, Problem, Slip)
    ->  format('syntax error: ~w', [Slip])
    ;   formal(Formal)
    ),
    (   atomic(Detail) -> format(' (~w)', [Detail])
    ;   nonvar(Context), Context = position(Line, Column, _), \+ prolog_load_context(file, _)
    ->  format(' (line ~d, column ~d)', [Line, Column])
    ;   true
    ).
message(format(Format, Arguments)) :- format(Format, Arguments).
message(unhandled_exception(Ball)) :- '$message_text'(Ball, Text), write(Text).
message('$abandoned') :- write(abandoned).
message(one_sided_rule) :- write('rules with => are not supported. Write `Head :- Guard, !, Body`').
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

% The context of these is a step of the evaluation, which the program does not name.
is_arithmetic(type_error(evaluable, _)).
is_arithmetic(evaluation_error(_)).

slip(Context, Problem, Slip) :-
    nonvar(Context), Context = position(Line, Column, _),
    memberchk(Problem, [operator_expected, cannot_start_term, illegal_character]),
    prolog_load_context(file, Path),
    '$host'(syntax_slip, [Path, Line, Column], Slip).

formal(instantiation_error) :- write('an argument is not sufficiently instantiated').
formal(uninstantiation_error(Culprit)) :- say('expected an unbound variable, found ~w', [Culprit]).
formal(type_error(evaluable, Indicator)) :- say('~w is not a number or an arithmetic function', [Indicator]).
formal(type_error(Type, Culprit)) :-
    words(Type, Words), format('type error: expected ~w, ', [Words]), say('found ~w', [Culprit]),
    (   memberchk(Type, [atom, atomic, text, string]), is_list(Culprit), Culprit \== [],
        forall(member(Code, Culprit), ( integer(Code), between(32, 0xD7FF, Code) ))
    ->  write('. Double quotes make codes: use single quotes, or say `:- set_prolog_flag(double_quotes, string).`')
    ;   true
    ).
formal(domain_error(flag_value, Flag+Value)) :- say('the flag ~w cannot be ~w', [Flag, Value]).
formal(domain_error(Domain, Culprit)) :-
    words(Domain, Words), format('domain error: expected ~w, ', [Words]), say('found ~w', [Culprit]).
formal(existence_error(procedure, Indicator)) :-
    say('unknown procedure ~w', [Indicator]),
    strip_module(Indicator, Module, Plain),
    ( Plain = Name/_ -> true ; Name = Plain ),
    '$predicates'(_, All),
    findall([Other, Arity], ( member(Owner:Other/Arity, All), memberchk(Owner, [Module, user, system]) ), Known),
    (   lacking(Names, Feature), memberchk(Name, Names) -> format('. This Prolog has no ~w', [Feature])
    ;   atom(Name), '$host'(nearest_predicate, [Name, Known], [Meant, Count]), Meant/Count \== Plain
    ->  say('. Did you mean ~w?', [Meant/Count])
    ;   true
    ).
formal(existence_error(source_sink, library(Name))) :-
    say('there is no ~w. To use a copy of your own, name its folder with library_directory/1', [library(Name)]).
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
formal(syntax_error(Problem)) :-
    ( syntax_problem(Problem, Words) -> true ; words(Problem, Words) ),
    format('syntax error: ~w', [Words]).
formal(format(Problem)) :- format('format: ~w', [Problem]).
formal(format_argument_type(Letter, Culprit)) :- format('format: ~~~w cannot write ', [Letter]), say('~w', [Culprit]).
formal(io_error(Action, Culprit)) :- format('cannot ~w ', [Action]), say('~w', [Culprit]).
formal(grammar_error(Text)) :- write(Text).
formal(python_error(Type, Text)) :- format('Python raised ~w: ~w', [Type, Text]).

lacking([table, abolish_all_tables, tnot], tabling).
lacking([thread_create, thread_join, thread_self, thread_local, mutex_create, with_mutex], threads).
lacking([get_dict, put_dict, is_dict, dict_pairs], dicts).
lacking([begin_tests, end_tests, run_tests], plunit).
lacking([shell, process_create], 'way to start a process, except through a Python predicate').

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
