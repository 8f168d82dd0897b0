% The loaded program as data: its predicates, their clauses and declarations, and the names that their files use.
:- module('$inventory', ['$inventory'/1, '$preamble'/2, '$handle'/2, '$standard'/3, '$mutator'/2]).

:- dynamic((spelt/3,            % the hash of a clause, its predicate's name, and the names of its variables
            begins/3            % a predicate's name and arity, and the line of its first clause
          )).

%  '$inventory'(-Predicates): each is predicate(Module, Name/Arity, Kind, Clauses), in the order of its file. The kind
%  is `static` or `(dynamic)`, and each clause is clause(Head, Body, Names).
'$inventory'(Predicates) :-
    findall(File-(Module:Head), ( visible(Module, Head, Module, File), \+ is_unused_hook(Module:Head) ), Own),
    findall(File-Module, member(File-(Module:_), Own), Pairs),
    sort(Pairs, Sources),
    forall(member(File-Module, Sources), reread(File, Module)),
    maplist(placed, Own, Placed),
    keysort(Placed, Sorted),
    pairs_values(Sorted, Predicates),
    retractall(spelt(_, _, _)), retractall(begins(_, _, _)).

visible(Module, Head, Owner, File) :-
    '$predicates'(_, All),
    member(Module:Name/Arity, All),
    \+ is_library(Module),
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, Owner, _, File).

is_library(Module) :- '$library'(Module, Library), Library == true.

is_unused_hook(Module:Head) :-
    functor(Head, Name, _),
    (   memberchk(Module, [prolog, error]) -> true
    ;   memberchk(Name, [term_expansion, goal_expansion, portray, file_search_path, library_directory, message_hook])
    ),
    '$declared'(Module:Head, multifile), \+ own_clause(Module:Head, _).

% The library gives some hooks clauses of its own.
own_clause(Head, Body) :-
    clause(Head, Body),
    \+ ( Body = Module:_, atom(Module), Module \== system, is_library(Module) ),
    \+ subsumes_term(error:has_type(any, _), Head).

placed(File-(Module:Head), place(Module, File, Line)-predicate(Module, Name/Arity, Kind, Clauses)) :-
    functor(Head, Name, Arity),
    ( begins(Name, Arity, First) -> Line = First ; Line = 0 ),
    ( '$declared'(Module:Head, dynamic) -> Kind = (dynamic) ; Kind = static ),
    findall(clause(Head, Body, Names), ( own_clause(Module:Head, Body), names_of(Head, Body, Names) ), Clauses).

names_of(Head, Body, Names) :-
    ( \+ ground(Head-Body), key(Head, Body, Hash, Name), spelt(Hash, Name, Found) -> Names = Found ; Names = [] ).

key(Head, Body, Hash, Name) :-
    functor(Head, Name, _),
    copy_term(Head-Body, Copy), numbervars(Copy, 0, _), term_hash(Copy, Hash).

% Only names depend on this, so a file that has changed or gone does no harm.
reread(File, Module) :-
    (   atom(File), exists_file(File)
    ->  catch(setup_call_cleanup(open(File, read, In), read_names(In, Module), close(In)), error(_, _), true)
    ;   true
    ).

read_names(In, Module) :-
    repeat,
    catch('$read'(In, Module, Term, Bindings, _, Line), error(syntax_error(Problem), _), true),
    (   ( Term == end_of_file ; Problem == illegal_encoding ) -> !
    ;   callable(Term), as_clause(Term, Qualified, Body), strip_module(Qualified, _, Head), callable(Head),
        note_names(Head, Body, Bindings, Line),
        fail
    ).

as_clause((Head :- Body), Head, Body) :- !.
as_clause((Left --> Right), Head, Body) :- !,
    catch(dcg_translate_rule((Left --> Right), Rule), error(_, _), fail),
    '$expansion':hoisted(Rule, Clause),
    as_clause(Clause, Head, Body).
as_clause(Head, Head, true).

note_names(Head, Body, Bindings, Line) :-
    functor(Head, Name, Arity),
    ( begins(Name, Arity, _) -> true ; assertz(begins(Name, Arity, Line)) ),
    term_variables(Head-Body, Names),
    Names \== [],
    key(Head, Body, Hash, Name),
    maplist(bind_name, Bindings),
    assertz(spelt(Hash, Name, Names)).

bind_name(Name = Variable) :- ignore(Variable = Name).

%  '$handle'(:Goal, -Predicate): what effects.pl knows it by.
'$handle'(Module:Goal, Predicate) :-
    functor(Goal, Name, Arity), functor(General, Name, Arity),
    '$goals'(Module, General, Goals),
    last(Goals, '$goal'(Predicate, _)).

%  '$standard'(+Module, +Goal, -Call): the system's goal, even if the program has its own of that name.
'$standard'(Module, Goal, Call) :-
    ( '$predicate'(Module:Goal, Owner, _, _), \+ is_library(Owner) -> Call = system:Goal ; Call = Goal ).

%  '$mutator'(+Predicates, -Indicator): a mention of one anywhere turns the engine's and-parallelism off.
'$mutator'(Predicates, Name/3) :- member(predicate(_, _, _, Clauses), Predicates), mentions(Clauses, Name), !.

mentions(Term, Name) :-
    (   atom(Term) -> is_mutator(Term), Name = Term
    ;   compound(Term), compound_name_arguments(Term, Functor, Arguments),
        ( is_mutator(Functor), Name = Functor ; member(Argument, Arguments), mentions(Argument, Name) )
    ).

is_mutator(setarg).
is_mutator(nb_setarg).

%  '$preamble'(+Predicates, -Sections): Module-Directives, which restore all that loading left besides clauses.
'$preamble'(Predicates, Sections) :-
    findall(Module, ( current_module(Module), Module \== user, \+ is_library(Module) ), Modules),
    findall(Module-Directive,
            ( member(Module, [user|Modules]), operator(Module, Directive)
            ; member(predicate(Module, Indicator, _, _), Predicates), declaration(Module, Indicator, Directive)
            ; imported(Predicates, Module, Directive)
            ; Module = user, ( quoting(Predicates, Directive) ; setting(Directive) )
            ),
            Directives),
    group_pairs_by_key(Directives, Sections).

operator(Module, Directive) :-
    ( Module == user -> Outer = system ; Outer = user ),
    '$operators'(Outer, _, Inherited), '$operators'(Module, _, Own),
    (   member(op(_, Type, Name), Inherited), \+ memberchk(op(_, Type, Name), Own), Directive = op(0, Type, Name)
    ;   member(Directive, Own), \+ memberchk(Directive, Inherited)
    ).

declaration(Module, Name/Arity, Directive) :-
    functor(Head, Name, Arity),
    (   '$declared'(Module:Head, dynamic), Directive = dynamic(Name/Arity)
    ;   '$declared'(Module:Head, multifile), Directive = multifile(Name/Arity)
    ;   '$predicate'(Module:Head, _, 0, _), '$declared'(Module:Head, discontiguous),
        Directive = discontiguous(Name/Arity)
    ;   '$declared'(Module:Head, exported), Directive = export(Name/Arity)
    ;   once('$meta_head'(Head, Module)), Directive = meta_predicate(Head)
    ).

imported(Predicates, Module, Directive) :-
    visible(Module, Head, Owner, _),
    Owner \== Module,
    functor(Head, Name, Arity),
    (   '$handle'(Module:Head, Handle), \+ '$handle'(Owner:Head, Handle),
        member(predicate(Owner, Original/Arity, _, _), Predicates), functor(Source, Original, Arity),
        '$handle'(Owner:Source, Handle)
    ->  Directive = system:'$import'(Owner:Source, Module:Head)
    ;   Directive = import(Owner:Name/Arity)
    ).

% Lists of codes are printed as lists, so whatever is in double quotes is a string.
quoting(Predicates, set_prolog_flag(double_quotes, string)) :- once(( sub_term(Term, Predicates), string(Term) )).

setting(create_prolog_flag(Flag, Value, [])) :-
    '$flags':flag_value(Flag, Value),
    \+ memberchk(Flag-Value, [ char_conversion-_, debug-_, unknown-error, double_quotes-_, iso-false, occurs_check-_,
                               argv-_ ]).
setting(flag(Key, _, Value)) :- '$quintus':flag_value(Key, Value), atomic(Key).
setting(nb_setval(Name, Value)) :- nb_current(Name, Value), \+ sub_atom(Name, 0, _, _, $).
setting(recordz(Key, Value)) :- recorded(Key, Value).
