% Finds, for every keen viewer in a database of film ratings, the other viewer
% with the closest taste, and summarises how good those matches are.

:- use_module(library(apply)).
:- use_module(library(lists)).

:- dynamic rating/3.

main :-
    numlist(1, 640, Viewers),
    maplist(enrol, Viewers),
    include(keen, Viewers, Keen),
    maplist(best_match(Viewers), Keen, Matches),
    foldl(add_score, Matches, 0, Total),
    include(mutual(Matches), Matches, Mutual),
    length(Keen, KeenCount),
    length(Mutual, MutualCount),
    max_member(Best, Matches),
    format('keen viewers: ~d~ntotal affinity: ~d~n', [KeenCount, Total]),
    format('mutual matches: ~d~nbest: ~w~n', [MutualCount, Best]).

enrol(Viewer) :-
    Seen is 8 + (Viewer * Viewer * 7 + Viewer) mod 53,
    Stride is 1 + Viewer * 37 mod 126,
    forall(between(1, Seen, I),
           ( Film is (Viewer * 11 + I * Stride) mod 127,
             Stars is 1 + (Film * Film * Viewer + I * 29) mod 1009 mod 5,
             assertz(rating(Viewer, Film, Stars)) )).

profile(Viewer, Profile) :-
    findall(Film-Stars, rating(Viewer, Film, Stars), Profile).

keen(Viewer) :-
    profile(Viewer, Profile),
    length(Profile, N),
    N >= 15.

best_match(Viewers, Viewer, match(Score, Viewer, Other)) :-
    profile(Viewer, Profile),
    exclude(==(Viewer), Viewers, Others),
    maplist(affinity(Profile), Others, Scored),
    max_member(Score-Other, Scored).

affinity(Profile, Other, Score-Other) :-
    foldl(agreement(Other), Profile, 0, Score).

agreement(Other, Film-Stars, Score0, Score) :-
    (   rating(Other, Film, Theirs)
    ->  Score is Score0 + 4 - (Stars - Theirs) * (Stars - Theirs)
    ;   Score = Score0
    ).

add_score(match(Score, _, _), Sum0, Sum) :- Sum is Sum0 + Score.

mutual(Matches, match(_, A, B)) :- memberchk(match(_, B, A), Matches).
