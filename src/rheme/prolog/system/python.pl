% Predicates that are written in Python, and rheme's parser.
:- module('$python', ['$python_once'/3, '$python_each'/3, rheme_parse/3, rheme_parse/4, feature/3]).

'$python_once'(Number, Inputs, Outputs) :- '$publish', '$host'(call, [Number, Inputs], Outputs).

'$python_each'(Number, Inputs, Outputs) :-
    setup_call_cleanup('$host'(begin, [Number, Inputs], Handle), solutions(Handle, Outputs), '$host'(end, [Handle], _)).

solutions(Handle, Outputs) :-
    '$publish',
    '$host'(next, [Handle], Found),
    ( Outputs = Found ; solutions(Handle, Outputs) ).

%  ?- rheme_parse(en, 'The dog sleeps.', Features), feature(meaning/agent/sense, Features, Sense).
rheme_parse(Grammar, Text, Features) :- rheme_parse(Grammar, Text, _, Features).
rheme_parse(Grammar, Text, Tree, Features) :-
    '$text'(Grammar, atom, Name),
    (   is_list(Text), \+ maplist(integer, Text) -> atomic_list_concat(Text, ' ', Sentence)
    ;   '$text'(Text, atom, Sentence)
    ),
    '$python_each'(readings, [Name, Sentence], [Tree, Features]).

%  A feature structure is a list of Name = Value. A path is a name, or names joined by /.
feature(Path, Features, Value) :-
    (   nonvar(Path), Path = Start/Name
    ->  feature(Start, Features, Inner), feature(Name, Inner, Value)
    ;   is_list(Features),
        ( var(Path) -> member(Path = Value, Features) ; memberchk(Path = Found, Features), Value = Found )
    ).
