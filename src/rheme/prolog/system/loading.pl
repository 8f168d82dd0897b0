% Loading files.
:- module('$loading',
          [ consult/1, reconsult/1, ensure_loaded/1, load_files/1, load_files/2, use_module/1, use_module/2,
            reexport/1, reexport/2, make/0, (initialization)/1, (initialization)/2, prolog_load_context/2,
            source_location/2, source_file/1, style_check/1, '$load_text'/2
          ]).

:- dynamic((loading/2,          % a file and its stream, innermost first
            loaded/2,           % a file, and when it had last changed
            module_in/2,        % a file, and the module that it declares
            afterwards/3,       % a file, a place in it, and a goal to run once it is loaded
            unchecked/1         % a kind of warning that is turned off
          )).

% These libraries of other systems are always there.
provided(Name) :-
    memberchk(Name, [ aggregate, apply, apply_macros, assoc, backcomp, between, charsio, debug, dialect, dif, edinburgh,
                      error, filesex, gensym, heaps, listing, lists, main, occurs, option, ordsets, pairs, pio,
                      pure_input, quintus, random, readutil, rheme, solution_sequences, statistics, strings, system,
                      terms, time, when, yall, ansi_term, codesio ]).

consult(Files) :- load_files(Files, []).
reconsult(Files) :- load_files(Files, []).
ensure_loaded(Files) :- load_files(Files, [if(not_loaded)]).
use_module(Files) :- load_files(Files, [if(not_loaded)]).
use_module(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports)]).
reexport(Files) :- load_files(Files, [if(not_loaded), reexport(true)]).
reexport(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports), reexport(true)]).

% A file without a module of its own is loaded again into `user`.
make :-
    forall(( loaded(Path, Time), exists_file(Path), \+ time_file(Path, Time) ), load_file(Path, user, [])).

load_files(Files) :- load_files(Files, []).
load_files(Qualified, Options) :-
    strip_module(Qualified, Module, Files),
    (   var(Files) -> instantiation_error(Files)
    ;   is_list(Files), \+ ( Files = [Code|_], integer(Code) )
    ->  forall(member(File, Files), load_files(Module:File, Options))
    ;   Files = library(Name), provided(Name) -> true
    ;   Files == library(dcg/basics) -> '$import_from'('$dcg_basics', Module, Options)
    ;   Files == user -> load_stream(user, user_input, Module, Options)
    ;   option(stream(In), Options) -> load_stream(Files, In, Module, Options)
    ;   absolute_file_name(Files, Path, [file_type(prolog), access(read)]),
        load_file(Path, Module, Options)
    ).

% Texts that have not been given a name add to each other.
'$load_text'(Name, Text) :-
    ( Name == text -> true ; '$forget_file'(Name) ),
    setup_call_cleanup(open_string(Text, In), load_stream(Name, In, user, []), close(In)).

load_file(Path, Module, Options) :-
    time_file(Path, Time),
    option(if(Condition), Options, true),
    (   ( Condition == not_loaded, loaded(Path, _) ; Condition == changed, loaded(Path, Time) ; loading(Path, _) )
    ->  forall(module_in(Path, Declared), '$import_from'(Declared, Module, Options))
    ;   ( retract(loaded(Path, _)) -> '$forget_file'(Path) ; true ),
        assertz(loaded(Path, Time)),
        option(encoding(Encoding), Options, utf8),
        setup_call_cleanup(open(Path, read, In, [encoding(Encoding)]),
                           load_stream(Path, In, Module, Options),
                           close(In))
    ).

load_stream(File, In, Module, Options) :-
    '$source_module'(Outer),
    current_prolog_flag(double_quotes, Quotes),
    findall(Kind, unchecked(Kind), Unchecked),
    retractall(module_in(File, _)),
    setup_call_cleanup(module(Module), read_file(File, In, File), restore(Outer, Quotes, Unchecked)),
    forall(module_in(File, Declared), '$import_from'(Declared, Module, Options)),
    forall(retract(afterwards(File, Place, Goal)), initialise(Place, Goal)).

% To annotate a script is not to run it. What the files that it loads set up is still needed.
initialise(_, Goal) :- '$global'('$postponed', Goals), \+ loading(_, _), !,
    append(Goals, [Goal], All), nb_setval('$postponed', All).
initialise(Place, Goal) :-
    (   catch(Goal, Error, true)
    ->  ( var(Error) -> true ; Error == time_limit_exceeded -> throw(Error) ; '$report'(Place, Error) )
    ;   print_message(warning, '$at'(Place, failed(Goal)))
    ).

restore(Module, Quotes, Unchecked) :-
    module(Module),
    set_prolog_flag(double_quotes, Quotes),
    retractall(unchecked(_)),
    forall(member(Kind, Unchecked), assertz(unchecked(Kind))).

%  The source is the file that the clauses belong to: another one, if this is included.
read_file(File, In, Source) :-
    ( '$global'('$line', Line) -> true ; Line = 0 ),
    setup_call_cleanup(asserta(loading(File, In), Reference),
                       ( skip_script_line(In), read_terms(In, Source, []) ),
                       ( erase(Reference), nb_setval('$line', Line) )).

skip_script_line(In) :- ( peek_char(In, #) -> skip(In, 0'\n) ; true ).

%  The conditions say of each open `:- if` whether its part is being `taken`, is `awaited`, or is `done`.
read_terms(In, Source, Conditions0) :-
    '$source_module'(Module),
    catch('$read'(In, Module, Term, _, Lone, Line), error(syntax_error(Problem), Place), true),
    (   nonvar(Problem)
    ->  ( is_taken(Conditions0) -> print_message(error, error(syntax_error(Problem), Place)) ; true ),
        % A file that is not UTF-8 from its first letter on would give an error for each line.
        ( Problem == illegal_encoding, Place = position(1, 1, _) -> true ; read_terms(In, Source, Conditions0) )
    ;   nb_setval('$line', Line),
        (   nonvar(Term), Term = (:- Directive), nonvar(Directive),
            conditional(Directive, Module, Conditions0, Conditions)
        ->  true
        ;   Conditions = Conditions0,
            ( is_taken(Conditions) -> \+ \+ reporting(take_term(Term, Lone, Source)) ; true )
        ),
        (   Term \== end_of_file -> read_terms(In, Source, Conditions)
        ;   Conditions == [] -> true
        ;   print_message(error, unfinished_conditional)
        )
    ).

is_taken([]).
is_taken([taken|_]).

conditional(if(Goal), Module, Outer, [State|Outer]) :- ( is_taken(Outer) -> tested(Module:Goal, State) ; State = done ).
conditional(elif(Goal), Module, [Old|Outer], [State|Outer]) :-
    ( Old == awaited -> tested(Module:Goal, State) ; State = done ).
conditional(else, _, [Old|Outer], [State|Outer]) :- ( Old == awaited -> State = taken ; State = done ).
conditional(endif, _, [_|Outer], Outer).

tested(Goal, State) :- ( catch(Goal, Error, ( '$report'(Error), fail )) -> State = taken ; State = awaited ).

reporting(Goal) :- catch(Goal, Error, report(Error)).

report(Error) :- ( Error == time_limit_exceeded -> throw(Error) ; '$report'(Error) ).

take_term(Term, Lone, Source) :-
    (   Lone \== [], Term \= (:- _), \+ unchecked(singleton), convlist(unmarked_name, Lone, [Name|Names])
    ->  print_message(warning, singletons([Name|Names]))
    ;   true
    ),
    expand_term(Term, Expanded),
    ( is_list(Expanded) -> forall(member(Clause, Expanded), take(Clause, Source)) ; take(Expanded, Source) ).

unmarked_name(Name = _, Name) :- \+ sub_atom(Name, 0, _, _, '_').

take(Term, Source) :-
    '$source_module'(Module),
    (   var(Term) -> instantiation_error(Term)
    ;   ( Term = (:- Directive) ; Term = (?- Directive) ) -> directive(Directive, Module, Source)
    ;   Term == end_of_file -> true
    ;   Term = (_ => _) -> print_message(error, one_sided_rule)
    ;   '$load_clause'(Term, Module, Source, Remark),
        (   ( Remark == [] ; Remark = discontiguous(_), unchecked(discontiguous) ) -> true
        ;   print_message(warning, Remark)
        )
    ).

directive(Directive, _, _) :- var(Directive), !, instantiation_error(Directive).
directive(module(Module, Exports), _, Source) :- !,
    '$begin_module'(Module, Exports),
    assertz(module_in(Source, Module)).
directive(include(File), _, Source) :- !,
    absolute_file_name(File, Path, [file_type(prolog), access(read)]),
    ( loading(Path, _) -> permission_error(include, source_sink, File) ; true ),
    setup_call_cleanup(open(Path, read, In), read_file(Path, In, Source), close(In)).
directive(encoding(Encoding), _, _) :- !, prolog_load_context(stream, In), set_stream(In, encoding(Encoding)).
directive(Directive, Module, _) :- run(Module:Directive).

run(Goal) :- ( call(Goal) -> true ; print_message(warning, failed(Goal)) ).

initialization(Goal) :-
    (   source_location(File, Line)
    ->  prolog_load_context(source, Source), assertz(afterwards(Source, File:Line, Goal))
    ;   run(Goal)
    ).

initialization(Goal, When) :-
    (   When == now -> run(Goal)
    ;   When == main -> nb_setval('$main', '$loading':run_main(Goal))
    ;   initialization(Goal)
    ).

% A script may define main/1 alone, to be given its arguments.
run_main(Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   Goal == main, \+ current_predicate(Module:main/0), current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Arguments), call(Module:main, Arguments)
    ;   call(Qualified)
    ).

prolog_load_context(Key, Value) :- once(loading(File, In)), load_context(Key, File, In, Value).

load_context(module, _, _, Module) :- '$source_module'(Module).
load_context(file, File, _, File).
load_context(source, _, _, Source) :- once(( loading(Source, _), loaded(Source, _) ; loading(Source, _) )).
load_context(directory, File, _, Folder) :- file_directory_name(File, Folder).
load_context(stream, _, In, In).

source_location(File, Line) :- once(loading(File, _)), '$global'('$line', Line).
source_file(File) :- loaded(File, _).

style_check(Change) :-
    (   var(Change) -> instantiation_error(Change)
    ;   is_list(Change) -> maplist(style_check, Change)
    ;   Change = +Kind -> retractall(unchecked(Kind))
    ;   Change = -Kind -> assertz(unchecked(Kind))
    ;   Change = ?(Kind) -> \+ unchecked(Kind)
    ;   type_error(style_name, Change)
    ).
