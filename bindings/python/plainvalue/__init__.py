"""Messy JSON in, clean JSON out, by rules that are themselves JSON.

>>> import plainvalue
>>> plainvalue.normalize('{"User_ID": 7}', keys="camel")
b'{"userId":7}'
"""

import typing as _typing
from importlib import import_module as _import_module

from ._library import version as _version

__all__ = [
    "Clean",
    "DataLossWarning",
    "Entry",
    "Error",
    "Normalizer",
    "Report",
    "Result",
    "Rule",
    "SchemaFile",
    "infer",
    "loads",
    "normalize",
    "parse",
    "with_rules",
]
__version__: str = _version()

if _typing.TYPE_CHECKING:
    from ._annotations import Rule, with_rules
    from ._clean import Clean
    from ._errors import Error
    from ._functions import infer, loads, normalize, parse
    from ._normalizer import Normalizer
    from ._results import DataLossWarning, Entry, Report, Result
    from ._schema_file import SchemaFile
else:
    # A module loads when one of its names is first used: the command needs few, and must start quickly.
    _MODULES = {
        "._annotations": ("Rule", "with_rules"),
        "._clean": ("Clean",),
        "._errors": ("Error",),
        "._functions": ("infer", "loads", "normalize", "parse"),
        "._normalizer": ("Normalizer",),
        "._results": ("DataLossWarning", "Entry", "Report", "Result"),
        "._schema_file": ("SchemaFile",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(name, getattr(_import_module(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
