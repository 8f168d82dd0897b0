% Reading and writing terms, and operators.
:- module('$notation',
          [ read/1, read/2, read_term/2, read_term/3, write/1, writeln/1, writeln/2, print/1, print/2, writeq/1,
            writeq/2, write_canonical/1, write_canonical/2, write_term/2, write_term/3, op/3, current_op/3,
            char_conversion/2, current_char_conversion/2
          ]).

:- dynamic((user:portray/1, converts/2)).
:- multifile(user:portray/1).

read(Term) :- read(current_input, Term).
read(Stream, Term) :- '$source_module'(Module), '$read'(Stream, Module, Term, _, _, _).

read_term(Term, Options) :- read_term(current_input, Term, Options).
read_term(Stream, Term, Options) :-
    must_be(list, Options),
    maplist(check_option(read_option), Options),
    '$source_module'(Default),
    option(module(Module), Options, Default),
    current_prolog_flag(double_quotes, Usual),
    option(double_quotes(Quotes), Options, Usual),
    option(syntax_errors(Action), Options, error),
    catch(setup_call_cleanup(set_prolog_flag(double_quotes, Quotes),
                             '$read'(Stream, Module, Read, Names, Lone, _),
                             set_prolog_flag(double_quotes, Usual)),
          error(syntax_error(Problem), Place),
          syntax_failure(Action, error(syntax_error(Problem), Place))),
    term_variables(Read, Variables),
    Term = Read,
    maplist(answer_option(Variables, Names, Lone), Options).

syntax_failure(error, Error) :- throw(Error).
syntax_failure(fail, Error) :- print_message(error, Error), fail.

answer_option(Variables, Names, Lone, Option) :-
    (   Option = variables(Given) -> Given = Variables
    ;   Option = variable_names(Given) -> Given = Names
    ;   Option = singletons(Given) -> Given = Lone
    ;   true
    ).

check_option(Domain, Option) :-
    (   var(Option) -> instantiation_error(Option)
    ;   compound(Option), functor(Option, Name, 1), known_option(Domain, Name, Type)
    ->  arg(1, Option, Value),
        ( Type == any -> true ; var(Value) -> instantiation_error(Value) ; is_of_type(Type, Value) -> true
        ; domain_error(Domain, Option)
        )
    ;   domain_error(Domain, Option)
    ).

known_option(read_option, Name, any) :-
    memberchk(Name, [variables, variable_names, singletons, module, double_quotes, syntax_errors, term_position]).
known_option(write_option, Name, boolean) :-
    memberchk(Name, [quoted, ignore_ops, numbervars, portray, cycles, fullstop, nl, dotlists, partial]).
known_option(write_option, Name, nonneg) :- memberchk(Name, [priority, max_depth]).
known_option(write_option, Name, atom) :- memberchk(Name, [module, spacing]).
known_option(write_option, variable_names, list).

write(Term) :- write(current_output, Term).
writeln(Term) :- writeln(current_output, Term).
writeln(Stream, Term) :- write(Stream, Term), nl(Stream).
writeq(Term) :- writeq(current_output, Term).
writeq(Stream, Term) :- '$write'(Stream, Term, [quoted, numbervars], 1200, 0, user).
print(Term) :- print(current_output, Term).
print(Stream, Term) :- write_term(Stream, Term, [portray(true), numbervars(true), quoted(true)]).

write_canonical(Term) :- write_canonical(current_output, Term).
write_canonical(Stream, Term) :-
    \+ \+ ( copy_term_nat(Term, Copy),
            name_variables(Copy),
            '$write'(Stream, Copy, [quoted, ignore_ops, verbatim], 1200, 0, user)
          ).

% A variable that occurs once is written as _.
name_variables(Term) :-
    term_variables(Term, Variables),
    ( acyclic_term(Term) -> occurrences(Term, All, []), msort(All, Sorted), name_lone(Sorted) ; true ),
    include(var, Variables, Shared),
    foldl(name_shared, Shared, 0, _).

occurrences(Term, Found, Rest) :-
    (   var(Term) -> Found = [Term|Rest]
    ;   compound(Term) -> Term =.. [_|Arguments], foldl(occurrences, Arguments, Found, Rest)
    ;   Found = Rest
    ).

name_lone([]).
name_lone([Variable|Sorted]) :-
    skip_same(Sorted, Variable, Rest),
    ( Sorted = [Next|_], Next == Variable -> true ; Variable = '$verbatim'('_') ),
    name_lone(Rest).

skip_same([Next|Sorted], Variable, Rest) :- Next == Variable, !, skip_same(Sorted, Variable, Rest).
skip_same(Rest, _, Rest).

name_shared('$verbatim'(Name), Number, Next) :- format(atom(Name), '~w', ['$VAR'(Number)]), Next is Number + 1.

write_term(Term, Options) :- write_term(current_output, Term, Options).
write_term(Stream, Term, Options) :-
    must_be(list, Options),
    maplist(check_option(write_option), Options),
    option(priority(Priority), Options, 1200),
    option(max_depth(Depth), Options, 0),
    option(module(Module), Options, user),
    option(variable_names(Names), Options, []),
    convlist(style, Options, Styles),
    (   Names == [], \+ portrays(Options)
    ->  '$write'(Stream, Term, Styles, Priority, Depth, Module)
    ;   \+ \+ ( copy_term_nat(Term-Names, Copy-Named),
                ( portrays(Options) -> portrayed(Copy, Shown) ; Shown = Copy ),
                maplist(name_variable, Named),
                '$write'(Stream, Shown, [verbatim|Styles], Priority, Depth, Module)
              )
    ),
    ( option(nl(true), Options) -> nl(Stream) ; option(fullstop(true), Options) -> write(Stream, ' ') ; true ).

style(quoted(true), quoted).
style(ignore_ops(true), ignore_ops).
style(numbervars(true), numbervars).
style(fullstop(true), fullstop).
style(spacing(next_argument), spaced).

name_variable(Binding) :-
    ( Binding = (Name = Variable), atom(Name) -> true ; domain_error(write_option, variable_names([Binding])) ),
    ignore(Variable = '$verbatim'(Name)).

portrays(Options) :- option(portray(true), Options), \+ \+ clause(user:portray(_), _).

portrayed(Term, Shown) :-
    (   var(Term) -> Shown = Term
    ;   with_output_to(string(Text), user:portray(Term)) -> Shown = '$verbatim'(Text)
    ;   Term = [_|_] -> portrayed_elements(Term, Shown)
    ;   compound(Term) -> mapargs(portrayed, Term, Shown)
    ;   Shown = Term
    ).

portrayed_elements(List, Shown) :-
    (   List == [] -> Shown = []
    ;   nonvar(List), List = [Head|Tail] -> Shown = [First|Rest], portrayed(Head, First), portrayed_elements(Tail, Rest)
    ;   portrayed(List, Shown)
    ).

op(Priority, Type, Qualified) :-
    strip_module(Qualified, Module, Given),
    must_be(integer, Priority),
    must_be(atom, Type),
    ( between(0, 1200, Priority) -> true ; domain_error(operator_priority, Priority) ),
    ( place(Type, _) -> true ; domain_error(operator_specifier, Type) ),
    ( atom(Given), Given \== [] -> Names = [Given] ; must_be(list, Given), Names = Given ),
    maplist(check_operator(Module, Priority, Type), Names),
    maplist('$op'(Module, Priority, Type), Names).

place(fx, prefix).    place(fy, prefix).
place(xfx, infix).    place(xfy, infix).    place(yfx, infix).
place(xf, postfix).   place(yf, postfix).

check_operator(Module, Priority, Type, Name) :-
    must_be(atom, Name),
    place(Type, Place),
    (   Name == ',' -> permission_error(modify, operator, Name)
    ;   refused(Module, Priority, Place, Name) -> permission_error(create, operator, Name)
    ;   true
    ).

refused(_, _, _, []).
refused(_, _, _, {}).
refused(_, Priority, Place, '|') :- Priority > 0, ( Priority < 1001 ; Place \== infix ).
refused(Module, Priority, Place, Name) :-
    Priority > 0,
    current_prolog_flag(iso, true),
    current_op(_, Type, Module:Name),
    place(Type, Other),
    msort([Place, Other], [infix, postfix]).

current_op(Priority, Type, Qualified) :-
    strip_module(Qualified, Module, Name),
    (   ( var(Priority) ; integer(Priority), between(0, 1200, Priority) ) -> true
    ;   domain_error(operator_priority, Priority)
    ),
    ( \+ place(Type, _) -> domain_error(operator_specifier, Type) ; var(Name) -> true ; must_be(atom, Name) ),
    '$operators'(Module, Name, Operators),
    member(op(Priority, Type, Name), Operators).

% The table is kept, but the flag char_conversion is always off, so reading does not use it.
char_conversion(From, To) :-
    must_be(char, From), must_be(char, To),
    retractall(converts(From, _)),
    ( From == To -> true ; assertz(converts(From, To)) ).

current_char_conversion(From, To) :-
    ( var(From) -> converts(From, To) ; must_be(char, From), ( converts(From, Other) -> To = Other ; To = From ) ).
