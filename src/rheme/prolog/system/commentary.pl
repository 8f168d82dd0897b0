% The comments in an annotated program, and its summary.
:- module('$commentary', ['$comment_on'/2, '$remark'/1, '$tally'/2, '$summarise'/1]).

say(Parts) :- write('% '), maplist(say_part, Parts), nl.

say_part(Part) :-
    (   Part = Name/Arity -> writeq(Name), write(/), write(Arity)
    ;   Part = '$verbatim'(Name) -> write(Name)
    ;   Part = list([First|Rest], Separator)
    ->  say_part(First), forall(member(Other, Rest), ( write(Separator), say_part(Other) ))
    ;   Part = effect(Rank, Culprit, Chain)
    ->  '$effect_rank'(Effect, Rank), culprit(Effect, Culprit, Words), maplist(say_part, Words),
        ( Chain == [] -> true ; write(', by way of '), say_part(list(Chain, ' > ')) )
    ;   write(Part)
    ), !.

culprit(consults, Culprit, ['dynamic ', Culprit]) :- !.
culprit(unknown, _, ['a goal that is not known until it is called']) :- !.
culprit(_, Culprit, [Culprit]).

verb(pure, pure).               verb(consults, reads).          verb(reads, reads).
verb(unknown, 'may act').       verb(changes, changes).         verb(acts, acts).

%  '$comment_on'(+Number, +Predicate): what is known of it, as in `walk(+, -, ?): pure, deterministic, large`.
'$comment_on'(Number, predicate(_, Name/Arity, _, _)) :-
    '$finding'(Number, effect, Effect), arg(1, Effect, Rank), once(( '$effect_rank'(Kind, Rank), verb(Kind, Verb) )),
    '$finding'(Number, size, Size),
    ( '$finding'(Number, solutions, one) -> Solutions = deterministic ; Solutions = 'may leave choices' ),
    (   '$finding'(Number, call, pattern(Ground, Free, _))
    ->  findall(Mode, ( between(1, Arity, Place), mode_at(Place, Ground, Free, Mode) ), Modes),
        ( Modes == [] -> Called = '' ; Called = list([' (', list(Modes, ', '), ')'], '') )
    ;   Called = ' (not reached)'
    ),
    say([Name/Arity, Called, ': ', Verb, ', ', Solutions, ', ', Size, '.']),
    ( Rank > 0 -> say(['It ', Verb, ' through ', Effect, '.']) ; true ),
    ( '$is_or_parallel'(Number) -> say(['or-parallel: its clauses may be tried at the same time.']) ; true ).

mode_at(Place, Ground, Free, Mode) :-
    Bit is 1 << (Place - 1),
    ( Ground /\ Bit =\= 0 -> Mode = (+) ; Free /\ Bit =\= 0 -> Mode = (-) ; Mode = (?) ).

'$remark'(Remark) :- ( words(Remark, Words) -> say(Words) ; true ).

words(sequential(First, Second, waits(Variables)),
      ['sequential: ', Second, ' needs ', list(Variables, ', '), ' from ', First, '.']) :- !.
words(sequential(First, Second, Effect), ['sequential: ', Second, ' follows ', First, ' because of ', Effect, '.']).
words(ahead(First, Second, Why), ['ahead: ', Second, ' may run during ', First, ', past ', What, '.']) :-
    obstacle(Why, What).
words(loop(Work, Passed), ['parallel loop: ', Work, ' runs for several iterations at once', Past, '.']) :-
    maplist(obstacle, Passed, All), list_to_set(All, Obstacles),
    ( Obstacles == [] -> Past = '' ; Past = list([', past ', list(Obstacles, ' and past ')], '') ).
words(mapping(Name), ['parallel loop: ', Name, ' runs for several elements at once.']).
words(unfolds(Name), ['findall/3 unfolds over the clauses of ', Name, '.']).
words(search(Name), ['or-parallel: the solutions of ', Name, ' may be followed at the same time.']).

obstacle(cut, 'a cut') :- !.
obstacle(small, 'the small goals between them') :- !.
obstacle(accumulator(Variables), list(['append/3 on the accumulator ', list(Variables, ', ')], '')) :- !.
obstacle(Effect, Effect).

%  '$tally'(+Remark, -Key): what it counts towards in the summary.
'$tally'(sequential(First, _, waits(_)), blocked(result(First))) :- !.
'$tally'(sequential(_, _, effect(Rank, Culprit, Chain)), blocked(effect(Rank, Culprit, Caller))) :- !,
    ( last(Chain, Last) -> Caller = [Last] ; Caller = [] ).
'$tally'(parallel(Kind), Kind) :- !.
'$tally'(mapping(_), loop) :- !.
'$tally'(Remark, Name) :- functor(Remark, Name, _).

'$summarise'(Keys) :-
    msort(Keys, Sorted), clumped(Sorted, Counts),
    say(['Summary']),
    (   '$finding'(0, mutator, Mutator)
    ->  say(['The program mentions ', Mutator, ', which turns and-parallelism off.'])
    ;   true
    ),
    forall(heading(Key, Words), ( ( memberchk(Key-Count, Counts) -> true ; Count = 0 ), row(Count, [Words]) )),
    findall(Count-Why, member(blocked(Why)-Count, Counts), Blocks),
    aggregate_all(sum(Count), member(Count-result(_), Blocks), Waiting),
    aggregate_all(sum(Count), member(Count-effect(_, _, _), Blocks), Acting),
    row(Waiting, ['places left sequential by a variable']), row(Acting, ['places left sequential by a side effect']),
    sort(1, @>=, Blocks, Ranked),
    ( Ranked == [] -> true ; say(['What blocks most places:']) ),
    forall(limit(10, member(Count-Why, Ranked)), ( blocker(Why, Words), row(Count, Words) )).

heading(independent, 'goals joined by &').
heading(conditional, 'goals joined by & if tests hold').
heading(stream, 'consumers joined to their producers').
heading(ahead, 'goals run ahead').
heading(loop, 'parallel loops').
heading(choice, 'or-parallel predicates').
heading(search, 'or-parallel searches').
heading(unfolds, 'calls of findall/3 unfolded').

blocker(result(Name), ['a result of ', Name]).
blocker(effect(Rank, Culprit, Caller), [effect(Rank, Culprit, [])|Where]) :-
    ( Caller = [Name] -> Where = [', in ', Name] ; Where = [] ).

row(Count, Words) :- format(atom(Figure), '~t~d~6|  ', [Count]), say([Figure|Words]).
