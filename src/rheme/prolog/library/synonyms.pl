% Other names that programs for SWI-Prolog use for what is here already.
:- module('$synonyms',
          [ checklist/2, sublist/3, merge_set/3, atomic_concat/3, string_lines/2, atom_to_chars/2,
            format_to_chars/3, format_to_codes/3, read_from_chars/2, read_from_codes/2, with_output_to_chars/2,
            with_output_to_codes/2, ansi_format/3, catch_with_backtrace/3, call_dcg/3, prolog_flag/2, get_flag/2,
            set_flag/2
          ]).

:- meta_predicate checklist(1, ?), sublist(1, ?, ?), with_output_to_chars(0, -), with_output_to_codes(0, -),
                  catch_with_backtrace(0, ?, 0), call_dcg(//, ?, ?), ansi_format(+, +, :).

checklist(Goal, List) :- maplist(Goal, List).
sublist(Goal, List, Included) :- include(Goal, List, Included).
merge_set(A, B, Union) :- ord_union(A, B, Union).
atomic_concat(A, B, Atom) :- atomic_list_concat([A, B], Atom).

string_lines(String, Lines) :-
    (   var(String)
    ->  with_output_to(string(String), forall(member(Line, Lines), format('~s~n', [Line])))
    ;   split_string(String, '\n', '\r', Parts),
        ( append(Full, [Last], Parts), string_length(Last, 0) -> Lines = Full ; Lines = Parts )
    ).

% In these old names, "chars" are codes.
atom_to_chars(Term, Codes) :- format(codes(Codes), '~w', [Term]).
format_to_chars(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
read_from_chars(Codes, Term) :- atom_to_term(Codes, Term, _).
read_from_codes(Codes, Term) :- atom_to_term(Codes, Term, _).
with_output_to_chars(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

% There are no colours, and no backtraces.
ansi_format(_, Format, Arguments) :- format(Format, Arguments).
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

% Unlike phrase/3, this takes states that are not lists.
call_dcg(Qualified, From, To) :-
    strip_module(Qualified, Module, Body),
    must_be(nonvar, Body),
    dcg_translate_rule((rule --> Body), (rule(From, To) :- Goal)),
    call(Module:Goal).

prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).
get_flag(Key, Value) :- flag(Key, Current, Current), Value = Current.
set_flag(Key, Value) :- flag(Key, _, Value).
