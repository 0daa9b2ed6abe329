"""Runs the command, and ends its standard error with the CPU seconds that its threads spent in the core."""

import sys
from collections.abc import Callable
from time import thread_time
from typing import Any

from plainvalue import _cli, _handle, _library

_seconds: list[float] = []


def _timed_function(name: str, parallel: bool = False) -> Callable[..., Any]:
    function: Callable[..., Any] = _library.function(name, parallel)

    def timed(*arguments: object) -> Any:
        start = thread_time()
        status = function(*arguments)
        _seconds.append(thread_time() - start)
        return status

    return timed if name.startswith("stream_") else function


if __name__ == "__main__":
    vars(_handle)["function"] = _timed_function
    status = _cli.main()
    print(sum(_seconds), file=sys.stderr)
    sys.exit(status)
