"""The `rheme` command: arguments in, results out."""

import gc
import os
import sys
from typing import NoReturn

INTERRUPTED = 130
CLOSED_PIPE = 141  # as if by SIGPIPE
YOUNG_OBJECTS = 30_000  # between collections. Most of what lasts is a cache, which the collector would only walk


def main() -> NoReturn:
    try:
        gc.disable()  # importing makes many objects, and little garbage
        from .commands import run

        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        gc.enable()
        status = run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
        status = CLOSED_PIPE
    sys.exit(status)
