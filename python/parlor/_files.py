"""Options, and the files that the library asks for or fills, since it opens none itself.

Rule files are found, and files are replaced, by the C in `c/files`, as they are for the programs.
"""

import os
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_size_t, c_void_p, string_at
from pathlib import Path
from typing import Any, TypedDict

from ._calls import PROGRESS, Watch, call
from ._errors import Error, GuessWarning, InputError, message
from ._library import OptionsHandle, UniverseHandle, lib, signed, string, unsigned

FilePath = str | os.PathLike[str]
Folders = FilePath | Iterable[FilePath]
Sink = Callable[[bytes], object]

_SIGNATURES: list[tuple[Any, Any, list[Any]]] = [
    (lib.files_rules_new, c_void_p, [c_void_p, c_size_t, c_char_p]),
    (lib.files_rules_failure, c_char_p, [c_void_p]),
    (lib.files_rules_free, None, [c_void_p]),
    (lib.files_output_open, c_int, [c_char_p, c_void_p]),
    (lib.files_output_descriptor, c_int, [c_void_p]),
    (lib.files_output_commit, c_int, [c_void_p]),
    (lib.files_output_free, None, [c_void_p]),
]
for _function, _result, _arguments in _SIGNATURES:
    _function.restype = _result
    _function.argtypes = _arguments


class Options(TypedDict, total=False):
    """Each is as for the header's `parlor_options_set_` of that name. `rules` are folders of rule files."""

    rule: str
    board: str
    rules: Folders
    read_as: str
    member: str
    live: str
    count_from: int
    b0: str
    engine: str
    threads: int
    memory: int


_CONVERTERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["rule", "board", "read_as", "member", "live", "b0", "engine"], string),
    "count_from": signed,
    "threads": unsigned,
    "memory": unsigned,
}


def _new_options() -> OptionsHandle:
    handle = OptionsHandle()
    call(lib.parlor_options_new, byref(handle))
    return handle


def scale(cell_size: int, picture_size: int) -> OptionsHandle:
    handle = _new_options()
    call(lib.parlor_options_set_picture, handle, unsigned(cell_size, 32), unsigned(picture_size, 32))
    return handle


def _set(handle: OptionsHandle, options: Options) -> OptionsHandle:
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name!r}; there are {', '.join(Options.__annotations__)}")
        if name != "rules" and value is not None:
            call(getattr(lib, f"parlor_options_set_{name}"), handle, _CONVERTERS[name](value))
    return handle


def _c_path(path: FilePath) -> bytes:
    encoded = os.fsencode(path)
    if 0 in encoded:
        raise ValueError(f"{path!r} has a NUL in it")
    return encoded


def _with_rule_files(
    work: Callable[[OptionsHandle], object], options: Options, beside: FilePath | None
) -> None:
    given = options.get("rules") or ()
    folders = [_c_path(folder) for folder in ([given] if isinstance(given, str | os.PathLike) else given)]
    pattern = None if beside is None else _c_path(beside)
    rules = lib.files_rules_new((c_char_p * len(folders))(*folders), len(folders), pattern)
    if not rules:
        raise MemoryError
    try:
        handle = _new_options()
        call(lib.parlor_options_set_rule_finder, handle, lib.files_rules_find, rules)
        work(_set(handle, options))
    except Error as error:
        if failure := os.fsdecode(lib.files_rules_failure(rules)):
            error.args = (f"{error} ({failure})",)
        raise
    finally:
        lib.files_rules_free(rules)


def with_options(work: Callable[[OptionsHandle | None], object], options: Options) -> None:
    """Does `work`, which may name a rule. Few need a rule file, so the search is set up only on a refusal."""
    with suppress(InputError):
        work(_set(_new_options(), options) if options else None)
        return
    _with_rule_files(work, options, None)


def read(path: FilePath, options: Options) -> UniverseHandle:
    universe = UniverseHandle()
    watch = Watch()

    def stream(handle: OptionsHandle) -> None:
        with Path(path).open("rb") as file:

            def supply(buffer: int, capacity: int, length: Any) -> None:
                length[0] = file.readinto((c_char * capacity).from_address(buffer))

            supplier = watch.callback(supply, c_void_p, c_size_t, POINTER(c_size_t))
            call(lib.parlor_universe_read, handle, supplier, None, byref(universe))

    try:
        watch.aside(lambda: _with_rule_files(stream, options, path))
    except Error as error:
        error.args = (f"{path}: {error}",)
        raise
    return universe


def warn_of_notes(universe: UniverseHandle) -> None:
    number = 0
    while note := lib.parlor_universe_note(universe, number):
        warnings.warn(message(note), GuessWarning, stacklevel=3)
        number += 1


def write(sink: Sink, function: Any, *arguments: object) -> None:
    """Gives `sink` the output of a function that ends in `(write, progress, context, error)`."""
    watch = Watch()
    writer = watch.callback(lambda start, length: sink(string_at(start, length)), c_void_p, c_size_t)
    watch.aside(lambda: call(function, *arguments, writer, PROGRESS, watch.context))


def written(function: Any, *arguments: object) -> bytes:
    parts: list[bytes] = []
    write(parts.append, function, *arguments)
    return b"".join(parts)


def _check(fault: int, path: FilePath) -> None:
    if fault:
        raise OSError(fault, os.strerror(fault), os.fspath(path))


def save(path: FilePath, function: Any, *arguments: object) -> None:
    """As `write`, to a file. One that is already there is replaced only by a whole one."""
    # The path may lead to one of these, where what was printed before must come first.
    for printed in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            printed.flush()
    output = c_void_p()
    try:
        _check(lib.files_output_open(_c_path(path), byref(output)), path)
        with os.fdopen(lib.files_output_descriptor(output), "wb", closefd=False) as file:
            write(file.write, function, *arguments)
        _check(lib.files_output_commit(output), path)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        lib.files_output_free(output)
