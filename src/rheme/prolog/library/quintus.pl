% The Edinburgh and Quintus predicates that older programs expect.
:- module('$quintus',
          [ display/1, display/2, displayq/1, displayq/2, ttyflush/0, simple/1, otherwise/0, no_style_check/1,
            abs/2, concat_atom/2, concat_atom/3, concat/3, string_to_atom/2, string_to_list/2, genarg/3, apply/2,
            get/1, get/2, get0/1, get0/2, put/1, put/2, skip/1, skip/2, tab/1, tab/2,
            see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0, writef/1, writef/2,
            recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, flag/3
          ]).

:- meta_predicate apply(:, +).

:- dynamic(opened/3).
:- dynamic(suspended/2).
:- dynamic('$record'/2).
:- dynamic(flag_value/2).

display(Term) :- current_output(Stream), display(Stream, Term).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

displayq(Term) :- display(Term).
displayq(Stream, Term) :- display(Stream, Term).

ttyflush :- flush_output(user_output).

simple(Term) :- \+ compound(Term).

otherwise.

no_style_check(all) :- no_style_check(single_var), no_style_check((discontiguous)).
no_style_check(single_var) :- style_check(-singleton).
no_style_check((discontiguous)) :- style_check(-(discontiguous)).
no_style_check(multiple).

abs(X, Absolute) :- Absolute is abs(X).

concat_atom(Parts, Atom) :- ( Parts = [A, B] -> atom_concat(A, B, Atom) ; atomic_list_concat(Parts, Atom) ).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

concat(A, B, Atom) :- atom_concat(A, B, Atom).

string_to_atom(String, Atom) :- atom_string(Atom, String).

string_to_list(String, Codes) :- string_codes(String, Codes).

genarg(Index, Term, Argument) :-
    (   var(Index), compound(Term) -> functor(Term, _, Arity), between(1, Arity, Index) ; true ),
    arg(Index, Term, Argument).

apply(Closure, Extra) :-
    must_be(list, Extra),
    strip_module(Closure, Module, Plain),
    must_be(callable, Plain),
    Plain =.. Given,
    append(Given, Extra, All),
    Goal =.. All,
    call(Module:Goal).

get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

get(Code) :- current_input(Stream), get(Stream, Code).
get(Stream, Code) :-
    get_code(Stream, Next),
    ( Next >= 0, ( Next =< 32 ; code_type(Next, space) ) -> get(Stream, Code) ; Code = Next ).

skip(Character) :- current_input(Stream), skip(Stream, Character).
skip(Stream, Character) :- character_code(Character, Code), skip_past(Stream, Code).

skip_past(Stream, Code) :-
    get_code(Stream, Next),
    ( Next =\= Code, Next >= 0 -> skip_past(Stream, Code) ; true ).

put(Character) :- current_output(Stream), put(Stream, Character).
put(Stream, Character) :- character_code(Character, Code), put_code(Stream, Code).

% Old programs write put("a") as often as put(97).
character_code(Character, Code) :-
    (   integer(Character), Character >= 0 -> Code = Character
    ;   var(Character) -> instantiation_error(Character)
    ;   is_of_type(text, Character), string_codes(Character, [Only]) -> Code = Only
    ;   type_error(character, Character)
    ).

tab(Width) :- current_output(Stream), tab(Stream, Width).
tab(Stream, Width) :-
    Count is Width,
    ( integer(Count) -> true ; type_error(integer_expression, Width) ),
    forall(between(1, Count, _), put_char(Stream, ' ')).

% A file stays open under its name until seen/0 or told/0, which return to the stream that was current before.
see(Source) :- redirect(input, read, Source).
tell(Sink) :- redirect(output, write, Sink).
append(Sink) :- redirect(output, append, Sink).

seeing(Source) :- current_name(input, Source).
telling(Sink) :- current_name(output, Sink).

seen :- restore(input).
told :- restore(output).

redirect(Direction, Mode, Name) :-
    current(Direction, Before),
    (   var(Name) -> instantiation_error(Name)
    ;   Name == user -> terminal(Direction, Stream)
    ;   is_stream(Name) -> Stream = Name
    ;   opened(Name, Direction, Stream), is_stream(Stream) -> true
    ;   open(Name, Mode, Stream),
        retractall(opened(Name, Direction, _)),
        assertz(opened(Name, Direction, Stream)),
        asserta(suspended(Stream, Before))
    ),
    make_current(Direction, Stream).

current_name(Direction, Name) :-
    current(Direction, Stream),
    terminal(Direction, Alias),
    ( stream_property(Stream, alias(Alias)) -> Name = user ; Name = Stream ).

restore(Direction) :-
    current(Direction, Stream),
    ( retract(suspended(Stream, Before)), is_stream(Before) -> true ; terminal(Direction, Before) ),
    retractall(opened(_, _, Stream)),
    make_current(Direction, Before),
    close(Stream).

terminal(input, user_input).
terminal(output, user_output).

current(input, Stream) :- current_input(Stream).
current(output, Stream) :- current_output(Stream).

make_current(input, Stream) :- set_input(Stream).
make_current(output, Stream) :- set_output(Stream).

writef(Format) :- writef(Format, []).

% ?- writef('%w has %3r items\n', [list, 2]) prints "list has   2 items".
writef(Format, Arguments) :- string_codes(Format, Codes), write_formatted(Codes, Arguments).

write_formatted([], _).
write_formatted([Code|Codes], Arguments) :-
    (   Code =:= 0'%, directive(Action, Arguments, Unused, Codes, Rest) -> perform(Action)
    ;   Code =:= 0'\\, escape(Escaped, Codes, Rest) -> put_code(Escaped), Unused = Arguments
    ;   put_code(Code), Rest = Codes, Unused = Arguments
    ),
    write_formatted(Rest, Unused).

directive(write(X), [X|Xs], Xs) --> [0'w].
directive(write(X), [X|Xs], Xs) --> [0'd].
directive(print(X), [X|Xs], Xs) --> [0'p].
directive(text(X), [X|Xs], Xs) --> [0's].
directive(text([X]), [X|Xs], Xs) --> [0'n].
directive(repeat(X, Times), [X, Times|Xs], Xs) --> [0'r].
directive(flush, Xs, Xs) --> [0'f].
directive(column(X, Width, Side), [X|Xs], Xs) --> decimal(Width), [Letter], { alignment(Letter, Side) }.

alignment(0'l, left).
alignment(0'L, left).
alignment(0'r, right).
alignment(0'R, right).
alignment(0'c, centre).
alignment(0'C, centre).

escape(0'\n) --> [0'n].
escape(0'\n) --> [0'l].
escape(0'\r) --> [0'r].
escape(0'\t) --> [0't].
escape(0'%) --> [0'%].
escape(0'\\) --> [0'\\].
escape(Code) --> decimal(Code).

decimal(Number) --> digit(First), decimal(First, Number).

decimal(SoFar, Number) --> digit(Digit), !, { Next is SoFar * 10 + Digit }, decimal(Next, Number).
decimal(Number, Number) --> [].

digit(Digit) --> [Code], { Code >= 0'0, Code =< 0'9, Digit is Code - 0'0 }.

perform(write(X)) :- write(X).
perform(print(X)) :- format('~p', [X]).
perform(text(Codes)) :- format('~s', [Codes]).
perform(repeat(X, Times)) :- forall(between(1, Times, _), write(X)).
perform(flush) :- flush_output.
perform(column(X, Width, Side)) :-
    format(atom(Text), '~w', [X]),
    atom_length(Text, Length),
    ( Side == centre -> Least = 2 ; Least = 1 ),
    Spare is max(Least, Width - Length),
    ( Side == left -> Before = 0 ; Side == right -> Before = Spare ; Before is (Spare + 1) // 2 ),
    tab(Before), write(Text), tab(Spare - Before).

% A record is a clause of '$record'/2, so its reference is a clause reference.
recorda(Key, Term) :- recorda(Key, Term, _).
recorda(Key, Term, Reference) :- key(Key, Stored), asserta('$record'(Stored, Term), Reference).

recordz(Key, Term) :- recordz(Key, Term, _).
recordz(Key, Term, Reference) :- key(Key, Stored), assertz('$record'(Stored, Term), Reference).

recorded(Key, Term) :- sought_key(Key, Stored), '$record'(Stored, Term).
recorded(Key, Term, Reference) :- sought_key(Key, Stored), clause('$record'(Stored, Term), true, Reference).

sought_key(Key, Stored) :- ( var(Key) -> Stored = Key ; key(Key, Stored) ).

% Of a compound key only the name and arity count.
key(Key, Stored) :-
    (   atom(Key) -> Stored = Key
    ;   integer(Key) -> Stored = Key
    ;   compound(Key) -> functor(Key, Name, Arity), functor(Stored, Name, Arity)
    ;   var(Key) -> instantiation_error(Key)
    ;   type_error(key, Key)
    ).

% ?- flag(count, Old, Old + 1).  Old = 0.
flag(Key, Old, New) :-
    key(Key, Stored),
    ( flag_value(Stored, Current) -> Old = Current ; Old = 0 ),
    ( atom(New) -> Value = New ; Value is New ),
    retractall(flag_value(Stored, _)),
    assertz(flag_value(Stored, Value)).
