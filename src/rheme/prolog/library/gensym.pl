% Fresh atoms: gensym(x, Atom) gives x1, then x2, and so on.
:- module('$gensym', [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic(issued/2).

gensym(Base, Atom) :-
    must_be(atomic, Base),
    ( retract(issued(Base, Last)) -> Next is Last + 1 ; Next = 1 ),
    assertz(issued(Base, Next)),
    atomic_list_concat([Base, Next], Atom).

reset_gensym :- retractall(issued(_, _)).

reset_gensym(Base) :- must_be(atomic, Base), retractall(issued(Base, _)).
