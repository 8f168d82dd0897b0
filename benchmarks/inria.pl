% Runs the cases of the INRIA suite with its own driver's comparison, which must be loaded.
left_out([aggregate, format, nth0, rdiv, unicode, operators, ground]).

conformance :-
    left_out(Names),
    findall(Outcome, ( file(File), \+ memberchk(File, Names), outcome(File, Outcome) ), Outcomes),
    forall(member(failed(Goal, Got), Outcomes), format(user_error, '~q~n    ~q~n', [Goal, Got])),
    aggregate_all(count, member(passed, Outcomes), Passed),
    length(Outcomes, Total),
    format('~nPASSED ~d ~d~n', [Passed, Total]).

outcome(File, Outcome) :-
    open(File, read, In),
    repeat,
    catch(read(In, Case), Error, Case = unreadable(Error)),
    (   Case == end_of_file
    ->  !, close(In), set_prolog_flag(double_quotes, codes), fail
    ;   reset_flags, once(judge(Case, Outcome))
    ).

judge([Goal, Expected], Outcome) :-
    result(Goal, Got),
    ( compare_subst_lists(Got, Expected, Extra, Missing), !, Extra == [], Missing == [] -> Outcome = passed
    ; Outcome = failed(Goal, Got)
    ).
judge(Case, failed(Case, unjudged)).
