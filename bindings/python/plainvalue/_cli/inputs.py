"""An input that `infer` can read more than once."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile

from .._sources import CHUNK_BYTES, chunks_of
from .hints import Reading
from .messages import failing_as
from .rules import Rules
from .source import Source, name_of, open_source


class Input:
    """A file is opened anew each time. A pipe is first copied to a temporary file, which `stack` removes."""

    def __init__(self, path: str, encoding: str | None, rules: Rules, stack: ExitStack) -> None:
        self._path = path
        self._encoding = encoding
        self._rules = rules
        self.records = rules.records_in(path)
        self._copy = None
        if path == "-" or not os.path.isfile(path):
            self._copy = stack.enter_context(SpooledTemporaryFile(16 * CHUNK_BYTES))  # noqa: SIM115
            with open_source(path, encoding, progress=True) as source:
                for chunk in source.chunks():
                    with failing_as(f"cannot keep a copy of {source.name}"):
                        self._copy.write(chunk)

    @contextmanager
    def reading(self) -> Iterator[Reading]:
        with ExitStack() as stack:
            if self._copy:
                self._copy.seek(0)
                source = Source(name_of(self._path), self._encoding, chunks_of(self._copy))
            else:
                source = stack.enter_context(open_source(self._path, self._encoding, progress=True))
            if self.records == "lines":
                source.refuse_indented()
            yield Reading(source, self.records, self._rules)
