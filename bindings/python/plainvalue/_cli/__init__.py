"""The `plainvalue` command.

arguments -> rules -> for each file: source -> pieces -> ledger and sinks, with messages on standard error.
"""

import gc
import signal
import sys
from collections.abc import Sequence

from .._errors import Error
from .arguments import parse_arguments
from .clean import clean
from .messages import BAD_INPUT, Failure, say


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command and returns its exit status."""
    gc.freeze()  # what is loaded stays to the end, and searching it for garbage then would take long
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _unwind)
    try:
        options = parse_arguments(sys.argv[1:] if argv is None else argv)
        if options.infer:
            from .infer import infer

            return infer(options)
        return clean(options)
    except Failure as failure:
        say(*failure.lines)
        return failure.status
    except Error as error:  # one with no place in any file, such as running out of memory
        say(error.message)
        return BAD_INPUT
    except MemoryError:
        say("out of memory", "hint: --lines and --array read one record at a time")
        return BAD_INPUT
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def _unwind(number: int, _frame: object) -> None:
    """Exits through the `with` blocks, which remove unfinished files."""
    raise SystemExit(128 + number)
