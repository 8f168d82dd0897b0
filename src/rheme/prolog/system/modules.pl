% Modules, and what they export and import.
:- module('$modules',
          [module/1, current_module/1, export/1, import/1, '$source_module'/1, '$begin_module'/2, '$import_from'/3]).

:- dynamic((declared/1,         % a module
            exports/2           % a module, and a head or an operator
          )).

'$source_module'(Module) :- ( '$global'('$module', Current) -> Module = Current ; Module = user ).
module(Module) :- must_be(atom, Module), nb_setval('$module', Module).

current_module(Module) :-
    '$predicates'(_, All),
    findall(Owner, ( member(Owner:_, All) ; declared(Owner) ), Owners),
    sort(Owners, Modules),
    member(Module, Modules),
    \+ sub_atom(Module, 0, _, _, $).

'$begin_module'(Module, Exports) :-
    must_be(atom, Module),
    must_be(list, Exports),
    ( '$library'(Module, Library), Library == true -> permission_error(redefine, module, Module) ; true ),
    ( declared(Module) -> true ; assertz(declared(Module)) ),
    retractall(exports(Module, _)),
    module(Module),
    forall(member(Export, Exports), export(Module:Export)).

export(Qualified) :-
    strip_module(Qualified, Module, Export),
    (   nonvar(Export), Export = op(Priority, Type, Names)
    ->  op(Priority, Type, Module:Names), assertz(exports(Module, Export))
    ;   '$indicated'(Module:Export, _, Head), '$declare'(Module:Head, exported), assertz(exports(Module, goal(Head)))
    ).

import(Qualified) :-
    '$source_module'(Target),
    '$indicated'(Qualified, Module, Head),
    import_predicate(Module:Head, Target:Head).

exported(Module, Export) :-
    (   '$library'(Module, Library), Library == true
    ->  '$predicates'(_, All), member(Module:Name/Arity, All), functor(Head, Name, Arity),
        '$declared'(Module:Head, exported), Export = goal(Head)
    ;   exports(Module, Export)
    ).

'$import_from'(Module, Target, Options) :-
    option(imports(Imports), Options, except([])),
    forall(( exported(Module, Export), imported_as(Export, Imports, Import) ),
           (   ( Import = op(Priority, Type, Names) -> op(Priority, Type, Target:Names)
               ; Export = goal(Head), Import = goal(Local), import_predicate(Module:Head, Target:Local)
               ),
               ( option(reexport(true), Options) -> assertz(exports(Target, Import)) ; true )
           )).

imported_as(Export, Imports, Import) :-
    ( Imports = except(Listed) -> true ; Imports == all -> Listed = [] ; Listed = Imports ),
    (   member(Indicator as Name, Listed), names(Indicator, Export)
    ->  Export = goal(Head), Head =.. [_|Arguments], Renamed =.. [Name|Arguments], Import = goal(Renamed)
    ;   member(Indicator, Listed), names(Indicator, Export)
    ->  is_list(Imports), Import = Export
    ;   \+ is_list(Imports), Import = Export
    ).

names(op(Priority, Type, Name), op(Priority, Type, Name)).
names(Name/Arity, goal(Head)) :- functor(Head, Name, Arity).
names(Name//Fewer, goal(Head)) :- functor(Head, Name, Arity), Arity =:= Fewer + 2.

import_predicate(Source, Target) :-
    ( '$import'(Source, Target) -> true ; print_message(warning, not_imported(Source, Target)) ).
