% Counts the reduced primitive binary quadratic forms of each negative discriminant
% in a range; reports the total, the largest count, and those with only one form.

main :-
    survey(3, 35000, stats(0, 0-0, []), stats(Total, H-D, Ones)),
    reverse(Ones, Ascending),
    write(total_forms(Total)), nl,
    write(largest(H, at(D))), nl,
    write(class_number_one(Ascending)), nl.

survey(D, Limit, Stats, Stats) :- D > Limit, !.
survey(D, Limit, Stats0, Stats) :-
    (   discriminant(D)
    ->  class_number(D, H),
        note(D, H, Stats0, Stats1)
    ;   Stats1 = Stats0
    ),
    D1 is D + 1,
    survey(D1, Limit, Stats1, Stats).

discriminant(D) :- D mod 4 =:= 0.
discriminant(D) :- D mod 4 =:= 3.

note(D, H, stats(T0, H0-D0, Ones0), stats(T, Record, Ones)) :-
    T is T0 + H,
    ( H > H0 -> Record = H-D ; Record = H0-D0 ),
    ( H =:= 1 -> Ones = [D|Ones0] ; Ones = Ones0 ).

class_number(D, H) :-
    B is D mod 2,
    over_b(B, D, 0, H).

over_b(B, D, H, H) :- 3 * B * B > D, !.
over_b(B, D, H0, H) :-
    Product is (B * B + D) // 4,
    A is max(B, 1),
    over_a(A, B, Product, H0, H1),
    B1 is B + 2,
    over_b(B1, D, H1, H).

over_a(A, _, Product, H, H) :- A * A > Product, !.
over_a(A, B, Product, H0, H) :-
    (   Product mod A =:= 0,
        C is Product // A,
        gcd(A, gcd(B, C)) =:= 1
    ->  forms(A, B, C, N),
        H1 is H0 + N
    ;   H1 = H0
    ),
    A1 is A + 1,
    over_a(A1, B, Product, H1, H).

forms(A, B, C, 1) :- ( B =:= 0 ; A =:= B ; A =:= C ), !.
forms(_, _, _, 2).
