"""A stream's records as Python objects."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ._errors import Error
from ._handle import Pool
from ._objects import VOUCHED, all_objects, vouched_objects
from ._results import OnReport, Report
from ._rules import Rules
from ._stream import Stream


class Records(Stream[Any]):
    def __init__(self, pool: Pool, on_report: OnReport, rules: Rules) -> None:
        super().__init__(pool, on_report)
        self._model = rules.model

    def _items(self, lines: bytes) -> tuple[Iterable[Any], Report | None]:
        is_vouched = self._handle.report_json().endswith(VOUCHED)
        if self._model is None:
            with suppress(Error):  # then the objects before the fault must come first
                return all_objects(lines, is_vouched), None
        build = self._model.build if self._model else vouched_objects
        return (build(line, is_vouched) for line in lines.splitlines()), None
