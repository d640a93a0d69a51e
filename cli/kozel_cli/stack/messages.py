"""What the stack tells the person who started it."""

import os
import sys


class StackError(Exception):
    """The stack cannot start. The message is complete, and is shown without a traceback."""


def say(message: str) -> None:
    try:
        print(message, flush=True)
    except OSError:
        # The terminal or the pipe is gone, which must not keep us from looking after the children.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
