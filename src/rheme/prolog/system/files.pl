% File names, and the operating system.
:- module('$files',
          [ absolute_file_name/2, absolute_file_name/3, exists_file/1, exists_directory/1, delete_file/1, rename_file/2,
            make_directory/1, directory_files/2, file_base_name/2, file_directory_name/2, file_name_extension/3,
            directory_file_path/3, working_directory/2, tmp_file/2, size_file/2, time_file/2, access_file/2, getenv/2,
            setenv/2, expand_file_name/2, delete_directory/1, is_absolute_file_name/1, get_time/1, sleep/1, halt/0,
            halt/1
          ]).

:- dynamic((user:file_search_path/2, user:library_directory/1)).
:- multifile((user:file_search_path/2, user:library_directory/1)).

ask(Function, Names, Result) :- maplist(name_atom, Names, Atoms), '$host'(Function, Atoms, Result).

name_atom(Name, Atom) :-
    (   nonvar(Name), Name = Folder/File
    ->  name_atom(Folder, Start), name_atom(File, End), atomic_list_concat([Start, /, End], Atom)
    ;   '$text'(Name, atom, Atom)
    ).

exists_file(File) :- ask(is_file, [File], true).
exists_directory(Folder) :- ask(is_directory, [Folder], true).
delete_file(File) :- ask(delete, [File], _).
rename_file(Old, New) :- ask(rename, [Old, New], _).
make_directory(Folder) :- ask(make_directory, [Folder], _).
directory_files(Folder, ['.', '..'|Names]) :- ask(list_directory, [Folder], Names).
file_base_name(Path, Name) :- ask(base_name, [Path], Name).
file_directory_name(Path, Folder) :- ask(directory_name, [Path], Folder).
directory_file_path(Folder, File, Path) :- ask(join_path, [Folder, File], Path).
size_file(File, Bytes) :- ask(file_size, [File], Bytes).
time_file(File, Time) :- ask(file_time, [File], Time).
access_file(File, Mode) :- ask(access, [File, Mode], true).
tmp_file(Base, File) :- ask(temporary_name, [Base], File).
getenv(Name, Value) :- ask(environment, [Name], Value).
setenv(Name, Value) :- ask(set_environment, [Name, Value], _).
expand_file_name(Pattern, Paths) :- ask(matching_paths, [Pattern], Paths).
delete_directory(Folder) :- ask(delete_directory, [Folder], _).
is_absolute_file_name(Path) :- ask(is_absolute, [Path], true).
working_directory(Old, New) :- ask(working_directory, [], Old), ask(working_directory, [New], _).

file_name_extension(Base, Extension, Name) :-
    (   nonvar(Name)
    ->  ask(split_extension, [Name], [Base, Bare]), ( Extension = Bare -> true ; atom_concat('.', Bare, Extension) )
    ;   ( atom_concat('.', Bare, Extension) -> true ; Bare = Extension ),
        (   ( Bare == '' ; file_name_extension(_, Bare, Base) ) -> Name = Base
        ;   atomic_list_concat([Base, '.', Bare], Name)
        )
    ).

absolute_file_name(Specification, Path) :- absolute_file_name(Specification, Path, []).
absolute_file_name(Specification, Options, Path) :- is_list(Options), \+ is_list(Path), !,
    absolute_file_name(Specification, Path, Options).
absolute_file_name(Specification, Path, Options) :-
    (   option(solutions(all), Options) -> suitable_path(Specification, Options, Path)
    ;   suitable_path(Specification, Options, Found) -> Path = Found
    ;   \+ option(file_errors(fail), Options), existence_error(source_sink, Specification)
    ).

suitable_path(Specification, Options, Path) :-
    option(file_type(Type), Options, txt),
    ( memberchk(Type, [prolog, source]) -> Usual = [pl, prolog, ''] ; Usual = [''] ),
    option(extensions(Extensions), Options, Usual),
    option(access(Access), Options, none),
    searched(Specification, Name),
    (   option(relative_to(Place), Options)
    ->  ( exists_directory(Place) -> Folder = Place ; file_directory_name(Place, Folder) )
    ;   ( prolog_load_context(directory, Folder) ; Folder = '.' )
    ),
    member(Extension, Extensions),
    file_name_extension(Name, Extension, Full),
    ask(absolute_path, [Folder, Full], Path),
    access_file(Path, Access),
    ( Type == directory -> exists_directory(Path) ; Access == none -> true ; \+ exists_directory(Path) ).

searched(Specification, Name) :-
    (   compound(Specification), Specification =.. [Alias, Relative]
    ->  ( user:file_search_path(Alias, Place) ; Alias == library, user:library_directory(Place) ),
        searched(Place, Folder),
        directory_file_path(Folder, Relative, Name)
    ;   name_atom(Specification, Name)
    ).

get_time(Time) :- '$host'(time, [], Time).

% In short naps, so that a time limit can end it.
sleep(Seconds) :- '$publish', get_time(Now), End is Now + Seconds, sleep_until(End).

sleep_until(End) :-
    get_time(Now),
    (   Now < End
    ->  Nap is min(End - Now, 0.02), '$host'(sleep, [Nap], _), '$attend', sleep_until(End)
    ;   true
    ).

halt :- halt(0).
halt(Status) :- must_be(integer, Status), '$host'(halt, [Status], _).
