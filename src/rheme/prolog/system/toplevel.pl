% The top level: one query read, and its answers shown.
:- module('$toplevel', ['$toplevel'/0, abort/0]).

%  Fails at the end of the input.
'$toplevel' :-
    '$source_module'(Module),
    '$host'(begin_query, [], _),
    catch(( '$read'(user_input, Module, Goal, Names, _, _), Read = true ), Error, complain(Error)),
    '$host'(end_query, [], _),
    Goal \== end_of_file,
    character_count(user_input, Count),
    ( Read == true -> catch(answer(Module:Goal, Names), Ball, complain(Ball)) ; true ),
    % The rest of a line that was typed for the program is not the start of the next query.
    (   \+ character_count(user_input, Count), stream_property(user_input, tty(true))
    ->  '$reposition'(user_input, 0, 1, 0)
    ;   true
    ).

abort :- throw('$abandoned').

complain(Error) :-
    notrace,
    format(user_output, '~N', []),
    (   Error == '$abandoned' -> print_message(informational, format('abandoned', []))
    ;   subsumes_term(error(syntax_error(_), _), Error) -> arg(1, Error, Formal), print_message(error, error(Formal, _))
    ;   '$report'(Error)
    ).

answer(Goal, Names) :-
    '$mark'(Before),
    '$debugged'(Goal),
    '$mark'(After),
    show_answer(Names),
    ( Before \== After, wants_more -> format(user_output, ' ;~n', []), fail ; ! ),
    format(user_output, '.~n~n', []).
answer(_, _) :- format(user_output, '~Nfalse.~n~n', []).

% In a pipe, a line that begins with a semicolon asks for more.
wants_more :-
    (   stream_property(user_input, tty(true))
    ->  get_single_char(Key), memberchk(Key, `; \tnr`)
    ;   peek_char(user_input, ;), skip(user_input, 0'\n)
    ).

show_answer(Names) :-
    exclude(is_hidden, Names, Shown),
    copy_term(Shown, Bindings, Residue),
    \+ \+ ( equations(Bindings, Equations),
            append(Equations, Residue, Goals),
            term_variables(Goals, Anonymous),
            foldl(name_anonymous, Anonymous, 0, _),
            format(user_output, '~N', []),
            ( Goals = [First|Rest] -> show(First), forall(member(Goal, Rest), ( write(user_output, ',\n'), show(Goal) ))
            ; write(user_output, true)
            )
          ).

is_hidden(Name = _) :- sub_atom(Name, 0, _, _, '_').

% A variable takes the last of its names.
equations([], []).
equations([Name = Value|Bindings], Equations) :-
    equations(Bindings, Later),
    ( var(Value) -> Value = '$VAR'(Name), Equations = Later ; Equations = ['$VAR'(Name) = Value|Later] ).

name_anonymous('$VAR'(Name), Number, Next) :- format(atom(Name), '_~w', ['$VAR'(Number)]), Next is Number + 1.

show(Goal) :-
    Options = [quoted(true), numbervars(true), portray(true), spacing(next_argument)],
    (   Goal = (Name = Value)
    ->  format(user_output, '~w = ~W', [Name, Value, [priority(699)|Options]])
    ;   write_term(user_output, Goal, [priority(999)|Options])
    ).
