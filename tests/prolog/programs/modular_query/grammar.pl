% A grammar of questions, whose lexicon other files extend.

:- module(grammar, [question//1]).

:- use_module(logic).

:- multifile lexeme/2.

lexeme(a, determiner(R, S, R and S)).
lexeme(every, determiner(R, S, R implies S)).

question(which(X, R and S)) --> [which], !, nominal(X, R), predicate(X, S).
question(F) --> term(X, S, F), predicate(X, S).

term(X, S, F) --> word(determiner(R, S, F)), nominal(X, R).
term(X, S, S) --> word(name(X)).

nominal(X, R) --> word(noun(X, R)).
nominal(X, R and A) --> word(adjective(X, A)), nominal(X, R).

predicate(X, F) --> word(verb(X, Y, S)), term(Y, S, F).

word(Entry) --> [W], { lexeme(W, Entry) }.

word(private).
