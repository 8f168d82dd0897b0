% Scans strands of RNA with a grammar for hairpins (a stem of paired bases, with at
% most one bulge, around a short loop) and gathers the hits into one catalogue.

main :-
    numlist(1, 170, Ids),
    strands(Ids, Strands),
    catalogue(Strands, [], Hits),
    length(Hits, Count),
    Hits = [First|_],
    last(Hits, Last),
    fingerprint(Hits, 0, Print),
    writeln(hairpins(Count)),
    writeln(first(First)),
    writeln(last(Last)),
    writeln(fingerprint(Print)).

strands([], []).
strands([Id|Ids], [Id-Bases|Strands]) :-
    Length is 150 + Id * Id * 13 mod 701,
    Seed is Id * 104729,
    bases(Length, Seed, Bases),
    strands(Ids, Strands).

bases(0, _, []) :- !.
bases(N, Seed, [B|Bs]) :-
    Next is Seed * 16807 mod 2147483647,
    I is (Next >> 10) mod 4 + 1,
    arg(I, alphabet(a, c, g, u), B),
    M is N - 1,
    bases(M, Next, Bs).

catalogue([], Hits, Hits).
catalogue([Id-Bases|Strands], SoFar, Hits) :-
    scan(Bases, Id, 1, New),
    append(SoFar, New, Extended),
    catalogue(Strands, Extended, Hits).

scan([], _, _, []).
scan([B|Bs], Id, At, Hits) :-
    (   phrase(hairpin(10, 1, Loop), [B|Bs], _)
    ->  Hits = [hit(Id, At, Loop)|More]
    ;   Hits = More
    ),
    Next is At + 1,
    scan(Bs, Id, Next, More).

hairpin(0, _, Loop) --> !, { between(3, 9, Loop) }, unpaired(Loop).
hairpin(Stem, Bulges, Loop) -->
    [X], { Inner is Stem - 1 }, hairpin(Inner, Bulges, Loop), [Y], { pairs(X, Y) }.
hairpin(Stem, 1, Loop) --> { Stem < 9 }, [_], hairpin(Stem, 0, Loop).

unpaired(0) --> !.
unpaired(N) --> [_], { M is N - 1 }, unpaired(M).

pairs(a, u).  pairs(u, a).  pairs(c, g).
pairs(g, c).  pairs(g, u).  pairs(u, g).

fingerprint([], F, F).
fingerprint([hit(Id, At, Loop)|Hits], F0, F) :-
    F1 is (F0 * 101 + Id * At + Loop) mod 10000019,
    fingerprint(Hits, F1, F).
