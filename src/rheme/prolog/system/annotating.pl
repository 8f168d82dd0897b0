% The annotator: it analyses the loaded program and prints it with its parallelism marked, after Pontelli et al.'s ACE.
%
% The engine decides everything as it runs, so this only explains. Modules that call each other form a unit. What is
% found and printed for a unit is kept, and used again while its clauses and the findings for its imports are the same.
:- module('$annotating', ['$annotate'/3]).

%  '$annotate'(+Goals, -Text, -Analysed): the goals are texts, and if there are none the entries are the predicates
%  that nothing calls. Analysed is the modules whose results could not be used again.
'$annotate'(Texts, Text, Analysed) :-
    '$inventory'(Own),
    maplist(term_to_atom, Goals, Texts),
    findall(Start, start(Start), Starts),
    findall(clause('$entry', Goal, []), ( member(Goal, Goals) ; member(Start, Starts), arg(1, Start, Goal) ), Clauses),
    append(Own, [predicate(user, '$entry'/0, static, Clauses)], Predicates),
    '$forget_findings',
    '$number_predicates'(Predicates),
    foldl(define, Predicates, List, 1, _), Definitions =.. [definitions|List],
    maplist(callees, List, Lists), Graph =.. [graph|Lists],
    '$components'(Graph, Callers, Components, Homes),
    units(Definitions, Graph, Components, Units),
    ( Goals == [] -> Roots = uncalled ; Roots = given ),
    findall(Head, inspected(List, Head), Heads), sort(Heads, Inspected),
    forall('$mutator'(Own, Mutator), '$establish'(0, mutator, Mutator)),
    ( '$global'('$annotations', Kept) -> true ; Kept = [] ),
    maplist(result(program(Definitions, Callers, Homes), Graph, Roots, Inspected, Kept), Units, Results, Fresh),
    nb_setval('$annotations', Results),
    append(Fresh, Analysed),
    with_output_to(string(Text), print_program(Own, Results, Starts)),
    '$forget_findings'.

start(initialization(Goal)) :- '$global'('$postponed', Goals), member(Goal, Goals).
start(initialization(Goal, main)) :- '$global'('$main', _:run_main(Goal)).

define(Predicate, definition(Predicate, Rules), Number, Next) :-
    Predicate = predicate(Module, Name, _, Clauses),
    maplist('$lower'(Module), Clauses, Rules),
    '$establish'(Number, name, Name),
    Next is Number + 1.

leaf_of(definition(_, Rules), Goal) :- member(rule(_, _, _, Goals), Rules), '$leaf'(Goals, Goal).

callees(Definition, Callees) :-
    findall(Number, leaf_of(Definition, goal(_, _, call(Number, _), _)), Found), sort(Found, Callees).

% A program that reads its own rules would notice annotations in them.
inspected(Definitions, Which) :-
    member(Definition, Definitions), leaf_of(Definition, goal(Source, _, given(about(Name/_, _, _, _), _, _), _)),
    ( Name == clause ; Name == listing ),
    (   Name == clause, functor(Source, clause, _), arg(1, Source, Qualified), strip_module(Qualified, _, Head),
        callable(Head), Head \= _:_
    ->  functor(Head, Which, _)
    ;   Which = every(rule)
    ).

%  Each unit is unit(Modules, Components), after the units that it calls.
units(Definitions, Graph, Components, Units) :-
    findall(Module, arg(_, Definitions, definition(predicate(Module, _, _, _), _)), All), sort(All, Modules),
    findall(Module-Index, nth1(Index, Modules, Module), Pairs), list_to_assoc(Pairs, Indices),
    findall(From-To,
            ( arg(Caller, Graph, Callees), index_of(Definitions, Indices, Caller, From),
              ( To = From ; member(Callee, Callees), index_of(Definitions, Indices, Callee, To) )
            ),
            Edges),
    sort(Edges, Distinct), group_pairs_by_key(Distinct, Grouped), pairs_values(Grouped, Lists),
    Imports =.. [graph|Lists], Names =.. [modules|Modules],
    '$components'(Imports, _, Circles, Homes),
    findall(Home-[Number|Others],
            ( member([Number|Others], Components), index_of(Definitions, Indices, Number, Index),
              arg(Index, Homes, Home)
            ),
            Housed),
    keysort(Housed, Sorted), group_pairs_by_key(Sorted, Households), list_to_assoc(Households, ByHome),
    maplist(unit(Names, Homes, ByHome), Circles, Units).

module_of(Definitions, Number, Module) :- arg(Number, Definitions, definition(predicate(Module, _, _, _), _)).

index_of(Definitions, Indices, Number, Index) :-
    module_of(Definitions, Number, Module), get_assoc(Module, Indices, Index).

unit(Names, Homes, ByHome, Circle, unit(Modules, Components)) :-
    findall(Module, ( member(Index, Circle), arg(Index, Names, Module) ), Found), sort(Found, Modules),
    Circle = [First|_], arg(First, Homes, Home), get_assoc(Home, ByHome, Components).

result(Program, Graph, Roots, Inspected, Kept, unit(Modules, Components), Result, Analysed) :-
    Program = program(Definitions, _, _),
    append(Components, All), sort(All, Members),
    findall(Number, ( member(Component, Components), entry(Program, Modules, Roots, Component, Number) ), Found),
    sort(Found, Entries),
    maplist(predicate_of(Definitions), Members, Predicates),
    findall(Module:Name,
            ( member(Number, Entries), predicate_of(Definitions, Number, predicate(Module, Name, _, _)) ),
            Open),
    findall(Callee,
            ( member(Number, Members), arg(Number, Graph, Callees), member(Callee, Callees),
              is_outside(Definitions, Modules, Callee)
            ),
            Called),
    sort(Called, Imported), maplist('$findings', Imported, Imports),
    maplist(syntax, Modules, Syntax),
    '$findings'(0, Whole),
    Key = key(Predicates, Open, Imports, Syntax, Inspected, Whole),
    Result = result(Modules, Key, Findings, Sections, Tally),
    (   memberchk(result(Modules, Old, Earlier, Printed, Counted), Kept), Old =@= Key
    ->  Findings = Earlier, Sections = Printed, Tally = Counted, Analysed = [],
        maplist(restore, Members, Findings)
    ;   forall(member(Component, Components), '$find_effects'(Program, Component)),
        '$find_patterns'(Definitions, Members, Entries),
        forall(member(Component, Components), '$find_determinacy'(Definitions, Component)),
        maplist('$findings', Members, Findings),
        maplist(section(Definitions, Members, Inspected), Modules, Sections, Tallies), append(Tallies, Tally),
        Analysed = Modules
    ).

predicate_of(Definitions, Number, Predicate) :- arg(Number, Definitions, definition(Predicate, _)).

is_outside(Definitions, Modules, Number) :- module_of(Definitions, Number, Module), \+ memberchk(Module, Modules).

restore(Number, Findings) :-
    forall(( member(Property-Value, Findings), Property \== name ), '$establish'(Number, Property, Value)).

entry(program(_, Callers, Homes), _, uncalled, Component, Number) :-
    \+ ( member(Member, Component), arg(Member, Homes, Home), arg(Member, Callers, Calling), member(Caller, Calling),
         \+ arg(Caller, Homes, Home)
       ),
    member(Number, Component).
entry(program(Definitions, Callers, _), Modules, _, Component, Number) :-
    member(Number, Component),
    predicate_of(Definitions, Number, predicate(Module, Name/Arity, _, _)), functor(Head, Name, Arity),
    once(( Name == '$entry'
         ; '$declared'(Module:Head, exported)
         ; arg(Number, Callers, Calling), member(Caller, Calling), is_outside(Definitions, Modules, Caller)
         )).

syntax(Module, Operators-Calls) :-
    '$operators'(Module, _, Operators),
    maplist('$standard'(Module), [&(a, b), (a => b), dep(a), indep(a, b)], Calls).

section(Definitions, Members, Inspected, Module, Module-Text, Tally) :-
    '$style_of'(Module, Style),
    ( syntax(Module, _-[&(_, _), (_ => _)|_]) -> Plain = Inspected ; Plain = [every(rule)] ),
    with_output_to(string(Text),
                   findall(Key,
                           ( member(Number, Members), arg(Number, Definitions, Definition),
                             Definition = definition(Predicate, _), Predicate = predicate(Module, Name, _, [_|_]),
                             Name \== '$entry'/0, \+ is_expansion(Name),
                             print_definition(Number, Definition, Style, Plain, Key)
                           ),
                           Tally)).

is_expansion(term_expansion/2).
is_expansion(goal_expansion/2).

% It prints on backtracking, and gives each key for the summary.
print_definition(Number, definition(Predicate, Rules), Style, Plain, Key) :-
    Predicate = predicate(_, Name/_, Kind, Clauses),
    nl,
    ( memberchk(rule(_, _, _, [_|_]), Rules) -> '$comment_on'(Number, Predicate) ; true ),
    ( Kind == static, \+ memberchk(Name, Plain), \+ memberchk(every(rule), Plain) -> Inline = true ; Inline = false ),
    pairs_keys_values(Pairs, Clauses, Rules),
    (   '$is_or_parallel'(Number), Key = choice
    ;   member(clause(Fact, _, _)-Rule, Pairs),
        (   Rule == fact -> '$typeset'(Fact, true, Style), fail
        ;   print_rule(Number, Predicate, Rule, Style, Inline, Remarks), member(Remark, Remarks), '$tally'(Remark, Key)
        )
    ).

print_rule(Number, Predicate, Rule, Style, Inline, Remarks) :-
    Rule = rule(clause(Head, Source, Names), _, _, _),
    '$annotate_rule'(Number, Predicate, Rule, Body, Remarks),
    '$name_variables'(Head-Source, Names),
    maplist('$remark', Remarks),
    (   \+ memberchk(parallel(_), Remarks) -> '$typeset'(Head, Source, Style)
    ;   Inline == true -> '$typeset'(Head, Body, Style)
    ;   writeln('% The program would notice a change to this rule, which runs as if it were:'),
        with_output_to(string(Text), '$typeset'(Head, Body, Style)), split_string(Text, "\n", "", Lines),
        forall(( member(Line, Lines), \+ string_length(Line, 0) ), ( write('%   '), writeln(Line) )),
        '$typeset'(Head, Source, Style)
    ), !.

print_program(Predicates, Results, Starts) :-
    writeln('% The program as it stood once it was loaded. Modes: + is ground, - is unbound, and ? may be either.'),
    writeln('% A large goal is one that can reach recursion; it stays sequential if it takes under 300 inferences.'),
    '$preamble'(Predicates, Preamble),
    foldl(print_directives, Preamble, user, Declared),
    findall(Section, ( member(result(_, _, _, Sections, _), Results), member(Section, Sections) ), All),
    foldl(print_section, All, Declared, Last),
    switch(Last, user),
    % The clauses above have been expanded already, so the hooks must come too late to see them.
    findall(initialization(assertz(Module:(Head :- Body))),
            ( member(predicate(Module, Name, _, Clauses), Predicates), is_expansion(Name),
              member(clause(Head, Body, _), Clauses)
            ),
            Hooks),
    append(Hooks, Starts, Closing),
    nl,
    ( Closing == [] -> true ; print_directives(user-Closing, user, _), nl ),
    findall(Key, ( member(result(_, _, _, _, Tally), Results), member(Key, Tally) ), Keys),
    '$summarise'(Keys).

print_directives(Module-Directives, Before, Module) :-
    switch(Before, Module),
    forall(member(Directive, Directives),
           ( Directive = op(_, _, _) -> '$typeset_directive'(system, Directive)
           ; '$typeset_directive'(Module, Directive)
           )).

print_section(Module-Text, Before, After) :-
    ( string_length(Text, 0) -> After = Before ; switch(Before, Module), write(Text), After = Module ).

switch(Module, Module) :- !.
switch(Before, Module) :- '$standard'(Before, module(Module), Goal), nl, '$typeset_directive'(system, Goal).
