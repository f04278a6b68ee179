"""libparlor.so: the functions that the package calls, their handles, and their arguments."""

import ctypes
from ctypes import (
    c_bool,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from functools import partial
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

# A wheel has the library beside this file, and a checkout has it where `make` put it.
_HERE = Path(__file__).resolve().parent
_PLACES = [_HERE / "libparlor.so", _HERE.parents[1] / "build/libparlor.so"]
try:
    lib = ctypes.CDLL(str(next(filter(Path.exists, _PLACES))))
except StopIteration:
    raise ImportError(f"there is no {_PLACES[1]}; run `make`, or install the package with pip") from None


def _finaliser(free: Any) -> Any:
    """A `__del__` that calls `free(self)` and runs no Python, in which a Ctrl-C would be lost."""
    return property(partial(partial, free))


class OptionsHandle(c_void_p):
    __del__ = _finaliser(lib.parlor_options_free)


class ReportHandle(c_void_p):
    __del__ = _finaliser(lib.parlor_report_free)


class UniverseHandle(c_void_p):
    __del__ = _finaliser(lib.parlor_universe_free)


# P is any pointer. ctypes converts the exact types in half the time, which tells in a loop of short calls.
# The tests hold this table to the header.
P, STATUS, UNIVERSE, ERROR = c_void_p, c_int32, UniverseHandle, ctypes.POINTER(c_void_p)
PROGRESS_FN = ctypes.CFUNCTYPE(c_bool, ctypes.py_object)
SIGNATURES: dict[str, list[Any]] = {
    "version": [c_char_p],
    "error_message": [c_char_p, P],
    "error_line": [c_uint64, P],
    "error_column": [c_uint64, P],
    "error_option": [c_char_p, P],
    "error_option_value": [c_char_p, P],
    "error_free": [None, P],
    "format_of_path": [c_char_p, c_char_p],
    "object_name": [c_char_p, c_size_t],
    "options_new": [STATUS, P, ERROR],
    "options_free": [None, P],
    "options_set_b0": [STATUS, P, c_char_p, ERROR],
    "options_set_board": [STATUS, P, c_char_p, ERROR],
    "options_set_engine": [STATUS, P, c_char_p, ERROR],
    "options_set_live": [STATUS, P, c_char_p, ERROR],
    "options_set_read_as": [STATUS, P, c_char_p, ERROR],
    "options_set_rule": [STATUS, P, c_char_p, ERROR],
    "options_set_count_from": [STATUS, P, c_int64, ERROR],
    "options_set_memory": [STATUS, P, c_size_t, ERROR],
    "options_set_threads": [STATUS, P, c_size_t, ERROR],
    "options_set_rule_finder": [STATUS, P, P, P, ERROR],
    "options_set_picture": [STATUS, P, c_uint32, c_uint32, ERROR],
    "options_set_animation": [STATUS, P, c_char_p, c_uint32, ERROR],
    "universe_new": [STATUS, P, P, ERROR],
    "universe_load": [STATUS, P, P, c_size_t, P, ERROR],
    "universe_read": [STATUS, P, P, P, P, ERROR],
    "universe_from_soup": [STATUS, P, c_char_p, c_char_p, P, ERROR],
    "universe_from_name": [STATUS, P, c_char_p, P, ERROR],
    "universe_clone": [STATUS, UNIVERSE, ctypes.POINTER(UNIVERSE), ERROR],
    "universe_free": [None, UNIVERSE],
    "universe_note": [P, UNIVERSE, c_size_t],
    "universe_randomize": [STATUS, UNIVERSE, c_uint64, c_double, ERROR],
    "universe_step": [STATUS, UNIVERSE, c_uint64, PROGRESS_FN, P, ERROR],
    "universe_step_text": [STATUS, UNIVERSE, c_char_p, P, P, ERROR],
    "universe_population": [STATUS, UNIVERSE, ctypes.POINTER(c_uint64), ERROR],
    "universe_board": [STATUS, UNIVERSE, P, ERROR],
    "universe_describe": [STATUS, UNIVERSE, c_int32, P, c_size_t, P, ERROR],
    "universe_state_count": [c_size_t, UNIVERSE],
    "universe_get_state": [STATUS, UNIVERSE, c_int64, c_int64, P, ERROR],
    "universe_copy_states": [STATUS, UNIVERSE, P, P, c_size_t, ERROR],
    "universe_set_states": [STATUS, UNIVERSE, P, P, c_size_t, ERROR],
    "universe_list_cells": [STATUS, UNIVERSE, c_uint8, P, c_size_t, P, ERROR],
    "universe_set_cells": [STATUS, UNIVERSE, P, c_size_t, c_uint8, ERROR],
    "universe_extract": [STATUS, UNIVERSE, P, P, ERROR],
    "universe_clear": [STATUS, UNIVERSE, P, ERROR],
    "universe_paste": [STATUS, UNIVERSE, UNIVERSE, c_int64, c_int64, c_int32, ERROR],
    "universe_shift": [STATUS, UNIVERSE, c_int64, c_int64, ERROR],
    "universe_transform": [STATUS, UNIVERSE, c_int32, ERROR],
    "universe_set_rule": [STATUS, UNIVERSE, P, c_char_p, ERROR],
    "universe_set_board": [STATUS, UNIVERSE, c_char_p, ERROR],
    "universe_compare": [STATUS, UNIVERSE, UNIVERSE, P, ERROR],
    "universe_hash": [STATUS, UNIVERSE, ctypes.POINTER(c_uint64), ERROR],
    "universe_find": [STATUS, UNIVERSE, P, c_bool, c_bool, P, P, P, ERROR],
    "universe_format_loss": [STATUS, UNIVERSE, c_char_p, P, c_size_t, P, ERROR],
    "universe_write": [STATUS, UNIVERSE, c_char_p, P, P, P, ERROR],
    "universe_write_png": [STATUS, UNIVERSE, P, P, P, P, ERROR],
    "universe_write_gif": [STATUS, UNIVERSE, P, c_char_p, P, P, P, ERROR],
    "universe_analyse": [STATUS, UNIVERSE, c_uint32, c_uint64, c_uint64, P, P, P, ERROR],
    "report_is_answer": [c_bool, P],
    "report_fact": [c_char_p, P, c_char_p],
    "report_object_count": [c_size_t, P],
    "report_object": [STATUS, P, c_size_t, P, P, P, P, ERROR],
    "report_occurrence_count": [c_size_t, P],
    "report_occurrence": [STATUS, P, c_size_t, P, P, P, P, ERROR],
    "report_occurrence_cells": [STATUS, P, c_size_t, P, c_size_t, P, ERROR],
    "report_free": [None, P],
}
for _name, (_result, *_arguments) in SIGNATURES.items():
    _function = getattr(lib, f"parlor_{_name}")
    _function.restype, _function.argtypes = _result, _arguments

# The header's constants, less their `PARLOR_`.
ERROR_ARGUMENT, ERROR_INPUT, ERROR_UNSUPPORTED, ERROR_OVERFLOW, ERROR_MEMORY, ERROR_LIMIT = range(1, 7)
FACT_GENERATION, FACT_POPULATION, FACT_BOUNDS, FACT_RULE, FACT_BOARD = range(5)
PASTE_COPY, PASTE_OR, PASTE_AND, PASTE_XOR, PASTE_SUBTRACT = range(5)
ANALYSE_CENSUS, ANALYSE_DYNAMICS, ANALYSE_OCCURRENCES = 1, 2, 4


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
