% Aggregates, sequences of solutions, and the certain outcomes of random choices.
age(ann, red, 30).
age(bob, blue, 25).
age(cy, red, 25).
age(di, blue, 41).

case(aggregate_all(count, age(_,_,_), _)).
case(aggregate_all(count, fail, _)).
case(aggregate_all(sum(A), age(_,_,A), _)).
case(aggregate_all(sum(X), member(X, [a]), _)).
case(aggregate_all(bag(A), age(_,_,A), _)).
case(aggregate_all(set(A), age(_,_,A), _)).
case(aggregate_all(max(A), age(_,_,A), _)).
case(aggregate_all(min(A*2), age(_,_,A), _)).
case(aggregate_all(max(_), fail, _)).
case(aggregate_all(max(A,N), age(N,_,A), _)).
case(aggregate_all(min(A,N), age(N,_,A), _)).
case(aggregate_all(max(X), member(X, [a]), _)).
case(aggregate_all(bag(A), N^age(N,red,A), _)).
case(aggregate_all(r(count,sum(A),max(A),min(A,N)), age(N,_,A), _)).
case(aggregate_all(r(count,sum(_)), fail, _)).
case(aggregate_all(foo, true, _)).
case(aggregate_all(r(x), true, _)).
case(aggregate_all(_, true, _)).
case(aggregate_all(count, T, age(_,T,_), _)).
case(aggregate_all(sum(A), T, age(_,T,A), _)).
case(aggregate_all(count, between(1, 100000, _), _)).
case(aggregate(count, N^A^age(N,_,A), _)).
case(aggregate(count, fail, _)).
case(aggregate(max(A,N), age(N,_,A), _)).
case(aggregate(bag(N)-set(A), age(N,_,A), _)).
case(aggregate(sum(A), N, age(N,_,A), _)).
case(aggregate(min(A), N^T^age(N,T,A), _)).
case(foreach(member(X, [1,2]), write(X))).
case(foreach(member(X, [1,2]), member(_, [X,3,4]))).
case((foreach(member(X, [1,2]), dif(X, Y)), member(Y, [1,2,3]))).
case(foreach(fail, fail)).

case(limit(2, member(_, [a,b,c]))).
case(limit(0, true)).
case(limit(2, repeat)).
case(limit(infinite, member(_, [a,b]))).
case(limit(a, true)).
case(limit(_, true)).
case(offset(1, member(_, [a,b,c]))).
case(offset(0, true)).
case(offset(-1, true)).
case(limit(2, offset(3, between(1, inf, _)))).
case(call_nth(member(_, [a,b]), _)).
case(call_nth(repeat, 3)).
case(call_nth(true, 2)).
case(call_nth(true, -1)).
case(call_nth(true, a)).
case(distinct(member(_, [a,b,a,1,'1']))).
case(distinct(X, member(X-_, [a-1,b-2,a-3]))).
case(distinct(X, member(X, [f(_),f(_),f(1),f('1')]))).
case((distinct(member(_, [a,a])), distinct(member(_, [a,a])))).
case(order_by([asc(A)], age(_,_,A))).
case(order_by([desc(T),asc(A)], age(_,T,A))).
case(order_by([], true)).
case(order_by([a], true)).
case(order_by(a, true)).
case(findnsols(2, X, member(X, [a,b,c]), _)).
case(findnsols(2, X, member(X, [a,b,c,d]), _)).
case(findnsols(2, X, (member(X, [a,b,c]), X \== c), _)).
case(findnsols(2, _, fail, _)).
case(findnsols(0, _, true, _)).
case(findnsols(-1, _, true, _)).
case(findnsols(a, _, true, _)).
case(once(findnsols(3, X, between(1, inf, X), _))).

case(\+ \+ (random(X), X > 0.0, X < 1.0)).
case(random(1, 2, _)).
case(random_between(3, 3, _)).
case(random_between(3, 2, _)).
case(random_between(a, 2, _)).
case(random_member(_, [a])).
case(random_member(_, [])).
case(random_member(_, a)).
case(random_select(_, [a], _)).
case(random_select(a, _, [])).
case(random_select(_, _, _)).
case(\+ \+ (random_permutation([c,a,b], P), msort(P, [a,b,c]))).
case(random_permutation(_, [a])).
case(random_permutation(_, _)).
case(ignore(maybe)).
case(maybe(1.0)).
case(maybe(0.0)).
case(maybe(2)).
case(maybe(2, 2)).
case(maybe(3, 2)).
case((gensym(fresh, _), gensym(fresh, _), reset_gensym(fresh), gensym(fresh, _))).
case(gensym(_, _)).
case(gensym(f(x), _)).
