"""libparlor.so: its functions and constants as `parlor.h` declares them, and their handles and arguments."""

import ctypes
import re
from ctypes import POINTER, c_bool, c_char_p, c_uint64, c_void_p
from functools import partial
from operator import index
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex

_HERE = Path(__file__).resolve().parent


def _found(in_checkout: str) -> Path:
    """A wheel has the file beside this one, and a checkout has it where `make` put it."""
    places = [_HERE / Path(in_checkout).name, _HERE.parents[1] / in_checkout]
    if place := next(filter(Path.exists, places), None):
        return place
    raise ImportError(f"there is no {places[1]}; run `make`, or install the package with pip")


lib = ctypes.CDLL(str(_found("build/python-lib/libparlor.so")))
_HEADER = re.sub(r"//.*", "", _found("include/parlor.h").read_text("utf-8"))


class Handle(c_void_p):
    """A pointer that its object owns. A subclass names the function that frees it, as `free=`."""

    def __init_subclass__(cls, free: Any) -> None:
        # This calls `free(self)` and runs no Python, in which a Ctrl-C would be lost.
        cls.__del__ = property(partial(partial, free))  # type: ignore[attr-defined]

    def __reduce__(self) -> NoReturn:
        raise TypeError("a handle cannot be copied, since both would free it")


class OptionsHandle(Handle, free=lib.parlor_options_free):
    pass


class ReportHandle(Handle, free=lib.parlor_report_free):
    pass


class UniverseHandle(Handle, free=lib.parlor_universe_free):
    pass


PROGRESS_FN = ctypes.CFUNCTYPE(c_bool, ctypes.py_object)

# Any other pointer is a c_void_p. ctypes converts these in half the time, which tells in short calls.
_EXACT: dict[str, Any] = {
    "void": None,
    "const char *": c_char_p,
    "uint64_t *": POINTER(c_uint64),
    "parlor_error **": POINTER(c_void_p),
    "parlor_progress_fn": PROGRESS_FN,
    "parlor_universe *": UniverseHandle,
    "const parlor_universe *": UniverseHandle,
    "parlor_universe **": POINTER(UniverseHandle),
}
_NUMBERS = {name: number for number, name in re.findall(r"^typedef (\w+) (\w+);", _HEADER, re.MULTILINE)}


def _type_of(declared: str) -> Any:
    if declared in _EXACT:
        return _EXACT[declared]
    if declared.endswith(("*", "_fn")):
        return c_void_p
    number = _NUMBERS.get(declared, declared)
    return getattr(ctypes, f"c_{number}", None) or getattr(ctypes, f"c_{number.removesuffix('_t')}")


def _declare_functions() -> None:
    for result, name, parameters in re.findall(
        r"^(\w[\w *]*?) ?(parlor_\w+)\(([^)]*)\);", _HEADER, re.MULTILINE
    ):
        function = getattr(lib, name)
        types = re.findall(r"(\w[\w *]*?) ?\b\w+(?:,|$)", parameters)
        # A universe that is returned is only lent, so it must not come in a handle that frees it.
        function.restype = c_void_p if "parlor_universe" in result else _type_of(result)
        function.argtypes = [*map(_type_of, types)]


_declare_functions()
_CONSTANTS = {name: int(value) for name, value in re.findall(r"#define PARLOR_(\w+) (\d+)", _HEADER)}


def __getattr__(name: str) -> int:
    """The header's constants, less their `PARLOR_`."""
    if name not in _CONSTANTS:
        raise AttributeError(name)
    globals()[name] = _CONSTANTS[name]
    return _CONSTANTS[name]


# ctypes would cut a number or a string short in silence, so each argument goes through one of these.


def signed(value: SupportsIndex) -> int:
    number = index(value)
    if not -(2**63) <= number < 2**63:
        raise OverflowError(f"{number} does not fit in 64 bits")
    return number


def unsigned(value: SupportsIndex, bits: int = 64) -> int:
    number = index(value)
    if number >> bits:
        raise ValueError(f"{number} is not from 0 to {2**bits - 1}")
    return number


def string(text: str) -> bytes:
    encoded = str.encode(text)
    if 0 in encoded:
        raise ValueError(f"{text!r} has a NUL in it")
    return encoded
