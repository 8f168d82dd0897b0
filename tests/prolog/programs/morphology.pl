% Finite-state morphology: a letter tree for the lexicon and a spelling transducer, run in both directions.

stem(fox, noun).    stem(fly, noun).    stem(fly, verb).    stem(toy, noun).
stem(bake, verb).   stem(try, verb).    stem(kiss, noun).   stem(kiss, verb).
stem(play, verb).

suffix(noun, [], singular).
suffix(noun, [+, s], plural).
suffix(verb, [], base).
suffix(verb, [+, s], third).
suffix(verb, [+, i, n, g], progressive).
suffix(verb, [+, e, d], past).

irregular(fly, past, flew).

% A tree is node(Entries, Branches).
insert([], Entry, node(Es, Bs), node([Entry|Es], Bs)).
insert([C|Cs], Entry, node(Es, Bs0), node(Es, [C-Sub|Bs])) :-
    (   select(C-Sub0, Bs0, Bs) -> true
    ;   Sub0 = node([], []), Bs = Bs0
    ),
    insert(Cs, Entry, Sub0, Sub).

add_stem(Stem-Cat, T0, T) :- atom_chars(Stem, Cs), insert(Cs, Stem-Cat, T0, T).

lexicon(Tree) :- findall(S-C, stem(S, C), Entries), foldl(add_stem, Entries, node([], []), Tree).

walk(node(Es, _), Stem, Cat, Form, Ending) :- member(Stem-Cat, Es), suffix(Cat, Ending, Form).
walk(node(_, Bs), Stem, Cat, Form, [C|Cs]) :- member(C-Sub, Bs), walk(Sub, Stem, Cat, Form, Cs).

class(C, vowel) :- sub_atom(aeiou, _, 1, _, C), !.
class(C, sibilant) :- sub_atom(sxz, _, 1, _, C), !.
class(_, consonant).

% arc(State, Lexical, Surface, NextState); the state is the class of the last letter.
arc(sibilant, [+, s], [e, s], sibilant).
arc(consonant, [y, +, s], [i, e, s], sibilant).
arc(consonant, [y, +, e], [i, e], vowel).
arc(consonant, [e, +, V], [V], vowel) :- member(V, [e, i]).
arc(State, [+], [], State).
arc(_, [C], [C], State) :- sub_atom(abcdefghijklmnopqrstuvwxyz, _, 1, _, C), class(C, State).

transduce(_, [], []).
transduce(State, Lexical, Surface) :-
    once(( arc(State, In, Out, Next), append(In, Lexical1, Lexical) )),
    append(Out, Surface1, Surface),
    transduce(Next, Lexical1, Surface1).

word(_, Stem, verb, Form, Chars) :- irregular(Stem, Form, W), atom_chars(W, Chars).
word(Tree, Stem, Cat, Form, Chars) :-
    walk(Tree, Stem, Cat, Form, Lexical),
    \+ irregular(Stem, Form, _),
    transduce(start, Lexical, Chars).

paradigm(Tree, Stem, Cat) :-
    findall(W, (word(Tree, Stem, Cat, _, Cs), atom_chars(W, Cs)), Ws),
    atomic_list_concat(Ws, ', ', Line),
    format('~w~t~6|~w~t~12|~w~n', [Stem, Cat, Line]).

analyse(Tree, Word) :-
    atom_chars(Word, Cs),
    ( setof(S/C/F, word(Tree, S, C, F, Cs), As) -> true ; As = unknown ),
    format('~w~`.t~12|~w~n', [Word, As]).

main :-
    lexicon(Tree),
    forall(stem(S, C), paradigm(Tree, S, C)),
    maplist(analyse(Tree), [flies, kisses, baking, tried, flew, flied, foxs, toys]).
