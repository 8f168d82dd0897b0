% What the annotator knows of a built-in or library goal, without looking into it.
%
% An effect is effect(Rank, Culprit, Chain), where the chain is the predicates through which the culprit is called.
:- module('$signatures', ['$signature'/5, '$effect_rank'/2]).

'$effect_rank'(pure, 0).
'$effect_rank'(consults, 1).    % dynamic predicates, which a worker may read while they are not being changed
'$effect_rank'(reads, 2).       % from here on, only the owner of the query may do it
'$effect_rank'(unknown, 3).
'$effect_rank'(changes, 4).
'$effect_rank'(acts, 5).

%  '$signature'(+Goal, +Owner, -About, -Bound, -Flows): About is about(Name/Arity, Effect, Size, Solutions). The goal
%  may bind the variables of Bound. For each flow From-To, the term To is ground on success if From is.
'$signature'(Goal, Owner, about(Name/Arity, effect(Rank, Name/Arity, []), Size, Solutions), Bound, Flows) :-
    functor(Goal, Name, Arity), functor(Modes, Name, Arity),
    (   builtin_property(Modes, _, Listed)
    ->  Size = small,
        listed_effect(Listed, Goal, Effect),
        Goal =.. [_|Arguments], Modes =.. [_|Kinds],
        bound_arguments(Kinds, Arguments, Effect, Bound)
    ;   library_goal(Owner, Goal, Effect, Size), Bound = Goal
    ),
    '$effect_rank'(Effect, Rank),
    ( searches(Goal) -> Solutions = many ; Solutions = one ),
    ( grounds(Name) -> Flows = [[]-Goal] ; flows(Goal, Known) -> Flows = Known ; Flows = [] ).

listed_effect(pure, Goal, Effect) :- !,
    ( Goal = (_ is Expression), varies(Expression) -> Effect = changes ; Effect = pure ).
listed_effect(control, _, pure) :- !.
listed_effect(Listed, _, Effect) :- ( memberchk(Listed, [reads, acts]) -> Effect = Listed ; Effect = changes ).

varies(Expression) :-
    callable(Expression),
    (   functor(Expression, Name, _), memberchk(Name, [random, random_float, cputime, realtime]) -> true
    ;   compound(Expression), arg(_, Expression, Part), varies(Part) -> true
    ).

% A pure goal may bind variables within a + argument, as arg/3 and sort/2 do.
bound_arguments([], [], _, []).
bound_arguments([Kind|Kinds], [Argument|Arguments], Effect, Bound) :-
    ( ( Kind == (@) ; Effect == acts, ( Kind == (+) ; Kind == (:) ) ) -> Bound = Rest ; Bound = [Argument|Rest] ),
    bound_arguments(Kinds, Arguments, Effect, Rest).

library_goal(Owner, _, Effect, small) :- module_effect(Owner, Effect), !.
library_goal(_, Goal, pure, small) :- is_lookup(Goal), !.
library_goal(Owner, Goal, Effect, Size) :-
    (   '$handle'(Owner:Goal, Predicate), \+ '$has'(Predicate, acts)
    ->  Effect = pure, ( '$has'(Predicate, recursive) -> Size = large ; Size = small )
    ;   Effect = acts, Size = small
    ).

% The traits of effects.pl overlook attributes and what is done only in a branch, and count throwing as acting.
module_effect('$dif', changes).         module_effect('$freeze', changes).      module_effect('$when', changes).
module_effect('$gensym', changes).      module_effect('$random', changes).      module_effect('$debug', acts).
module_effect('$listing', acts).        module_effect('$readutil', acts).       module_effect('$error', pure).
module_effect('$yall', pure).

% These recur, but only to find one element.
is_lookup(member(_, _)).        is_lookup(memberchk(_, _)).     is_lookup(get_assoc(_, _, _)).
is_lookup(nth0(_, _, _)).       is_lookup(nth1(_, _, _)).       is_lookup(put_assoc(_, _, _, _)).

searches(Goal) :-
    functor(Goal, Name, _),
    (   generator(Name) -> true
    ;   Goal = arg(Number, _, _) -> \+ integer(Number)
    ).

generator(Name) :-
    memberchk(Name, [ between, member, select, append, nth0, nth1, repeat, permutation, clause, retract, sub_atom,
                      sub_string, bagof, setof, nextto, recorded, current_op, gen_assoc, subseq, prefix,
                      atom_concat, aggregate, string_concat, current_predicate ]).

% These leave all their arguments ground.
grounds(Name) :-
    memberchk(Name, [ is, <, >, =<, >=, =:=, =\=, atom, atomic, number, integer, float, string, ground, between,
                      succ, plus, divmod, name, numlist, atom_codes, atom_chars, atom_length, atom_concat,
                      atom_number, atom_string, char_code, sub_atom, number_codes, number_chars, string_codes,
                      string_chars, string_concat, string_length, sub_string, split_string, upcase_atom,
                      downcase_atom, sum_list, sumlist, max_list, min_list, numbervars, statistics, get_char,
                      get_code, gensym, empty_assoc, atomic_list_concat ]).

flows(A == B, [A-B, B-A]).
flows(A =.. B, [A-B, B-A]).
flows(functor(_, Name, Arity), [[]-[Name, Arity]]).
flows(arg(Number, Term, Argument), [[]-Number, Term-Argument]).
flows(compare(Order, _, _), [[]-Order]).
flows(copy_term(A, B), [A-B]).
flows(length(_, Length), [[]-Length]).
flows(sort(A, B), [A-B, B-A]).
flows(sort(_, _, A, B), [A-B]).
flows(msort(A, B), [A-B, B-A]).
flows(keysort(A, B), [A-B, B-A]).
flows(reverse(A, B), [A-B, B-A]).
flows(permutation(A, B), [A-B, B-A]).
flows(append(A, B), [A-B, B-A]).
flows(append(A, B, C), [[A, B]-C, C-[A, B]]).
flows(select(A, B, C), [B-[A, C], [A, C]-B]).
flows(member(A, B), [B-A]).
flows(memberchk(A, B), [B-A]).
flows(last(A, B), [A-B]).
flows(nth0(Number, A, B), [[]-Number, A-B]).
flows(nth1(Number, A, B), [[]-Number, A-B]).
flows(flatten(A, B), [A-B]).
flows(list_to_set(A, B), [A-B]).
flows(delete(A, _, B), [A-B]).
flows(subtract(A, _, B), [A-B]).
flows(include(_, A, B), [A-B]).
flows(exclude(_, A, B), [A-B]).
flows(partition(_, A, B, C), [A-[B, C]]).
flows(predsort(_, A, B), [A-B]).
flows(pairs_keys(A, B), [A-B]).
flows(pairs_values(A, B), [A-B]).
flows(pairs_keys_values(A, B, C), [A-[B, C], [B, C]-A]).
flows(ord_union(A, B, C), [[A, B]-C]).
flows(list_to_assoc(A, B), [A-B]).
flows(get_assoc(_, A, B), [A-B]).
flows(put_assoc(Key, A, Value, B), [[Key, A, Value]-B]).
