% Prints what each case/1 does, in a form that is the same in any Prolog that agrees.
run_cases(File) :-
    set_prolog_flag(double_quotes, codes),
    consult(File),
    forall(case(Goal), report(Goal)).

report(Goal) :-
    term_variables(Goal, Variables),
    \+ \+ ( numbervars(Variables, 0, _),
            format('~nCASE ~W~n', [Goal, [quoted(true), numbervars(true), max_depth(14)]]) ),
    with_output_to(string(Printed), catch(findall(Variables, Goal, Solutions), Ball, true)),
    (   nonvar(Ball), ( Ball = error(syntax_error(_), _) ; sub_term(Part, Goal), nonvar(Part), is_format(Part) )
    ->  Outcome = error
    ;   nonvar(Ball)
    ->  ( Ball = error(Formal, _) -> Outcome = error(Formal, Printed) ; Outcome = ball(Ball, Printed) )
    ;   Outcome = solutions(Solutions, Printed)
    ),
    copy_term(Outcome, Plain, _),
    numbervars(Plain, 0, _),
    writeq(Plain), nl.

is_format(Goal) :- functor(Goal, format, _).
