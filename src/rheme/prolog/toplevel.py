"""The interactive top level: history and completion around the one that is written in Prolog."""

import sys
from contextlib import suppress

from .engine import Engine

HISTORY_LINES = 1000


def completions(engine: Engine, start: str) -> list[str]:
    """The predicates that begin so."""
    answer = engine.once(
        "system:'$predicates'(_, All), findall(_N, (member(_M:_N/_, All), \\+ atom_concat($, _, _M)), Names)"
    )
    assert answer is not None
    return sorted({name for name in answer["Names"] if isinstance(name, str) and name.startswith(start)} - {""})


def answer_queries(engine: Engine) -> None:
    """Ctrl-C abandons the query, and not the session."""
    while True:
        try:
            if not engine.holds("system:'$toplevel'"):
                return
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            engine.once("system:'$reposition'(user_input, 0, 1, 0), notrace")
            print("\n% interrupted", file=sys.stderr)


def interact(engine: Engine) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        return answer_queries(engine)
    import readline

    from platformdirs import user_state_path

    matches: list[str] = []

    def complete(start: str, number: int) -> str | None:
        if number == 0:
            matches[:] = completions(engine, start) if start[:1].islower() else []
        return matches[number] if number < len(matches) else None

    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
    readline.set_history_length(HISTORY_LINES)
    history = user_state_path("rheme") / "prolog-history"
    with suppress(OSError):
        readline.read_history_file(history)
    print("End a query with a full stop. Type ; for another answer, and Ctrl-D to leave.", file=sys.stderr)
    try:
        answer_queries(engine)
    finally:
        with suppress(OSError):
            history.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            history.touch(0o600)
            readline.write_history_file(history)
