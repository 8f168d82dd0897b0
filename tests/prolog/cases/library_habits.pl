% What programs for SWI-Prolog use without loading anything.

renamed(a, b).
step(From, To) :- To is From + 1.
all([Code|Codes]) --> [Code], !, all(Codes).
all([]) --> [].

with_file(Encoding, Text, File, Goal) :-
    tmp_file(habits, File),
    setup_call_cleanup(open(File, write, Out), ( set_stream(Out, encoding(Encoding)), write(Out, Text) ), close(Out)),
    call_cleanup(Goal, delete_file(File)).

file_phrase(Codes) :- with_file(utf8, 'a b', File, phrase_from_file(all(Codes), File)).
copied :-
    with_file(utf8, 'a b', File, ( open(File, read, In), current_output(Out), copy_stream_data(In, Out), close(In) )).
matched(Count) :-
    with_file(utf8, a, File, ( atom_concat(File, *, Pattern), expand_file_name(Pattern, Paths) )),
    length(Paths, Count).
recoded(Encoding, Bytes) :- with_file(Encoding, 'a\xe9\', File, read_file_to_codes(File, Bytes, [type(binary)])).
declared(Codes) :-
    with_file(iso_latin_1, ':- encoding(iso_latin_1).\nword(\'caf\xe9\\').\n', File, consult(File)),
    word(Word), atom_codes(Word, Codes).

drained(Pairs, Size, Least, Sorted) :-
    list_to_heap(Pairs, Heap), add_to_heap(Heap, 2, new, Larger), merge_heaps(Larger, Heap, Both),
    heap_size(Both, Size), min_of_heap(Both, Least, _), heap_to_list(Both, Sorted).

% Case conversion
case((member(Type, [to_lower(_), to_upper(_)]), member(Char, [a, 'A', '1']), char_type(Char, Type))).
case((member(Given, [a, 'A', '1']), char_type(_Lower, to_lower(Given)), char_type(_Upper, to_upper(Given)))).
case((member(Char, [a, 'A']), member(Given, [a, 'A']), char_type(Char, to_lower(Given)))).
case(code_type(_, to_lower(0'Q))).

% Heaps
case(drained([3-c, 1-a, 5-e, 4-d], _, _, _)).
case((empty_heap(Heap), get_from_heap(Heap, _, _, _))).

% Terms
case(mapsubterms(renamed, f(a, [a, c], g(_, a)), _)).
case(subsumes(f(_), f(a))).
case(subsumes(f(a), f(_))).
case((nonground(f(a, _), _) ; nonground(a, _))).
case(term_singletons(f(X, _, X), _)).
case(same_functor(f(a, b), _)).
case(var_number('$VAR'(3), _)).
case(randset(4, 4, _)).

% Other names
case((checklist(atom, [a]), sublist(atom, [a, 1], _))).
case(merge_set([a, c], [b, c], _)).
case(atomic_concat(a, 1, _)).
case((atom_string('a\nb\n', Text), string_lines(Text, Lines), string_lines(_, Lines))).
case((format_to_chars('~w', [a], _), with_output_to_chars(write(b), _), read_from_chars("f(x).", _))).
case(ansi_format([bold], '~w', [a])).
case(catch_with_backtrace(throw(a), _, true)).
case(call_dcg((step, step), 0, _)).
case((set_flag(habit, 3), get_flag(habit, _))).

% Files
case(file_phrase(_)).
case(copied).
case(matched(_)).
case(recoded(iso_latin_1, _)).
case(recoded(utf16be, _)).
case(declared(_)).
case((is_absolute_file_name('/a'), \+ is_absolute_file_name(a))).
case((setenv('RHEME_HABIT', a), getenv('RHEME_HABIT', _))).
