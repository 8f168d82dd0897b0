% The database and global variables. Each case changes only predicates and keys of its own.

:- dynamic empty/1, seeded/2.
:- dynamic([listed/0, also_listed/3]).
:- discontiguous scattered/1.

seeded(a, 1).
seeded(b, 2) :- true.
seeded(X, Y) :- fixed(X), Y = 3.
scattered(1).
fixed(one).
fixed(two).
scattered(2).
fixed(three, 3).
facts(Name, Values) :- forall(member(V, Values), (F =.. [Name, V], assertz(F))).

% Adding
case((assertz(a1(1)), assertz(a1(2)), asserta(a1(0)), a1(_X))).
case((assert(a2), a2)).
case((assertz((a3(X, Y) :- Y is X * 2)), a3(4, _Z))).
case((assertz(a4(X, X)), a4(1, _Y), var(X))).
case((assertz(a5(X)), X = bound, a5(other))).
case((( assertz(a6(kept)), fail ; a6(_X) ))).
case((assertz((a7(X) :- fixed(X), !)), assertz(a7(last)), a7(_Y))).
case((assertz((a8(X, Y) :- ( X > 0 -> Y = pos ; Y = neg ))), a8(1, _A), a8(0, _B))).
case((assertz((a9(G) :- G)), a9(fixed(_X)))).
case((facts(a10, [1, 1.0, one, f(1), [1], 18446744073709551616, _]), findall(x, a10(1), _L))).
case((facts(a11, [f(1), g(1), f(1, 2), f(2)]), a11(f(_X)))).
case((facts(a12, [2.5, 18446744073709551616]), X is 2 ^ 64, a12(X), Y is 5.0 / 2, a12(Y))).
case((forall(between(1, 2000, I), (J is I * I, assertz(a13(I, J)))), a13(1500, _X), a13(_Y, 144))).
case((assertz(user:a14(1)), a14(_X))).
case((assertz(elsewhere:a15(1)), elsewhere:a15(_X), \+ current_predicate(user:a15/1))).
case((assertz(_))).
case((assertz((_ :- true)))).
case((assertz(3))).
case((assertz((a16 :- 3)))).
case((assertz(atom_length(a, 1)))).
case((asserta(((a, b) :- true)))).
case((empty(_) ; listed ; also_listed(_, _, _))).
case((dynamic(a17/1), \+ a17(_))).
case((scattered(_X))).

% Inspecting
case((clause(seeded(_X, _Y), _Body))).
case((clause(seeded(b, _Y), true))).
case((clause(empty(_), _) ; clause(never_defined(_), _))).
case((assertz((c1 :- a, (b ; c -> d), \+ e)), clause(c1, _Body))).
case((assertz((c2(G) :- G)), clause(c2(x), _Body))).
case((clause(_, true))).
case((clause(3, _))).
case((clause(atom_length(_, _), _))).
case((\+ \+ (assertz(c3(1), R), assertz(c3(2)), erase(R)), c3(_X))).
case((\+ \+ (assertz((c4(1) :- go), R), clause(H, B, R), writeq((H :- B))))).
case((current_predicate(seeded/_N))).
case((setof(N, current_predicate(fixed/N), _L))).
case((current_predicate(never_defined/_))).
case((assertz(c5(1, 2)), current_predicate(c5/_N))).
case((current_predicate(seeded, _Head))).
case((current_predicate(3))).
case((predicate_property(seeded(_, _), dynamic), \+ predicate_property(fixed(_), dynamic))).
case((predicate_property(seeded(_, _), number_of_clauses(_N)))).
case((predicate_property(atom_length(_, _), built_in), \+ predicate_property(fixed(_), built_in))).
case((predicate_property(fixed(_), defined), \+ predicate_property(never_defined, defined))).
case((predicate_property(fixed(_), static))).

% Removing
case((facts(r1, [1, 2, 3]), retract(r1(2)), findall(X, r1(X), _L))).
case((facts(r2, [1, 2, 3]), retract(r2(_X)))).
case((facts(r3, [1, 1]), once(retract(r3(1))), findall(X, r3(X), _L))).
case((assertz((r4(1) :- a, b)), \+ retract(r4(_)), retract((r4(_X) :- _Body)))).
case((assertz(r5), retract((r5 :- _Body)), \+ r5)).
case((retract(empty(_)) ; retract(never_defined(_)))).
case((retract(_))).
case((retract((_ :- true)))).
case((facts(r6, [a-1, b-2, a-3]), retractall(r6(a-_)), r6(_X))).
case((assertz((r7(1) :- fail)), retractall(r7(X)), var(X), \+ clause(r7(_), _))).
case((retractall(r8(_)), \+ r8(_))).
case((retractall(_))).
case((retractall(3))).
case((retractall(atom_length(_, _)))).
case((facts(r9, [1, 2]), abolish(r9/1), \+ catch(r9(_), error(existence_error(_, _), _), fail))).
case((abolish(never_defined/4))).
case((abolish(r10/_))).
case((abolish(r10/one))).

% The logical update view
case((facts(u1, [1, 2]), forall(u1(X), (Y is X + 10, assertz(u1(Y)))), findall(Z, u1(Z), _L))).
case((facts(u2, [1, 2, 3]), u2(_X), retractall(u2(_)))).
case((facts(u3, [1, 2]), ( retract(u3(X)), Y is X * 5, assertz(u3(Y)), fail ; findall(Z, u3(Z), _L) ))).
case((facts(u4, [1, 2]), u4(X), asserta(u4(X)), findall(Z, u4(Z), _L))).
case((facts(u5, [1, 2]), clause(u5(_X), true), assertz(u5(3)))).
case((assertz((u6 :- retract((u6 :- _)), write(still_running))), u6, \+ u6)).
case((assertz(u7(0)), repeat, retract(u7(N)), M is N + 1, assertz(u7(M)), M >= 500, !)).

% Global variables, flags and records
case((nb_setval(g1, f([a])), nb_getval(g1, _X))).
case((nb_setval(g2, 0), forall(between(1, 4, I), (nb_getval(g2, A), B is A + I, nb_setval(g2, B))), nb_getval(g2, _X))).
case((nb_setval(g3, f(X)), X = 1, nb_getval(g3, f(Y)), var(Y))).
case((b_setval(g4, f(X)), X = 1, b_getval(g4, _Y))).
case((b_setval(g5, old), ( b_setval(g5, new), fail ; b_getval(g5, _X) ))).
case((nb_getval(never_set, _))).
case((nb_setval(g6, 1), nb_current(g6, _X), nb_delete(g6), \+ nb_current(g6, _))).
case((flag(g7, Old, Old + 5), flag(g7, New, New))).
case((recordz(g8, b), recorda(g8, a), recordz(g8, c), recorded(g8, _X))).
case((recordz(g9, a), recordz(g9, b), \+ \+ (recorded(g9, a, R), erase(R)), recorded(g9, _X))).

% A retract/1 in progress still finds a clause that another has taken.
:- dynamic(pest/1).
case((assertz(pest(ant)), assertz(pest(bee)), retract(pest(Pest)), write(Pest), retract(pest(bee)), fail)).
