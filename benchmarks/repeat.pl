% Prints the seconds that top/0 takes when it is run so many times.
time_top(Times) :-
    get_time(Start),
    forall(between(1, Times, _), top),
    get_time(End),
    Seconds is End - Start,
    format('~nSECONDS ~6f~n', [Seconds]).
