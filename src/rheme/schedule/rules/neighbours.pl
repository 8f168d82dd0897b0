% Whether a doubtful piece is a time, by the items beside it. "At 3" and "the 3rd" are open(Piece), and are times
% unless a noun follows. "3" and "may" are bare(Piece), and are times only where a time would stand.

:- module(neighbours, [unfolded/3, vetted/3, is_content/1]).
:- use_module(calendar).

% unfolded(+Items, +Now, -Unfolded). "Saturday 8" is a date if the 8th is soon to be a Saturday, and else 8 o'clock.
unfolded([], _, []).
unfolded([Item|Items], Now, Unfolded) :-
    (   Item = bare(day(none, none, Weekday, Number)), Weekday \== none
    ->  (   Number =< 12, \+ falls_soon(Weekday, Number, Now)
        ->  Unfolded = [day(none, none, Weekday, none), bare(hours(clock(Number, 0, none), none, none))|More]
        ;   Unfolded = [day(none, none, Weekday, Number)|More]
        )
    ;   Unfolded = [Item|More]
    ),
    unfolded(Items, Now, More).

falls_soon(Weekday, Number, Now) :-
    between(0, 5, Weeks),
    From is Now // 1440 + 7 * Weeks,
    weekday_from(From, Weekday, Day),
    civil_date(Day, _, _, Number).

% vetted(+Items, +Awaited, -Vetted). Awaited is `time` if one has been asked for, `other` if something else has,
% `choice` if several are on offer, `talk` once times have been spoken of, and else `none`.
vetted(Items, Awaited, Vetted) :- vetted(Items, start, Awaited, Vetted).

vetted([], _, _, []).
vetted([Item|Items], Before, Awaited, [Kept|Vetted]) :-
    (   Item == shut -> ( memberchk(Before, [start, stop]), is_set_off(Items) -> Kept = take ; Kept = bad )
    ;   atom(Item) -> Kept = Item
    ;   Item = open(daypart(_, _, _)), Before == start, Awaited == none, \+ goes_on(Items) -> Kept = greet
    ;   Item = open(daypart(_, _, _)), Before == need -> Kept = word
    ;   Item = open(daypart(_, _, dark)), is_content(Before) -> Kept = word
    ;   Item = stretch(Length, -1), Awaited \== none, is_content(Before), length_minutes(Length, _) -> Kept = Length
    ;   Item = open(daypart(_, _, dark)), memberchk(Before-Awaited, [stop-none, stop-talk, start-talk]), is_last(Items)
    ->  Kept = bye
    ;   Item = open(Piece) -> ( qualifies(Piece, Items) -> Kept = word ; Kept = Piece )
    ;   Item = final(Piece) -> ( ends_phrase(Items) -> Kept = Piece ; Kept = word )
    ;   Item = bare(day(none, none, none, Rank)), Awaited == choice, Rank =< 3 -> Kept = option(Rank)
    ;   Item = bare(Piece) -> ( stands(Piece, Before, Items, Awaited) -> Kept = Piece ; Kept = word )
    ;   Item = month(none, none, _), Items = [person(_)|_] -> Kept = word
    ;   Kept = Item
    ),
    ( Kept == or, Before = hours(_, _, _) -> Last = or_hours ; Last = Kept ),
    vetted(Items, Last, Awaited, Vetted).

% "Morning, Dana" greets. "Morning works" does not, nor does the word alone.
goes_on([]).
goes_on([Next|_]) :- ( memberchk(Next, [ask, good, prefer, or, of]) -> true ; is_time(Next) ).

% "¡Cerrado!" closes a deal, and "cerrado el lunes" a shop.
is_set_off(Items) :- ( Items = [Next|_] -> memberchk(Next, [stop, comma, glue]) ; true ).

is_last(Items) :- \+ ( member(Item, Items), \+ memberchk(Item, [stop, comma, glue, person(_)]) ).

% The piece belongs to the noun that follows: "the 3rd school", "at 5 Albion Road".
qualifies(hours(_, _, _), [person(_), Next|_]) :- !, is_content(Next).
qualifies(year(_, _), [person(_)|_]) :- !.
qualifies(month(_, _, _), [Next|_]) :- !, ( atom(Next) -> memberchk(Next, [glue, link, word]) ; is_content(Next) ).
qualifies(Piece, [Next|_]) :- \+ memberchk(Piece, [hours(_, _, _), year(_, _), daypart(_, _, _)]), is_content(Next).

is_content(word).
is_content(person(_)).
is_content(meeting(_, _, _)).

is_time(Item) :- compound(Item), \+ is_content(Item).

stands(today, Before, After, _) :- !,
    memberchk(Before, [start, free, can, propose, query]),
    ( After = [Next|_] -> Next == ask ; true ).
stands(option(_), _, After, _) :- !, is_last(After).
stands(hours(_, _, _), Before, After, Awaited) :- !,
    Before \== word,
    Before \= person(_),
    After \= [free|_],
    (   ( Before == or_hours ; is_date(Before) ) -> ends_phrase(After)
    ;   After = [Next|_], is_date(Next) -> true
    ;   After = [or, Next|_], is_time(Next) -> true
    ;   memberchk(Awaited, [time, choice, talk]), ends_phrase(After)
    ).
stands(_, Before, After, _) :-
    memberchk(Before, [start, stop, ask, opening, comma, or, or_hours, and, but, propose, prefer, not, unable]),
    (   After = [Verb, Next|_], memberchk(Verb, [glue, link]) -> memberchk(Next, [good, bad, okay, prefer, free])
    ;   After = [Next|_], \+ is_time(Next)
    ->  memberchk(Next, [stop, ask, comma, or, and, good, prefer, settling, it_is])
    ;   true
    ).

is_date(Item) :- is_time(Item), Item \= hours(_, _, _), Item \= length(_, _, _, _), Item \= bare(_).

ends_phrase([]).
ends_phrase([Next|After]) :-
    (   Next == glue -> ends_phrase(After)
    ;   Next == link -> true
    ;   atom(Next) -> Next \== word, Next \== order, Next \== busy
    ;   is_date(Next)
    ).
