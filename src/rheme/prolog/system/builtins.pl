% The table of built-in predicates, with their modes and effects.
%
% A mode is + (must be bound), - (a result), ? (either), @ (is only looked at), or that of a meta-predicate:
% a number (a goal that lacks so many arguments), ^ (a goal with quantifiers), // (a grammar body) or : (relative to
% a module). No program may define its own `iso` predicate. The effects are:
%
%   pure      it depends on its arguments alone, and only binds them
%   control   it has only the effects of the goals that it calls
%   local     it changes terms, or the bags of findall/3, so a worker may do it to its own
%   reads     it also depends on the database, global variables, flags or operators
%   changes   it changes those, or a term
%   acts      it does input or output, or anything else
:- module('$builtins', [builtin_property/3]).

builtin_property(Modes, Standard, Effect) :- builtin(Modes, Standard, Effect).
builtin_property(builtin_property(?, ?, ?), extra, pure).

:- dynamic('$builtins':builtin/3).

declare(Standard, Effect, Predicates) :- forall(member(Modes, Predicates), declare_one(Modes, Standard, Effect)).

declare_one(Modes, Standard, Effect) :-
    assertz('$builtins':builtin(Modes, Standard, Effect)),
    '$predicate'(system:Modes, Module, _, _),
    Modes =.. [_|Kinds],
    ( member(Kind, Kinds), \+ memberchk(Kind, [+, -, ?, @]) -> '$declarations':declare_meta(Module, Modes) ; true ),
    ( Effect == pure -> '$declare'(Module:Modes, pure) ; true ),
    ( Effect == pure, maplist(==(@), Kinds) -> '$declare'(Module:Modes, inspects) ; true ),
    ( memberchk(Effect, [changes, acts]) -> '$declare'(Module:Modes, acting) ; true ),
    ( memberchk(Effect, [local, scouting]) -> '$declare'(Module:Modes, Effect) ; true ),
    ( Standard == iso -> '$declare'(Module:Modes, iso) ; true ).

% Control
:- declare(iso, control,
    [ (0, 0), (0 ; 0), (0 -> 0), \+ 0, once(0), catch(0, ?, 0), call(0), call(1, ?), call(2, ?, ?),
      call(3, ?, ?, ?), call(4, ?, ?, ?, ?), call(5, ?, ?, ?, ?, ?), call(6, ?, ?, ?, ?, ?, ?),
      call(7, ?, ?, ?, ?, ?, ?, ?), (0 *-> 0), !, repeat, throw(+) ]).
:- declare(extra, control,
    [ call(8, ?, ?, ?, ?, ?, ?, ?, ?), call(9, ?, ?, ?, ?, ?, ?, ?, ?, ?), call(:, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?),
      call(:, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?), not(0), ignore(0), forall(0, 0), (?) ^ 0, phrase(//, ?),
      phrase(//, ?, ?), findall(?, 0, -, ?) ]).
:- declare(iso, control, [findall(?, 0, -), bagof(?, ^, -), setof(?, ^, -)]).
:- declare(iso, pure, [true, fail, false]).
:- declare(extra, acts,
    [ setup_call_cleanup(0, 0, 0), call_cleanup(0, 0), call_with_time_limit(+, 0), abort, garbage_collect ]).
:- declare(iso, acts, [halt, halt(+)]).

:- declare(extra, control, [&(0, 0), =>(0, 0)]).
:- declare(extra, pure, [indep(@, @), indep(@), dep(@)]).

% The system's own. Any native one that is not listed acts.
:- declare(internal, pure,
    [ '$skip_list'(-, @, -), '$qualify'(+, ?, -), '$piece'(+, +, +, +, ?), '$find'(+, +, +, +, -), '$text'(+, +, -),
      '$is_text'(@), '$in_class'(@, @), '$cases'(+, -, -), '$recased'(+, +, +, -) ]).
:- declare(internal, local,
    [ '$open_bag'(@), '$add_solution'(@), '$close_bag'(-, ?), '$bag_is_full', '$empty_bag'(-), '$caught'(-), '$looked',
      '$replayed', '$nth_clause'(+, +, -), '$goals'(+, +, -), '$nature'(+, -), '$noted'(+, -), '$note'(+, +) ]).
:- declare(internal, scouting,
    [ '$frame'(-, -, -, -), '$unfolding'(+), '$probe'(+, +), '$probed'(-), '$post'(+, +), '$begin_memo'(+, +, -),
      '$solved'(+, +, +), '$end_memo'(+, ?), '$more'(+, +, -) ]).

% Types and comparison
:- declare(iso, pure,
    [ var(@), nonvar(@), atom(@), integer(@), float(@), number(@), atomic(@), compound(@), callable(@), ground(@),
      acyclic_term(@), ==(@, @), \==(@, @), @<(@, @), @>(@, @), @=<(@, @), @>=(@, @), compare(?, @, @), =(?, ?),
      \=(@, @), unify_with_occurs_check(?, ?), subsumes_term(@, @) ]).
:- declare(extra, pure, [string(@), is_list(@), cyclic_term(@), =@=(@, @), \=@=(@, @), ?=(@, @), unifiable(@, @, -)]).

% Arithmetic
:- declare(iso, pure, [is(-, +), <(+, +), =<(+, +), >(+, +), >=(+, +), =:=(+, +), =\=(+, +)]).
:- declare(extra, pure, [between(+, +, ?), succ(?, ?), plus(?, ?, ?), divmod(+, +, -, -)]).
:- declare(extra, changes, [set_random(+)]).

% Terms and lists
:- declare(iso, pure,
    [ functor(?, ?, ?), arg(?, +, ?), =..(?, ?), copy_term(@, -), term_variables(@, -), sort(+, -), keysort(+, -) ]).
:- declare(extra, pure,
    [ copy_term_nat(@, -), duplicate_term(@, -), term_variables(@, -, ?), numbervars(?), numbervars(?, +, -),
      compound_name_arity(?, ?, ?), compound_name_arguments(?, ?, ?), term_hash(@, -), length(?, ?), msort(+, -),
      sort(+, +, +, -), strip_module(:, -, -), attvar(@), get_attr(@, +, -), get_attrs(@, -), term_attvars(@, -) ]).
:- declare(extra, local, [setarg(+, +, ?), nb_setarg(+, +, +), put_attr(?, +, ?), del_attr(?, +), del_attrs(?)]).

% Text
:- declare(iso, pure,
    [ atom_codes(?, ?), atom_chars(?, ?), char_code(?, ?), atom_length(+, -), atom_concat(?, ?, ?),
      sub_atom(+, ?, ?, ?, ?), number_codes(?, ?), number_chars(?, ?) ]).
:- declare(extra, pure,
    [ name(?, ?), atom_number(?, ?), atom_string(?, ?), number_string(?, ?), string_codes(?, ?), string_chars(?, ?),
      string_length(+, -), string_code(+, +, -), string_concat(?, ?, ?), text_concat(?, ?, ?), text_to_string(+, -),
      sub_string(+, ?, ?, ?, ?), split_string(+, +, +, -), atomic_list_concat(+, -), atomic_list_concat(?, +, ?),
      atomics_to_string(+, -), upcase_atom(+, -), downcase_atom(+, -), string_upper(+, -), string_lower(+, -),
      char_type(?, ?), code_type(?, ?) ]).
:- declare(extra, reads, [atom_to_term(+, -, -)]).
:- declare(extra, acts,
    [ term_to_atom(?, ?), term_string(?, ?), term_string(?, ?, +), read_term_from_atom(+, -, +),
      normalize_space(+, +), sformat(-, +, :), write_to_codes(@, -) ]).

% The database
:- declare(iso, reads, [clause(:, ?), current_predicate(:)]).
:- declare(extra, reads,
    [ clause(:, ?, ?), instance(+, -), current_predicate(?, :), predicate_property(:, ?), nb_getval(+, -),
      b_getval(+, -), nb_current(?, ?) ]).
:- declare(iso, changes,
    [ asserta(:), assertz(:), retract(:), retractall(:), abolish(:), dynamic(:), multifile(:), discontiguous(:) ]).
:- declare(extra, changes,
    [ assert(:), assert(:, -), asserta(:, -), assertz(:, -), erase(+), abolish(:, +), meta_predicate(:),
      nb_setval(+, +), b_setval(+, ?), nb_delete(+) ]).
:- declare(extra, pure, [module_transparent(@), public(@), volatile(@), mode(@), require(@)]).

% Flags and operators
:- declare(iso, reads, [current_prolog_flag(?, ?), current_op(?, ?, :), current_char_conversion(?, ?)]).
:- declare(iso, changes, [set_prolog_flag(+, +), op(+, +, :), char_conversion(+, +)]).
:- declare(extra, changes, [create_prolog_flag(+, +, +), style_check(+)]).
:- declare(extra, acts, [statistics, statistics(+, -), time(0)]).

% Streams
:- declare(iso, acts,
    [ open(+, +, -), open(+, +, -, +), close(+), close(+, +), current_input(?), current_output(?), set_input(+),
      set_output(+), flush_output, flush_output(+), stream_property(?, ?), set_stream_position(+, +),
      at_end_of_stream, at_end_of_stream(+), get_char(-), get_char(+, -), peek_char(-), peek_char(+, -),
      get_code(-), get_code(+, -), peek_code(-), peek_code(+, -), get_byte(-), get_byte(+, -), peek_byte(-),
      peek_byte(+, -), put_char(+), put_char(+, +), put_code(+), put_code(+, +), put_byte(+), put_byte(+, +), nl,
      nl(+), read(-), read(+, -), read_term(-, +), read_term(+, -, +), write(@), write(+, @), writeq(@),
      writeq(+, @), write_canonical(@), write_canonical(+, @), write_term(@, +), write_term(+, @, +) ]).
:- declare(extra, acts,
    [ is_stream(@), open_string(+, -), set_stream(+, +), line_count(+, -), line_position(+, -),
      character_count(+, -), with_output_to(+, 0), read_string(+, ?, -), read_string(+, +, +, -, -),
      get_single_char(-), prompt(-, +), writeln(@), writeln(+, @), print(@), print(+, @), format(+), format(+, :),
      format(+, +, :), print_message(+, +), print_message_lines(+, +, +) ]).

% Loading
:- declare(extra, acts,
    [ consult(:), reconsult(:), ensure_loaded(:), load_files(:), load_files(:, +), use_module(:),
      use_module(:, +), reexport(:), reexport(:, +), export(:), import(+), module(+), initialization(0),
      initialization(0, +), expand_term(+, -), expand_goal(+, -) ]).
:- declare(extra, reads, [current_module(?), prolog_load_context(?, ?), source_location(-, -), source_file(?)]).
:- declare(extra, pure, [dcg_translate_rule(+, -), feature(?, +, ?)]).

% The operating system, the tracer and the parser
:- declare(extra, acts,
    [ absolute_file_name(+, -), absolute_file_name(+, ?, ?), exists_file(+), exists_directory(+), delete_file(+),
      rename_file(+, +), make_directory(+), directory_files(+, -), file_base_name(+, -), file_directory_name(+, -),
      file_name_extension(?, ?, ?), directory_file_path(+, +, -), working_directory(-, +), tmp_file(+, -),
      size_file(+, -), time_file(+, -), access_file(+, +), getenv(+, -), get_time(-), sleep(+), trace, notrace,
      debug, nodebug, spy(:), nospy(:), leash(+), rheme_parse(+, +, -), rheme_parse(+, +, -, -) ]).
:- declare(extra, acts,
    [make, tracing, nospyall, setenv(+, +), expand_file_name(+, -), delete_directory(+), is_absolute_file_name(+)]).
