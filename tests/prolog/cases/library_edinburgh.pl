% The Edinburgh and Quintus predicates, and reading files.
:- use_module(library(edinburgh)).
:- use_module(library(quintus)).

on_file(Text, Goal) :-
    tmp_file(case, File),
    setup_call_cleanup(fill(File, Text), once(call(Goal, File)), delete_file(File)).

fill(File, Text) :- open(File, write, Stream), write(Stream, Text), close(Stream).

show(File) :- read_file_to_string(File, Text, []), write(Text).

on_stream(Text, Goal) :- on_file(Text, opened(Goal)).

opened(Goal, File) :- setup_call_cleanup(open(File, read, Stream), once(call(Goal, Stream)), close(Stream)).

reading(Text, Goal) :- on_file(Text, seen_by(Goal)).

seen_by(Goal, File) :- setup_call_cleanup(see(File), once(Goal), seen).

case(display(1 + 'A' * b)).
case(displayq(f('A', - a))).
case(ttyflush).
case(simple(_)).
case(simple(f(x))).
case(otherwise).
case(no_style_check(single_var)).
case(abs(-3, _)).
case(concat_atom([a,1,b], _)).
case(concat_atom([a,_], _)).
case(concat_atom([a,b], '-', _)).
case(concat_atom(_, ',', 'a,b')).
case(concat(a, _, ab)).
case(string_to_atom("abc", _)).
case(string_to_list(abc, _)).
case(genarg(_, f(a,b), _)).
case(genarg(2, f(a,b), _)).
case(apply(plus(1), [2,_])).
case(apply(atom, a)).
case((put(a), put(98), put("c"))).
case(put(_)).
case(put(f(x))).
case((tab(1 + 1), write(a))).
case(tab(-1)).
case(tab(a)).
case(writef('plain\\n')).
case(writef('%w and %d', ['A b',[1]])).
case(writef('%p %s %n %r', ['A',"bc",65,ab,2])).
case(writef('%4l|%4r|%4c|%1r|%2l|%2c|', [a,b,c,long,ab,ab])).
case(writef('%w %w \\65\\% 100%', [a])).

case((recordz(k1, a), recordz(k1, b), recorda(k1, c), recorded(k1, _))).
case((recordz(k2(x), a), recorded(k2(y), _))).
case(recorded(k3, _)).
case(recorda(_, a)).
case(recorda(1.5, a)).
case((recordz(k4, a), recordz(k4, b), \+ \+ (recorded(k4, a, R), erase(R)), recorded(k4, _))).
case(\+ \+ (recorda(k5, f(a), R), recorded(K, V, R), write(K-V))).
case(\+ \+ (recordz(k6, f(a), R), instance(R, T), write(T))).
case((flag(f1, N, N + 1), flag(f1, _, done), flag(f1, _, 0))).
case(flag(_, _, 1)).
case(flag(f2, _, f(x))).
case(flag(f3, 1, 2)).

case(reading('a  b\ncd', (get0(_), get(_), skip(c), get(_), get(_)))).
case(reading('a(1). b.', (read(_), read(_), read(_)))).
case(see(no_such_file)).
case(see(_)).
case(on_stream('a b;c', [S]>>(get0(S, A), get(S, B), skip(S, ;), get0(S, C), write([A,B,C])))).
case(on_file(old, [F]>>(append(F), write(er), told, read_file_to_string(F, S, []), write(S)))).
case(on_file(old, [F]>>(telling(Was), tell(F), put(a), tell(Was), put(b), tell(F), put(c), told, show(F)))).
case(on_file('a. b.', [F]>>(see(F), read(A), seeing(S), see(user), see(S), read(B), seen, write(A-B)))).
case(on_file('', [F]>>(open(F, write, S), put(S, a), tab(S, 2), display(S, 1 + 2), close(S), show(F)))).

case(on_stream('ab\r\n\nc', [S]>>forall(between(1, 4, _), (read_line_to_codes(S, L), write(L))))).
case(on_stream('ab\r\n\nc', [S]>>forall(between(1, 4, _), (read_line_to_string(S, L), writeq(L))))).
case(on_stream('a\nb', [S]>>(read_stream_to_codes(S, L), write(L)))).
case(on_file(ab, [F]>>(read_file_to_codes(F, L, [tail([x])]), write(L)))).
case(on_file('a(1). b :- c.', [F]>>(read_file_to_terms(F, L, []), writeq(L)))).
case(read_file_to_codes(no_such_file, _, [])).
