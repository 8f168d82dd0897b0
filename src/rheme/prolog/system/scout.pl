% Reading ahead in a clause whose owner is busy with one of its goals.
%
% The scout runs the cheap goals, posts the costly ones as jobs, passes over those that act, and unrolls loops. A
% variable whose value it cannot know has a mark:
%
%   job(N)                   a goal of that job may bind it
%   tail(Slot, Known, Kind)  it follows so many elements of what may be a list that the owner's goal is making;
%                            the kind is `stream` if it surely is, `finished` if it is only long, or else `lost`
%   lost                     anything else may bind it
%
% Its state is s(Mode, Loops, Job, Number, Patience). In the mode `chain` it runs costly goals itself, since each
% depends on the last. Job is the reversed goals of the job numbered Number, which is not yet posted.
:- module('$scout', ['$scout'/2]).

patience(500).      % steps without finding work

'$scout'(Rest, Ground) :-
    '$frame'(Predicate, (_ :- Goals), Ordinal, Slots),
    after(Goals, [], Ordinal, found('$goal'(Callee, Running), Later)),
    append(Ground, Rest, Values),
    maplist(fill_slot(Values, Running), Slots),
    mark(Running, lost),
    ( '$has'(Predicate, loop) -> Loops = [Predicate] ; Loops = [] ),
    patience(Patience),
    \+ is_failure_driven(Later),
    walk(Later, s(spread(Callee), Loops, [], 0, Patience)).

% The last element of a list that is being made may be unfinished, so its elements are all asked for afresh.
fill_slot(Values, Running, Slot-Variable) :-
    (   memberchk(Slot-Value, Values)
    ->  '$skip_list'(Length, Value, Tail),
        (   var(Tail), \+ indep(Variable, Running)
        ->  ( Length > 0 -> Kind = stream ; Variable = Value, Kind = lost ),
            put_attr(Variable, '$scout', tail(Slot, 0, Kind))
        ;   Variable = Value
        )
    ;   memberchk(growing(Slot), Values) -> put_attr(Variable, '$scout', tail(Slot, 0, stream))
    ;   memberchk(fed(Slot), Values) -> put_attr(Variable, '$scout', tail(Slot, 0, finished))
    ;   true
    ).

%  Find the goal with that ordinal and all that follows it, or else say how many more must be passed.
after([], _, Ordinal, Ordinal).
after([Goal|Goals], Outer, Ordinal, Result) :-
    (   Goal = '$goal'(_, _)
    ->  ( Ordinal =:= 1 -> append(Goals, Outer, Later), Left = found(Goal, Later) ; Left is Ordinal - 1 )
    ;   ( Goal = '$if'(Guard, First, Second) ; Goal = '$or'(First, Second), Guard = [] )
    ->  append(Goals, Outer, Later),
        foldl(within(Later), [Guard, First, Second], Ordinal, Left)
    ;   Left = Ordinal
    ),
    ( integer(Left) -> after(Goals, Outer, Left, Result) ; Result = Left ).

within(Later, Goals, Ordinal, Result) :-
    ( integer(Ordinal) -> after(Goals, Later, Ordinal, Result) ; Result = Ordinal ).

mark(Term, Mark) :- term_variables(Term, Variables), mark_each(Variables, Mark).

mark_each([], _).
mark_each([Variable|Variables], Mark) :-
    ( get_attr(Variable, '$scout', _) -> true ; put_attr(Variable, '$scout', Mark) ),
    mark_each(Variables, Mark).

attr_unify_hook(Mark, Value) :- '$looked', ( Mark = job(_) -> mark(Value, Mark) ; mark(Value, lost) ).

%  `none`, the one job that the term waits for, `stream` if it has a list under way, or `lost`.
awaits(Term, Mark) :- term_variables(Term, Variables), joint_mark(Variables, none, Mark).

joint_mark([], Mark, Mark).
joint_mark([Variable|Variables], Before, Mark) :-
    (   get_attr(Variable, '$scout', Own), Before \== stream
    ->  ( Own = tail(_, _, stream) -> After = stream ; Own = job(_), ( Before = none ; Before = Own ) -> After = Own
        ; After = lost
        )
    ;   After = Before
    ),
    joint_mark(Variables, After, Mark).

% Every goal of such a loop is backtracked into, so its alternatives are the better work to share.
is_failure_driven([Goal|Goals]) :- ( Goal == fail -> true ; Goal \= '$cut'(_), is_failure_driven(Goals) ).

walk(Goals, s(Mode, Loops, Job, Number, Patience)) :-
    Less is Patience - 1,
    (   Goals = [Goal|Rest], Less > 0,
        step(Goal, Rest, Next, s(Mode, Loops, Job, Number, Less), State)
    ->  walk(Next, State)
    ;   post(Job)
    ).

% What follows a job's last call needs no memo.
post([]).
post([Goal|Earlier]) :-
    (   Goal = '$goal'(Predicate, _), \+ '$nature'(Predicate, native)
    ->  reverse([Goal|Earlier], Goals), '$post'(Goals, 0)
    ;   post(Earlier)
    ).

step(fail, _, _, _, _) :- !, fail.
step('$commit', Goals, Goals, State, State) :- !.
step('$cut'(_), Goals, Goals, State, State) :- !.
step('$soft_cut'(_), Goals, Goals, State, State) :- !.
step('$if'(Guard, Then, Else), Goals, Next, State, State) :- !,
    branch(Guard, Then, Else, Goals, Next, State).
step('$mark'(Level), Goals, Next, State, State) :- !,
    (   Goals = ['$or'(First, Else)|Later], append(Condition, ['$cut'(Same)|Then], First), Same == Level
    ->  branch(Condition, Then, Else, Later, Next, State)
    ;   Next = Goals
    ).
step(guess(Then, Else), Goals, Next, State, State) :- !,
    arg(2, State, Loops),
    (   repeats(Else, Loops) -> append(Else, Goals, Next)
    ;   repeats(Then, Loops) -> append(Then, Goals, Next)
    ;   Then == [fail] -> append(Else, Goals, Next)
    ;   mark(Then-Else, lost), Next = Goals
    ).
step('$or'(First, Second), Goals, Goals, State, State) :- !,
    if_cheap(['$or'(First, Second)]).
step('$goal'(Open, '$open_bag'(Bag)), [Search, Close|Goals], Goals, State, State) :- !,
    if_cheap(['$goal'(Open, '$open_bag'(Bag)), Search, Close]).
step('$goal'(_, '$qualify'(Module, Term, Qualified)), Goals, Goals, State, State) :- nonvar(Term), !,
    '$qualify'(Module, Term, Qualified).
step('$goal'(Predicate, Term), Goals, Next, State0, State) :- !,
    '$nature'(Predicate, Nature),
    (   called(Term, Nature, Module, Body), '$goals'(Module, Body, Called)
    ->  '$unfolding'(Predicate), append(Called, Goals, Next), State = State0
    ;   Nature == native
    ->  Next = Goals, simple('$goal'(Predicate, Term), Term, State0, State)
    ;   ( Nature == acts ; Nature == special )
    ->  mark(Term, lost), Next = Goals, State = State0
    ;   call_step(Predicate, Term, Goals, Next, State0, State)
    ).
step(Left = Right, Goals, Goals, State, State) :- unifiable(Left, Right, Bindings), \+ binds_mark(Bindings, _, _), !,
    Left = Right.
step(Primitive, Goals, Goals, State0, State) :- simple(Primitive, Primitive, State0, State).

called('$call'(Body, Module, _), rules(_, system), Module, Body).
called(Term, special, Module, Body) :-
    Term =.. ['$meta', Closure|Arguments],
    append(Extra, [Outer], Arguments), !,
    strip_module(Outer:Closure, Module, Plain),
    callable(Plain),
    Plain =.. Parts, append(Parts, Extra, All), Body =.. All.

binds_mark(Bindings, Variable, Value) :- member(Variable = Value, Bindings), nonvar(Value), attvar(Variable).

repeats(Goals, Loops) :- '$calls'(Goals, Predicate, _), memberchk(Predicate, Loops), !.

if_cheap(Goals) :-
    (   awaits(Goals, none), '$try'(Goals, false, Verdict), ( Verdict == done ; Verdict == failed )
    ->  Verdict == done
    ;   mark(Goals, lost)
    ).

simple(Goal, Term, State0, State) :-
    awaits(Term, Mark),
    (   Mark == none -> ( Goal = '$goal'(Predicate, _) -> '$run'(Predicate, Term) ; call(Goal) ), State = State0
    ;   joined(Mark, Goal, State0, State) -> true
    ;   mark(Term, lost), State = State0
    ).

joined(job(Number), Goal, s(Mode, Loops, Job, Number, Patience), s(Mode, Loops, [Goal|Job], Number, Patience)) :-
    Job \== [],
    mark(Goal, job(Number)).

branch(Condition, Then, Else, Goals, Next, State) :-
    ( awaits(Condition, none) -> '$try'(Condition, false, Verdict) ; Verdict = unknown ),
    (   Verdict == done -> append(Then, Goals, Next)
    ;   Verdict == failed -> append(Else, Goals, Next)
    ;   Verdict == heavy, arg(1, State, chain)
    ->  ( '$memoise'(Condition, false, true) -> append(Then, Goals, Next) ; append(Else, Goals, Next) )
    ;   append(Condition, [guess(Then, Else)|Goals], Next)
    ).

call_step(Predicate, Term, Goals, Next, State0, State) :-
    arg(2, State0, Loops),
    (   memberchk(Predicate, Loops) -> Plan = unfold
    ;   (   '$has'(Predicate, acts)
        ;   '$has'(Predicate, may_act), \+ '$has'(Predicate, loop), '$has'(Predicate, composite)
        )
    ->  Plan = open
    ;   awaits(Term, Mark), plan(Mark, Predicate, Term, State0, Plan)
    ),
    carry_out(Plan, Predicate, Term, Goals, Next, State0, State).

plan(none, Predicate, Term, s(_, Loops, _, Number, _), Plan) :- !,
    (   Loops \== [], Number /\ 15 > 1, '$has'(Predicate, costly)
    ->  Verdict = heavy
    ;   '$try'(['$goal'(Predicate, Term)], false, Verdict)
    ),
    (   Verdict == acts -> '$learn'(Predicate, acts), Plan = open
    ;   Verdict == stuck -> Plan = open
    ;   Verdict == heavy -> '$learn'(Predicate, costly), ( '$has'(Predicate, redone) -> Plan = open ; Plan = heavy )
    ;   Verdict == done, Plan = done
    ).
plan(job(Number), _, _, s(_, _, [_|_], Number, _), join) :- !.
plan(stream, _, _, _, stream) :- !.
plan(_, Predicate, Term, s(Mode, _, _, _, _), Plan) :-
    (   ( Mode == chain ; '$has'(Predicate, looks) ; \+ '$has'(Predicate, self_calling), '$has'(Predicate, composite) )
    ->  Verdict = looked
    ;   '$try'(['$goal'(Predicate, Term)], true, Verdict),
        ( Verdict == looked -> '$learn'(Predicate, looks) ; true )
    ),
    (   Verdict == done -> Plan = done
    ;   Verdict == heavy -> Plan = blind
    ;   Mode == spread(Predicate), \+ '$has'(Predicate, loop) -> Plan = threaded
    ;   Plan = open
    ).

carry_out(done, _, _, Goals, Goals, State, State).
carry_out(join, Predicate, Term, Goals, Goals, State0, State) :- joined(_, '$goal'(Predicate, Term), State0, State).
carry_out(heavy, Predicate, Term, Goals, Goals, s(Mode, Loops, Job, Last, _), s(Mode, Loops, New, Number, Patience)) :-
    patience(Patience),
    Number is Last + 1,
    post(Job),
    (   Mode == chain
    ->  New = [], '$memoise'(['$goal'(Predicate, Term)], false, true)
    ;   New = ['$goal'(Predicate, Term)], mark(Term, job(Number))
    ).
% An accumulator is passed on unseen; the tail of a difference list will still be unbound when the goal is called.
carry_out(blind, Predicate, Term, Goals, Goals, State0, State) :-
    term_variables(Term, Variables),
    foldl(wild_bit, Variables, 0-1, Wild-Bit),
    ( Bit < 1 << 58 -> post_alone(Predicate, Term, Wild, State0, State) ; mark(Term, lost), State = State0 ).
carry_out(threaded, Predicate, Term, Goals, Goals, State0, State) :- post_alone(Predicate, Term, 0, State0, State).
carry_out(stream, Predicate, Term, Goals, Next, s(Mode, Loops, Job, Number, Patience), State) :-
    ( '$has'(Predicate, composite) -> New = chain ; New = Mode ),
    carry_out(open, Predicate, Term, Goals, Next, s(New, Loops, Job, Number, Patience), State).
carry_out(open, Predicate, Term, Goals, Next, State0, State) :-
    (   '$has'(Predicate, composite)
    ->  carry_out(unfold, Predicate, Term, Goals, Next, State0, State)
    ;   mark(Term, lost), Next = Goals, State = State0
    ).
carry_out(unfold, Predicate, Term, Goals, Next, s(Mode, Loops, Job, Number, Patience), State) :-
    post(Job),
    '$unfolding'(Predicate),
    ( \+ memberchk(Predicate, Loops), '$has'(Predicate, loop) -> More = [Predicate|Loops] ; More = Loops ),
    ( '$select_clause'(Predicate, Term, Mode, Selected) -> true ; Selected = unknown ),
    (   Selected = goals(Body, Posted), \+ is_failure_driven(Body)
    ->  append(Body, Goals, Next), New = Mode, ( Posted == true -> patience(Left) ; Left = Patience )
    ;   Selected = needs(Tail), fetch(Tail, Kind)
    ->  Next = ['$goal'(Predicate, Term)|Goals], ( Kind == finished -> New = Mode ; New = chain ), Left = Patience
    ;   mark(Term, lost), Next = Goals, New = Mode, Left = Patience
    ),
    State = s(New, More, [], Number, Left).

wild_bit(Variable, Wild0-Bit, Wild-Next) :- Next is 2 * Bit, ( attvar(Variable) -> Wild is Wild0 + Bit ; Wild = Wild0 ).

post_alone(Predicate, Term, Wild, s(Mode, Loops, Job, Number, _), s(Mode, Loops, [], Number, Patience)) :-
    patience(Patience),
    post(Job),
    '$post'(['$goal'(Predicate, Term)], Wild),
    mark(Term, lost).

fetch(Tail, Kind) :-
    get_attr(Tail, '$scout', tail(Slot, Known, Kind)),
    ask(Slot, Known, Elements),
    length(Elements, Count), Count > 0,
    Total is Known + Count,
    del_attr(Tail, '$scout'),
    ( Kind == finished -> Next = Kind ; Next = stream ),
    put_attr(Rest, '$scout', tail(Slot, Total, Next)),
    append(Elements, Rest, Tail).

ask(Slot, Known, Elements) :- ( '$more'(Slot, Known, Fed) -> Elements = Fed ; ask(Slot, Known, Elements) ).
