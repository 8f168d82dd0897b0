/* A backtracking shift-reduce parser in the Edinburgh manner, which prints the steps of its first parse. */

/* Right-hand sides are stored backwards, so that they match the top of the stack. */
brule([vp(B),np(A)|X],[s([s,A,B])|X]).
brule([n(B),d(A)|X],[np([np,A,B])|X]).
brule([n(C),a(B),d(A)|X],[np([np,A,B,C])|X]).
brule([np(B),v(A)|X],[vp([vp,A,B])|X]).
brule([s(C),c(B),v(A)|X],[vp([vp,A,B,C])|X]).
brule([v(A)|X],[vp([vp,A])|X]).

word(the,d).    word(old,a).    word(old,n).
word(man,n).    word(man,v).    word(boats,n).
word(knows,v).  word(that,c).   word(that,d).
word(tide,n).   word(turns,v).

sr([s(T)],[],T,[]).
sr(Stack,Words,T,[step(reduce,New,Words)|Steps]) :-
        brule(Stack,New),
        sr(New,Words,T,Steps).
sr(Stack,[W|Words],T,[step(shift,[Item|Stack],Words)|Steps]) :-
        word(W,C),
        Item =.. [C,W],
        bump,
        sr([Item|Stack],Words,T,Steps).

bump :- retract(shifts(N)), !, M is N+1, asserta(shifts(M)).

reset :- retract(shifts(_)), fail.
reset :- assert(shifts(0)).

rev(L,R) :- rev(L,[],R).
rev([],R,R).
rev([H|T],A,R) :- rev(T,[H|A],R).

labels([]).
labels([I|Is]) :- functor(I,F,_), write(F), put(32), labels(Is).

steps([]).
steps([step(Op,Stack,Words)|Rest]) :-
        name(Op,Cs), length(Cs,L), write(Op), tab(8-L),
        rev(Stack,R), labels(R), write('. '), write(Words), nl,
        steps(Rest).

bracket([C|Kids]) :- !, put(91), write(C), kids(Kids), put(93).
bracket(W) :- write(W).

kids([]).
kids([K|Ks]) :- tab(1), bracket(K), kids(Ks).

go(Words) :-
        reset, sr([],Words,T,Steps), !,
        steps(Steps), bracket(T), nl,
        shifts(N), write(N), write(' shifts tried'), nl.
go(Words) :-
        write('No parse for '), write(Words), nl.

main :-
        go([the,old,man,the,boats]),
        go([the,man,knows,that,that,tide,turns]),
        go([boats,the,turns]).
