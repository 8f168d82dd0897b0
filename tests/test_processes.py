"""The primitives of PLISP, its scheduler and its traces."""

from xml.etree import ElementTree

import pytest

import rheme
from rheme.processes import (
    DeadlockError,
    Form,
    Status,
    Trace,
    apply,
    current,
    evaluate,
    finish,
    form_of,
    splice,
    start,
    terminate,
)

SCHEDULES = [None, *range(12)]
under_each_schedule = pytest.mark.parametrize("seed", SCHEDULES)


async def leaf(value):
    return await value


async def listed(*parts):
    return [await part for part in parts]


async def forever():
    await current()


def test_a_plain_function_needs_no_process():
    async def program():
        return apply(max, 2, 3), type(apply(leaf, 2)).__name__, await apply(max, apply(leaf, 4), 3), start(5)

    assert evaluate(Form(program)) == (3, "Process", 4, 5)
    assert evaluate(Form(max, Form(abs, -7), 1)) == 7


@under_each_schedule
def test_reading_an_unready_argument_blocks(seed):
    async def late(value):
        return await start(Form(leaf, Form(leaf, value)))

    assert evaluate(Form(listed, Form(late, 1), 2, Form(leaf, 3)), seed=seed) == [1, 2, 3]


def test_the_activation_record():
    async def inner():
        await apply(leaf, 0)
        above = current().superior
        return above.status, above.waiting_for == [current()], current().dependents == [above], current().status

    async def outer(first, *others):
        before = [argument.status for argument in (first, *others)]
        here = current()
        return before, await first, first.status, here.name, here.parameter_names, here.attributes

    assert evaluate(Form(outer, Form(inner), 1, 2, colour="red")) == (
        [Status.WAITING, Status.VALUE, Status.VALUE],
        (Status.WAITING, True, True, Status.RUNNING),
        Status.COMPLETED,
        "outer",
        ["first", "others", "others"],
        {"colour": "red"},
    )


@under_each_schedule
def test_a_shared_form_runs_once(seed):
    runs = []

    async def counted():
        runs.append(len(current().superiors))
        return "x"

    shared = Form(counted)
    assert evaluate(Form(listed, Form(leaf, shared), Form(leaf, shared)), seed=seed) == ["x", "x"]
    assert runs == [2]


def test_pending_processes_end_with_the_top_one():
    events = []

    async def pending():
        try:
            await forever()
        finally:
            events.append("destroyed")

    async def hasty(_):
        return "done"

    assert (evaluate(Form(hasty, Form(pending))), events) == ("done", ["destroyed"])


@under_each_schedule
def test_terminating_with_a_value(seed):
    resumed = []

    async def above(part):
        resumed.append(await part)

    async def usurper():
        terminate(current().superior, "forced", by="usurper")

    async def reader(part):
        return await part, part.source.attributes, part.source.waiting_for

    assert evaluate(Form(reader, Form(above, Form(usurper))), seed=seed) == ("forced", {"by": "usurper"}, [])
    assert resumed == []


@under_each_schedule
def test_terminating_in_favour_of_another_process(seed):
    """A conjunction distributes the noun beside it, whose process then has two superiors."""

    async def conjunction(left, right):
        above = current().superior
        noun = above.parameters[1]
        terminate(above, start(Form(listed, Form(listed, left, noun), Form(listed, right, noun))))

    async def reader(part):
        return await part, part.status

    phrase = Form(listed, Form(conjunction, Form(leaf, "red"), "blue"), Form(leaf, "cars"))
    assert evaluate(Form(reader, phrase), seed=seed) == ([["red", "cars"], ["blue", "cars"]], Status.TERMINATED)


def test_finish_sets_attributes_and_does_not_return():
    async def finishing():
        finish(1, scope="wide")
        raise AssertionError

    async def reader(part):
        return await part, part.source.attributes

    assert evaluate(Form(reader, Form(finishing))) == (1, {"scope": "wide"})


@under_each_schedule
def test_a_splice_is_seen_by_a_process_that_already_waits(seed):
    async def negating():
        await apply(leaf, 0)
        above = current().superior
        new = splice(above, 0, lambda value, word: f"{word} {value}", "not")
        assert [*current().above()][:2] == [new, above]
        return "so"

    assert evaluate(Form(listed, Form(negating)), seed=seed) == ["not so"]


def test_splicing_above_a_value():
    async def doubling(value):
        splice(current(), 0, lambda number: 2 * number)
        return await value

    assert evaluate(Form(doubling, 21)) == 42


@under_each_schedule
def test_the_ways_through_the_graph(seed):
    def names(processes):
        return "".join(process.attributes.get("tag", "^") for process in processes)

    async def looking(_):
        here = current()
        return names(here.above()), names(here.to_the_left()), names(here.below())

    def node(tag, *parts):
        return Form(listed, *parts, tag=tag)

    tree = node("s", node("a", node("b"), node("c")), node("d", node("e"), Form(looking, node("f")), node("g")))
    assert evaluate(tree, seed=seed)[1][1] == ("ds^", "eacb", "f")


@under_each_schedule
def test_a_deadlock_is_reported_with_its_cycle(seed):
    async def first():
        return await current().superior.parameters[1]

    async def second():
        return await current().superior.parameters[0]

    with pytest.raises(DeadlockError, match="first#1 waits for second#2 waits for first#1") as raised:
        evaluate(Form(listed, Form(first), Form(second)), seed=seed)
    assert [process.name for process in raised.value.cycle] == ["first", "second"]


def test_a_process_cannot_stand_for_itself():
    async def circular():
        return current()

    for program in (circular, forever):
        with pytest.raises(DeadlockError) as raised:
            evaluate(Form(program))
        assert [process.program for process in raised.value.cycle] == [program]


def test_seeds_expose_a_race_and_repeat_it():
    def order(seed):
        events = []

        async def noting(name):
            events.append(await name)

        evaluate(Form(listed, *(Form(noting, name) for name in "abc")), seed=seed)
        return "".join(events)

    assert order(None) == "abc"
    assert len({order(seed) for seed in range(60)}) == 6
    assert [*map(order, range(9))] == [*map(order, range(9))]


def test_misuse():
    class Foreign:
        def __await__(self):
            yield "a future"

    async def awaiting():
        await Foreign()

    async def too_late(part):
        await part
        terminate(part.source, 2)

    with pytest.raises(RuntimeError, match="only within `evaluate`"):
        current()
    with pytest.raises(TypeError, match="may await only processes"):
        evaluate(Form(awaiting))
    with pytest.raises(ValueError, match="completed already"):
        evaluate(Form(too_late, Form(leaf, 1)))
    with pytest.raises(ZeroDivisionError):
        evaluate(Form(divmod, Form(leaf, 1), 0))


def test_an_evaluation_within_another():
    async def outer():
        here = current()
        return evaluate(Form(leaf, 1)), current() is here

    assert evaluate(Form(outer)) == (1, True)


def test_a_process_for_each_node_of_a_tree():
    [reading] = rheme.loads("S -> N 'plus' N\nN -> '2' | '3'", "cfg").parse("2 plus 3")

    async def number(digit):
        return int(await digit), current().attributes["node"].span

    form = form_of(reading.tree, {"S": lambda *parts: parts, "N": number})
    assert evaluate(form) == ((2, (0, 1)), "plus", (3, (2, 3)))


def test_a_trace_as_text():
    trace, shared = Trace(), Form(leaf, 1)
    evaluate(Form(listed, shared, shared), trace=trace)
    assert [step.event for step in trace.steps] == [
        "0. the graph as the form gives it",
        "1. leaf#1 completes",
        "2. listed#2 completes",
        "3. top#3 completes",
    ]
    assert str(trace.steps[1]).splitlines()[1:] == [
        "  top#3 ready",
        "    listed#2 ready",
        "      leaf#1 completed: 1",
        "      leaf#1 (as above)",
    ]


def test_values_stay_text_in_a_drawing():
    trace = Trace()
    evaluate(Form(leaf, "<script>&\0\x1b" + "x" * 500), trace=trace)
    for drawing in (trace.svg(), trace.steps[-1].svg()):
        root = ElementTree.fromstring(drawing)
        assert not any("script" in element.tag for element in root.iter())
        assert any("<script>&" in text and text.endswith("…") for text in root.itertext())
