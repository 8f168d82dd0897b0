% The strongly connected components of a graph, by Kosaraju's two searches.
:- module('$components', ['$components'/4]).

%  '$components'(+Graph, -Reverse, -Components, -Homes): a graph has the list of each vertex's successors as an
%  argument. Each component comes after those that it leads to. Homes has, for each vertex, one of its component.
'$components'(Graph, Reverse, Components, Homes) :-
    compound_name_arity(Graph, _, Count),
    findall(Vertex, between(1, Count, Vertex), Vertices),
    findall(To-From, ( member(From, Vertices), arg(From, Graph, Successors), member(To, Successors) ), Edges),
    keysort(Edges, Sorted),
    foldl(predecessors, Vertices, Lists, Sorted, []),
    compound_name_arguments(Reverse, graph, Lists),
    compound_name_arity(Seen, marks, Count), compound_name_arity(Homes, marks, Count),
    search(Vertices, Reverse, Seen, seen, [], Order),
    gather(Order, Graph, Homes, Components).

predecessors(Vertex, Found, Edges, Rest) :-
    (   Edges = [Vertex-From|Later] -> Found = [From|More], predecessors(Vertex, More, Later, Rest)
    ;   Found = [], Rest = Edges
    ).

% The vertices that are newly marked, the last to be finished first.
search([], _, _, _, Found, Found).
search([Vertex|Vertices], Graph, Marks, Mark, Before, After) :-
    arg(Vertex, Marks, Own),
    (   var(Own)
    ->  Own = Mark, arg(Vertex, Graph, Successors), search(Successors, Graph, Marks, Mark, Before, Below),
        search(Vertices, Graph, Marks, Mark, [Vertex|Below], After)
    ;   search(Vertices, Graph, Marks, Mark, Before, After)
    ).

gather([], _, _, []).
gather([Vertex|Vertices], Graph, Homes, Components) :-
    search([Vertex], Graph, Homes, Vertex, [], Members),
    ( Members == [] -> Components = Rest ; Components = [Members|Rest] ),
    gather(Vertices, Graph, Homes, Rest).
