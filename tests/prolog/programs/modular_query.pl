% Questions about rivers, answered by a program spread over the module files in modular_query/.

:- multifile user:file_search_path/2.
:- dynamic user:file_search_path/2.

:- prolog_load_context(directory, Here),
   atom_concat(Here, '/modular_query', Parts),
   assertz(user:file_search_path(query_parts, Parts)).

:- use_module(library(lists), [member/2]).
:- use_module(query_parts(logic)).
:- use_module(query_parts(grammar), [question//1]).
:- ensure_loaded(query_parts(rivers)).
:- ensure_loaded(modular_query/rivers).

:- multifile grammar:lexeme/2.

grammar:lexeme(long, adjective(X, long(X))).

long(River) :- river(River, Km), Km > 1200.

% The modules have private predicates of these names too.
holds(_) :- write('the wrong holds/1 was called'), nl.
word(mine).

ask(Words) :-
    atomic_list_concat(Words, ' ', Text),
    format('~w?~n', [Text]),
    (   phrase(question(Query), Words)
    ->  \+ \+ ( numbervars(Query, 0, _), format('    ~q~n', [Query]) ),
        answer(Query, Answer),
        format('    ~w~n', [Answer])
    ;   format('    not understood~n')
    ).

main :-
    forall(member(Words, [ [which, river, crosses, germany],
                           [which, long, river, crosses, austria],
                           [which, country, borders, a, country],
                           [every, river, crosses, a, country],
                           [every, long, river, crosses, france],
                           [which, lake, crosses, france] ]),
           ask(Words)),
    predicate_property(answer(_, _), imported_from(Module)),
    format('answer/2 comes from ~w~n', [Module]),
    aggregate_all(count, grammar:lexeme(_, _), N),
    word(Whose),
    format('~d lexemes; word/1 here is ~w~n', [N, Whose]).
