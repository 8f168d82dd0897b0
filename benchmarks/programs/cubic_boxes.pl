% Finds the positive solutions of x^3 + y^3 = z^3 + 1 with 1 < x =< y by bisecting
% boxes of integers and discarding those whose bounds rule out a solution.

main :-
    Limit = 1450,
    solve(box(2-Limit, 2-Limit, 2-Limit), [], Found, 0, Boxes),
    reverse(Found, Solutions),
    print_solutions(Solutions),
    write(boxes_examined(Boxes)), nl.

solve(Box, Found0, Found, N0, N) :-
    N1 is N0 + 1,
    (   hopeless(Box)
    ->  Found = Found0, N = N1
    ;   Box = box(X-X, Y-Y, Z-Z)
    ->  Found = [s(X, Y, Z)|Found0], N = N1
    ;   bisect(Box, Lower, Upper),
        solve(Lower, Found0, Found1, N1, N2),
        solve(Upper, Found1, Found, N2, N)
    ).

hopeless(box(XLo-_, _-YHi, _)) :- XLo > YHi.
hopeless(box(X, Y, Z)) :-
    cube(X, X3), cube(Y, Y3), cube(Z, Z3),
    sum(X3, Y3, Left),
    sum(Z3, 1-1, Right),
    apart(Left, Right).

cube(Lo-Hi, Lo3-Hi3) :- Lo3 is Lo * Lo * Lo, Hi3 is Hi * Hi * Hi.

sum(A-B, C-D, Lo-Hi) :- Lo is A + C, Hi is B + D.

apart(A-B, C-D) :- ( B < C -> true ; D < A ).

bisect(box(X, Y, Z), Lower, Upper) :-
    width(X, WX), width(Y, WY), width(Z, WZ),
    (   WZ >= WX, WZ >= WY
    ->  halves(Z, A, B), Lower = box(X, Y, A), Upper = box(X, Y, B)
    ;   WY >= WX
    ->  halves(Y, A, B), Lower = box(X, A, Z), Upper = box(X, B, Z)
    ;   halves(X, A, B), Lower = box(A, Y, Z), Upper = box(B, Y, Z)
    ).

width(Lo-Hi, W) :- W is Hi - Lo.

halves(Lo-Hi, Lo-Mid, Next-Hi) :- Mid is (Lo + Hi) // 2, Next is Mid + 1.

print_solutions([]).
print_solutions([s(X, Y, Z)|Rest]) :-
    format('~d^3 + ~d^3 = ~d^3 + 1~n', [X, Y, Z]),
    print_solutions(Rest).
