/* A sentence reader on get0/1 and name/2; it writes its own input with tell/1 and reads it with see/1. */

sample('The  ship''s cook bought 12 eggs, 3.5 kilos of flour;').
sample('   and a well-worn PAN.  Did he pay (in cash)?').
sample('No!  He owes 40.').
sample('A last line without a stop').

make_input(File) :- telling(Old), tell(File), lines, told, tell(Old).

lines :- sample(L), write(L), nl, fail.
lines.

/* sentence(Lookahead, Tokens, NextLookahead) */
sentence(-1,[],-1) :- !.
sentence(C,Ts,Next) :- C =< 32, !, get0(C1), sentence(C1,Ts,Next).
sentence(C,[T],Next) :- stop(C), !, name(T,[C]), get0(Next).
sentence(C,[T|Ts],Next) :- letter(C,L), !,
        get0(C1), letters(C1,Ls,C2), name(T,[L|Ls]), sentence(C2,Ts,Next).
sentence(C,[T|Ts],Next) :- digit(C), !,
        digits(C,Ds,Tail,C1), fraction(C1,Tail,Ts,Next), name(T,Ds).
sentence(C,[T|Ts],Next) :- name(T,[C]), get0(C1), sentence(C1,Ts,Next).

letters(C,[L|Ls],Next) :- inner(C,L), !, get0(C1), letters(C1,Ls,Next).
letters(C,[],C).

digits(C,[C|Ds],Tail,Next) :- digit(C), !, get0(C1), digits(C1,Ds,Tail,Next).
digits(C,Tail,Tail,C).

fraction(46,Tail,Ts,Next) :- !, get0(C),
        ( digit(C), !, Tail = [46|Ds], digits(C,Ds,[],C1), sentence(C1,Ts,Next)
        ; Tail = [], Ts = ['.'], Next = C ).
fraction(C,[],Ts,Next) :- sentence(C,Ts,Next).

stop(46).  stop(33).  stop(63).
digit(C) :- C >= 48, C =< 57.
letter(C,C) :- C >= 97, C =< 122.
letter(C,L) :- C >= 65, C =< 90, L is C+32.
inner(39,39).
inner(45,45).
inner(C,L) :- letter(C,L).

total([],0).
total([T|Ts],N) :- total(Ts,M), ( number(T) -> N is M+T ; N = M ).

report(-1,_) :- !.
report(C,I) :-
        sentence(C,Ts,Next), total(Ts,Sum), length(Ts,N),
        write(I), write(': '), writeq(Ts), nl,
        tab(3), write(N), write(' tokens, numbers add up to '), write(Sum), nl,
        J is I+1, report(Next,J).

main :-
        tmp_file(tokens,File), make_input(File),
        seeing(Old), see(File), get0(C), report(C,1), seen, see(Old),
        delete_file(File).
