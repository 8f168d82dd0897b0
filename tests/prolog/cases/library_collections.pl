% Pairs, ordered sets, association lists, options and terms.
letters(Tree) :- list_to_assoc([c-3,a-1,e-5,b-2,d-4], Tree).

% Keys that arrive in a scattered order call for every kind of rotation.
scattered(Step, Tree) :- numlist(1, 60, Numbers), foldl(give(Step), Numbers, t, Tree).

give(Step, Number, Before, After) :- Key is Number * Step mod 61, put_assoc(Key, Before, Number, After).

take(Key, Before, After) :- del_assoc(Key, Before, _, After).

case(pairs_keys_values([a-1,b-2], _, _)).
case(pairs_keys_values(_, [a,b], _)).
case(pairs_keys_values(_, _, [1])).
case(pairs_keys([a-1], _)).
case(pairs_values([a-1], _)).
case(group_pairs_by_key([a-1,a-2,b-3,a-4], _)).
case(transpose_pairs([a-2,b-1,c-2], _)).
case(map_list_to_pairs(atom_length, [ab,c], _)).

case(is_ordset([a,b])).
case(is_ordset([a,a])).
case(is_ordset(_)).
case(list_to_ord_set([b,a,b], _)).
case(ord_empty(_)).
case(ord_seteq([a], [a])).
case(ord_memberchk(b, [a,b,c])).
case(ord_memberchk(_, [a])).
case(ord_add_element([a,c], b, _)).
case(ord_add_element([a,c], c, _)).
case(ord_del_element([a,b,c], b, _)).
case(ord_del_element([a,c], b, _)).
case(ord_selectchk(b, [a,b], _)).
case(ord_selectchk(b, _, [a,c])).
case(ord_selectchk(c, [a], _)).
case(ord_subset([a,c], [a,b,c])).
case(ord_subset([a,d], [a,b,c])).
case(ord_disjoint([a,c], [b,d])).
case(ord_intersect([a,c], [b,c])).
case(ord_intersect([a,c], [b,c], _)).
case(ord_intersection([[a,b,c],[b,c],[c,d]], _)).
case(ord_intersection([a,b,d], [b,c,d], _)).
case(ord_intersection([a,b], [b,c], _, _)).
case(ord_union([[b],[a,c],[b]], _)).
case(ord_union([a,c,e], [b,c], _)).
case(ord_union([a,b], [b,c], _, _)).
case(ord_subtract([a,b,d], [b,c], _)).
case(ord_symdiff([a,b,d], [b,c], _)).

case(empty_assoc(_)).
case(letters(_)).
case(list_to_assoc([], _)).
case(list_to_assoc([a-1,a-2], _)).
case(list_to_assoc([a], _)).
case(list_to_assoc(_, _)).
case(ord_list_to_assoc([a-1,b-2], _)).
case(ord_list_to_assoc([b-1,a-2], _)).
case((letters(T), get_assoc(d, T, _))).
case((letters(T), get_assoc(z, T, _))).
case(get_assoc(a, _, _)).
case(get_assoc(a, foo, _)).
case((letters(T), get_assoc(b, T, _, _, new))).
case((letters(T), put_assoc(c, T, new, _))).
case((letters(T), gen_assoc(_, T, _))).
case((letters(T), gen_assoc(e, T, _))).
case((letters(T), assoc_to_list(T, _), assoc_to_keys(T, _), assoc_to_values(T, _))).
case((letters(T), map_assoc(write, T))).
case((letters(T), map_assoc(succ, T, _))).
case((letters(T), min_assoc(T, _, _), max_assoc(T, _, _))).
case(max_assoc(t, _, _)).
case((letters(T), member(K, [a,b,c,d,e,z]), del_assoc(K, T, _, _))).
case((letters(T), del_min_assoc(T, _, _, _), del_max_assoc(T, _, _, _))).
case(del_min_assoc(t, _, _, _)).
case((letters(T), is_assoc(T))).
case(is_assoc(_)).
case(is_assoc(t(a,1,<,t,t))).
case((scattered(1, T), is_assoc(T))).
case((scattered(37, T), is_assoc(T))).
case((scattered(23, T), numlist(10, 45, Keys), scanl(take, Keys, T, _))).

case(option(a(_), [b(1),a(2)])).
case(option(a(_), [a=1])).
case(option(a(1), [a(2),a(1)])).
case(option(a(_), [], 3)).
case(option(a(1), [a(2)], 1)).
case(option(a, [a])).
case(option(_, [a])).
case(select_option(a(_), [b(1),a=1,a(2)], _)).
case(select_option(a(_), [b=1], _, 3)).
case(merge_options([b(1),a=2], [c(1),a(3)], _)).
case(merge_options([], [c=1,a(3)], _)).

case(sub_term(_, f(a,g(b)))).
case(sub_term(g(_), f(g(1),h(g(2))))).
case(contains_term(a, f(_))).
case(contains_var(X, f(g(X)))).
case(contains_var(_, f(_))).
case(sub_var(X, f(X))).
case(free_of_term(a, f(b))).
case(free_of_var(_, f(_))).
case(occurrences_of_term(a, f(a,_,b), _)).
case(occurrences_of_var(X, f(X,_,g(X)), _)).
case(mapargs(succ, f(1,2), _)).
case(mapargs(succ, _, f(1))).
case(mapargs(succ, a, _)).
case(mapargs(succ, _, _)).
case(subsumes_chk(f(_), f(a))).
case(subsumes_chk(f(a), f(_))).
case(variant(f(_,_), f(_,_))).
case(variant(f(X,X), f(_,_))).
