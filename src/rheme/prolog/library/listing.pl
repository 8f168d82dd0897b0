% Printing clauses and predicates so that they can be read back.
:- module('$listing', [portray_clause/1, portray_clause/2, listing/0, listing/1]).

:- meta_predicate listing(:).

listing :- forall(own_predicate(user, _, _, Head), list_predicate(user, Head)).

listing(Specification) :- strip_module(Specification, Module, Plain), list(Plain, Module).

list(Specification, Module) :-
    (   is_list(Specification)
    ->  forall(member(One, Specification), listing(Module:One))
    ;   indicator(Specification, Name, Arity),
        findall(Head, own_predicate(Module, Name, Arity, Head), Heads),
        (   Heads \== [] -> forall(member(Head, Heads), list_predicate(Module, Head))
        ;   var(Name) -> true
        ;   predicate_property(system:Head, defined), functor(Head, Name, Arity)
        ->  format('% ~q is part of the system.~n~n', [Name/Arity])
        ;   existence_error(procedure, Specification)
        )
    ).

indicator(Specification, Name, Arity) :-
    (   var(Specification) -> true
    ;   atom(Specification) -> Name = Specification
    ;   Specification = Name/Arity -> true
    ;   Specification = Name//Visible -> ( var(Visible) -> true ; Arity is Visible + 2 )
    ;   functor(Specification, Name, Arity)
    ).

own_predicate(Module, Name, Arity, Head) :-
    findall(Name/Arity, current_predicate(Module:Name/Arity), Found),
    sort(Found, Indicators),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ predicate_property(Module:Head, built_in).

list_predicate(Module, Head) :-
    functor(Head, Name, Arity),
    findall(Kind, ( member(Kind, [(dynamic), (multifile)]), predicate_property(Module:Head, Kind) ), Kinds),
    forall(member(Kind, Kinds), format(':- ~w ~q.~n', [Kind, Name/Arity])),
    ( Kinds == [] -> true ; nl ),
    forall(clause(Module:Head, Body), portray_clause((Head :- Body))),
    nl.

portray_clause(Term) :- current_output(Stream), portray_clause(Stream, Term).

portray_clause(Stream, Term) :-
    copy_term_nat(Term, Clause),
    variable_names(Clause, Names),
    Options = [portray(true), numbervars(true), quoted(true), spacing(next_argument), variable_names(Names)],
    with_output_to(codes(Codes), write_clause(Clause, Options)),
    last(Codes, Last),
    atom_codes('+-*/\\^<>=~:.?@#&$', Symbols),
    % A full stop straight after a symbol character would be read as part of the same atom.
    ( memberchk(Last, Symbols) -> format(Stream, '~s .~n', [Codes]) ; format(Stream, '~s.~n', [Codes]) ).

% In a copy, each variable is bound to seen(_) where it first occurs, and to seen(again) if it occurs once more.
variable_names(Term, Names) :-
    term_variables(Term, Variables),
    occurrences(Term, Occurrences, []),
    copy_term(Variables-Occurrences, Marks-Copies),
    maplist(mark, Copies),
    foldl(name_variable, Variables, Marks, Names, 0, _).

occurrences(Term, Found, Rest) :-
    (   var(Term) -> Found = [Term|Rest]
    ;   compound(Term) -> compound_name_arguments(Term, _, Arguments), foldl(occurrences, Arguments, Found, Rest)
    ;   Found = Rest
    ).

mark(Mark) :- ( var(Mark) -> Mark = seen(_) ; Mark = seen(again) ).

name_variable(Variable, seen(Again), Name = Variable, Number, Next) :-
    (   var(Again)
    ->  Name = '_', Next = Number
    ;   format(atom(Name), '~w', ['$VAR'(Number)]), Next is Number + 1
    ).

write_clause(Clause, Options) :-
    (   var(Clause) -> term(Clause, 1200, Options)
    ;   Clause = (Head :- Body), Body == true -> term(Head, 1200, Options)
    ;   Clause = (Head :- Body) -> rule(Head, ' :-', Body, Options)
    ;   Clause = (Head --> Body) -> rule(Head, ' -->', Body, Options)
    ;   Clause = (:- Body) -> write(':- '), body(Body, 3, Options)
    ;   Clause = (_, _) -> body(Clause, 0, Options)
    ;   term(Clause, 1200, Options)
    ).

rule(Head, Neck, Body, Options) :- term(Head, 1199, Options), write(Neck), new_line(4), body(Body, 4, Options).

new_line(Column) :- nl, tab(Column).

% On its own an operator needs no brackets, whatever the priority.
term(Term, Priority, Options) :-
    ( atom(Term) -> write_term(Term, Options) ; write_term(Term, [priority(Priority)|Options]) ).

% Each of these starts writing at Column, and indents the lines it adds from there.
body(Goal, Column, Options) :-
    (   var(Goal) -> term(Goal, 999, Options)
    ;   Goal = (A, B) -> body(A, Column, Options), write(','), new_line(Column), body(B, Column, Options)
    ;   branching(Goal) -> write('(   '), alternatives(Goal, Column, Options), new_line(Column), write(')')
    ;   Goal = (\+ A) -> write('\\+ '), Inner is Column + 3, operand(A, Inner, Options)
    ;   Goal = {A} -> write('{ '), Inner is Column + 2, body(A, Inner, Options), new_line(Column), write('}')
    ;   goal(Goal, Column, Options)
    ).

branching((_ ; _)).
branching((_ -> _)).
branching((_ *-> _)).

alternatives(Goal, Column, Options) :-
    (   nonvar(Goal), Goal = (A ; B)
    ->  branch(A, Column, Options), new_line(Column), write(';   '), alternatives(B, Column, Options)
    ;   branch(Goal, Column, Options)
    ).

branch(Goal, Column, Options) :-
    Inner is Column + 4,
    (   nonvar(Goal), conditional(Goal, If, Arrow, Then)
    ->  body(If, Inner, Options), new_line(Column), write(Arrow), branch(Then, Column, Options)
    ;   body(Goal, Inner, Options)
    ).

conditional((If -> Then), If, '->  ', Then).
conditional((If *-> Then), If, '*-> ', Then).

operand(Goal, Column, Options) :-
    (   nonvar(Goal), Goal = (_, _)
    ->  write('( '), Inner is Column + 2, body(Goal, Inner, Options), new_line(Column), write(')')
    ;   body(Goal, Column, Options)
    ).

goal(Goal, Column, Options) :-
    (   goal_arguments(Goal, Positions), member(Position, Positions), arg(Position, Goal, Inner), control(Inner)
    ->  one_argument_a_line(Goal, Positions, Column, Options)
    ;   argument(Goal, Column, Options)
    ).

control(Goal) :- nonvar(Goal), ( Goal = (_, _) -> true ; branching(Goal) ).

goal_arguments(_:_, [2]).
goal_arguments(call(_), [1]).
goal_arguments(once(_), [1]).
goal_arguments(ignore(_), [1]).
goal_arguments(not(_), [1]).
goal_arguments(forall(_, _), [1, 2]).
goal_arguments(findall(_, _, _), [2]).
goal_arguments(findall(_, _, _, _), [2]).
goal_arguments(bagof(_, _, _), [2]).
goal_arguments(setof(_, _, _), [2]).
goal_arguments(aggregate_all(_, _, _), [2]).
goal_arguments(catch(_, _, _), [1, 3]).
goal_arguments(call_cleanup(_, _), [1, 2]).
goal_arguments(setup_call_cleanup(_, _, _), [1, 2, 3]).
goal_arguments(freeze(_, _), [2]).
goal_arguments(when(_, _), [2]).

argument(Term, Column, Options) :-
    with_output_to(codes(Codes), term(Term, 999, Options)),
    length(Codes, Width),
    (   Column + Width >= 80, written_with_brackets(Term)
    ->  one_argument_a_line(Term, [], Column, Options)
    ;   Column + Width >= 80, nonvar(Term), Term = [_|_]
    ->  write('[ '), one_element_a_line(Term, Column, Options), new_line(Column), write(']')
    ;   format('~s', [Codes])
    ).

one_element_a_line([Element|Tail], Column, Options) :-
    Inner is Column + 2,
    argument(Element, Inner, Options),
    (   Tail == [] -> true
    ;   nonvar(Tail), Tail = [_|_] -> write(','), new_line(Inner), one_element_a_line(Tail, Column, Options)
    ;   new_line(Column), write('| '), term(Tail, 999, Options)
    ).

written_with_brackets(Term) :-
    compound(Term),
    Term \= [_|_],
    Term \= {_},
    compound_name_arguments(Term, Name, Arguments),
    \+ ( current_op(_, Type, Name), operands(Type, Arguments) ).

operands(Type, [_]) :- atom_length(Type, 2).
operands(Type, [_, _]) :- atom_length(Type, 3).

one_argument_a_line(Term, GoalPositions, Column, Options) :-
    compound_name_arguments(Term, Name, Arguments),
    format(atom(Opening), '~q(', [Name]),
    write(Opening),
    atom_length(Opening, Width),
    Inner is Column + Width,
    forall(nth1(Position, Arguments, Argument),
           (   ( Position > 1 -> write(','), new_line(Inner) ; true ),
               (   memberchk(Position, GoalPositions)
               ->  operand(Argument, Inner, Options)
               ;   argument(Argument, Inner, Options)
               )
           )),
    write(')').
