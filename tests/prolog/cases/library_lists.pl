% Lists, higher-order calls on lists, and lambda expressions.
by_key(Order, A-_, B-_) :- compare(Order, A, B).

against(Pivot, X, Order) :- compare(Order, X, Pivot).

row(A, B, C, [A,B,C]).
row(A, B, C, D, [A,B,C,D]).
row(A, B, C, D, E, [A,B,C,D,E]).

case(member(_, [a,b,c])).
case(member(a, [])).
case(limit(3, member(a, _))).
case(memberchk(f(_), [a,f(1),f(2)])).
case(memberchk(a, [b|_])).
case(memberchk(a, [b|c])).
case(memberchk(z, [a])).
case(append([a], [b], _)).
case(append(_, _, [a,b])).
case(limit(2, append(_, [a], _))).
case(append([[a],[],[b,c]], _)).
case(append([_,_], [a])).
case(append(_, _)).
case(append(a, _)).
case(prefix(_, [a,b])).
case(select(_, [a,b,c], _)).
case(select(x, _, [a,b])).
case(select(b, [a,b,b], x, _)).
case(selectchk(b, [a,b,b], _)).
case(selectchk(a, [a,b,a], [a,b])).
case(selectchk(b, [a,b,b], x, _)).
case(nextto(_, _, [a,b,c])).
case(delete([a,_,b,a], a, _)).
case(delete([f(1),g,f(2)], f(_), _)).

case(nth0(1, [a,b], _)).
case(nth0(_, [a,b], _)).
case(nth0(2, _, x)).
case(nth0(-1, [a], _)).
case(nth0(a, [a], _)).
case(nth1(0, [a], _)).
case(nth1(_, [a,b,a], a)).
case(nth1(3, [a,b], _)).
case(nth0(_, [a,b], _, _)).
case(nth0(1, _, x, [a,b])).
case(nth0(-1, [a], _, _)).
case(nth1(_, _, x, [a,b])).
case(nth1(2, [a,b,c], _, _)).
case(nth1(0, [a], _, _)).
case(last([a,b], _)).
case(last([], _)).
case(same_length([a,b], _)).
case(proper_length([a,b], _)).
case(proper_length([a|_], _)).
case(reverse([a,b,c], _)).
case(reverse(_, [a,b])).
case(permutation([a,b,c], _)).
case(permutation(_, [a,b,c])).
case(limit(5, permutation(_, _))).
case(permutation([a], b)).
case(permutation([a], [a,b])).
case(flatten([a,[b,[],[_]]|c], _)).
case(flatten(a, _)).
case(flatten([[a]], [[a]])).
case(clumped([a,a,b,a], _)).

case(sum_list([1,2.5], _)).
case(sum_list([a], _)).
case(sumlist([], _)).
case(max_list([1,3,2], _)).
case(max_list([], _)).
case(min_list([2,1.5], _)).
case(max_member(_, [a,f(x),1])).
case(min_member(_, [a,f(x),1])).
case(max_member(@=<, _, [a,c,b])).
case(min_member(@=<, _, [b,a,c])).
case(numlist(1, 4, _)).
case(numlist(3, 2, _)).
case(numlist(a, 2, _)).
case(numlist(_, 2, _)).
case(list_to_set([b,X,a,b,_,X,1,1.0], _)).
case(list_to_set([a|_], _)).
case(is_set([a,b])).
case(is_set([a,a])).
case(is_set(_)).
case(intersection([a,b,c], [c,a], _)).
case(union([a,b], [c,a], _)).
case(subset([a,c], [c,b,a])).
case(subset([d], [a])).
case(subtract([a,b,a,c], [a], _)).
case(predsort(compare, [c,a,b,a], _)).
case(predsort(by_key, [2-a,1-b,2-c,1-d,0-e], _)).
case(predsort(by_key, [a,b], _)).
case(predsort(compare, [], _)).

case(maplist(atom, [a,b])).
case(maplist(write, [a,b])).
case(maplist(succ, _, [1,2])).
case(maplist(member, _, [[a,b],[c,d]])).
case(limit(3, maplist(=(a), _))).
case(maplist(plus, [1,2], [3,4], _)).
case(maplist(row, [a], [b], [c], _)).
case(maplist(_, [a])).
case(maplist(1, [a])).
case(foldl(plus, [1,2,3], 0, _)).
case(foldl(row, [a,b], [c,d], s, _)).
case(foldl(row, [a], [b], [c], s, _)).
case(foldl(row, [a], [b], [c], [d], s, _)).
case(scanl(plus, [1,2,3], 0, _)).
case(include(atom, [a,1,b], _)).
case(exclude(atom, [a,1,b], _)).
case(partition(atom, [a,1,b], _, _)).
case(partition(against(2), [1,2,3,0], _, _, _)).
case(partition(=, [a], _, _, _)).
case(convlist([X,Y]>>(integer(X), Y is X * 2), [1,a,2], _)).

case(maplist([X,Y]>>(Y is X * X), [1,2,3], _)).
case(foldl([X,A,B]>>(B is A + X), [1,2], 0, _)).
case(call([X]>>(_ = X), a)).
case(call({Y}/[X]>>(Y = X), a)).
case(maplist({Y}/[X]>>(Y = X), [a,b])).
case(call([X]>>atom_length(X), abc, _)).
case(call([_,_]>>true, a)).
case(call(a>>true, b)).
case(call(_>>true, b)).
case(call([Y]/[X]>>(Y = X), a)).
case(call({Y}/(=(Y)), a)).
case([]>>write(a)).
case(call([f(_)]>>true, g)).
case(call([X]>>member(X, [a,b]), _)).
case(call([A,B,C,D,E,F,G]>>(G = [A,B,C,D,E,F]), 1, 2, 3, 4, 5, 6, _)).
