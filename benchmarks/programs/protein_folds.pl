% Folds short chains of water-shy (h) and polar (p) residues on a square lattice
% in every possible way, scoring a fold by its contacts between h residues.

:- use_module(library(aggregate)).

chain(alpha, [h,p,h,p,p,h,h,p,h,p,h]).
chain(beta,  [h,h,p,p,h,p,p,h,p,p,h,h,h]).
chain(gamma, [p,h,p,p,h,h,p,h,h,p,p,h]).
chain(delta, [h,p,p,h,p,h,p,h,h,p,h,p,p,h,h]).

main :-
    forall(chain(Name, Residues), describe(Name, Residues)),
    chain(gamma, Gamma),
    forall(bagof(Path, fold(Gamma, Path, Score), Paths),
           ( length(Paths, N),
             format('gamma has ~d folds with ~d contacts~n', [N, Score]) )).

describe(Name, Residues) :-
    aggregate_all(max(Score), fold(Residues, _, Score), Best),
    findall(Path, fold(Residues, Path, Best), [First|Others]),
    length([First|Others], Count),
    atomic_list_concat(First, Shape),
    format('~w: ~d contacts in ~d ways, first ~w~n', [Name, Best, Count, Shape]).

% The first bond points east and the first turn is north, to leave out mirror images.
fold([A, B|Residues], [e|Path], Score) :-
    grow(Residues, straight, [at(1, 0, B), at(0, 0, A)], Path, 0, Score).

grow([], _, _, [], Score, Score).
grow([R|Rs], State0, [at(X0, Y0, R0)|Placed], [Dir|Path], Score0, Score) :-
    heading(State0, Dir, State),
    offset(Dir, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY,
    \+ memberchk(at(X, Y, _), Placed),
    ( R == h -> contacts(Placed, X, Y, Score0, Score1) ; Score1 = Score0 ),
    grow(Rs, State, [at(X, Y, R), at(X0, Y0, R0)|Placed], Path, Score1, Score).

heading(straight, e, straight).
heading(straight, n, bent).
heading(bent, Dir, bent) :- member(Dir, [e, n, w, s]).

offset(e, 1, 0).
offset(n, 0, 1).
offset(w, -1, 0).
offset(s, 0, -1).

contacts([], _, _, N, N).
contacts([at(U, V, R)|Placed], X, Y, N0, N) :-
    ( R == h, abs(U - X) + abs(V - Y) =:= 1 -> N1 is N0 + 1 ; N1 = N0 ),
    contacts(Placed, X, Y, N1, N).
