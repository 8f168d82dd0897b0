% Grammar rules: translation, control, pushback, call//N, phrase/2,3 and term expansion.

:- dynamic term_expansion/2, goal_expansion/2.
:- multifile term_expansion/2, goal_expansion/2.
:- op(700, xfx, is_a).

term_expansion(Word is_a Class, class_of(Word, Class)).
term_expansion(regular(Stem), [form(Stem, singular), form(Plural, plural)]) :- atom_concat(Stem, s, Plural).
term_expansion(dropped(_), []).
term_expansion(keyword(K), (reserved(K) --> [K])).
goal_expansion(doubled(X, Y), Y is 2 * X).

oak is_a tree.
rose is_a flower.
regular(cat).
regular(dog).
dropped(this).
keyword(if).
keyword(then).
quadrupled(X, Z) :- doubled(X, Y), ( Y > 0 -> doubled(Y, Z) ; Z = 0 ).

s(s(NP, VP)) --> np(N, NP), vp(N, VP).
np(N, np(the, W)) --> [the], noun(N, W).
vp(sg, sleeps) --> [sleeps].
vp(pl, sleep) --> [sleep].
noun(sg, cat) --> [cat].
noun(pl, cats) --> [cats].
noun(_, sheep) --> [sheep].
nothing --> [].
greeting --> "hi", ( "!" | "?" | [] ).
any([]) --> [].
any([X|Xs]) --> [X], any(Xs).
digits([D|Ds]) --> [D], { D >= 0'0, D =< 0'9 }, !, digits(Ds).
digits([]) --> [].
natural(N) --> digits([D|Ds]), { number_codes(N, [D|Ds]) }.
sum(V) --> natural(N), more(N, V).
more(A, V) --> "-", !, natural(N), { B is A - N }, more(B, V).
more(V, V) --> [].
committed(1) --> [a], !.
committed(2) --> [a].
committed(3) --> [b].
braced_cut(1) --> { ! }, [a].
braced_cut(2) --> [b].
ends_in_cut --> [a], !.
ends_in_cut --> [a, b].
sign(S) --> ( [-] -> { S = minus } ; [+] -> { S = plus } ; { S = none } ).
other(X) --> \+ [stop], [X].
peek(X), [X] --> [X].
contraction, [do, not] --> [dont].
swap, [B, A] --> [A, B].
tick, [M] --> [N], { M is N + 1 }.
lettered, "ab" --> "x".
item(X) --> [X].
pair(X, Y) --> [X, Y].
many(P, [X|Xs]) --> call(P, X), many(P, Xs).
many(_, []) --> [].
twice(Body) --> Body, Body.
rest(R, R, []).
% A translation is run, not shown: the standard leaves its exact form open.
learn(Rule) :- dcg_translate_rule(Rule, Clause), assertz(Clause).

% Rules
case((phrase(s(_T), [the, cat, sleeps]))).
case((phrase(s(_), [the, cat, sleep]))).
case((phrase(s(_T), _Words))).
case((phrase(s(_T), [the, sheep, sleep, here], _Rest))).
case((s(_T, [the, cats, sleep], []))).
case((phrase(nothing, []), phrase(nothing, [a], _Rest))).
case((phrase(greeting, _Codes))).
case((phrase(greeting, "hi!", _Rest))).
case((phrase(any(_Xs), [a, b], _Rest))).
case((phrase((any(_Xs), [and], any(_Ys)), [a, and, b, and, c]))).
case((phrase(natural(_N), "204 left", _Rest))).
case((phrase(sum(_V), "20-3-4"))).
case((phrase(sum(_), "20-"))).
case((phrase(noun(pl, _W), _List, [tail]))).
case((\+ \+ (length(L, 20000), phrase(any(_), L)))).

% Control
case((phrase(committed(_N), [a]))).
case((phrase(committed(_N), [b]))).
case((phrase(committed(2), [a]))).
case((phrase(braced_cut(_), [b]))).
case((phrase(ends_in_cut, [a, b]))).
case((phrase(sign(_S), [-, x], _Rest))).
case((phrase(sign(_S), [x], _Rest))).
case((phrase(other(_X), [go]))).
case((phrase(other(_), [stop]))).
case((phrase(\+ [a], [b], _Rest))).
case((phrase(([a] ; [b] ; []), _L))).
case((phrase(([a] | [b]), _L))).
case((phrase((([a] ; [b]), !), _L))).
case((phrase(([a] -> [b]), [a, b]))).
case((phrase(([a] -> [b] ; [a, c]), [a, c]))).
case((phrase((any(_Xs) *-> [] ; [z]), [a], _Rest))).
case((phrase(({ member(X, [1, 2]) }, [X]), _L))).
case((phrase(({ write(first) }, [a], { write(second) }), [b]))).
case((member(_X, [1, 2]), phrase(!, []))).
case((phrase([], _L), phrase([a, b], _M), phrase("ab", _N))).
case((phrase({ fail }, _))).

% Pushback
case((phrase(peek(_X), [a, b], _Rest))).
case((phrase(peek(_), [], _))).
case((phrase(contraction, [dont, go], _Rest))).
case((phrase((contraction, any(_Xs)), [dont, go]))).
case((phrase((swap, swap, swap), [1, 2, 3], _Rest))).
case((phrase((tick, tick, tick), [0], [_N]))).
case((phrase(lettered, "xc", _Rest))).

% call//N and variable bodies
case((phrase(call(item, _X), [a]))).
case((phrase(call(pair(_X), _Y), [a, b]))).
case((phrase(call(pair, _X, _Y), [a, b]))).
case((phrase(many(item, _Xs), [a, b], _Rest))).
case((phrase(many(noun(pl), _Ws), [cats, sheep]))).
case((phrase(([a], call(rest, _R)), [a, b, c]))).
case((phrase(twice([a]), _L))).
case((phrase(twice(([a] ; [b])), _L))).
case((phrase(user:item(_X), [a]))).

% Errors
case((phrase(_, [a]))).
case((phrase(3, [a]))).
case((phrase(nothing, word))).
case((phrase(nothing, [], word))).
case((phrase(no_such_rule(x), [a]))).
case((phrase(twice(_), [a]))).
case((phrase({ throw(error(type_error(word, 1), here)) }, []))).
case((dcg_translate_rule((_ --> [a]), _))).
case((dcg_translate_rule((a --> 3), _))).

% Translation and expansion
case((learn((l1 --> [a], item(b))), phrase(l1, _L))).
case((learn((l2(X) --> [X], { X > 1 })), phrase(l2(_Y), [2]))).
case((learn((l3, [z] --> [a])), phrase(l3, [a, b], _Rest))).
case((learn((l4 --> [])), learn((l4 --> [x], l4)), phrase(l4, [x, x], _Rest))).
case((\+ \+ (dcg_translate_rule((h(1) --> b), (H :- _)), functor(H, N, A), write(N/A)))).
case((expand_term(plain(fact), _T))).
case((expand_term((h :- b, c), _T))).
case((expand_term(elm is_a tree, _T))).
case((expand_term(regular(hen), _T))).
case((expand_term(dropped(x), _T))).
case((expand_goal(doubled(2, _Y), _G))).
case((class_of(_Word, _Class))).
case((form(_Word, _Number))).
case((current_predicate(dropped/1) ; current_predicate(regular/1))).
case((phrase(reserved(_K), _L))).
case((quadrupled(3, _X))).
