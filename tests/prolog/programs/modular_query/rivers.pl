% Facts and their words; not a module, so it is loaded into the module that asks for it.

:- multifile grammar:lexeme/2.

grammar:lexeme(river, noun(X, river(X, _))).
grammar:lexeme(country, noun(X, country(X))).
grammar:lexeme(crosses, verb(X, Y, crosses(X, Y))).
grammar:lexeme(borders, verb(X, Y, borders(X, Y))).
grammar:lexeme(Name, name(Name)) :- country(Name).

river(danube, 2850).
river(rhine, 1230).
river(elbe, 1090).
river(seine, 780).

country(austria).
country(france).
country(germany).
country(iceland).

crosses(danube, germany).
crosses(danube, austria).
crosses(rhine, germany).
crosses(elbe, germany).
crosses(seine, france).

borders(X, Y) :- ( border(X, Y) ; border(Y, X) ).

border(austria, germany).
border(france, germany).
