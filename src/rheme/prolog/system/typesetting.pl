% Printing annotated clauses so that they can be loaded. portray_clause/1 knows neither `&` nor a module's operators.
%
% A style is style(Module, Laid), where Laid says whether `&` and `=>` are still the system's operators there.
:- module('$typesetting', ['$style_of'/2, '$name_variables'/2, '$typeset'/3, '$typeset_directive'/2]).

'$style_of'(Module, style(Module, Laid)) :-
    ( current_op(950, xfy, Module:(&)), current_op(1200, xfx, Module:(=>)) -> Laid = true ; Laid = false ).

%  '$name_variables'(+Term, +Names): bind each variable to its name in the list, if it has one, or to a new name.
'$name_variables'(Term, Given) :-
    term_variables(Term, Variables),
    ( same_length(Given, Variables) -> Names = Given ; same_length(Names, Variables) ),
    copy_term_nat(Variables-Term, Marks-Copy),
    ( acyclic_term(Copy) -> count(Copy) ; maplist(=('$seen'(again)), Marks) ),
    include(atom, Names, Taken),
    name_each(Variables, Marks, Names, Taken, 0).

count(Term) :-
    (   var(Term) -> Term = '$seen'(_)
    ;   Term = '$seen'(Again), var(Again) -> Again = again
    ;   compound(Term) -> compound_name_arguments(Term, _, Arguments), count_each(Arguments)
    ;   true
    ).

count_each([]).
count_each([Term|Terms]) :- count(Term), count_each(Terms).

name_each([], [], [], _, _).
name_each(['$verbatim'(Name)|Variables], ['$seen'(Again)|Marks], [Given|Names], Taken, Number) :-
    (   var(Again) -> Name = '_', Next = Number
    ;   atom(Given) -> Name = Given, Next = Number
    ;   new_name(Taken, Number, Name, Next)
    ),
    name_each(Variables, Marks, Names, Taken, Next).

new_name(Taken, Number, Name, Next) :-
    Code is 0'A + Number mod 26, char_code(Letter, Code), Round is Number // 26, After is Number + 1,
    ( Round =:= 0 -> New = Letter ; atom_concat(Letter, Round, New) ),
    ( memberchk(New, Taken) -> new_name(Taken, After, Name, Next) ; Name = New, Next = After ).

'$typeset_directive'(Module, Goal) :-
    \+ \+ ( '$name_variables'(Goal, []), write(':- '), term(Goal, 1199, stop, style(Module, _)), nl ).

%  '$typeset'(+Head, +Body, +Style): their variables have been named.
'$typeset'(Head, Body, Style) :-
    (   Body == true -> term(Head, 1199, stop, Style)
    ;   term(Head, 1199, more, Style), write(' :-'), new_line(4), body(Body, 4, stop, Style)
    ),
    nl.

term(Term, Priority, End, style(Module, _)) :-
    ( End == stop -> Styles = [fullstop, quoted, verbatim, spaced] ; Styles = [quoted, verbatim, spaced] ),
    '$write'(current_output, Term, Styles, Priority, 0, Module).

new_line(Column) :- nl, indent(Column).

indent(Column) :- ( Column >= 4 -> write('    '), Rest is Column - 4, indent(Rest) ; tab(Column) ).

% It starts writing at Column, and indents the lines that it adds from there.
body((First, Second), Column, End, Style) :- !,
    body(First, Column, more, Style), write(','), new_line(Column), body(Second, Column, End, Style).
body(Goal, Column, End, Style) :- is_block(Goal, Style), !,
    write('(   '), block(Goal, 1200, Column, Style), new_line(Column), write(')'), finish(End).
body(Goal, Column, End, Style) :- compound(Goal), has_block(Goal, Style), !,
    compound_name_arguments(Goal, Name, [First|Others]),
    write(Name), write('('), atom_length(Name, Length), Inner is Column + Length + 1,
    argument(First, Inner, Style),
    forall(member(Other, Others), ( write(','), new_line(Inner), argument(Other, Inner, Style) )),
    write(')'), finish(End).
body(Goal, _, End, Style) :- term(Goal, 999, End, Style).

finish(End) :- ( End == stop -> write('.') ; true ).

connective((Left ; Right), _, Left, ';   ', Right, 1100).
connective((Left -> Right), _, Left, '->  ', Right, 1050).
connective((Left *-> Right), _, Left, '*-> ', Right, 1050).
connective((Left => Right), style(_, true), Left, '=>  ', Right, 1200).
connective(&(Left, Right), style(_, true), Left, '&   ', Right, 950).

is_block(Goal, Style) :- connective(Goal, Style, _, _, _, _).

has_block(Goal, Style) :-
    functor(Goal, Name, _), memberchk(Name, [findall, forall, once, ignore, catch, not, \+]),
    arg(_, Goal, Argument), ( Argument = (_, _) ; is_block(Argument, Style) ), !.

block(Goal, Most, Column, Style) :-
    Inner is Column + 4,
    (   connective(Goal, Style, Left, Sign, Right, Priority), Priority =< Most
    ->  Less is Priority - 1, ( Priority =:= 1200 -> After = Less ; After = Priority ),
        block(Left, Less, Column, Style), new_line(Column), write(Sign), block(Right, After, Column, Style)
    ;   Most >= 1000 -> body(Goal, Inner, more, Style)
    ;   ( Goal = (_, _) ; is_block(Goal, Style) ; compound(Goal), has_block(Goal, Style) )
    ->  argument(Goal, Inner, Style)
    ;   term(Goal, 949, more, Style)
    ).

argument(Goal, Column, Style) :-
    (   Goal = (_, _) -> write('( '), Inner is Column + 2, body(Goal, Inner, more, Style), write(' )')
    ;   body(Goal, Column, more, Style)
    ).
