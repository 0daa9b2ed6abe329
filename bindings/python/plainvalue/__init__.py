"""Messy JSON in, clean JSON out, by rules that are themselves JSON.

>>> import plainvalue
>>> plainvalue.normalize('{"User_ID": 7}', keys="camel")
b'{"userId":7}'
"""

from ._functions import infer, loads, normalize
from ._library import version as _version
from ._normalizer import Normalizer
from ._results import DataLossWarning, Entry, Error, Report, Result

__all__ = [
    "DataLossWarning",
    "Entry",
    "Error",
    "Normalizer",
    "Report",
    "Result",
    "infer",
    "loads",
    "normalize",
]
__version__: str = _version()

# Tracebacks and pickles name the package, not the private module that a class lives in.
for _public in (DataLossWarning, Entry, Error, Normalizer, Report, Result):
    _public.__module__ = __name__
