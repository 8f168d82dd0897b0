% Coroutining: constraints posted before the search with dif/2, freeze/2 and when/2, and lazy streams.

all_different([]).
all_different([X|Xs]) :- maplist(dif(X), Xs), all_different(Xs).

% Map colouring
borders([A, B, C, D, E], [A-B, A-C, A-D, B-C, C-D, B-E, C-E, D-E]).
differ(X-Y) :- dif(X, Y).
colour(C) :- member(C, [red, green, blue]).
colouring(Regions) :- borders(Regions, Pairs), maplist(differ, Pairs), maplist(colour, Regions).

% Queens: the tests are posted first and wake as the columns are filled.
safe([]).
safe([Q|Qs]) :- spare(Qs, Q, 1), safe(Qs).

spare([], _, _).
spare([R|Rs], Q, D) :-
    when(ground(Q-R), abs(Q - R) =\= D),
    E is D + 1,
    spare(Rs, Q, E).

queens(N, Qs) :- length(Qs, N), all_different(Qs), safe(Qs), maplist(between(1, N), Qs).

% A sieve of filters, each asleep until its input grows.
sieve(In, Out) :- freeze(In, sieve_(In, Out)).
sieve_([], []).
sieve_([P|Ns], [P|Ps]) :- filter(Ns, P, Rest), sieve(Rest, Ps).

filter(In, P, Out) :- freeze(In, filter_(In, P, Out)).
filter_([], _, []).
filter_([N|Ns], P, Out) :- ( N mod P =:= 0 -> Out = Rest ; Out = [N|Rest] ), filter(Ns, P, Rest).

feed(N, Max, []) :- N > Max, !.
feed(N, Max, [N|Ns]) :- M is N + 1, feed(M, Max, Ns).

% Binding conditions, stated before the referents are known.
sentence(likes(X, Y)) --> subject(X), [likes], object(X, Y).
subject(X) --> [X], { person(X) }.
object(X, X) --> [herself].
object(X, Y) --> [her], { dif(X, Y) }.
person(P) :- member(P, [ann, bea, cai]).

readings(Words) :-
    findall(F, ( phrase(sentence(F), Words), F = likes(_, Y), person(Y) ), Fs),
    format('~w: ~w~n', [Words, Fs]).

noisy(Name, X) :- freeze(X, format('~w woke with ~w~n', [Name, X])).

main :-
    findall(Rs, colouring(Rs), [First|Others]), length(Others, More),
    format('colouring ~w and ~d more~n', [First, More]),
    forall(queens(6, Qs), format('queens ~w~n', [Qs])),
    sieve(Numbers, Primes), feed(2, 60, Numbers),
    format('primes ~w~n', [Primes]),
    readings([ann, likes, herself]),
    readings([bea, likes, her]),
    noisy(first, A), noisy(second, A), noisy(third, B),
    ( A = 1, fail ; f(A, B) = f(2, 3) ),
    dif(f(P, Q), f(1, 2)), P = 1,
    ( Q = 2 -> writeln(equal) ; writeln('kept apart') ).
