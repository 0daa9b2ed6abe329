"""Finds the library and declares the functions of plainvalue.h."""

import os
import sys
from ctypes import CDLL, POINTER, PyDLL, Structure, c_char_p, c_int32, c_int64, c_size_t, c_uint64, c_void_p
from functools import cache
from typing import Any

_TEXT_IN = (c_char_p, c_size_t)
_TEXT_OUT = (POINTER(c_char_p), POINTER(c_size_t))
_NUMBERS = POINTER(c_int64)


class Counts(Structure):
    """`plainvalue_counts`"""

    _fields_ = tuple((name, c_int64) for name in ("problems", "wide_numbers", "lines", "records"))


# The result, then the arguments, of each `plainvalue_<name>`.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "new": (c_void_p,),
    "copy": (c_void_p, c_void_p),
    "free": (None, c_void_p),
    "set_rules_with_zones": (c_int32, c_void_p, *_TEXT_IN, c_char_p),
    "read_rules": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "split_rules": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "list_references": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "find_in_rules": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_IN, *_TEXT_OUT),
    "normalize": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "normalize_many": (c_int32, c_void_p, c_char_p, _NUMBERS, c_size_t, POINTER(c_char_p), POINTER(_NUMBERS)),
    "stream_feed": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "stream_finish": (c_int32, c_void_p, *_TEXT_OUT),
    "keep_places": (None, c_void_p),
    "record_place": (c_int32, c_void_p, c_size_t, _NUMBERS),
    "infer": (c_int32, c_void_p, *_TEXT_IN, *_TEXT_OUT),
    "error_json": (c_char_p, c_void_p),
    "report_json": (c_char_p, c_void_p),
    "keep_counts": (None, c_void_p, POINTER(Counts)),
    "allocation_counter": (POINTER(c_uint64),),
    "version": (c_char_p,),
}

# Winning the GIL back from a busy thread takes far longer than cleaning fewer bytes than this.
PARALLEL_BYTES = 16 * 1024


NAME = "libplainvalue.dylib" if sys.platform == "darwin" else "libplainvalue.so"


def _locate() -> str:
    """The library in the package; else the one that PLAINVALUE_LIBRARY names; else a checkout's."""
    package = os.path.dirname(os.path.realpath(__file__))
    places = [os.path.join(package, NAME)]
    if named := os.environ.get("PLAINVALUE_LIBRARY"):
        places.append(os.path.abspath(named))
    elif package.endswith("/bindings/python/plainvalue"):
        places.append(os.path.normpath(f"{package}/../../../.build/lib/{NAME}"))
    for place in places:
        if os.path.exists(place):
            return place
    raise ImportError(f"{places[-1]} is missing: reinstall plainvalue or, in a checkout, run `make lib`")


PATH = _locate()
_releasing_gil = CDLL(PATH)
_holding_gil = PyDLL(PATH)


@cache
def function(name: str, parallel: bool = False) -> Any:
    """`plainvalue_<name>`, with its types declared. With `parallel` it releases the GIL."""
    found = (_releasing_gil if parallel else _holding_gil)[f"plainvalue_{name}"]
    found.restype, *found.argtypes = SIGNATURES[name]
    return found


def unchecked(name: str) -> Any:
    """The same without argument conversion, which would double the cost of a small document.

    Pass pointers as bytes, None or `byref`, and lengths below 2**31, which libffi widens.
    """
    found = _holding_gil[f"plainvalue_{name}"]
    found.restype = SIGNATURES[name][0]
    return found


def version() -> str:
    text: bytes = function("version")()
    return text.decode()
