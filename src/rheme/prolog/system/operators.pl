% The system's operators. This file is read before there are any, so it has only facts.
op(1200, xfx, [:-, -->, =>]).
op(1200, fx, [:-, ?-]).
op(1150, fx, [dynamic, discontiguous, initialization, meta_predicate, module_transparent, multifile, public, volatile]).
op(1105, xfy, ['|']).
op(1100, xfy, [;]).
op(1050, xfy, [->, *->]).
op(1000, xfy, [',']).
op(950, xfy, [&]).
op(900, fy, [\+]).
op(700, xfx, [<, =, =.., =@=, \=@=, =:=, =<, ==, =\=, >, >=, @<, @=<, @>, @>=, \=, \==, as, is]).
op(600, xfy, [:]).
op(500, yfx, [+, -, /\, \/]).
op(400, yfx, [*, /, //, mod, div, rem, <<, >>, xor]).
op(200, xfx, [**]).
op(200, xfy, [^]).
op(200, fy, [-, +, \]).
