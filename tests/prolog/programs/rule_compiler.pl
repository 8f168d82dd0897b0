% term_expansion as a compiler: records, paradigms, and grammar rules that build their own trees.

:- op(1200, xfx, ==>).
:- op(1150, fx, record).
:- dynamic term_expansion/2.
:- multifile term_expansion/2.

accessor(Name, Fields, Clause) :-
    length(Fields, Arity),
    nth1(I, Fields, Field),
    functor(Record, Name, Arity),
    arg(I, Record, Value),
    atomic_list_concat([Name, Field], '_', Getter),
    Clause =.. [Getter, Record, Value].

extend(Term, Extra, Extended) :- Term =.. List, append(List, Extra, Longer), Extended =.. Longer.

body((A, B), (GA, GB), Kids0, Kids, S0, S) :- !,
    body(A, GA, Kids0, Kids1, S0, S1),
    body(B, GB, Kids1, Kids, S1, S).
body({Goal}, (Goal, S0 = S), Kids, Kids, S0, S) :- !.
body([Word], S0 = [Word|S], [Word|Kids], Kids, S0, S) :- !.
body(Cat, Goal, [Tree|Kids], Kids, S0, S) :- extend(Cat, [Tree, S0, S], Goal).

term_expansion((record Spec), Clauses) :-
    Spec =.. [Name|Fields],
    findall(C, accessor(Name, Fields, C), Clauses).
term_expansion(paradigm(Cat, Stems, Endings), Entries) :-
    findall(entry(Word, lexeme(Stem, Cat, Number)),
            ( member(Stem, Stems), member(Number-Ending, Endings), atom_concat(Stem, Ending, Word) ),
            Entries).
term_expansion((Cat ==> Body), (Head :- Goals)) :-
    functor(Cat, Label, _),
    body(Body, Goals, Kids, [], S0, S),
    Tree =.. [Label|Kids],
    extend(Cat, [Tree, S0, S], Head).

record lexeme(stem, category, number).

paradigm(noun, [gat, perr], [sg-o, pl-os]).
paradigm(adj, [negr, viej], [sg-o, pl-os]).
paradigm(verb, [mir, salt], [sg-a, pl-an]).
paradigm(det, [''], [sg-el, pl-los]).

has(Word, Cat, Number) :- entry(Word, L), lexeme_category(L, Cat), lexeme_number(L, Number).

s ==> np(N), vp(N).
np(N) ==> det(N), n(N).
np(N) ==> det(N), n(N), adj(N).
vp(N) ==> v(N).
vp(N) ==> v(N), np(_).
det(N) ==> [W], { has(W, det, N) }.
n(N) ==> [W], { has(W, noun, N) }.
adj(N) ==> [W], { has(W, adj, N) }.
v(N) ==> [W], { has(W, verb, N) }.

main :-
    forall(member(Ws, [[el, gato, salta], [los, perros, viejos, miran, el, gato], [el, gato, negros, salta]]),
           ( s(Tree, Ws, []) -> print(Tree), nl ; print(rejected(Ws)), nl )),
    forall(( between(3, 7, N), length(Ws, N) ),
           ( aggregate_all(count, s(_, Ws, []), Count), format('~d sentences of ~d words~n', [Count, N]) )),
    entry(miran, Lexeme), lexeme_stem(Lexeme, Stem),
    format('the stem of miran is ~w~n', [Stem]),
    expand_term((pp ==> [de], np(_)), Clause),
    numbervars(Clause, 0, _),
    print(Clause), nl.
